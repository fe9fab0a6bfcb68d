tilelight_add_fuzzer(fuzz_bake SOURCES fuzz_bake.c LIBRARIES bake_support SEEDS seeds)
