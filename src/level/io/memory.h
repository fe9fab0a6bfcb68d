/* Every byte that the loader holds, also inside cJSON and stb, comes from here. For one thread. */
#ifndef LEVEL_IO_MEMORY_H
#define LEVEL_IO_MEMORY_H

#include <tilelight/tilelight.h>

/* As realloc, but a size of 0 frees. */
typedef void *(*memory_hook)(void *memory, size_t size);

/* Null means the C library's heap. A hook sees each of an arena's allocations too, so that tests can fail every one
 * and sanitizers can guard its ends. */
void memory_use(memory_hook hook);

/* These give null with the error text set; memory_zeroed is as calloc. */
void *memory_resize(void *memory, size_t size);
void *memory_zeroed(size_t count, size_t size);
void memory_free(void *memory);

/* Counts failed allocations, for libraries that report them just as they report bad input. */
unsigned memory_failures(void);

/* Many allocations that are freed together. All zero is empty. */
typedef struct {
    struct arena_block *newest;
} arena;

/* Zeroed memory, not null even for a count of 0; or null with the error text set. */
void *arena_zeroed(arena *pool, size_t count, size_t size);
char *arena_text(arena *pool, const char *text);
void arena_free(arena *pool);

/* Gives `items` or a copy, with room for one more than `count`. It must have made `items` itself. */
void *arena_grow(arena *pool, void *items, int count, size_t size);

/* Passes a failure on. */
#define TRY(call)                           \
    do {                                    \
        const tl_result tried = (call);     \
        if (tried != TL_OK) return (tried); \
    } while (0)

#endif
