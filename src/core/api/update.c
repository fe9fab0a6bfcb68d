#include <limits.h>

#include "api/cells.h"
#include "base/check.h"
#include "flood/flood.h"

static tl_result update_layers(tl_world *world, tl_pace *pace) {
    tl_flood_update(world, pace);
    for (tl_layer layer = TL_DYNAMIC; layer <= TL_BAKED; layer++)
        if (world->ray_layers[layer] && !pace->stopped) TL_TRY(world->ray_layers[layer]->update(world, pace));
    return TL_OK;
}

static TL_NOINLINE tl_result update_all(tl_world *world) {
    tl_pace pace = {.range = INT_MAX};
    if (world->scan.rows_left > 0) tl_scan_materials(world, &pace);
    return update_layers(world, &pace);
}

tl_result tl_update(tl_world *world) {
    TL_REQUIRE(world);
    if (tl_has_set_tiles(world)) tl_apply_set_tiles(world, true);
    const bool has_flood_work = world->flood->edit_count || world->flood->stale.count || world->scan.rows_left > 0;
    return has_flood_work || tl_has_ray_layers(world) ? update_all(world) : TL_OK;
}

tl_result tl_update_within(tl_world *world, const tl_budget *budget, bool *caught_up) {
    static const int RANGES[] = {16, 64, 256, INT_MAX};
    TL_REQUIRE(world);
    TL_REQUIRE(budget);
    TL_REQUIRE(budget->should_stop);
    const tl_rect bounds = world->grid.bounds;
    tl_pace pace = {.budget = budget,
                    .focus_x = world->desc.wrap_x ? tl_wrap(budget->focus_x, bounds.width)
                                                  : tl_clamp(budget->focus_x, bounds.x, tl_right(bounds) - 1),
                    .focus_y = tl_clamp(budget->focus_y, bounds.y, tl_bottom(bounds) - 1),
                    .wrap_width = world->desc.wrap_x ? bounds.width : 0};
    if (caught_up) *caught_up = false;
    tl_apply_any_set_tiles(world);
    for (size_t i = 0; i < sizeof RANGES / sizeof *RANGES && !pace.stopped; i++) {
        pace.range = RANGES[i];
        if (world->scan.restarts < TL_PATIENCE || pace.range == INT_MAX) tl_scan_materials(world, &pace);
        if (!pace.stopped) TL_TRY(update_layers(world, &pace));
    }
    if (caught_up) *caught_up = !pace.stopped;
    return TL_OK;
}
