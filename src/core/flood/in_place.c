/* Relights edits on the grid itself, breadth-first from the change. */
#include "flood/shortcuts.h"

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

static bool has_daylight_beside(const tl_world *world, tl_rect cells) {
    const tl_rect bounds = world->grid.bounds;
    const int *shade = world->flood->sky.first_shade;
    const int left = tl_max(cells.x - 1 - bounds.x, 0), right = tl_min(tl_right(cells) - bounds.x, bounds.width - 1);
    return cells.width == 1 && tl_max(shade[left], shade[right]) + SHADOW_MARGIN >= tl_bottom(cells);
}

/* Gives each channel the larger of the middle cell's level and source. Says whether some level is the larger. */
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
    unsigned channels = (edit->planes & world->flood->planes_on) >> layer * 3 & 7;

    tl_rect cells = layer == TL_SKY ? tl_edit_area(edit) : edit->cells;
    const bool has_new_sources = edit->sources >> layer * 3 & channels, is_shade = has_new_sources && layer == TL_SKY;
    if (is_shade && plane->from_above) cells = write_thin_shade(world, cells, is_last);
    else if (is_shade && write_lone_shade(world, cells)) return;
    if (tl_is_empty(cells) || relight_by_ripple(world, layer, channels, cells)) return;

    if (layer == TL_BLOCK && !has_new_sources) channels = follow_corridors(world, channels, &cells);
    if (!channels) return;

    const bool is_one_source = has_new_sources && !plane->from_above && tl_area(cells) == 1;
    int margin = plane->reach, sink = 0, brightness[3] = {0};
    bool is_darkened = false;
    if (is_one_source || (layer == TL_BLOCK && channels != 1))
        is_darkened = look_at_middle(world, layer, channels, cells, brightness) && is_one_source;
    if (is_one_source) margin = (tl_max(brightness[0], tl_max(brightness[1], brightness[2])) - 1) / plane->step;
    else if (!has_new_sources) margin = tl_min(margin, SHADOW_MARGIN);
    else if (plane->from_above && has_daylight_beside(world, cells)) margin = SHADOW_MARGIN, sink = SINK;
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
