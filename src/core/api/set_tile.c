/* Placing tiles one by one. A lone tile is dealt with at once, and many that lie close together as one box. */
#include "api/cells.h"
#include "flood/sift.h"

enum { BATCH_STREAK = 3 };

static inline void replace_tile(tl_world *world, int x, int y, tl_tile tile) {
    tl_grid *grid = &world->grid;
    const tl_materials *materials = &world->materials;
    const tl_rect place = {x, y, 1, 1};
    const size_t cell = tl_grid_cell(grid, x, y);
    for (int plane = 0; plane < TL_FLOOD_PLANES; plane++)
        if (grid->levels[plane]) TL_PREFETCH(grid->levels[plane] + cell);
    const tl_tile replaced = grid->tiles[cell];
    if (replaced == tile) return;
    const int old_class = grid->classes[cell] & TL_CLASS_MASK, cover = grid->classes[cell] & TL_COVERED;
    const uint8_t class = tl_class_of(materials, tile);
    const tl_traits *was = tl_traits_of(materials, old_class, replaced), *now = tl_traits_of(materials, class, tile);
    grid->tiles[cell] = tile;
    if (old_class == TL_CLASS_OTHER && tl_kind_of(materials, replaced)->is_new) {
        /* What the cell was lit as is no longer known. */
        tl_cells_refresh(world, place, TL_ALL_PLANES);
        return;
    }
    tl_edit edit = tl_edit_of(place, tl_difference_between(was, now, cover));
    const int flags = now->flags, changed = was->flags ^ flags;
    if (tile > world->highest_tile) world->highest_tile = tile;
    grid->classes[cell] = (uint8_t)(class | cover);
    if (changed & TL_BLOCKS) tl_grid_put_bit(grid, TL_BLOCKERS, cell, flags & TL_BLOCKS);
    if (changed & TL_FILTER) tl_grid_put_bit(grid, TL_FILTERS, cell, flags & TL_FILTER);
    if (changed & TL_SHADES) edit.shade_end = tl_sky_follow_cell(&world->flood->sky, world, x, y, flags & TL_SHADES);
    if (edit.shade_end != TL_SAME_SHADE) edit.planes |= TL_SKY_PLANES, edit.sources |= TL_SKY_PLANES;
    edit.planes &= ~tl_flood_sift(world, &edit, cell, was, now);
    if (edit.planes) tl_flood_add_edit(world, edit);
    tl_tell_ray_layers(world, place);
}

static inline tl_result join_batch(tl_world *world, int x, int y, tl_tile tile) {
    tl_batch *batch = &world->batch;
    const size_t cell = tl_grid_cell(&world->grid, x, y);
    batch->columns |= UINT64_C(1) << (x - batch->zone.x), batch->rows |= UINT64_C(1) << (y - batch->zone.y);
    world->grid.tiles[cell] = tile;
    TL_PREFETCH(world->grid.classes + cell);
    return TL_OK;
}

/* How far a batch may grow, if `sides` of each pair may do so at once. */
static tl_rect room_around(tl_rect cells, int sides) {
    const int across = tl_min(TL_EDIT_GAP, (TL_EDIT_SIDE - cells.width) / sides);
    const int down = tl_min(TL_EDIT_GAP, (TL_EDIT_SIDE - cells.height) / sides);
    return (tl_rect){cells.x - across, cells.y - down, cells.width + 2 * across, cells.height + 2 * down};
}

static uint64_t bits_from(int first, int count) { return ((UINT64_C(1) << count) - 1) << first; }

static TL_NOINLINE tl_result set_in_batch(tl_world *world, int x, int y, tl_tile tile) {
    tl_batch *batch = &world->batch;
    tl_rect cells = {x, y, 1, 1};
    if (batch->zone.width > 0) {
        if (!tl_has_cell(room_around(tl_batch_cells(batch), 1), x, y)) {
            tl_close_batch(world);
            return tl_set_tile(world, x, y, tile);
        }
        cells = tl_unite(cells, tl_batch_cells(batch));
    }
    batch->zone = tl_intersect(room_around(cells, 2), world->grid.bounds);
    batch->columns = bits_from(cells.x - batch->zone.x, cells.width);
    batch->rows = bits_from(cells.y - batch->zone.y, cells.height);
    return join_batch(world, x, y, tile);
}

static TL_NOINLINE tl_result set_outside_zone(tl_world *world, int x, int y, tl_tile tile) {
    if (!world || !tl_has_cell(world->grid.bounds, x, y)) return tl_refuse_cell(world, x, y);
    tl_batch *batch = &world->batch;
    const bool is_near = tl_has_cell(tl_grow((tl_rect){batch->last_x, batch->last_y, 1, 1}, TL_EDIT_GAP), x, y);
    batch->streak = is_near ? tl_min(batch->streak + 1, BATCH_STREAK) : 1;
    if (batch->streak == BATCH_STREAK || batch->zone.width > 0) return set_in_batch(world, x, y, tile);
    batch->last_x = x, batch->last_y = y;
    replace_tile(world, x, y, tile);
    return TL_OK;
}

tl_result tl_set_tile(tl_world *world, int x, int y, tl_tile tile) {
    return world && tl_has_cell(world->batch.zone, x, y) ? join_batch(world, x, y, tile)
                                                         : set_outside_zone(world, x, y, tile);
}
