/* The cells in play and the tl_world that lights them, kept in step. They are loaded a column of chunks at a time,
 * so that nobody waits for land that is out of sight. */
#ifndef DEMO_TERRAIN_H
#define DEMO_TERRAIN_H

#include "world/chunk.h"

typedef struct {
    chunk_generator generate;
    int top;        /* the generator makes only sky above this row */
    tl_rect bounds; /* whole chunks */
    chunk **grid;   /* those in bounds, by rows; null until loaded */
    chunk **kept;   /* edited chunks that a move left behind */
    int kept_count;
    tl_world *world; /* null until terrain_light */
} terrain;

/* Readies a terrain whose first three fields are set and whose others are zero. */
tl_result terrain_open(terrain *land);
void terrain_close(terrain *land);

/* Replaces the tl_world by one made from `desc`, at the terrain's size; load again to fill it. On failure the old
 * one stays. */
tl_result terrain_light(terrain *land, tl_world_desc desc);

/* Loads the columns from `left` to `right` that are in bounds. */
tl_result terrain_load(terrain *land, int left, int right);

/* Loads the missing column of chunks that is nearest to x, if there is one. */
tl_result terrain_load_next(terrain *land, int x);

/* Moves the bounds by whole chunks; load again to fill what came in. */
tl_result terrain_move(terrain *land, int x, int y);

/* Whether a cell is in bounds and loaded. */
bool terrain_holds(const terrain *land, int x, int y);

/* Elsewhere there is only air, and setting does nothing. */
cell terrain_at(const terrain *land, int x, int y);

void terrain_set_block(terrain *land, int x, int y, int id);
void terrain_set_wall(terrain *land, int x, int y, int id);

#endif
