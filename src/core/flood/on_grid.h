/* Solves a window on the grid itself, in several channels of a layer. Jobs may, if their windows lie apart. */
#ifndef TL_FLOOD_ON_GRID_H
#define TL_FLOOD_ON_GRID_H

#include "flood/flood.h"
#include "flood/frontier.h"

/* Through the worker's stage, for a window that does not lie plainly in the grid. */
void tl_solve_staged(tl_world *world, int worker, const tl_plane *plane, tl_window *window, tl_outcome *outcome);

/* A bright channel is a better lead for a dim one than the other way round (lead.h). Daylight is white. */
TL_INLINE int tl_next_channel(tl_layer layer, unsigned channels, const int brightness[3]) {
    int best = tl_lowest_bit(channels);
    if (layer == TL_SKY) return best;
    for (unsigned left = channels & (channels - 1); left; left &= left - 1)
        best = brightness[tl_lowest_bit(left)] > brightness[best] ? tl_lowest_bit(left) : best;
    return best;
}

/* Where live cells may be. */
static inline tl_rect tl_limit_of(const tl_grid *grid) {
    tl_rect limit = grid->bounds;
    if (grid->wrap_x) limit.x -= TL_MAX_SIDE * 64, limit.width += TL_MAX_SIDE * 128;
    return limit;
}

/* tl_is_plain for a window's frame, which is moved inside at an edge of the world. */
static inline bool tl_find_in_grid(const tl_world *world, tl_window *window, size_t *cell) {
    const tl_grid *grid = &world->grid;
    const tl_rect bounds = grid->bounds;
    tl_rect frame = window->frame;
    if (!tl_contains(bounds, frame)) {
        frame.y = tl_clamp(frame.y, bounds.y, tl_bottom(bounds) - frame.height);
        if (!grid->wrap_x) frame.x = tl_clamp(frame.x, bounds.x, tl_right(bounds) - frame.width);
        if (!tl_contains(bounds, frame)) return false;
    }
    if (!tl_is_plain(world, frame, cell)) return false;
    window->frame = frame;
    return true;
}

/* All but the levels, from a cell in column x. Field by field, as a copy of the whole would wait for their stores. */
static inline void tl_aim_at_grid(tl_cells *cells, const tl_world *world, const tl_plane *plane, size_t cell, int x) {
    const tl_grid *grid = &world->grid;
    cells->classes = grid->classes + cell, cells->costs = cells->sources = cells->next_levels = NULL;
    cells->first_shade = plane->from_above ? world->flood->sky.first_shade + (x - grid->bounds.x) : NULL;
    cells->stride = grid->stride;
}

static inline void tl_add_spills(tl_spill *sum, const tl_spill *more, bool is_first) {
    for (tl_side side = 0; side < TL_SIDES; side++)
        sum[side] = is_first ? more[side]
                             : (tl_spill){tl_unite(sum[side].cells, more[side].cells),
                                          tl_max(sum[side].strength, more[side].strength)};
}

/* Solves the frontier's window, adds to the box of `changed` cells, and gives the channels that spill. `brightness` is
 * a guess at the light's colour. */
TL_INLINE unsigned tl_solve_on_grid(tl_world *world, int worker, tl_layer layer, const int brightness[3],
                                    tl_frontier *frontier, tl_spill *spills, tl_rect *changed) {
    const tl_flood *flood = world->flood;
    const tl_grid *grid = &world->grid;
    uint8_t *const *levels = grid->levels + layer * 3;
    tl_window *window = &frontier->window;
    size_t cell = 0;
    const bool is_in_grid = tl_find_in_grid(world, window, &cell);
    if (is_in_grid) tl_aim_at_grid(&window->cells, world, flood->planes + layer * 3, cell, window->frame.x);
    unsigned spilling = 0, left = frontier->channels;
    tl_outcome outcome;
    window->turn = 0;
    for (int channel = tl_next_channel(layer, left, brightness), next = 0; left; channel = next, window->turn++) {
        const tl_plane *plane = flood->planes + layer * 3 + channel;
        left ^= 1U << channel;
        if (left) next = tl_next_channel(layer, left, brightness);
        if (is_in_grid) {
            window->cells.levels = levels[channel] + cell,
            window->cells.next_levels = left ? levels[next] + cell : NULL;
            tl_solve_window(flood->windows, plane, window, flood->workspaces[worker].window, &outcome);
        } else {
            tl_solve_staged(world, worker, plane, window, &outcome);
        }
        *changed = tl_unite(*changed, outcome.changed);
        if (outcome.has_spills) tl_add_spills(spills, outcome.spills, !spilling), spilling |= 1U << channel;
    }
    return spilling;
}

#endif
