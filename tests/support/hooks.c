#include "support/hooks.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "support/scenes.h"

static void *watched_allocate(size_t size, void *user) {
    heap_watch *watch = user;
    if (++watch->calls == watch->fail_at) return NULL;
    watch->bytes += size;
    if (watch->bytes > watch->peak_bytes) watch->peak_bytes = watch->bytes;
    return memset(must_allocate(1, size), 0xA5, size);
}

static void watched_release(void *memory, size_t size, void *user) {
    heap_watch *watch = user;
    watch->bytes -= size;
    free(memory);
}

tl_allocator watched_allocator(heap_watch *watch) { return (tl_allocator){watched_allocate, watched_release, watch}; }

typedef struct {
    pthread_t threads[TL_MAX_WORKERS];
    pthread_mutex_t lock;
    pthread_cond_t has_work, all_done;
    tl_job job;
    void *context;
    int unstarted, unfinished;
    bool closing;
} pool;

/* Called with the lock held. */
static void take_jobs(pool *p) {
    while (p->unstarted > 0) {
        const int index = --p->unstarted;
        pthread_mutex_unlock(&p->lock);
        p->job(index, p->context);
        pthread_mutex_lock(&p->lock);
        if (--p->unfinished == 0) pthread_cond_signal(&p->all_done);
    }
}

static void *serve(void *user) {
    pool *p = user;
    pthread_mutex_lock(&p->lock);
    for (take_jobs(p); !p->closing; take_jobs(p)) pthread_cond_wait(&p->has_work, &p->lock);
    pthread_mutex_unlock(&p->lock);
    return NULL;
}

static void run_jobs(tl_job job, void *context, int count, void *user) {
    pool *p = user;
    pthread_mutex_lock(&p->lock);
    p->job = job, p->context = context, p->unstarted = p->unfinished = count;
    pthread_cond_broadcast(&p->has_work);
    take_jobs(p);
    while (p->unfinished > 0) pthread_cond_wait(&p->all_done, &p->lock);
    pthread_mutex_unlock(&p->lock);
}

tl_jobs start_threads(int workers) {
    pool *p = must_allocate(1, sizeof *p);
    pthread_mutex_init(&p->lock, NULL);
    pthread_cond_init(&p->has_work, NULL);
    pthread_cond_init(&p->all_done, NULL);
    for (int i = 1; i < workers; i++)
        if (pthread_create(&p->threads[i], NULL, serve, p) != 0) abort();
    return (tl_jobs){run_jobs, workers, p};
}

void stop_threads(tl_jobs jobs) {
    pool *p = jobs.user;
    pthread_mutex_lock(&p->lock);
    p->closing = true;
    pthread_cond_broadcast(&p->has_work);
    pthread_mutex_unlock(&p->lock);
    for (int i = 1; i < jobs.workers; i++) pthread_join(p->threads[i], NULL);
    free(p);
}

static bool out_of_steps(void *user) {
    int *steps = user;
    return --*steps <= 0;
}

tl_budget budget_of_steps(int *steps, int focus_x, int focus_y) {
    return (tl_budget){focus_x, focus_y, out_of_steps, steps};
}
