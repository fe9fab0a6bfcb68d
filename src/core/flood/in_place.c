/* Relights edits on the grid itself, breadth-first from the change. */
#include "flood/on_grid.h"

enum {
    SHADOW_MARGIN = 4, /* how far a change of cost alone is first expected to go: most shadows are short */
    FIRST_MARGIN = 14, /* any change is first tried in 32 x 32 cells: most end there, among walls and other light */
    SINK = 3           /* shade from above goes mostly downwards */
};

/* Gives the channels that spill. */
TL_INLINE unsigned solve(tl_world *world, tl_layer layer, const int brightness[3], tl_frontier *frontier,
                         tl_spill *spills) {
    tl_flood *flood = world->flood;
    const tl_grid *grid = &world->grid;
    const tl_rect live = frontier->window.live;
    if (flood->stale.count && tl_stale_touches(&flood->stale, grid, tl_grow(live, 1))) {
        tl_stale_mark(&flood->stale, grid, tl_grow(live, flood->planes[layer * 3].reach),
                      frontier->channels << layer * 3);
        return 0;
    }
    tl_rect changed = {0}, parts[2];
    const unsigned spilling = tl_solve_on_grid(world, 0, layer, brightness, frontier, spills, &changed);
    world->cells_relit[layer] += tl_area(live) * (size_t)frontier->window.turn;
    if (!grid->wrap_x) tl_changes_mark(&world->changes, (int)layer, changed);
    else
        for (int i = tl_grid_parts(grid, changed, parts); i-- > 0;)
            tl_changes_mark(&world->changes, (int)layer, parts[i]);
    return spilling;
}

/* A sky cell beside direct light is one step below full, or full, whatever else happens. So a column's change matters
 * to no other cell for as long as that holds of it and of both its sides. Writes that part, and gives the rest.
 * While other edits wait, a side may not have its level yet, and counts only if it has direct light itself. */
static tl_rect write_thin_shade(tl_world *world, tl_rect cells, bool is_last) {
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
    const tl_layer_desc *sky = &world->desc.layers[TL_SKY];
    const uint8_t full = (uint8_t)sky->max_level, shaded = (uint8_t)(sky->max_level - sky->step);
    /* The sky's sources are the same in every channel. */
    uint8_t *const red = grid->levels[0], *const green = grid->levels[1], *const blue = grid->levels[2];
    tl_descent descent = tl_descent_from(grid, cells.x, cells.y);
    for (int y = cells.y, first_shade = shade[0]; y < end; y++) {
        const size_t cell = tl_descend(&descent);
        const uint8_t level = red[cell] = y < first_shade ? full : shaded;
        if (green) green[cell] = blue[cell] = level;
    }
    world->cells_relit[TL_SKY] += (uint64_t)(end - cells.y) * (uint64_t)sky->channels;
    tl_changes_mark(&world->changes, TL_SKY, (tl_rect){cells.x, cells.y, 1, end - cells.y});
    return tl_between(cells.x, end > tl_bottom(cells) ? end : end - 1, cells.x + 1, tl_bottom(cells));
}

/* Likewise with sky from behind: a lone cell amid full daylight changes no other. Writes it, if it is one. A neighbour
 * whose own edit still waits is then solved with this cell. */
static bool write_lone_shade(tl_world *world, tl_rect cells, unsigned channels) {
    tl_grid *grid = &world->grid;
    if (tl_area(cells) > 1 || !tl_contains(grid->bounds, tl_grow(cells, 1))) return false;
    const tl_layer_desc *sky = &world->desc.layers[TL_SKY];
    tl_descent descent = tl_descent_from(grid, cells.x, cells.y - 1);
    const size_t above = tl_descend(&descent), cell = tl_descend(&descent), below = tl_descend(&descent);
    /* Only a source is full, and the sky's sources are the same in every channel. */
    const uint8_t *first = grid->levels[0];
    int dimmest = tl_min(first[cell - 1], first[cell + 1]);
    for (size_t i = 0; i < 3; i++) dimmest = tl_min(dimmest, tl_min(first[above - 1 + i], first[below - 1 + i]));
    if (dimmest < sky->max_level) return false;
    const bool is_source =
        grid->classes[cell] < TL_COVERED && !(tl_flags_at(&world->materials, grid, cell) & TL_SHADES);
    for (; channels; channels &= channels - 1, world->cells_relit[TL_SKY]++)
        grid->levels[tl_lowest_bit(channels)][cell] = (uint8_t)(sky->max_level - (is_source ? 0 : sky->step));
    tl_changes_mark(&world->changes, TL_SKY, cells);
    return true;
}

