# The rules of play, which need no window.
file(GLOB sources CONFIGURE_DEPENDS systems/*.c)
add_library(tilelight_systems STATIC ${sources})
tilelight_configure(tilelight_systems)
target_include_directories(tilelight_systems PUBLIC ..)
target_link_libraries(tilelight_systems PUBLIC tilelight_level)

file(GLOB sources CONFIGURE_DEPENDS *.c view/*.c)
add_library(tilelight_game STATIC ${sources})
tilelight_configure(tilelight_game)
target_compile_definitions(tilelight_game PRIVATE _XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
target_link_libraries(tilelight_game PUBLIC tilelight_systems tilelight_sandbox)
