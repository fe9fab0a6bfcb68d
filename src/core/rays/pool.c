#include "rays/pool.h"

enum {
    ALWAYS_KEPT_BYTES = 256 * 1024,
    FIRST_STOCK_BYTES = 64 * 1024,
    LARGEST_STOCK = 8 /* blocks; it bounds the time that one call takes */
};

struct tl_spare {
    tl_spare *next;
};

static void push(tl_pool *pool, tl_spare *spare) {
    spare->next = pool->spares;
    pool->spares = spare;
    pool->spare_count++;
}

static tl_spare *pop(tl_pool *pool) {
    tl_spare *spare = pool->spares;
    pool->spares = spare->next;
    pool->spare_count--;
    return spare;
}

void *tl_pool_take(tl_pool *pool, tl_heap *heap, size_t size) {
    if (!pool->spares) {
        /* Stocks a few more, since the number that a steady scene needs wavers. */
        const size_t wanted = 1 + pool->taken_count / 4 + FIRST_STOCK_BYTES / size;
        do {
            tl_spare *spare = tl_allocate(heap, 1, size);
            if (!spare) return NULL;
            push(pool, spare);
        } while (pool->spare_count < wanted && pool->spare_count < LARGEST_STOCK);
    }
    pool->taken_count++;
    return pop(pool);
}

void tl_pool_give(tl_pool *pool, tl_heap *heap, void *block, size_t size) {
    pool->taken_count--;
    push(pool, block);
    while (pool->spares && pool->spare_count > 1 + pool->taken_count + ALWAYS_KEPT_BYTES / size)
        tl_release(heap, pop(pool));
}

void tl_pool_release_spares(tl_pool *pool, tl_heap *heap) {
    while (pool->spares) tl_release(heap, pop(pool));
}
