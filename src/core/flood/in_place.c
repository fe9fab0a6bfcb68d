/* Relights edits on the grid itself, breadth-first from the change. */
#include "base/compiler.h"
#include "flood/flood.h"
#include "flood/frontier.h"

/* How far a change of cost alone is first expected to go: most shadows are short. */
enum { SHADOW_MARGIN = 4, SINK = 3 };
/* Any change is first tried in 32 x 32 cells: most end there, among walls and other light. */
enum { FIRST_MARGIN = 14 };

typedef struct {
    tl_world *world;
    const tl_plane *plane;
} relighting;

/* Points the window at the grid, if it lies within it and clear of the ring's end, and classes say all. */
static bool point_at_grid(const tl_world *world, const tl_plane *plane, tl_window *window) {
    const tl_grid *grid = &world->grid;
    const tl_rect frame = {window->live.x - 1, window->live.y - 1, window->columns, window->rows};
    if (!tl_contains(grid->bounds, frame) || world->materials.class_count == TL_CLASSES) return false;
    const size_t cell = tl_grid_cell(grid, frame.x, frame.y);
    if (tl_grid_cell(grid, frame.x, tl_bottom(frame) - 1) < cell) return false;
    window->cells = (tl_cells){
        .levels = grid->levels[plane->index] + cell, .classes = grid->classes + cell, .stride = grid->stride};
    if (plane->from_above) window->cells.first_shade = world->flood->sky.first_shade + (frame.x - grid->bounds.x);
    return true;
}

static void solve_staged(tl_world *world, const tl_plane *plane, tl_window *window, tl_outcome *outcome) {
    const tl_flood *flood = world->flood;
    const tl_stage stage = tl_flood_stage(flood, 0, tl_grow(window->live, 1));
    flood->stages->fill(&stage, &world->grid, plane, flood->sky.first_shade, true);
    window->cells =
        (tl_cells){.levels = stage.levels, .costs = stage.costs, .sources = stage.sources, .stride = stage.stride};
    tl_solve_window(flood->windows, plane, window, flood->workspaces[0].window, outcome);
    const tl_rect changed = outcome->changed;
    for (int x = changed.x; x < tl_right(changed);) {
        const tl_run run = tl_grid_run(&world->grid, x, tl_right(changed) - x);
        flood->stages->commit(&stage, (tl_rect){x, changed.y, run.length, changed.height}, &world->grid, plane->index,
                              run.x);
        tl_changes_mark(&world->changes, plane->index / 3, (tl_rect){run.x, changed.y, run.length, changed.height});
        x += run.length;
    }
}

static bool solve(void *context, tl_window *window, tl_outcome *outcome) {
    tl_world *world = ((const relighting *)context)->world;
    const tl_plane *plane = ((const relighting *)context)->plane;
    tl_flood *flood = world->flood;
    if (flood->stale.count && tl_stale_touches(&flood->stale, &world->grid, tl_grow(window->live, 1))) {
        tl_stale_mark(&flood->stale, &world->grid, tl_grow(window->live, plane->reach), 1U << plane->index);
        return false;
    }
    world->cells_relit[plane->index / 3] += tl_area(window->live);
    if (point_at_grid(world, plane, window)) {
        tl_solve_window(flood->windows, plane, window, flood->workspaces[0].window, outcome);
        tl_changes_mark(&world->changes, plane->index / 3, outcome->changed);
    } else {
        solve_staged(world, plane, window, outcome);
    }
    return true;
}

static inline void relight_cells(tl_world *world, const tl_plane *plane, tl_rect cells, tl_rect wanted,
                                 bool from_dark) {
    const tl_grid *grid = &world->grid;
    tl_frontier frontier;
    frontier.plane = plane, frontier.limit = grid->bounds, frontier.max_width = grid->bounds.width;
    frontier.solve = solve, frontier.context = &(relighting){world, plane};
    if (grid->wrap_x) frontier.limit.x -= TL_MAX_SIDE * 64, frontier.limit.width += TL_MAX_SIDE * 128;
    tl_frontier_run(&frontier, cells, wanted, from_dark);
}

/* A sky cell beside direct light is one step below full, or full, whatever else happens. So a column's change matters
 * to no other cell for as long as that holds of it and of both its sides. Writes that part, and gives the rest.
 * While other edits wait, a side may not have its level yet, and counts only if it has direct light itself. */
