# What the packaging tests share. CMake sets SOURCE, BUILD, CC and the rest. Each works in a folder of its own, outside
# the checkout, that starts with a copy of the game.
# shellcheck shell=bash
set -euo pipefail
shopt -s nullglob

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$SOURCE/tests/package/game" "$work"
cd "$work"

export SDL_VIDEODRIVER=offscreen

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

# A missing package skips the test, except in CI, which has installed them all.
require() {
    pkg-config --exists "$@" && return
    [[ ! ${CI:-} ]] || fail "pkg-config does not find $*"
    skip "pkg-config does not find $*"
}

# Installs a build in one place and moves it to `prefix`, since an installation must work wherever it lies.
install_build() {
    cmake --install "$1" --prefix "$work/first" >/dev/null
    mv first prefix
}

# Prints the library folder of an installation.
libraries_in() { dirname "$(dirname "$(find "$(realpath "$1")" -name tilelight.pc)")"; }

# Takes CMake's arguments, and runs the programs that the game then has.
play_with_cmake() {
    rm -rf build
    cmake -S game -B build "$@"
    cmake --build build
    build/server
    if [[ $WITH_GL ]]; then build/game; fi
}

# Compiles with the flags of some pkg-config packages, a comma between them, from the installation in `prefix`, and runs.
play_with_pkg_config() {
    local libraries flags
    libraries=$(libraries_in prefix)
    read -ra flags <<<"$(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs "$1")"
    "$CC" -std=c11 -Wall -Wextra -Werror "${@:2}" "${flags[@]}" -o played
    LD_LIBRARY_PATH=$libraries ${launcher:-} ./played
}

# The libraries define only tl_ symbols, use nothing that prints, exits or starts a thread, and allocate in one file each.
check_symbols() {
    local library table defined count=0
    for library in "$(libraries_in prefix)"/libtilelight*.{a,so}; do
        if [[ $library == *.so ]]; then table=--dynamic; else table=--extern-only; fi
        defined=$(nm "$table" --defined-only --portability "$library" | awk 'NF > 1 { print $1 }')
        grep -Eqx 'tl_update|tl_draw' <<<"$defined" || fail "$library lacks its own functions"
        ! grep -v '^tl_' <<<"$defined" || fail "$library defines the symbols above"
        ! nm "$table" --undefined-only "$library" | grep -E ' U (gl[A-Z]|glfw|egl|pthread_create|thrd_create)' ||
            fail "$library needs the symbols above"
        ! nm "$table" --undefined-only "$library" | grep -Ew '(__)?(v?f?printf|f?puts|abort|exit|assert_fail)(_chk)?' ||
            fail "$library could print or end the program"
        if [[ $library == *.so ]]; then
            for name in $defined; do
                grep -rqw "$name" prefix/include || fail "$library exports $name, which no header declares"
            done
        else
            ! nm --print-file-name --undefined-only "$library" | grep -E ' U ([mc]alloc|realloc|strdup|qsort)$' |
                grep -Ev ':(memory|renderer)\.c\.o:' || fail "$library allocates without the game's hooks"
        fi
        count=$((count + 1))
    done
    ((count > 0)) || fail "no library was installed"
}
