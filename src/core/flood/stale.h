/* The cells whose light must be worked out afresh. Each block keeps the box around its stale cells, and blocks are
 * grouped into districts, which are listed. */
#ifndef TL_FLOOD_STALE_H
#define TL_FLOOD_STALE_H

#include "world/grid.h"
#include "world/tiling.h"

/* A set of planes has one bit for each flood plane, and one for the opacity that reads show. */
enum { TL_OPACITY_PLANE = 0x40, TL_ALL_PLANES = 0x7F };
enum {
    TL_DISTRICT_SHIFT = 2,
    TL_DISTRICT_SIDE = 1 << TL_DISTRICT_SHIFT,
    TL_DISTRICT_BLOCKS = TL_DISTRICT_SIDE * TL_DISTRICT_SIDE
};

typedef struct {
    tl_rect cells;
    uint8_t planes;  /* 0 if nothing is stale */
    uint8_t changed; /* planes in which a job found new light */
    uint16_t crowd;  /* edits counted in the block; 0 between updates */
} tl_block;

typedef struct {
    tl_block blocks[TL_DISTRICT_BLOCKS];
    tl_rect cells; /* takes in all that is stale; empty unless the district is listed */
} tl_district;

typedef struct {
    tl_tiling tiling; /* of districts */
    tl_district *districts;
    tl_district **listed;
    size_t count;
} tl_stale;

/* `shift` gives a district's side. */
bool tl_stale_create(tl_stale *stale, tl_heap *heap, int width, int height, int shift);
void tl_stale_destroy(tl_stale *stale, tl_heap *heap);

/* The cells may be anywhere. */
void tl_stale_mark(tl_stale *stale, const tl_grid *grid, tl_rect cells, unsigned planes);
bool tl_stale_touches(const tl_stale *stale, const tl_grid *grid, tl_rect cells);

static inline tl_tiling tl_block_tiling(const tl_stale *stale) {
    return (tl_tiling){.shift = stale->tiling.shift - TL_DISTRICT_SHIFT};
}

/* These two take a block's place among blocks. */
static inline tl_district *tl_district_at(const tl_stale *stale, int x, int y) {
    return &stale->districts[tl_slot_of(&stale->tiling, x >> TL_DISTRICT_SHIFT, y >> TL_DISTRICT_SHIFT)];
}

static inline tl_block *tl_block_at(const tl_stale *stale, int x, int y) {
    return &tl_district_at(stale, x, y)
                ->blocks[(y & (TL_DISTRICT_SIDE - 1)) * TL_DISTRICT_SIDE + (x & (TL_DISTRICT_SIDE - 1))];
}

/* Follows blocks that were cleared, and takes the district off the list if it has no stale one left. */
void tl_stale_review(tl_stale *stale, size_t index);

/* The planes in which more than this many cells are stale. */
unsigned tl_stale_planes_over(const tl_stale *stale, size_t cells);

void tl_stale_clear(tl_stale *stale, unsigned planes);
void tl_stale_move(tl_stale *stale, tl_rect bounds);

#endif
