/* Where each cell's data lives. All planes share one index, and a row's cells are adjacent in each.
 * The rows form a ring, so moving the world only changes where the ring starts. */
#ifndef TL_WORLD_GRID_H
#define TL_WORLD_GRID_H

#include <string.h>

#include "base/memory.h"
#include "base/rect.h"

enum {
    TL_FLOOD_PLANES = 6,   /* the sky's three channels, then the block layer's */
    TL_GRID_OVERREAD = 64, /* elements that may be read past any cell, in any plane */
    TL_BITS_AT_ONCE = 56,
    TL_CLASS_MASK = 0x7F, /* of a byte in `classes` */
    TL_COVERED = 0x80     /* in `classes`: the cell has a backdrop */
};

enum { TL_SKY_PLANES = 0x07, TL_BLOCK_PLANES = 0x38 }; /* a bit for each flood plane */

typedef enum {
    TL_BLOCKERS,     /* opaque to dynamic and baked light, as set so far */
    TL_FILTERS,      /* absorbs some light and is no blocker, as set so far */
    TL_SHOWN_OPAQUE, /* absorbs all light, as of the last update */
    TL_BIT_PLANES
} tl_bit_plane;

typedef struct {
    tl_rect bounds;
    bool wrap_x;
    size_t stride; /* a multiple of 8, so that a column keeps its place in a byte of bits */
    size_t ring_size, ring_start;
    tl_tile *tiles;
    uint8_t *classes;
    uint8_t *levels[TL_FLOOD_PLANES]; /* null where a layer lacks the channel */
    uint8_t *bits[TL_BIT_PLANES];
} tl_grid;

/* The cell must be in bounds. */
static inline size_t tl_grid_cell(const tl_grid *grid, int x, int y) {
    const size_t row = grid->ring_start + (unsigned)(y - grid->bounds.y) * grid->stride;
    return (row >= grid->ring_size ? row - grid->ring_size : row) + (unsigned)(x - grid->bounds.x);
}

/* Gives the first cell of an area in bounds, and says whether the area is clear of the ring's end. */
static inline bool tl_grid_is_unbroken(const tl_grid *grid, tl_rect area, size_t *cell) {
    *cell = tl_grid_cell(grid, area.x, area.y);
    return *cell - (size_t)(area.x - grid->bounds.x) + (size_t)(area.height - 1) * grid->stride < grid->ring_size;
}

/* Steps down a column more quickly than tl_grid_cell would. */
typedef struct {
    size_t cell, stride, ring_size, ring_end;
} tl_descent;

static inline tl_descent tl_descent_from(const tl_grid *grid, int x, int y) {
    return (tl_descent){tl_grid_cell(grid, x, y), grid->stride, grid->ring_size,
                        grid->ring_size + (size_t)(x - grid->bounds.x)};
}

/* Gives the cell that it was at. */
static inline size_t tl_descend(tl_descent *descent) {
    const size_t cell = descent->cell, next = cell + descent->stride;
    descent->cell = next >= descent->ring_end ? next - descent->ring_size : next;
    return cell;
}

/* At least TL_BITS_AT_ONCE bits, the cell's lowest. Those past the row's end mean nothing. */
static inline uint64_t tl_grid_bits(const tl_grid *grid, tl_bit_plane plane, size_t cell) {
    uint64_t word;
    memcpy(&word, grid->bits[plane] + cell / 8, sizeof word);
    return word >> cell % 8;
}

static inline void tl_grid_put_bit(tl_grid *grid, tl_bit_plane plane, size_t cell, bool value) {
    uint8_t *byte = grid->bits[plane] + cell / 8;
    *byte = (uint8_t)((*byte & ~(1U << cell % 8)) | (unsigned)value << cell % 8);
}

/* A stretch of a row that is all inside the world, with x wrapped, or all outside it. */
typedef struct {
    int length, x;
    bool inside;
} tl_run;

/* The first run of columns x..x+length-1, which may be anywhere. */
static inline tl_run tl_grid_run(const tl_grid *grid, int x, int length) {
    const tl_rect bounds = grid->bounds;
    if (grid->wrap_x) x = bounds.x + tl_wrap(x - bounds.x, bounds.width);
    if (x < bounds.x) return (tl_run){tl_min(length, bounds.x - x), x, false};
    if (x >= tl_right(bounds)) return (tl_run){length, x, false};
    return (tl_run){tl_min(length, tl_right(bounds) - x), x, true};
}

bool tl_grid_create(tl_grid *grid, tl_heap *heap, const tl_world_desc *desc);
void tl_grid_destroy(tl_grid *grid, tl_heap *heap);

/* Cells in both the old and the new bounds keep their data; the others hold rubbish until they are cleared. */
void tl_grid_move(tl_grid *grid, int x, int y);
void tl_grid_clear(tl_grid *grid, tl_rect area);

/* The parts in bounds of an area that may be anywhere, with x wrapped. Gives how many there are. */
static inline int tl_grid_parts(const tl_grid *grid, tl_rect area, tl_rect parts[2]) {
    const tl_rect bounds = grid->bounds;
    int count = 0;
    if (grid->wrap_x) {
        area.x = bounds.x + tl_wrap(area.x - bounds.x, bounds.width), area.width = tl_min(area.width, bounds.width);
        parts[0] = tl_intersect((tl_rect){area.x - bounds.width, area.y, area.width, area.height}, bounds);
        count = !tl_is_empty(parts[0]);
    }
    parts[count] = tl_intersect(area, bounds);
    return count + !tl_is_empty(parts[count]);
}

#endif
