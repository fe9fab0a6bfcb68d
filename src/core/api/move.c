#include "api/cells.h"
#include "base/check.h"
#include "flood/flood.h"

tl_result tl_world_move(tl_world *world, int x, int y) {
    TL_REQUIRE(world);
    const tl_rect old = world->grid.bounds;
    const int most = TL_MAX_COORDINATE;
    if (x < -most || x > most - old.width || y < -most || y > most - old.height)
        return tl_fail(TL_ERROR_LIMIT, "(x, y) is (%d, %d); every cell must stay within %d of 0", x, y, most);
    if (world->desc.wrap_x && x != old.x)
        return tl_fail(TL_ERROR_ARGUMENT, "x is %d; it must stay %d, as a world with wrap_x cannot move sideways", x,
                       old.x);
    if (x == old.x && y == old.y) return TL_OK;

    tl_apply_any_set_tiles(world);
    tl_grid_move(&world->grid, x, y);
    tl_tiling_move(&world->changes.tiling, x, y);
    const tl_rect bounds = world->grid.bounds;
    tl_rect strips[4];
    const int strip_count = tl_rect_minus(bounds, old, strips);
    for (int i = 0; i < strip_count; i++) {
        tl_grid_clear(&world->grid, strips[i]);
        for (int feed = 0; feed < TL_FEEDS; feed++) tl_changes_mark(&world->changes, feed, strips[i]);
    }
    tl_flood_note_move(world, old);
    for (tl_layer layer = TL_DYNAMIC; layer <= TL_BAKED; layer++)
        if (world->ray_layers[layer]) world->ray_layers[layer]->note_move(world, old);
    for (int i = 0; i < strip_count; i++) {
        /* Cleared cells are plain air, which tile 0 need not be. */
        if (world->materials.kind_of[0]) tl_cells_refresh(world, strips[i], TL_ALL_PLANES);
        tl_flood_note_area(world, strips[i], TL_ALL_PLANES);
    }
    if (y > old.y) tl_flood_note_shade(world, (tl_rect){x, y, bounds.width, 1});
    if (world->scan.rows_left > 0 && y != old.y) tl_restart_scan(world);
    return TL_OK;
}
