#include "base/jobs.h"

#include "base/compiler.h"

typedef struct {
    tl_counter next;
    size_t count;
    tl_task task;
    void *context;
} shared_work;

static void drain(int worker, void *context) {
    shared_work *work = context;
    for (size_t item; (item = (size_t)tl_counter_next(&work->next)) < work->count;)
        work->task(work->context, item, worker);
}

void tl_for_each(const tl_jobs *jobs, size_t count, tl_task task, void *context) {
    const size_t workers = (size_t)tl_worker_count(jobs);
    if (workers == 1 || count <= 1) {
        for (size_t item = 0; item < count; item++) task(context, item, 0);
        return;
    }
    shared_work work = {.count = count, .task = task, .context = context};
    jobs->run(drain, &work, (int)(count < workers ? count : workers), jobs->user);
}
