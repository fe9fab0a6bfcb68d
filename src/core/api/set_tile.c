/* Placing tiles one by one. They are only stored and listed at first. Then those that lie close together get their
 * classes a box at a time, and the others singly, with their cells fetched ahead. */
#include "api/cells.h"
#include "flood/sift.h"

enum {
    LEAST_IN_BOX = 3,
    MOST_CELLS_PER_TILE = 64, /* in a box; sparser tiles are quicker singly */
    MOST_CELLS_IN_BOX = 1 << 17,
    FETCHED_AHEAD = 8,
    ROWS_AHEAD = 4
};

TL_INLINE void apply_tile(tl_world *world, int x, int y, bool shows_opacity) {
    tl_grid *grid = &world->grid;
    const tl_materials *materials = &world->materials;
    const tl_rect place = {x, y, 1, 1};
    const size_t cell = tl_grid_cell(grid, x, y);
    const tl_tile tile = grid->tiles[cell], replaced = world->set_tiles.last_replaced;
    const int old_class = grid->classes[cell] & TL_CLASS_MASK, cover = grid->classes[cell] & TL_COVERED;
    if (TL_RARELY(old_class == TL_CLASS_OTHER && tl_kind_of(materials, replaced)->is_new)) {
        /* What the cell was lit as is no longer known. */
        tl_cells_refresh(world, place, TL_ALL_PLANES);
        return;
    }
    const uint8_t class = tl_class_of(materials, tile);
    const tl_traits *was = tl_traits_of(materials, old_class, replaced), *now = tl_traits_of(materials, class, tile);
    const tl_difference difference = tl_difference_between(was, now, cover);
    const int flags = now->flags;
    tl_edit edit = tl_edit_of(place, difference);
    if (tile > world->highest_tile) world->highest_tile = tile;
    grid->classes[cell] = (uint8_t)(class | cover);
    if (difference.flags & TL_BLOCKS) tl_grid_put_bit(grid, TL_BLOCKERS, cell, flags & TL_BLOCKS);
    if (difference.flags & TL_FILTER) tl_grid_put_bit(grid, TL_FILTERS, cell, flags & TL_FILTER);
    if (difference.flags & TL_SHADES)
        edit.shade_end = tl_sky_follow_cell(&world->flood->sky, world, x, y, flags & TL_SHADES);
    if (edit.shade_end != TL_SAME_SHADE) edit.planes |= TL_SKY_PLANES, edit.sources |= TL_SKY_PLANES;
    edit.planes &= ~tl_flood_sift(world, &edit, cell, was, now);
    if (shows_opacity && edit.planes & TL_OPACITY_PLANE) {
        tl_grid_put_bit(grid, TL_SHOWN_OPAQUE, cell, flags & TL_OPAQUE);
        tl_changes_mark(&world->changes, TL_OPACITY_FEED, place);
        edit.planes &= ~(unsigned)TL_OPACITY_PLANE;
    }
    if (edit.planes) tl_flood_add_edit(world, edit);
    tl_tell_ray_layers(world, place);
}

TL_INLINE void fetch_cell(const tl_grid *grid, size_t cell) {
    TL_PREFETCH(grid->classes + cell);
    TL_UNROLL
    for (int plane = 0; plane < TL_FLOOD_PLANES; plane++)
        if (grid->levels[plane]) TL_PREFETCH(grid->levels[plane] + cell);
    TL_UNROLL
    for (tl_bit_plane plane = 0; plane < TL_BIT_PLANES; plane++) TL_PREFETCH(grid->bits[plane] + cell / 8);
}

static void refresh_box(tl_world *world, tl_rect box) {
    for (int y = box.y; y < tl_bottom(box); y += TL_EDIT_SIDE)
        for (int x = box.x; x < tl_right(box); x += TL_EDIT_SIDE)
            tl_cells_refresh(world, tl_intersect(box, (tl_rect){x, y, TL_EDIT_SIDE, TL_EDIT_SIDE}), TL_ALL_PLANES);
}

