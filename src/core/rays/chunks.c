#include "rays/chunks.h"

#include <string.h>

_Static_assert(offsetof(tl_chunk, levels) == 64, "a chunk's levels are aligned");

static size_t level_bytes(const tl_chunks *chunks) { return (size_t)chunks->channels * TL_CHUNK_CELLS; }
static size_t chunk_bytes(const tl_chunks *chunks) { return sizeof(tl_chunk) + level_bytes(chunks); }

/* The first place from the chunk's own that holds `held`. */
static size_t probe(const tl_chunks *chunks, const tl_chunk *chunk, const tl_chunk *held) {
    size_t at = tl_hash_place(chunk->x, chunk->y, chunks->table_size);
    while (chunks->table[at] != held) at = (at + 1) & (chunks->table_size - 1);
    return at;
}

static void enter(tl_chunks *chunks, tl_chunk *chunk) { chunks->table[probe(chunks, chunk, NULL)] = chunk; }

static bool make_room(tl_chunks *chunks, tl_heap *heap) {
    enum { FIRST_CAPACITY = 64, PLACES_PER_CHUNK = 4 };
    if (chunks->count < chunks->capacity) return true;
    const size_t capacity = chunks->capacity ? 2 * chunks->capacity : FIRST_CAPACITY;
    tl_chunk **all = tl_allocate_zeroed(heap, (1 + PLACES_PER_CHUNK) * capacity, sizeof(tl_chunk *));
    if (!all) return false;
    chunks->table = all + capacity;
    chunks->table_size = PLACES_PER_CHUNK * capacity;
    for (size_t i = 0; i < chunks->count; i++) enter(chunks, all[i] = chunks->all[i]);
    tl_release(heap, chunks->all);
    chunks->all = all;
    chunks->capacity = capacity;
    return true;
}

tl_chunk *tl_chunks_obtain(tl_chunks *chunks, tl_heap *heap, int x, int y) {
    tl_chunk *chunk = tl_chunks_find(chunks, x, y);
    if (chunk) return chunk;
    if (!make_room(chunks, heap)) return NULL;
    chunk = tl_pool_take(&chunks->pool, heap, chunk_bytes(chunks));
    if (!chunk) return NULL;
    memset(chunk, 0, chunk_bytes(chunks));
    chunk->x = tl_chunk_start(x), chunk->y = tl_chunk_start(y);
    chunk->place = chunks->count++;
    enter(chunks, chunks->all[chunk->place] = chunk);
    return chunk;
}

bool tl_chunk_is_dark(const tl_chunks *chunks, const tl_chunk *chunk) {
    return chunk->levels[0] == 0 && memcmp(chunk->levels, chunk->levels + 1, level_bytes(chunks) - 1) == 0;
}

void tl_chunks_drop(tl_chunks *chunks, tl_heap *heap, tl_chunk *chunk) {
    size_t at = probe(chunks, chunk, chunk);
    chunks->table[at] = NULL;
    /* Those after the gap may have been pushed past it. */
    for (tl_chunk *later; (later = chunks->table[at = (at + 1) & (chunks->table_size - 1)]) != NULL;) {
        chunks->table[at] = NULL;
        enter(chunks, later);
    }
    tl_chunk *last = chunks->all[--chunks->count];
    last->place = chunk->place;
    chunks->all[last->place] = last;
    tl_pool_give(&chunks->pool, heap, chunk, chunk_bytes(chunks));
}

void tl_chunks_clear(tl_chunks *chunks, tl_heap *heap) {
    for (size_t i = 0; i < chunks->count; i++) tl_release(heap, chunks->all[i]);
    tl_release(heap, chunks->all);
    tl_pool_release_spares(&chunks->pool, heap);
    *chunks = (tl_chunks){.channels = chunks->channels};
}

static void crop_chunk(tl_chunks *chunks, tl_heap *heap, tl_chunk *chunk, tl_rect lost, tl_rect bounds) {
    const tl_rect part = tl_intersect(tl_chunk_rect(chunk), lost);
    if (tl_is_empty(part)) return;
    if (!tl_overlaps(tl_chunk_rect(chunk), bounds)) {
        tl_chunks_drop(chunks, heap, chunk);
        return;
    }
    for (int channel = 0; channel < chunks->channels; channel++)
        for (int y = part.y; y < tl_bottom(part); y++)
            memset(chunk->levels + tl_chunk_offset(channel, part.x, y), 0, (size_t)part.width);
}

void tl_chunks_crop(tl_chunks *chunks, tl_heap *heap, tl_rect old_bounds, tl_rect bounds) {
    tl_rect strips[4];
    for (int i = tl_rect_minus(old_bounds, bounds, strips); i-- > 0;) {
        const tl_rect lost = strips[i];
        for (int y = tl_chunk_start(lost.y); y < tl_bottom(lost); y += TL_CHUNK_SIDE)
            for (int x = tl_chunk_start(lost.x); x < tl_right(lost); x += TL_CHUNK_SIDE) {
                tl_chunk *chunk = tl_chunks_find(chunks, x, y);
                if (chunk) crop_chunk(chunks, heap, chunk, lost, bounds);
            }
    }
}

/* How many samples, `spacing` apart, lie from this coordinate to its chunk's end; `wanted` at most. */
static int samples_in_chunk(int coordinate, int spacing, int wanted) {
    const int after = TL_CHUNK_SIDE - 1 - (coordinate & (TL_CHUNK_SIDE - 1));
    return tl_min(1 + after / spacing, wanted);
}

/* Copies of a fixed size are inlined; the last overlaps the one before it. */
static inline void copy_row(uint8_t *to, const uint8_t *from, int count) {
    enum { PIECE = 16 };
    if (count < PIECE) {
        for (int i = 0; i < count; i++) to[i] = from[i];
        return;
    }
    for (int i = 0; i < TL_CHUNK_SIDE; i += PIECE) {
        const int at = tl_min(i, count - PIECE);
        memcpy(to + at, from + at, PIECE);
    }
}

void tl_chunks_read(const tl_chunks *chunks, int channel, tl_rect area, int spacing, uint8_t *out, size_t stride) {
    static const uint8_t DARK[TL_CHUNK_SIDE];
    const int columns = 1 + (area.width - 1) / spacing, rows = 1 + (area.height - 1) / spacing;
    for (int row = 0, height; row < rows; row += height) {
        const int y = area.y + row * spacing;
        height = samples_in_chunk(y, spacing, rows - row);
        for (int column = 0, width; column < columns; column += width) {
            const int x = area.x + column * spacing;
            width = samples_in_chunk(x, spacing, columns - column);
            const tl_chunk *chunk = tl_chunks_find(chunks, x, y);
            for (int j = 0; j < height; j++) {
                const uint8_t *from = chunk ? chunk->levels + tl_chunk_offset(channel, x, y + j * spacing) : DARK;
                uint8_t *to = out + (size_t)(row + j) * stride + (size_t)column;
                if (spacing == 1) copy_row(to, from, width);
                else
                    for (int i = 0; i < width; i++) to[i] = from[i * spacing];
            }
        }
    }
}

void tl_chunks_read_cell(const tl_chunks *chunks, int x, int y, uint8_t levels[3]) {
    const tl_chunk *chunk = tl_chunks_find(chunks, x, y);
    for (int channel = 0; channel < chunks->channels; channel++)
        levels[channel] = chunk ? chunk->levels[tl_chunk_offset(channel, x, y)] : 0;
}
