/* Most changes of cost change no level, and a look at the cells shows that. It must be taken as they get their classes:
 * once a window has solved them at their new cost, their levels no longer say what they gave. */
#ifndef TL_FLOOD_SIFT_H
#define TL_FLOOD_SIFT_H

#include "base/compiler.h"
#include "flood/flood.h"

/* Diamond spread: do the cell's side neighbours keep their levels, now that it gives `gives` and not `gave`? */
static inline bool tl_neighbours_hold(const tl_world *world, int plane, size_t cell, int gave, int gives) {
    const ptrdiff_t down = (ptrdiff_t)world->grid.stride;
    const uint8_t *level = world->grid.levels[plane] + cell, *classes = world->grid.classes + cell;
    const int left = level[-1], right = level[1], above = level[-down], below = level[down];
    if (gives > gave) return tl_min(tl_min(left, right), tl_min(above, below)) >= gives;
    /* A neighbour that had its light from this cell may have as much from one at a corner. */
    const uint8_t *cost = world->materials.cost[plane];
    int corner[4];
    TL_UNROLL
    for (int i = 0; i < 4; i++) {
        const ptrdiff_t at = (i < 2 ? -down : down) + (i % 2 ? 1 : -1);
        corner[i] = level[at] - cost[classes[at] & TL_CLASS_MASK] + 1;
    }
    const int across = tl_min(tl_max(left, tl_max(corner[0], corner[2])), tl_max(right, tl_max(corner[1], corner[3])));
    const int along = tl_min(tl_max(above, tl_max(corner[0], corner[1])), tl_max(below, tl_max(corner[2], corner[3])));
    return tl_min(across, along) > gave;
}

static inline bool tl_plane_holds(const tl_world *world, int plane, tl_rect at, size_t cell, const tl_traits *was,
                                  const tl_traits *now) {
    const tl_grid *grid = &world->grid;
    const int level = grid->levels[plane][cell];
    if (world->flood->planes[plane].round || now->source[plane]) return false;
    const int gave = level - was->cost[plane], gives = level - now->cost[plane];
    const tl_rect around = tl_grow(at, 1);
    size_t corner;
    const bool is_plain = tl_contains(grid->bounds, around) && tl_is_plain(world, around, &corner);
    return tl_max(gave, gives) <= 0 || (is_plain && tl_neighbours_hold(world, plane, cell, gave, gives));
}

/* Those in which only costs differ. Stale levels say nothing. */
static inline unsigned tl_planes_to_sift(const tl_flood *flood, const tl_edit *edit) {
    return flood->stale.count > 0 ? 0 : edit->planes & ~edit->sources & ~(unsigned)TL_OPACITY_PLANE;
}

/* The planes of a one-cell edit in which it changes no level. Levels may be out of date beside other edits, but every
 * cell that disagrees with its neighbours is then solved with those. */
static inline unsigned tl_flood_sift(const tl_world *world, const tl_edit *edit, size_t cell, const tl_traits *was,
                                     const tl_traits *now) {
    const unsigned costs = tl_planes_to_sift(world->flood, edit);
    unsigned lit = 0;
    TL_UNROLL
    for (int plane = 0; plane < TL_FLOOD_PLANES; plane++)
        if (costs >> plane & 1) lit |= (unsigned)(world->grid.levels[plane][cell] != 0) << plane;
    unsigned holding = costs ^ lit;
    for (; lit; lit &= lit - 1)
        holding |= (unsigned)tl_plane_holds(world, tl_lowest_bit(lit), edit->cells, cell, was, now)
                   << tl_lowest_bit(lit);
    return holding;
}

/* The same for a box. Dark cells give nothing, whatever they cost. */
static inline unsigned tl_flood_sift_box(const tl_world *world, const tl_edit *edit) {
    const tl_flood *flood = world->flood;
    unsigned costs = tl_planes_to_sift(flood, edit), holding = 0;
    /* Far below the daylight, the sky's levels need not be fetched. */
    if (costs & TL_SKY_PLANES && flood->edit_count == 0 &&
        tl_sky_even_level(&flood->sky, world, flood->planes, edit->cells) == 0)
        holding = costs & TL_SKY_PLANES;
    for (costs ^= holding; costs; costs &= costs - 1)
        holding |= (unsigned)flood->rows->is_dark(&world->grid, tl_lowest_bit(costs), edit->cells)
                   << tl_lowest_bit(costs);
    return holding;
}

#endif
