/* Spreads work over the game's threads. */
#ifndef TL_BASE_JOBS_H
#define TL_BASE_JOBS_H

#include <tilelight/tilelight.h>

/* No two calls that run at once have the same `worker`, so it can pick scratch memory. */
typedef void (*tl_task)(void *context, size_t item, int worker);

static inline int tl_worker_count(const tl_jobs *jobs) { return jobs->run ? jobs->workers : 1; }

/* Runs the task for items 0..count-1 and returns when all are done. */
void tl_for_each(const tl_jobs *jobs, size_t count, tl_task task, void *context);

#endif
