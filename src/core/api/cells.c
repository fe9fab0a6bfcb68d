/* From new tiles to classes and bits, and to pending work for each layer. */
#include "api/cells.h"

#include "flood/sift.h"

enum { BAND_CELLS = 16384 };

static void classify(tl_world *world, tl_rect cells, tl_difference *difference) {
    const tl_row_kernel *rows = world->flood->rows;
    const tl_tile highest = rows->classify(&world->grid, &world->materials, cells, difference);
    const unsigned flags = difference ? difference->flags : TL_BLOCKS | TL_FILTER;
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
        if (difference.flags & TL_SHADES) tl_flood_note_shade(world, cells);
    } else {
        /* A few rows at a time, while they are in the cache. */
        const int band = tl_max(1, BAND_CELLS / cells.width);
        for (int y = cells.y; y < tl_bottom(cells); y += band)
            classify(world, tl_intersect(cells, (tl_rect){cells.x, y, cells.width, band}), NULL);
        tl_flood_note_area(world, cells, planes);
        tl_flood_note_shade(world, cells);
    }
    tl_tell_ray_layers(world, cells);
}