/* Empties the list into the box, if together they are dense enough. */
static bool fold_into_box(tl_world *world) {
    tl_set_tiles_list *list = &world->set_tiles;
    const size_t tiles = (size_t)list->count + list->count_in_box;
    if (list->count == 0 || tiles < LEAST_IN_BOX) return false;
    const tl_rect box = tl_unite(list->box, world->flood->rows->box_around(list->x, list->y, list->count));
    if (tl_area(box) > MOST_CELLS_IN_BOX || tl_area(box) > tiles * MOST_CELLS_PER_TILE) return false;
    list->box = box, list->count_in_box = tiles, list->count = 0;
    return true;
}

/* How many tiles from this one on make a small box, each near those before it. */
static inline int cluster_at(const tl_set_tiles_list *list, int first, tl_rect *box) {
    *box = (tl_rect){list->x[first], list->y[first], 1, 1};
    int end = first + 1;
    while (end < list->count && tl_join_if_near(box, (tl_rect){list->x[end], list->y[end], 1, 1})) end++;
    return end - first;
}

static TL_NOINLINE void apply_all(tl_world *world, bool shows_opacity) {
    tl_set_tiles_list *list = &world->set_tiles;
    refresh_box(world, list->box);
    for (int i = 0; i < list->count;) {
        const int ahead = tl_min(i + FETCHED_AHEAD, list->count - 1);
        fetch_cell(&world->grid, tl_grid_cell(&world->grid, list->x[ahead], list->y[ahead]));
        tl_rect box;
        const int count = cluster_at(list, i, &box);
        if (count >= LEAST_IN_BOX) tl_cells_refresh(world, box, TL_ALL_PLANES), i += count;
        else apply_tile(world, list->x[i], list->y[i], shows_opacity), i++;
    }
    list->box = (tl_rect){0}, list->count_in_box = 0, list->count = 0;
}

static TL_NOINLINE void apply_several(tl_world *world, bool shows_opacity) {
    fold_into_box(world);
    apply_all(world, shows_opacity);
}

static TL_NOINLINE void apply_lone_tile(tl_world *world, bool shows_opacity) {
    world->set_tiles.count = 0;
    apply_tile(world, world->set_tiles.x[0], world->set_tiles.y[0], shows_opacity);
}

void tl_apply_set_tiles(tl_world *world, bool shows_opacity) {
    if (world->set_tiles.count > 1 || world->set_tiles.count_in_box) apply_several(world, shows_opacity);
    else apply_lone_tile(world, shows_opacity);
}

/* Gives the tile that was there. */
TL_INLINE tl_tile list_tile(tl_world *world, int x, int y, tl_tile tile) {
    tl_set_tiles_list *list = &world->set_tiles;
    const int count = list->count;
    list->x[count] = x, list->y[count] = y;
    const size_t cell = tl_grid_cell(&world->grid, x, y);
    tl_tile *place = world->grid.tiles + cell;
    const tl_tile replaced = *place;
    /* Most runs of edits go down the rows. */
    TL_PREFETCH_PAST(place, ROWS_AHEAD * world->grid.stride * sizeof *place);
    TL_PREFETCH(world->grid.classes + cell);
    if (replaced != tile) list->count = count + 1, *place = tile;
    return replaced;
}

static TL_NOINLINE tl_result list_after_making_room(tl_world *world, int x, int y, tl_tile tile) {
    if (world->set_tiles.count < TL_MOST_LISTED) tl_apply_any_set_tiles(world);
    else if (!fold_into_box(world)) apply_all(world, false);
    world->set_tiles.last_replaced = list_tile(world, x, y, tile);
    return TL_OK;
}

tl_result tl_set_tile(tl_world *world, int x, int y, tl_tile tile) {
    if (TL_RARELY(!world || !tl_has_cell(world->grid.bounds, x, y))) return tl_refuse_cell(world, x, y);
    /* Once classes have run out, only the replaced tile says how a cell was lit, so one at a time may wait. */
    if (TL_RARELY(world->set_tiles.count == TL_MOST_LISTED || world->materials.class_count == TL_CLASSES))
        return list_after_making_room(world, x, y, tile);
    list_tile(world, x, y, tile);
    return TL_OK;
}
