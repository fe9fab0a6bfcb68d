tilelight_add_bench(bench_flood SOURCES bench_flood.c queues.c)
tilelight_add_bench(bench_scale SOURCES bench_scale.c)
