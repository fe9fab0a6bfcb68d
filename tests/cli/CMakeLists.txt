if(NOT TARGET tilelight)
    return()
endif()

tilelight_add_test(test_cli SOURCES commands.c tool.c LIBRARIES level_fixtures)
target_compile_definitions(test_cli PRIVATE TOOL="$<TARGET_FILE:tilelight>"
                                            LANTERN="${PROJECT_SOURCE_DIR}/assets/game/lantern.ldtk")
add_dependencies(test_cli tilelight)
