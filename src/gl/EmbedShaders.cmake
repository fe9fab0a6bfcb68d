# Turns shader files into C strings, with CMake alone.

# The build runs this file as a script. It writes bytes, since MSVC limits a string literal's length.
if(CMAKE_SCRIPT_MODE_FILE)
    set(text "/* Generated from the shader files. */\n#pragma once\n")
    foreach(shader IN LISTS SHADERS)
        cmake_path(GET shader FILENAME name)
        string(MAKE_C_IDENTIFIER "SHADER_${name}" name)
        string(TOUPPER "${name}" name)
        file(READ "${shader}" bytes HEX)
        string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
        string(APPEND text "static const char ${name}[] = {${bytes}0};\n")
    endforeach()
    file(WRITE "${HEADER}" "${text}")
    return()
endif()

include_guard(GLOBAL)

# tilelight_embed_shaders(target header files...): `#include "header"` then gives each ASCII file as a static string,
# named after it: sprite.frag becomes SHADER_SPRITE_FRAG. Relative paths start at the project's shaders folder.
function(tilelight_embed_shaders target header)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_generated")
    set(shaders)
    foreach(shader IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH shader BASE_DIRECTORY "${tilelight_SOURCE_DIR}/shaders")
        list(APPEND shaders "${shader}")
    endforeach()
    add_custom_command(OUTPUT "${folder}/${header}"
        COMMAND "${CMAKE_COMMAND}" "-DHEADER=${folder}/${header}" "-DSHADERS=${shaders}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${shaders} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        COMMENT "Embedding shaders in ${header}" VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${header}")
    target_include_directories(${target} SYSTEM PRIVATE "${folder}")
endfunction()
