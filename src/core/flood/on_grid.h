/* Solves a window on the grid itself, in several channels of a layer. Jobs may, if their windows lie apart. */
#ifndef TL_FLOOD_ON_GRID_H
#define TL_FLOOD_ON_GRID_H

#include "flood/flood.h"
#include "flood/frontier.h"

/* Through the worker's stage, for a window that does not lie plainly in the grid. */
void tl_solve_staged(tl_world *world, int worker, const tl_plane *plane, tl_window *window, tl_outcome *outcome);

/* A layer's channels, from the brightest: each is a better lead for the next than the other way round (kin.h). Two
 * bits for each set of channels give its first. */
typedef unsigned tl_channel_order;
enum { TL_RED_FIRST = 0x1210 };

static inline tl_channel_order tl_order_by(const int brightness[3]) {
    const unsigned green = brightness[1] > brightness[0], blue_to_red = brightness[2] > brightness[0],
                   blue_to_green = brightness[2] > brightness[1];
    const unsigned of_all = blue_to_red && blue_to_green ? 2 : green;
    return 1U << 2 * 2 | green << 2 * 3 | 2U << 2 * 4 | 2 * blue_to_red << 2 * 5 | (1 + blue_to_green) << 2 * 6 |
           of_all << 2 * 7;
}

static inline int tl_first_of(tl_channel_order order, unsigned channels) { return (int)(order >> 2 * channels & 3); }

/* Where live cells may be. */
static inline tl_rect tl_limit_of(const tl_grid *grid) {
    tl_rect limit = grid->bounds;
    if (grid->wrap_x) limit.x -= TL_MAX_SIDE * 64, limit.width += TL_MAX_SIDE * 128;
    return limit;
}

/* Gives the frame's first cell if it can lie in the grid, clear of the ring's end, and classes say all. At an edge of
 * the world it is moved inside. */
static inline bool tl_find_in_grid(const tl_world *world, tl_window *window, size_t *cell) {
    const tl_grid *grid = &world->grid;
    const tl_rect bounds = grid->bounds;
    tl_rect frame = window->frame;
    if (!tl_contains(bounds, frame)) {
        frame.y = tl_clamp(frame.y, bounds.y, tl_bottom(bounds) - frame.height);
        if (!grid->wrap_x) frame.x = tl_clamp(frame.x, bounds.x, tl_right(bounds) - frame.width);
        if (!tl_contains(bounds, frame)) return false;
    }
    *cell = tl_grid_cell(grid, frame.x, frame.y);
    if (tl_grid_cell(grid, frame.x, tl_bottom(frame) - 1) < *cell || world->materials.class_count == TL_CLASSES)
        return false;
    window->frame = frame;
    return true;
}

static inline void tl_add_spills(tl_spill *sum, const tl_spill *more, bool is_first) {
    for (tl_side side = 0; side < TL_SIDES; side++)
        sum[side] = is_first ? more[side]
                             : (tl_spill){tl_unite(sum[side].cells, more[side].cells),
                                          tl_max(sum[side].strength, more[side].strength)};
}

/* Solves the frontier's window, adds to the box of `changed` cells, and gives the channels that spill. */
TL_INLINE unsigned tl_solve_on_grid(tl_world *world, int worker, tl_layer layer, tl_channel_order order,
                                    tl_frontier *frontier, tl_spill *spills, tl_rect *changed) {
    tl_flood *flood = world->flood;
    const tl_grid *grid = &world->grid;
    tl_window *window = &frontier->window;
    size_t cell = 0;
    const bool is_in_grid = tl_find_in_grid(world, window, &cell);
    unsigned spilling = 0;
    tl_outcome outcome;
    window->turn = 0;
    for (unsigned channels = frontier->channels; channels; window->turn++) {
        const int channel = tl_first_of(order, channels);
        channels ^= 1U << channel;
        const tl_plane *plane = &flood->planes[layer * 3 + (unsigned)channel];

        if (is_in_grid) {
            window->cells = (tl_cells){
                .levels = grid->levels[plane->index] + cell, .classes = grid->classes + cell, .stride = grid->stride};
            if (plane->from_above)
                window->cells.first_shade = flood->sky.first_shade + (window->frame.x - grid->bounds.x);
            if (channels)
                window->cells.next_levels = grid->levels[layer * 3 + (unsigned)tl_first_of(order, channels)] + cell;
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
