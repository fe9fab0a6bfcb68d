/* A game's allocator and threads, as tests and benchmarks lend them to a world. */
#ifndef SUPPORT_HOOKS_H
#define SUPPORT_HOOKS_H

#include <tilelight/tilelight.h>

typedef struct {
    size_t bytes, peak_bytes, calls;
    size_t fail_at; /* the call with this number, counted from 1, fails; 0 for none */
} heap_watch;

/* Hands out memory filled with rubbish. */
tl_allocator watched_allocator(heap_watch *watch);

/* The calling thread and `workers` - 1 that wait between runs. */
tl_jobs start_threads(int workers);
void stop_threads(tl_jobs jobs);

/* Stops an update after the number of steps that `steps` points to. */
tl_budget budget_of_steps(int *steps, int focus_x, int focus_y);

#endif
