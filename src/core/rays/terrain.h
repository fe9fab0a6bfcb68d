/* Copies of the grid's bits for any area: outside the world is open, and with wrap_x the world repeats. */
#ifndef TL_RAYS_TERRAIN_H
#define TL_RAYS_TERRAIN_H

#include "world/world.h"

/* Writes ceil(width / 64) words a row, the leftmost cell lowest and unused bits 0. Says whether any bit is set.
 * With null `out` it only says that. */
bool tl_copy_bits(const tl_grid *grid, tl_bit_plane plane, tl_rect area, uint64_t *out);

static inline bool tl_has_filters(const tl_world *world, tl_rect area) {
    return world->materials.all_flags & TL_FILTER && tl_copy_bits(&world->grid, TL_FILTERS, area, NULL);
}

#endif
