#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };

/* Stands just before the memory handed out. */
typedef struct {
    unsigned char *start;
    size_t size;
} block_header;

static void *take(tl_heap *heap, size_t count, size_t size, bool zeroed) {
    const size_t extra = sizeof(block_header) + ALIGNMENT;
    unsigned char *start = NULL;
    const size_t total = count * size + extra;
    if (size == 0 || count <= (PTRDIFF_MAX - extra) / size) {
        if (heap->hooks.allocate) start = heap->hooks.allocate(total, heap->hooks.user);
        else start = zeroed ? calloc(1, total) : malloc(total);
    }
    if (!start) {
        tl_fail(TL_ERROR_MEMORY, "out of memory: %.0f more bytes are needed", (double)count * (double)size);
        return NULL;
    }
    if (zeroed && heap->hooks.allocate) memset(start, 0, total);
    heap->bytes += total;
    unsigned char *memory = start + extra - (uintptr_t)(start + extra) % ALIGNMENT;
    memcpy(memory - sizeof(block_header), &(block_header){start, total}, sizeof(block_header));
    return memory;
}

void *tl_allocate(tl_heap *heap, size_t count, size_t size) { return take(heap, count, size, false); }

void *tl_allocate_zeroed(tl_heap *heap, size_t count, size_t size) { return take(heap, count, size, true); }

void tl_release(tl_heap *heap, void *memory) {
    if (!memory) return;
    block_header header;
    memcpy(&header, (unsigned char *)memory - sizeof header, sizeof header);
    heap->bytes -= header.size;
    if (heap->hooks.release) heap->hooks.release(header.start, header.size, heap->hooks.user);
    else free(header.start);
}

void *tl_reserve(tl_heap *heap, void *items, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity) return items;
    const size_t room = needed > 2 * *capacity ? needed : 2 * *capacity;
    void *grown = tl_allocate_zeroed(heap, room, size);
    if (!grown) return NULL;
    if (items) memcpy(grown, items, *capacity * size);
    tl_release(heap, items);
    *capacity = room;
    return grown;
}
