#include "flood/on_grid.h"

void tl_solve_staged(tl_world *world, int worker, const tl_plane *plane, tl_window *window, tl_outcome *outcome) {
    const tl_flood *flood = world->flood;
    const tl_stage stage = tl_flood_stage(flood, worker, tl_grow(window->live, 1));
    flood->stages->fill(&stage, &world->grid, plane, flood->sky.first_shade, true);
    window->cells = tl_stage_cells(&stage, stage.area.x, stage.area.y);
    tl_solve_window(flood->windows, plane, window, flood->workspaces[worker].window, outcome);
    const tl_rect changed = outcome->changed;
    for (int x = changed.x; x < tl_right(changed);) {
        const tl_run run = tl_grid_run(&world->grid, x, tl_right(changed) - x);
        flood->stages->commit(&stage, (tl_rect){x, changed.y, run.length, changed.height}, &world->grid, plane->index,
                              run.x);
        x += run.length;
    }
}
