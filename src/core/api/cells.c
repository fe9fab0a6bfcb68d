/* From new tiles to classes and bits, and to pending work for each layer. */
#include "api/cells.h"

#include "flood/sift.h"

enum { BAND_CELLS = 16384 };

static void tell_ray_layers(tl_world *world, tl_rect cells) {
    for (tl_layer layer = TL_DYNAMIC; layer <= TL_BAKED; layer++)
        if (world->ray_layers[layer]) world->ray_layers[layer]->note_tiles(world, cells);
}

static void classify(tl_world *world, tl_rect cells, tl_difference *difference) {
    const tl_row_kernel *rows = world->flood->rows;
    const tl_tile highest = rows->classify(&world->grid, &world->materials, cells, difference);
    const int flags = difference ? tl_differing_flags(*difference) : TL_BLOCKS | TL_FILTER;
    if (highest > world->highest_tile) world->highest_tile = highest;
    if (flags & TL_BLOCKS) rows->copy_flag(&world->grid, &world->materials, cells, TL_BLOCKERS, TL_BLOCKS);
    if (flags & TL_FILTER) rows->copy_flag(&world->grid, &world->materials, cells, TL_FILTERS, TL_FILTER);
}

void tl_cells_refresh(tl_world *world, tl_rect cells, unsigned planes) {
    if (cells.width <= TL_EDIT_SIDE && cells.height <= TL_EDIT_SIDE && world->materials.class_count < TL_CLASSES) {
        /* In a small box it pays to find out what really differs. */
        tl_difference difference = {0};
        classify(world, cells, &difference);
        tl_edit edit = tl_edit_of(cells, difference);
        edit.planes &= ~tl_flood_sift_box(world, &edit);
        if (edit.planes) tl_flood_add_edit(world, edit);
        if (tl_differing_flags(difference) & TL_SHADES) tl_flood_note_shade(world, cells);
    } else {
        /* A few rows at a time, while they are in the cache. */
        const int band = tl_max(1, BAND_CELLS / cells.width);
        for (int y = cells.y; y < tl_bottom(cells); y += band)
            classify(world, tl_intersect(cells, (tl_rect){cells.x, y, cells.width, band}), NULL);
        tl_flood_note_area(world, cells, planes);
        tl_flood_note_shade(world, cells);
    }
    tell_ray_layers(world, cells);
}

static void refresh_cell(tl_world *world, int x, int y, tl_tile replaced) {
    tl_grid *grid = &world->grid;
    const tl_materials *materials = &world->materials;
    const size_t cell = tl_grid_cell(grid, x, y);
    const tl_tile tile = grid->tiles[cell];
    const int old_class = grid->classes[cell] & TL_CLASS_MASK, cover = grid->classes[cell] & TL_COVERED;
    const tl_traits *was = &materials->traits[old_class];
    if (old_class == TL_CLASS_OTHER) {
        if (tl_kind_of(materials, replaced)->is_new) {
            /* What the cell was lit as is no longer known. */
            tl_cells_refresh(world, (tl_rect){x, y, 1, 1}, TL_ALL_PLANES);
            return;
        }
        was = &tl_kind_of(materials, replaced)->traits;
    }
    if (tile > world->highest_tile) world->highest_tile = tile;
    grid->classes[cell] = (uint8_t)(tl_class_of(materials, tile) | cover);
    const tl_traits *now = tl_traits_at(materials, grid, cell);
    tl_edit edit = tl_edit_of((tl_rect){x, y, 1, 1}, tl_difference_between(was, now, cover));
    const int flags = now->flags, changed = was->flags ^ flags;
    if (changed & TL_BLOCKS) tl_grid_put_bit(grid, TL_BLOCKERS, cell, flags & TL_BLOCKS);
    if (changed & TL_FILTER) tl_grid_put_bit(grid, TL_FILTERS, cell, flags & TL_FILTER);
    if (changed & TL_SHADES) edit.shade_end = tl_sky_follow_cell(&world->flood->sky, world, x, y, flags & TL_SHADES);
    if (edit.shade_end != TL_SAME_SHADE) edit.planes |= TL_SKY_PLANES, edit.sources |= TL_SKY_PLANES;
    edit.planes &= ~tl_flood_sift(world, &edit, cell, was, now);
    if (edit.planes) tl_flood_add_edit(world, edit);
    tell_ray_layers(world, (tl_rect){x, y, 1, 1});
}

void tl_close_batch(tl_world *world) {
    const tl_batch batch = world->batch;
    if (batch.left == batch.right) return;
    world->batch = (tl_batch){0};
    if (batch.right - batch.left == 1 && batch.bottom - batch.top == 1)
        refresh_cell(world, batch.left, batch.top, batch.replaced);
    else tl_cells_refresh(world, tl_between(batch.left, batch.top, batch.right, batch.bottom), TL_ALL_PLANES);
}
