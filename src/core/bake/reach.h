/* Which cells an emitter and a bounce can reach, and how such areas fall on the world and its chunks. */
#ifndef TL_BAKE_REACH_H
#define TL_BAKE_REACH_H

#include <math.h>

#include "rays/chunks.h"
#include "world/grid.h"

/* The emitter's cells. With wrap_x they start inside the world and go round it once at most. */
static inline tl_rect tl_emitter_area(const tl_grid *grid, const tl_emitter *emitter) {
    tl_rect area = emitter->area;
    if (grid->wrap_x) {
        area.x = tl_wrap(area.x, grid->bounds.width);
        area.width = tl_min(area.width, grid->bounds.width);
    }
    return area;
}

/* The cells that it can light directly. With wrap_x a cell is lit once, the shorter way round. */
static inline tl_rect tl_emitter_zone(const tl_grid *grid, const tl_emitter *emitter) {
    const tl_rect area = tl_emitter_area(grid, emitter);
    tl_rect zone = tl_grow(area, (int)ceilf(emitter->reach - 0.5F));
    if (grid->wrap_x && zone.width > grid->bounds.width) {
        zone.width = grid->bounds.width;
        zone.x = area.x - (zone.width - area.width) / 2;
    }
    return zone;
}

/* Cells that a bounce is worked out for around those wanted: one for smoothing, one to light walls. */
enum { TL_BOUNCE_RIM = 2 };

/* How far from a cell the tiles and direct light can be that change its bounce; 0 if there is none. A traced line
 * may stray a cell from the true one at each end. */
static inline int tl_bounce_margin(const tl_bake_desc *desc) {
    return desc->reflectivity > 0 && desc->bounce_reach > 0 ? (int)ceilf(desc->bounce_reach) + 2 + TL_BOUNCE_RIM : 0;
}

/* Cuts an area to `limits` along the axes that do not wrap. */
static inline tl_rect tl_clip_unwrapped(const tl_grid *grid, tl_rect area, tl_rect limits) {
    if (grid->wrap_x) limits.x = area.x, limits.width = area.width;
    return tl_intersect(area, limits);
}

/* Neither area is empty. */
static inline bool tl_overlaps_wrapped(const tl_grid *grid, tl_rect a, tl_rect b) {
    if (a.y >= tl_bottom(b) || b.y >= tl_bottom(a)) return false;
    if (!grid->wrap_x) return a.x < tl_right(b) && b.x < tl_right(a);
    const int ahead = tl_wrap(b.x - a.x, grid->bounds.width);
    return ahead < a.width || grid->bounds.width - ahead < b.width;
}

/* Walks the parts of an area that lie in the world, each within one chunk, column by column:
 *   for (tl_walk walk = tl_walk_over(grid, area); tl_walk_on(&walk);) use(walk.cells); */
typedef struct {
    tl_rect cells; /* in the world */
    int x;         /* cells.x before it was wrapped */
    tl_rect area;
    const tl_grid *grid;
} tl_walk;

static inline tl_walk tl_walk_over(const tl_grid *grid, tl_rect area) {
    const tl_rect none = {0};
    area = tl_clip_unwrapped(grid, area, grid->bounds);
    if (tl_is_empty(area)) area = none;
    return (tl_walk){{0, tl_bottom(area), 0, 0}, area.x, area, grid};
}

static inline bool tl_walk_on(tl_walk *walk) {
    tl_rect *cells = &walk->cells;
    cells->y += cells->height;
    if (cells->y == tl_bottom(walk->area)) {
        walk->x += cells->width;
        if (walk->x == tl_right(walk->area)) return false;
        const tl_run run = tl_grid_run(walk->grid, walk->x, tl_right(walk->area) - walk->x);
        *cells = (tl_rect){run.x, walk->area.y, tl_min(run.length, tl_chunk_start(run.x) + TL_CHUNK_SIDE - run.x), 0};
    }
    cells->height = tl_min(tl_bottom(walk->area), tl_chunk_start(cells->y) + TL_CHUNK_SIDE) - cells->y;
    return true;
}

static inline tl_chunk *tl_walk_chunk(const tl_walk *walk, const tl_chunks *chunks) {
    return tl_chunks_find(chunks, walk->cells.x, walk->cells.y);
}

/* Some of the present part's cells, as they lie in the area. */
static inline tl_rect tl_walk_unwrap(const tl_walk *walk, tl_rect cells) {
    cells.x += walk->x - walk->cells.x;
    return cells;
}

#endif
