/* Keeps blocks that were given back, so that lights which move, come and go allocate nothing. */
#ifndef TL_RAYS_POOL_H
#define TL_RAYS_POOL_H

#include "base/memory.h"

typedef struct tl_spare tl_spare;

/* Blocks of one size. All zero is an empty pool. */
typedef struct {
    tl_spare *spares;
    size_t spare_count, taken_count;
} tl_pool;

/* A block with any contents, or null if memory runs out. */
void *tl_pool_take(tl_pool *pool, tl_heap *heap, size_t size);

/* Keeps the block, unless spares would far outnumber the blocks in use. */
void tl_pool_give(tl_pool *pool, tl_heap *heap, void *block, size_t size);

void tl_pool_release_spares(tl_pool *pool, tl_heap *heap);

#endif
