/* Every byte that a world holds goes through its heap. Not for use inside jobs. */
#ifndef TL_BASE_MEMORY_H
#define TL_BASE_MEMORY_H

#include <tilelight/tilelight.h>

typedef struct {
    tl_allocator hooks;
    size_t bytes;
} tl_heap;

/* Both give memory aligned for any vector, or null with the error text set. */
void *tl_allocate(tl_heap *heap, size_t count, size_t size);
void *tl_allocate_zeroed(tl_heap *heap, size_t count, size_t size);

/* Null is ignored. */
void tl_release(tl_heap *heap, void *memory);

/* Gives `items`, or a copy with at least double the room if *capacity is below `needed` (1 or more); new room
 * is zeroed. On failure it gives null and leaves both as they were. */
void *tl_reserve(tl_heap *heap, void *items, size_t *capacity, size_t needed, size_t size);

#endif
