# `./dev cross` runs this on each platform and compares.
tilelight_add_bench(cross_scene SOURCES scene.c)
