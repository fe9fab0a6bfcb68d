/* Sky from above: where the direct light ends in each column. */
#ifndef TL_FLOOD_SKY_H
#define TL_FLOOD_SKY_H

#include "flood/window.h"
#include "world/world.h"

enum { TL_NO_SHADE = TL_MAX_COORDINATE + TL_MAX_SIDE, TL_SAME_SHADE = -TL_NO_SHADE };

/* The arrays go by column, from the world's left edge, and are null unless the sky comes from above. */
typedef struct {
    int *first_shade;  /* the first shading row; the top row if the column is blocked; or TL_NO_SHADE */
    int *second_shade; /* the next, where a roof has been built over it since; else TL_SAME_SHADE */
    bool *blocked;
} tl_sky;

bool tl_sky_create(tl_sky *sky, tl_heap *heap, const tl_world_desc *desc);
void tl_sky_destroy(tl_sky *sky, tl_heap *heap);

/* Follows a change to whether these cells shade. Gives the box around the cells that gained or lost direct light,
 * which may be empty. The area is in bounds and at most TL_SKY_STRIP wide. */
enum { TL_SKY_STRIP = 64 };
tl_rect tl_sky_follow(tl_sky *sky, const tl_world *world, tl_rect area);

/* The same for one cell, where those cells are the ones below it: gives the row where they end, or TL_SAME_SHADE. */
int tl_sky_follow_top(tl_sky *sky, const tl_world *world, int x, int y, bool shades);
static inline int tl_sky_follow_cell(tl_sky *sky, const tl_world *world, int x, int y, bool shades) {
    const int column = x - world->grid.bounds.x;
    if (!sky->first_shade) return TL_SAME_SHADE;
    if (y <= sky->first_shade[column]) return tl_sky_follow_top(sky, world, x, y, shades);
    sky->second_shade[column] = TL_SAME_SHADE;
    return TL_SAME_SHADE;
}

/* The level of all the cells, if sky from above reaches all of them, or none in their reach; else -1. */
int tl_sky_even_level(const tl_sky *sky, const tl_world *world, const tl_plane *plane, tl_rect cells);

tl_rect tl_sky_block(tl_sky *sky, const tl_world *world, int x, bool blocked);

/* Keeps the columns that stay. The caller then has it follow the top row and the cells that came in. */
void tl_sky_move(tl_sky *sky, tl_rect old_bounds, tl_rect bounds);

#endif
