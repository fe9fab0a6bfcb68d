# tilelight as a user meets it: the README's program, the examples, and each way into a game.

set(readme ${PROJECT_SOURCE_DIR}/README.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${readme})
file(READ ${readme} text)
if(NOT text MATCHES "```c\r?\n(.*)")
    message(FATAL_ERROR "README.md has no C program")
endif()
string(REGEX REPLACE "```.*" "" program "${CMAKE_MATCH_1}")
file(GENERATE OUTPUT readme.c CONTENT "${program}")
add_executable(example_readme ${CMAKE_CURRENT_BINARY_DIR}/readme.c)
tilelight_configure(example_readme)
target_link_libraries(example_readme PRIVATE tilelight::core)
add_test(NAME example_readme COMMAND example_readme)
tilelight_add_to_group(example_readme checks)

add_test(NAME example_server COMMAND example_server)
set_tests_properties(example_server PROPERTIES PASS_REGULAR_EXPRESSION "Noon: 15 .*Midnight: 40 .*cave: 0 "
    FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
tilelight_add_to_group(example_server checks)

# The rest are shell scripts for Linux, and use the installation.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CROSSCOMPILING OR NOT TILELIGHT_INSTALL)
    return()
endif()

find_package(X11 QUIET)
if(TILELIGHT_GL AND TARGET X11::X11)
    add_executable(brightness brightness.c)
    tilelight_configure(brightness)
    target_link_libraries(brightness PRIVATE X11::X11)
    foreach(example example_minimal_glfw example_sdl2 example_sprite_shader example_own_renderer)
        if(TARGET ${example})
            add_test(NAME ${example} COMMAND xvfb-run -a -s "-screen 0 960x540x24 -noreset"
                bash ${CMAKE_CURRENT_SOURCE_DIR}/example.sh $<TARGET_FILE:${example}> $<TARGET_FILE:brightness>)
            set_tests_properties(${example} PROPERTIES TIMEOUT 120 ENVIRONMENT SDL_VIDEODRIVER=x11)
        endif()
    endforeach()
endif()

# The game's sources get our warnings and clang-tidy too.
add_library(game_objects OBJECT game/server.c)
tilelight_configure(game_objects)
target_link_libraries(game_objects PRIVATE tilelight::core)
if(sdl2_FOUND)
    target_sources(game_objects PRIVATE game/game.c)
    target_include_directories(game_objects SYSTEM PRIVATE ${sdl2_INCLUDE_DIRS})
endif()

set(TILELIGHT_GLAD1_DIR ${PROJECT_SOURCE_DIR}/build/glad1 CACHE PATH "An installation of glad 1, for one test")
list(JOIN TILELIGHT_GLAD "|" glad)
set(environment SOURCE=${PROJECT_SOURCE_DIR} BUILD=${PROJECT_BINARY_DIR} VERSION=${PROJECT_VERSION}
    CC=${CMAKE_C_COMPILER} CMAKE_GENERATOR=${CMAKE_GENERATOR} GLAD=${glad} GLAD1=${TILELIGHT_GLAD1_DIR}
    WITH_GL=$<$<BOOL:${TILELIGHT_GL}>:ON> WITH_PROGRAMS=$<$<BOOL:${TILELIGHT_PROGRAMS}>:ON>)

function(add_script_tests script)
    foreach(case IN LISTS ARGN)
        add_test(NAME package_${case} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${case})
        set_tests_properties(package_${case} PROPERTIES ENVIRONMENT "${environment}" LABELS package SKIP_RETURN_CODE 77)
    endforeach()
endfunction()

add_script_tests(routes.sh find_package pkg_config add_subdirectory fetch_content_shared archive deb)
add_script_tests(neighbours.sh symbols headers)
if(TILELIGHT_GL)
    add_script_tests(neighbours.sh glad1 glad2 glad2_mx glew epoxy sdl2)
endif()
# The long ones start first.
set_tests_properties(package_add_subdirectory package_fetch_content_shared PROPERTIES COST 100)
