tilelight_add_bench(bench_lights SOURCES main.c shadowcast.c LIBRARIES light_stage)