static tl_rect write_thin_shade(tl_world *world, const tl_plane *plane, tl_rect cells, bool is_last) {
    tl_grid *grid = &world->grid;
    const int column = cells.x - grid->bounds.x, far = is_last ? 2 : 1;
    if (cells.width != 1 || column < far || column >= grid->bounds.width - far) return cells;
    const int *shade = world->flood->sky.first_shade + column;
    /* Above the change there must be direct light too, or the cell there could differ. */
    if (shade[0] < cells.y) return cells;
    const int sides_end = tl_min(tl_max(shade[-1], shade[-far]), tl_max(shade[1], shade[far]));
    const int open_end = tl_min(tl_min(sides_end, tl_max(shade[-1], shade[1])) - 1, tl_bottom(grid->bounds));
    const int end = tl_min(open_end, tl_bottom(cells) + 1);
    if (end <= cells.y + 1) return cells;
    uint8_t *levels = grid->levels[plane->index];
    const uint8_t full = (uint8_t)plane->max_level, shaded = (uint8_t)(plane->max_level - plane->step);
    tl_descent descent = tl_descent_from(grid, cells.x, cells.y);
    for (int y = cells.y, first_shade = shade[0]; y < end; y++)
        levels[tl_descend(&descent)] = y < first_shade ? full : shaded;
    world->cells_relit[TL_SKY] += (uint64_t)(end - cells.y);
    tl_changes_mark(&world->changes, TL_SKY, (tl_rect){cells.x, cells.y, 1, end - cells.y});
    return tl_between(cells.x, end > tl_bottom(cells) ? end : end - 1, cells.x + 1, tl_bottom(cells));
}

static bool has_daylight_beside(const tl_world *world, tl_rect cells) {
    const tl_rect bounds = world->grid.bounds;
    const int *shade = world->flood->sky.first_shade;
    const int left = tl_max(cells.x - 1 - bounds.x, 0), right = tl_min(tl_right(cells) - bounds.x, bounds.width - 1);
    return cells.width == 1 && tl_max(shade[left], shade[right]) + SHADOW_MARGIN >= tl_bottom(cells);
}

TL_INLINE void relight_plane(tl_world *world, const tl_plane *plane, tl_rect cells, bool sources_differ, bool is_last) {
    const tl_grid *grid = &world->grid;
    int margin = plane->reach, sink = 0;
    bool from_dark = false;
    if (!sources_differ) {
        margin = tl_min(margin, SHADOW_MARGIN);
    } else if (plane->from_above) {
        cells = write_thin_shade(world, plane, cells, is_last);
        if (tl_is_empty(cells)) return;
        if (has_daylight_beside(world, cells)) margin = SHADOW_MARGIN, sink = SINK;
    } else if (cells.width == 1 && cells.height == 1) {
        const size_t cell = tl_grid_cell(grid, cells.x, cells.y);
        const int level = grid->levels[plane->index][cell];
        const int source = tl_traits_at(&world->materials, grid, cell)->source[plane->index];
        from_dark = source < level;
        margin = (tl_max(level, source) - 1) / plane->step;
    }
    tl_rect wanted = tl_grow(cells, tl_clamp(margin, 1, FIRST_MARGIN));
    wanted.y += sink;
    relight_cells(world, plane, tl_grow(cells, 1), wanted, from_dark);
}

static void show_opacity(tl_world *world, tl_rect cells) {
    tl_grid *grid = &world->grid;
    if (cells.width > 1 || cells.height > 1) {
        tl_flood_show_opacity(world, cells);
        return;
    }
    const size_t cell = tl_grid_cell(grid, cells.x, cells.y);
    tl_grid_put_bit(grid, TL_SHOWN_OPAQUE, cell, tl_flags_at(&world->materials, grid, cell) & TL_OPAQUE);
    tl_changes_mark(&world->changes, TL_OPACITY_FEED, (tl_rect){cells.x, cells.y, 1, 1});
}

void tl_flood_relight_edits(tl_world *world, size_t first) {
    tl_flood *flood = world->flood;
    while (flood->edit_count > first) {
        const tl_edit *edit = &flood->edits[flood->edit_count - 1];
        if (flood->stale.count && tl_stale_touches(&flood->stale, &world->grid, tl_grow(tl_edit_area(edit), 2))) {
            tl_flood_spoil_edit(world, flood->edit_count - 1);
            continue;
        }
        flood->edit_count--;
        if (edit->planes & TL_OPACITY_PLANE) show_opacity(world, edit->cells);
        for (unsigned planes = edit->planes & flood->planes_on & ~(unsigned)TL_OPACITY_PLANE; planes;
             planes &= planes - 1) {
            const int plane = tl_lowest_bit(planes);
            relight_plane(world, &flood->planes[plane], plane / 3 == TL_SKY ? tl_edit_area(edit) : edit->cells,
                          edit->sources >> plane & 1, flood->edit_count == first);
        }
    }
}
