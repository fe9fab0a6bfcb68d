/* Ways to relight the commonest edits without a window. */
#ifndef TL_FLOOD_SHORTCUTS_H
#define TL_FLOOD_SHORTCUTS_H

#include "flood/corridors.h"
#include "flood/on_grid.h"

/* These cells of one column, which do not cross the ring's end, are full down to `first_shade` and one step less from
 * there. The sky's sources are the same in every channel. */
TL_INLINE void write_beside_daylight(tl_world *world, tl_rect cells, size_t cell, int first_shade) {
    const tl_layer_desc *sky = &world->desc.layers[TL_SKY];
    const uint8_t full = (uint8_t)sky->max_level, shaded = (uint8_t)(sky->max_level - sky->step);
    uint8_t *const red = world->grid.levels[0], *const green = world->grid.levels[1],
                   *const blue = world->grid.levels[2];
    const size_t stride = world->grid.stride;
    for (int y = cells.y; y < tl_bottom(cells); y++, cell += stride) {
        const uint8_t level = red[cell] = y < first_shade ? full : shaded;
        if (green) green[cell] = blue[cell] = level;
    }
    world->cells_relit[TL_SKY] += (uint64_t)cells.height * (green ? 3 : 1);
    tl_changes_mark(&world->changes, TL_SKY, cells);
}

/* A sky cell beside direct light is one step below full, or full, whatever else happens. So a column's change matters
 * to no other cell for as long as that holds of it and of both its sides. Writes that part, and gives the rest.
 * While other edits wait, a side may not have its level yet, and counts only if it has direct light itself. */
static inline tl_rect write_thin_shade(tl_world *world, tl_rect cells, bool is_last) {
    tl_grid *grid = &world->grid;
    const int column = cells.x - grid->bounds.x, far = is_last ? 2 : 1;
    if (cells.width != 1 || column < far || column >= grid->bounds.width - far) return cells;
    const int *shade = world->flood->sky.first_shade + column;
    /* Above the change there must be direct light too, or the cell there could differ. */
    if (shade[0] < cells.y) return cells;
    const int sides_end = tl_min(tl_max(shade[-1], shade[-far]), tl_max(shade[1], shade[far]));
    const int open_end = tl_min(tl_min(sides_end, tl_max(shade[-1], shade[1])) - 1, tl_bottom(grid->bounds));
    const int end = tl_min(open_end, tl_bottom(cells) + 1);
    const tl_rect thin = {cells.x, cells.y, 1, end - cells.y};
    size_t cell;
    if (thin.height <= 1 || !tl_grid_is_unbroken(grid, thin, &cell)) return cells;
    write_beside_daylight(world, thin, cell, shade[0]);
    return tl_between(cells.x, end > tl_bottom(cells) ? end : end - 1, cells.x + 1, tl_bottom(cells));
}

/* Likewise with sky from behind: a lone cell amid full daylight changes no other. Writes it, if it is one. A neighbour
 * whose own edit still waits is then solved with this cell. */
static inline bool write_lone_shade(tl_world *world, tl_rect cells) {
    tl_grid *grid = &world->grid;
    if (tl_area(cells) > 1 || !tl_contains(grid->bounds, tl_grow(cells, 1))) return false;
    const tl_layer_desc *sky = &world->desc.layers[TL_SKY];
    tl_descent descent = tl_descent_from(grid, cells.x, cells.y - 1);
    const size_t above = tl_descend(&descent), cell = tl_descend(&descent), below = tl_descend(&descent);
    /* Only a source is full, and it is one in every channel. */
    const uint8_t *first = grid->levels[0];
    int dimmest = tl_min(first[cell - 1], first[cell + 1]);
    for (size_t i = 0; i < 3; i++) dimmest = tl_min(dimmest, tl_min(first[above - 1 + i], first[below - 1 + i]));
    if (dimmest < sky->max_level) return false;
    const bool is_source =
        grid->classes[cell] < TL_COVERED && !(tl_flags_at(&world->materials, grid, cell) & TL_SHADES);
    write_beside_daylight(world, cells, cell, cells.y + is_source);
    return true;
}

/* Does the layer agree with itself all over the frame, but for the edit in hand? */
static inline bool is_calm(const tl_world *world, tl_rect frame) {
    const tl_flood *flood = world->flood;
    if (flood->edit_count > TL_CROWD) return false;
    for (size_t i = 0; i < flood->edit_count; i++)
        if (tl_overlaps(tl_grow(tl_edit_area(&flood->edits[i]), 1), frame)) return false;
    return !flood->stale.count || !tl_stale_touches(&flood->stale, &world->grid, tl_grow(frame, 1));
}

/* Says whether the cells could be relit in this way. */
TL_INLINE bool relight_by_ripple(tl_world *world, tl_layer layer, unsigned channels, tl_rect cells) {
    const tl_flood *flood = world->flood;
    const tl_grid *grid = &world->grid;
    const tl_plane *planes = flood->planes + layer * 3;
    if (planes->round || planes->reach > TL_RIPPLE_REACH || cells.width > 1) return false;
    const int arm = cells.height / 2, y = cells.y + arm; /* one row too many does no harm */
    const tl_rect frame = tl_ripple_frame(cells.x, y, arm, planes->reach);
    size_t cell;
    if (arm > TL_RIPPLE_MAX_ARM || !tl_contains(grid->bounds, frame) || !tl_is_plain(world, frame, &cell) ||
        !is_calm(world, frame))
        return false;
    cell += (size_t)(y - frame.y) * grid->stride;
    tl_ripple ripple;
    ripple.x = cells.x, ripple.y = y, ripple.arm = arm;
    tl_aim_at_grid(&ripple.cells, world, planes, cell, frame.x);
    for (; channels; channels &= channels - 1) {
        const tl_plane *plane = planes + tl_lowest_bit(channels);
        ripple.cells.levels = grid->levels[plane->index] + cell;
        const tl_rect changed = flood->ripples->solve(plane, &ripple, flood->workspaces[0].window);
        world->cells_relit[layer] += (uint64_t)changed.height * (TL_RIPPLE_COLUMNS - 2);
        tl_changes_mark(&world->changes, (int)layer, changed);
    }
    return true;
}

/* For a change of cost in one cell. Gives the channels that are not done, and widens `cells` to what they have left. */
static inline unsigned follow_corridors(tl_world *world, unsigned channels, tl_rect *cells) {
    const tl_plane *planes = world->flood->planes + TL_BLOCK * 3;
    if (planes->round || planes->reach <= TL_LONG_REACH || tl_area(*cells) > 1 || world->flood->stale.count)
        return channels;
    const tl_rect changed = *cells;
    for (unsigned left = channels; left; left &= left - 1) {
        tl_rect touched = changed;
        if (tl_follow_corridors(world, planes + tl_lowest_bit(left), &touched)) channels ^= 1U << tl_lowest_bit(left);
        else *cells = tl_unite(*cells, touched);
    }
    return channels;
}

#endif
