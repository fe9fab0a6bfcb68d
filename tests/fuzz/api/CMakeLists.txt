tilelight_add_fuzzer(fuzz_api SOURCES fuzz_api.c LIBRARIES test_model)
