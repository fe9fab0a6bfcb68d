# Scenes link tilelight_shell and include "shell/scene.h".
file(GLOB sources CONFIGURE_DEPENDS shell/*.c)
add_library(tilelight_shell STATIC ${sources})
tilelight_configure(tilelight_shell)
target_include_directories(tilelight_shell PUBLIC .)
target_link_libraries(tilelight_shell PUBLIC tilelight_scene tilelight::gl deps::glfw)

file(GLOB sources CONFIGURE_DEPENDS world/*.c art/*.c play/*.c)
add_library(tilelight_sandbox STATIC ${sources})
tilelight_configure(tilelight_sandbox)
target_link_libraries(tilelight_sandbox PUBLIC tilelight_shell)

add_subdirectory(game)

add_executable(tilelight-demo main.c)
tilelight_configure(tilelight-demo)
target_link_libraries(tilelight-demo PRIVATE tilelight_game)
tilelight_install_program(tilelight-demo)
