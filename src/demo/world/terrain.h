/* The cells in play and the tl_world that lights them, kept in step. */
#ifndef DEMO_TERRAIN_H
#define DEMO_TERRAIN_H

#include "world/chunk.h"

typedef struct {
    chunk_generator generate;
    int top;        /* the generator makes only sky above this row */
    tl_rect bounds; /* whole chunks */
    chunk **grid;   /* those in bounds, by rows */
    chunk **kept;   /* edited chunks that a move left behind */
    int kept_count;
    tl_world *world; /* null until terrain_light */
} terrain;

/* Generates the chunks of a terrain whose first three fields are set and whose others are zero. */
tl_result terrain_open(terrain *land);
void terrain_close(terrain *land);

/* Replaces the tl_world by one made from `desc`, at the terrain's size. On failure the old one stays. */
tl_result terrain_light(terrain *land, tl_world_desc desc);

/* Moves the bounds by whole chunks. */
tl_result terrain_move(terrain *land, int x, int y);

bool terrain_holds(const terrain *land, int x, int y);

/* Outside the bounds there is only air. */
cell terrain_at(const terrain *land, int x, int y);

/* These do nothing outside the bounds. */
void terrain_set_block(terrain *land, int x, int y, int id);
void terrain_set_wall(terrain *land, int x, int y, int id);

#endif
