if(NOT TARGET tilelight_level)
    return()
endif()

set(data ${PROJECT_SOURCE_DIR}/tests/level/data)
tilelight_add_fuzzer(fuzz_level SOURCES level.c heap.c use.c LIBRARIES tilelight_level SEEDS ${data} DICTIONARY json.dict)
tilelight_add_fuzzer(fuzz_rules SOURCES rules.c heap.c use.c LIBRARIES tilelight_level SEEDS ${data}/rules DICTIONARY json.dict)
tilelight_add_fuzzer(fuzz_aseprite SOURCES aseprite.c heap.c LIBRARIES tilelight_level SEEDS ${data}/aseprite)
target_compile_definitions(fuzz_rules PRIVATE DATA="${data}")
