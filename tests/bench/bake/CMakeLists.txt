tilelight_add_bench(bench_bake SOURCES bench_bake.c LIBRARIES bake_support)
