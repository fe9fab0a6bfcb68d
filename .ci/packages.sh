# The Debian and Ubuntu packages that ./dev needs, and how it gets them. `a|b` is the first that apt knows, and
# `a|` may be unknown.
# shellcheck shell=bash disable=SC2034

CORE=(build-essential cmake ninja-build libsimde-dev ca-certificates)
RENDERER=(libcglm-dev python3-glad python3-jinja2)
PROGRAMS=("${RENDERER[@]}" libglfw3-dev libcjson-dev libstb-dev libegl-dev libegl-mesa0 libgl1 libgl1-mesa-dri)
TESTS=(libcmocka-dev)
GL_TESTS=(glslang-tools xvfb xauth xdotool libx11-dev libgl-dev libsdl2-dev libglew-dev libepoxy-dev
    pkg-config git dpkg-dev file)
CLANG=(clang llvm 'libclang-rt-dev|')
LINT=(clang clang-format clang-tidy shellcheck jq)
NEON=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)
WINDOWS=(gcc-mingw-w64-x86-64-win32 wine wine64)
WASM=(emscripten)
BROWSER=('chromium-driver|chromium-chromedriver' python3-selenium python3-pil)

has_apt() { command -v apt-get >/dev/null; }

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        command -v sudo >/dev/null || fail "sudo is missing; install those packages as root, then try again"
        sudo "$@"
    fi
}

is_installed() {
    # shellcheck disable=SC2086 # one word for each alternative
    [[ $(dpkg-query -W -f '${db:Status-Status} ' ${1//|/ } 2>/dev/null) =~ (^| )installed ]]
}

# Prints the first alternative that apt can install.
installable() {
    local name
    for name in ${1//|/ }; do
        if [[ $(apt-cache madison "$name") ]]; then echo "$name" && return; fi
    done
    [[ $1 == *'|' ]] || fail "apt knows no package $1; on Ubuntu, enable the universe repository"
}

update_apt() { as_root apt-get -qq update || echo "Going on with the package lists that apt has." >&2; }

need() {
    local wanted missing=() names=() name
    has_apt || return 0 # docs/building.md lists what other systems need
    for wanted; do
        is_installed "$wanted" && continue
        [[ $wanted == *'|' && -f build/unknown-${wanted%|} ]] || missing+=("$wanted")
    done
    ((${#missing[@]})) || return 0
    say "Installing with apt-get: ${missing[*]%|}"
    update_apt
    for wanted in "${missing[@]}"; do
        name=$(installable "$wanted")
        if [[ $name ]]; then names+=("$name"); else mkdir -p build && touch "build/unknown-${wanted%|}"; fi
    done
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${names[@]}" >/dev/null
}

# The distribution builds its small libraries for this machine only, so other platforms compile its source.
# Sets source_options to CMake's arguments for that. The system's own list of sources is left as it is.
need_source() {
    local name=$1 package=$2 folder=$PWD/build/sources/$1 lists=$PWD/build/sources/apt archive
    source_options=()
    has_apt || return 0 # CMake fetches the pinned release
    if [[ ! -d $folder ]]; then
        say "Unpacking the source of $package in build/sources"
        [[ $(apt-cache madison "$package") ]] || update_apt
        mkdir -p "$lists/partial"
        apt-cache madison "$package" | awk '$5 ~ /:/ { sub("/", " ", $6); print "deb-src", $5, $6 }' |
            sort -u >"$lists.list"
        local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$lists.list" -o Dir::Etc::sourceparts=/dev/null
            -o "Dir::State::lists=$lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=)
        "${apt[@]}" update
        archive=$(mktemp -d)
        (cd "$archive" && "${apt[@]}" source --download-only "$package" && dpkg-source -q --no-copy -x ./*.dsc "$folder")
        rm -rf "$archive"
    fi
    source_options=("-DFETCHCONTENT_SOURCE_DIR_TILELIGHT_$(tr '[:lower:]' '[:upper:]' <<<"$name")=$folder")
}

# Debian has glad 2 only. The test that links beside glad 1 is skipped without this.
need_glad1() {
    [[ ! -d build/glad1/include ]] && command -v micromamba >/dev/null || return 0
    say "Installing glad 1 from conda-forge in build/glad1"
    micromamba create --quiet --yes --prefix "$PWD/build/glad1" --override-channels --channel conda-forge \
        --no-deps glad=0.1.36 || { rm -rf build/glad1 && echo "Going on without it." >&2; }
}

# The one that sees apt's modules, even where another comes first on the PATH.
system_python() { if has_apt; then echo /usr/bin/python3; else echo python3; fi; }
