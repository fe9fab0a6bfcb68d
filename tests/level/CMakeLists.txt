if(NOT TARGET tilelight_level)
    return()
endif()

add_library(level_fixtures STATIC fixtures.c)
tilelight_configure(level_fixtures)
target_compile_definitions(level_fixtures PUBLIC DATA="${CMAKE_CURRENT_SOURCE_DIR}/data" _XOPEN_SOURCE=700)
target_link_libraries(level_fixtures PUBLIC tilelight_level test_support deps::cmocka)

tilelight_add_test(test_level_loading SOURCES loading.c LIBRARIES level_fixtures)
tilelight_add_test(test_level_images SOURCES images.c LIBRARIES level_fixtures)
tilelight_add_test(test_level_meaning SOURCES meaning.c LIBRARIES level_fixtures)
tilelight_add_test(test_level_lighting SOURCES lighting.c LIBRARIES level_fixtures)
tilelight_add_test(test_level_memory SOURCES memory.c LIBRARIES level_fixtures)
