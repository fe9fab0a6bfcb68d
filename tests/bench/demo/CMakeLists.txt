if(NOT TARGET demo_launcher)
    return()
endif()

tilelight_add_bench(bench_demo SOURCES start_up.c LIBRARIES demo_launcher tilelight_sandbox)
