if(NOT TARGET tilelight)
    return()
endif()

tilelight_add_bench(bench_levels SOURCES levels.c cavern.c LIBRARIES tilelight_level)
target_compile_definitions(bench_levels PRIVATE TOOL="$<TARGET_FILE:tilelight>" OUTPUT="${CMAKE_CURRENT_BINARY_DIR}/files"
    _XOPEN_SOURCE=700)
add_dependencies(bench_levels tilelight)
