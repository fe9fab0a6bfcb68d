#include "level/io/memory.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 32 << 10, ALIGNMENT = 8 };

struct arena_block {
    struct arena_block *older;
    size_t used, capacity;
    uint64_t bytes[];
};

static memory_hook current_hook;
static unsigned failures;

void memory_use(memory_hook hook) { current_hook = hook; }

unsigned memory_failures(void) { return failures; }

static void *out_of_memory(void) {
    failures++;
    tl_fail(TL_ERROR_MEMORY, "out of memory");
    return NULL;
}

void *memory_resize(void *memory, size_t size) {
    if (size == 0) size = 1;
    void *resized = current_hook ? current_hook(memory, size) : realloc(memory, size);
    return resized ? resized : out_of_memory();
}

static bool too_large(size_t count, size_t size) { return size != 0 && count > SIZE_MAX / 2 / size; }

void *memory_zeroed(size_t count, size_t size) {
    if (too_large(count, size)) return out_of_memory();
    void *memory = memory_resize(NULL, count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void memory_free(void *memory) {
    if (current_hook && memory) current_hook(memory, 0);
    else free(memory);
}

void *arena_zeroed(arena *pool, size_t count, size_t size) {
    if (too_large(count, size)) return out_of_memory();
    const size_t needed = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    struct arena_block *block = pool->newest;
    if (!block || block->capacity - block->used < needed) {
        const size_t capacity = needed > BLOCK_BYTES || current_hook ? needed : BLOCK_BYTES;
        block = memory_resize(NULL, sizeof *block + capacity);
        if (!block) return NULL;
        block->older = pool->newest;
        block->used = 0;
        block->capacity = capacity;
        pool->newest = block;
    }
    void *memory = (uint8_t *)block->bytes + block->used;
    block->used += needed;
    return memset(memory, 0, needed);
}

char *arena_text(arena *pool, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = arena_zeroed(pool, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void *arena_grow(arena *pool, void *items, int count, size_t size) {
    const bool full = (count & (count - 1)) == 0;
    if (!full) return items;
    void *larger = arena_zeroed(pool, count ? 2 * (size_t)count : 1, size);
    return larger && count ? memcpy(larger, items, (size_t)count * size) : larger;
}

void arena_free(arena *pool) {
    while (pool->newest) {
        struct arena_block *block = pool->newest;
        pool->newest = block->older;
        memory_free(block);
    }
}
