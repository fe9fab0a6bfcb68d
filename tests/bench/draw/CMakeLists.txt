if(TARGET gl_canvas)
    tilelight_add_bench(bench_draw SOURCES draw.c plain.c LIBRARIES gl_canvas)
endif()
