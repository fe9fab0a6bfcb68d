if(NOT TARGET tilelight-demo)
    return()
endif()

tilelight_add_test(test_demo_options SOURCES options.c LIBRARIES tilelight_shell)
tilelight_add_test(test_demo_terrain SOURCES terrain.c LIBRARIES tilelight_sandbox)
tilelight_add_test(test_demo_play SOURCES play.c LIBRARIES tilelight_sandbox)

# The rest starts the real program on a virtual X display.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
endif()
find_package(X11 REQUIRED)

add_library(demo_launcher STATIC launcher.c)
tilelight_configure(demo_launcher)
target_compile_definitions(demo_launcher PRIVATE DEMO_PROGRAM="$<TARGET_FILE:tilelight-demo>")
target_link_libraries(demo_launcher PUBLIC test_support)
add_dependencies(demo_launcher tilelight-demo)

tilelight_add_test(test_demo_program SOURCES program.c LIBRARIES demo_launcher tilelight_level)
tilelight_add_test(test_demo_window SOURCES window.c LIBRARIES demo_launcher X11::X11)

# The leak checker can crash while it guesses the extent of a loaded GL driver's thread-local storage.
set_tests_properties(test_demo_program test_demo_window PROPERTIES ENVIRONMENT ASAN_OPTIONS=intercept_tls_get_addr=0)
