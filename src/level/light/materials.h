/* Gives each cell of a layout a tile id, made of what it does to light and its colour, and each id its material. */
#ifndef LEVEL_LIGHT_MATERIALS_H
#define LEVEL_LIGHT_MATERIALS_H

#include "level/meaning/layout.h"

typedef struct {
    tl_tile *ids;
    int count;
} tile_kinds;

/* `terrain` is the level's ART_TERRAIN. `kinds` lasts as long as the layout. */
tl_result materials_place(layout *plan, const image *terrain, tl_world *world, tile_kinds *kinds);

/* Sets the material of every kind. Open cells glow with `fill`. */
tl_result materials_set(const layout *plan, tile_kinds kinds, tl_rgb fill, tl_world *world);

#endif
