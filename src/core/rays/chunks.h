/* Levels that take room only where there is light: square chunks, found by the game's coordinates.
 * A cell without a chunk reads 0. Jobs may find and read chunks, and write the levels of different ones. */
#ifndef TL_RAYS_CHUNKS_H
#define TL_RAYS_CHUNKS_H

#include "base/rect.h"
#include "rays/pool.h"

enum { TL_CHUNK_SHIFT = 6, TL_CHUNK_SIDE = 1 << TL_CHUNK_SHIFT, TL_CHUNK_CELLS = TL_CHUNK_SIDE * TL_CHUNK_SIDE };

typedef struct {
    int x, y;       /* the top-left cell; multiples of TL_CHUNK_SIDE */
    tl_rect dirty;  /* the owner's to use, like `notes`; both start zeroed */
    uint64_t place; /* in tl_chunks.all */
    _Alignas(8) uint8_t notes[32];
    uint8_t levels[]; /* [channel][row][column], aligned for any vector */
} tl_chunk;

/* All zero but for `channels` is an empty store. */
typedef struct {
    int channels;
    tl_chunk **all; /* in no order; a drop moves the last one into the gap */
    size_t count, capacity;
    tl_chunk **table; /* open addressing, over a power of two of places */
    size_t table_size;
    tl_pool pool;
} tl_chunks;

/* The first column or row of the chunk that holds this one. */
static inline int tl_chunk_start(int coordinate) { return coordinate - (coordinate & (TL_CHUNK_SIDE - 1)); }

static inline tl_rect tl_chunk_rect(const tl_chunk *chunk) {
    return (tl_rect){chunk->x, chunk->y, TL_CHUNK_SIDE, TL_CHUNK_SIDE};
}

/* Where a cell of the chunk is in `levels`. */
static inline size_t tl_chunk_offset(int channel, int x, int y) {
    return (size_t)channel * TL_CHUNK_CELLS + (size_t)y % TL_CHUNK_SIDE * TL_CHUNK_SIDE + (size_t)x % TL_CHUNK_SIDE;
}

/* Spreads neighbouring places over a table whose size is a power of two. */
static inline size_t tl_hash_place(int x, int y, size_t table_size) {
    const uint64_t key = (uint64_t)(uint32_t)x << 32 | (uint32_t)y, mixed = key * UINT64_C(0x9E3779B97F4A7C15);
    return (size_t)((mixed ^ mixed >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (table_size - 1);
}

/* The chunk that holds the cell, or null. */
static inline tl_chunk *tl_chunks_find(const tl_chunks *chunks, int x, int y) {
    if (!chunks->count) return NULL;
    x = tl_chunk_start(x), y = tl_chunk_start(y);
    for (size_t at = tl_hash_place(x, y, chunks->table_size);; at = (at + 1) & (chunks->table_size - 1)) {
        tl_chunk *chunk = chunks->table[at];
        if (!chunk || (chunk->x == x && chunk->y == y)) return chunk;
    }
}

/* The same, but makes a dark chunk if there is none. Null if memory runs out. Chunks never move. */
tl_chunk *tl_chunks_obtain(tl_chunks *chunks, tl_heap *heap, int x, int y);

bool tl_chunk_is_dark(const tl_chunks *chunks, const tl_chunk *chunk);
void tl_chunks_drop(tl_chunks *chunks, tl_heap *heap, tl_chunk *chunk);

/* Frees everything and leaves an empty store. */
void tl_chunks_clear(tl_chunks *chunks, tl_heap *heap);

/* For a move: darkens the cells that `bounds` no longer has, and drops the chunks that lie wholly outside it. */
void tl_chunks_crop(tl_chunks *chunks, tl_heap *heap, tl_rect old_bounds, tl_rect bounds);

/* As tl_ray_layer's `read` and `read_cell`. */
void tl_chunks_read(const tl_chunks *chunks, int channel, tl_rect area, int spacing, uint8_t *out, size_t stride);
void tl_chunks_read_cell(const tl_chunks *chunks, int x, int y, uint8_t levels[3]);

#endif
