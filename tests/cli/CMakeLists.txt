if(NOT TARGET tilelight)
    return()
endif()

tilelight_add_test(test_cli SOURCES commands.c tool.c LIBRARIES level_fixtures)
target_compile_definitions(test_cli PRIVATE TOOL="$<TARGET_FILE:tilelight>")
add_dependencies(test_cli tilelight)
