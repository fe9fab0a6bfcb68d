/* A square of cells: the unit in which worlds are generated, kept and moved. */
#ifndef DEMO_CHUNK_H
#define DEMO_CHUNK_H

#include "world/blocks.h"

enum { CHUNK_SIDE = 80 };

typedef struct {
    int x, y;          /* the top-left cell; multiples of CHUNK_SIDE */
    bool edited, sent; /* by the player; to the tl_world */
    uint8_t block[CHUNK_SIDE][CHUNK_SIDE], wall[CHUNK_SIDE][CHUNK_SIDE];
} chunk;

/* Fills a chunk from its position alone, so that it comes out the same on every visit. */
typedef void (*chunk_generator)(chunk *out);

static inline bool chunk_holds(const chunk *part, int x, int y) {
    return (unsigned)(x - part->x) < CHUNK_SIDE && (unsigned)(y - part->y) < CHUNK_SIDE;
}

/* These take world cells, and pass over those outside the chunk. */
static inline int chunk_block(const chunk *part, int x, int y) {
    return chunk_holds(part, x, y) ? part->block[y - part->y][x - part->x] : BLOCK_AIR;
}

static inline void chunk_put(chunk *part, int x, int y, int id) {
    if (chunk_holds(part, x, y)) part->block[y - part->y][x - part->x] = (uint8_t)id;
}

static inline void chunk_put_in_air(chunk *part, int x, int y, int id) {
    if (chunk_block(part, x, y) == BLOCK_AIR) chunk_put(part, x, y, id);
}

#endif