static bool has_daylight_beside(const tl_world *world, tl_rect cells) {
    const tl_rect bounds = world->grid.bounds;
    const int *shade = world->flood->sky.first_shade;
    const int left = tl_max(cells.x - 1 - bounds.x, 0), right = tl_min(tl_right(cells) - bounds.x, bounds.width - 1);
    return cells.width == 1 && tl_max(shade[left], shade[right]) + SHADOW_MARGIN >= tl_bottom(cells);
}

/* The larger of the middle cell's level and source, in each of these channels. Says whether some level is the larger.
 */
TL_INLINE bool look_at_middle(const tl_world *world, tl_layer layer, unsigned channels, tl_rect cells,
                              int brightness[3]) {
    const tl_grid *grid = &world->grid;
    const size_t middle = tl_grid_cell(grid, cells.x + cells.width / 2, cells.y + cells.height / 2);
    const uint8_t *sources = tl_traits_at(&world->materials, grid, middle)->source + layer * 3;
    bool is_dimmer = false;
    for (; channels; channels &= channels - 1) {
        const int channel = tl_lowest_bit(channels), level = grid->levels[layer * 3 + (unsigned)channel][middle];
        brightness[channel] = tl_max(level, sources[channel]), is_dimmer |= sources[channel] < level;
    }
    return is_dimmer;
}

TL_INLINE void relight_layer(tl_world *world, tl_layer layer, const tl_edit *edit, bool is_last) {
    const tl_grid *grid = &world->grid;
    const tl_plane *plane = &world->flood->planes[layer * 3];
    const unsigned channels = (edit->planes & world->flood->planes_on) >> layer * 3 & 7;

    tl_rect cells = layer == TL_SKY ? tl_edit_area(edit) : edit->cells;
    const bool is_tinted = layer == TL_BLOCK && channels != 1;
    int margin = plane->reach, sink = 0, brightness[3] = {0};
    bool is_darkened = false;
    if (!(edit->sources >> layer * 3 & channels)) {
        margin = tl_min(margin, SHADOW_MARGIN);
        if (is_tinted) look_at_middle(world, layer, channels, cells, brightness);
    } else if (layer == TL_SKY && plane->from_above) {
        cells = write_thin_shade(world, cells, is_last);
        if (tl_is_empty(cells)) return;
        if (has_daylight_beside(world, cells)) margin = SHADOW_MARGIN, sink = SINK;
    } else if (layer == TL_SKY && write_lone_shade(world, cells, channels)) {
        return;
    } else if (cells.width == 1 && cells.height == 1) {
        is_darkened = look_at_middle(world, layer, channels, cells, brightness);
        margin = (tl_max(brightness[0], tl_max(brightness[1], brightness[2])) - 1) / plane->step;
    } else if (is_tinted) {
        look_at_middle(world, layer, channels, cells, brightness);
    }
    tl_front front = {tl_grow(cells, 1), tl_grow(cells, tl_clamp(margin, 1, FIRST_MARGIN)), channels};
    front.wanted.y += sink;
    tl_frontier frontier;
    tl_spill spills[TL_SIDES];
    tl_frontier_start(&frontier, plane, tl_limit_of(grid), grid->bounds.width, front);
    frontier.window.start = is_darkened ? TL_FROM_DARK : TL_FROM_OLD_LIGHT;
    while (tl_frontier_next(&frontier, spills, solve(world, layer, brightness, &frontier, spills)))
        frontier.window.start = TL_FROM_OLD_LIGHT;
}

static TL_NOINLINE void relight_sky(tl_world *world, const tl_edit *edit, bool is_last) {
    relight_layer(world, TL_SKY, edit, is_last);
}

static TL_NOINLINE void relight_block_light(tl_world *world, const tl_edit *edit) {
    relight_layer(world, TL_BLOCK, edit, false);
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
        if (edit->planes & TL_OPACITY_PLANE) tl_flood_show_opacity(world, edit->cells);
        if (edit->planes & flood->planes_on & TL_SKY_PLANES) relight_sky(world, edit, flood->edit_count == first);
        if (edit->planes & flood->planes_on & TL_BLOCK_PLANES) relight_block_light(world, edit);
    }
}
