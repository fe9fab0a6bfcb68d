#!/usr/bin/env bash
# usage: neighbours.sh CHECK. The installed libraries get on with whatever else is in a game.
# shellcheck source=tests/package/common.sh
source "$SOURCE/tests/package/common.sh"

install_build "$BUILD"

check_headers() {
    local header strict=(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef -Werror -Iprefix/include)
    for header in prefix/include/tilelight/*.h; do
        printf '#include <tilelight/%s>\n' "${header##*/}"{,} >alone.c
        "$CC" -std=c99 "${strict[@]}" -fsyntax-only -H alone.c 2>included || fail "$(cat included)"
        ! grep -iE '/(GL|GLES.?|glad|KHR)/' included || fail "$header includes a GL header"
        c++ -std=c++17 "${strict[@]}" -Wold-style-cast -fsyntax-only -x c++ alone.c
    done
    # C++ finds the functions under their C names.
    {
        printf '#include <tilelight/%s>\n' tilelight.h ${WITH_GL:+gl.h}
        echo "int main() { return tl_mix_default().tint[0].r != 1 ${WITH_GL:+|| !tl_light_glsl()}; }"
    } >linked.cpp
    c++ -std=c++17 -Iprefix/include -c linked.cpp
    play_with_pkg_config "tilelight${WITH_GL:+-gl}" linked.o
}

# Takes the loader's name, its pkg-config packages, and more arguments for the compiler.
beside() {
    require "sdl2$2"
    play_with_pkg_config "tilelight-gl,sdl2$2" "-DLOADER_$1" game/game.c "${@:3}"
}

# The game's glad is for another version than ours, so that a table shared by mistake would have the wrong layout.
beside_glad2() {
    local command
    IFS='|' read -ra command <<<"$GLAD"
    "${command[@]}" --quiet --reproducible --api gl:core=4.5 --extensions= --out-path glad c "${@:2}"
    beside "$1" '' -Iglad/include glad/src/gl.c
}

check_glad1() {
    [[ -f $GLAD1/include/glad/glad.h ]] || skip "glad 1 is not in $GLAD1; ./dev test installs it if micromamba is there"
    beside glad1 '' "-I$GLAD1/include" "$GLAD1/lib/libglad.so" "-Wl,-rpath,$GLAD1/lib"
}
check_glad2() { beside_glad2 glad2; }
check_glad2_mx() { beside_glad2 glad2_mx --mx; }
check_glew() { SDL_VIDEODRIVER=x11 launcher='xvfb-run -a' beside glew ,glew; } # GLEW needs GLX
check_epoxy() { beside epoxy ,epoxy; }
check_sdl2() { beside sdl2 ''; }

"check_$1"
