#!/usr/bin/env bash
# usage: routes.sh ROUTE. Takes tilelight into a game one way, and plays the game.
# shellcheck source=tests/package/common.sh
source "$SOURCE/tests/package/common.sh"

if [[ $WITH_GL ]]; then require sdl2; fi

play_installed() { play_with_cmake -DROUTE=find_package "-DSOURCE=$work/prefix" "-DCOMPONENTS=core${WITH_GL:+;gl}"; }

play_by_hand() {
    play_with_pkg_config tilelight game/server.c
    if [[ $WITH_GL ]]; then play_with_pkg_config tilelight-gl,sdl2 game/game.c; fi
}

# The installed programs work from any folder, and find their assets.
check_programs() {
    [[ $WITH_PROGRAMS ]] || return 0
    local levels=(prefix/share/tilelight/assets/*/*.ldtk)
    prefix/bin/tilelight-demo --version | grep -F "$VERSION"
    ((${#levels[@]})) || fail "no level was installed"
    prefix/bin/tilelight render "${levels[0]}" -o level.png
    [[ -s level.png ]] || fail "the tool drew nothing"
    diff -r "$SOURCE/assets" prefix/share/tilelight/assets
}

route_find_package() {
    install_build "$BUILD"
    play_installed
    ! cmake build -DCOMPONENTS=vulkan 2>refusal || fail "an unknown component was accepted"
    grep 'no component "vulkan"' refusal
}

route_pkg_config() {
    install_build "$BUILD"
    play_by_hand
}

# The two routes that compile tilelight again leave out the wide kernels, which take most of that time.
route_add_subdirectory() {
    WITH_GL='' play_with_cmake -DROUTE=add_subdirectory "-DSOURCE=$SOURCE" -DTILELIGHT_GL=OFF -DTILELIGHT_AVX=OFF
    cmake --install build --prefix prefix
    [[ ! -e prefix ]] || fail "the game's installation has our files in it"
}

# This one builds shared libraries, so it goes on to try their installation.
route_fetch_content_shared() {
    mkdir repository
    cp -r "$SOURCE"/{CMakeLists.txt,LICENSE,NOTICE.md,src,shaders} repository
    local git=(git -C repository -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false)
    "${git[@]}" init --quiet --initial-branch main
    "${git[@]}" add .
    "${git[@]}" commit --quiet --message "The working tree"
    play_with_cmake -DROUTE=FetchContent "-DSOURCE=file://$work/repository" "-DTILELIGHT_GL=${WITH_GL:-OFF}" \
        -DTILELIGHT_AVX=OFF -DBUILD_SHARED_LIBS=ON -DTILELIGHT_INSTALL=ON
    install_build build
    check_symbols
    play_installed
    ldd build/server | grep -F "$work/prefix" || fail "the game does not use the installed shared library"
    play_by_hand
}

route_archive() {
    cpack --config "$BUILD/CPackConfig.cmake" -G TGZ -B packages
    mkdir prefix
    tar -xf packages/tilelight-"$VERSION"-*.tar.gz -C prefix --strip-components 1
    grep -q SIMDe prefix/share/doc/tilelight/NOTICE.md
    play_installed
    check_programs
}

route_deb() {
    [[ -f /etc/debian_version ]] || skip "this is not Debian or Ubuntu"
    cpack --config "$BUILD/CPackConfig.cmake" -G DEB -B packages
    local package=(packages/tilelight_"$VERSION"_*.deb)
    dpkg-deb --info "${package[0]}"
    if [[ $WITH_PROGRAMS ]]; then dpkg-deb --field "${package[0]}" Depends | grep -w libc6; fi
    dpkg-deb --extract "${package[0]}" unpacked
    mv unpacked/usr prefix
    play_by_hand
    check_programs
}

"route_$1"
