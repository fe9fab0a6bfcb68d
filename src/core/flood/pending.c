/* Records changes as edits or as stale cells. */
#include "flood/flood.h"

/* With more edits than this in a block, it is quicker to work it out afresh. */
enum { CROWD = 10 };

unsigned tl_planes_of(tl_difference difference) {
    const tl_traits traits = tl_differing_traits(difference);
    unsigned planes = traits.flags & TL_OPAQUE ? TL_OPACITY_PLANE : 0;
    for (int plane = 0; plane < TL_FLOOD_PLANES; plane++)
        planes |= (unsigned)((traits.cost[plane] | traits.source[plane]) != 0) << plane;
    return planes;
}

unsigned tl_planes_of_edit(const tl_edit *edit) {
    return tl_planes_of(edit->difference) | (edit->shade_end == TL_SAME_SHADE ? 0 : TL_SKY_PLANES);
}

static tl_difference difference_in(unsigned planes) {
    tl_traits traits = {.flags = planes & TL_OPACITY_PLANE ? TL_OPAQUE : 0};
    for (int plane = 0; plane < TL_FLOOD_PLANES; plane++) traits.source[plane] = planes >> plane & 1;
    return tl_difference_between(&traits, &(tl_traits){0}, false);
}

static void spoil(tl_world *world, tl_rect cells, unsigned planes) {
    tl_flood *flood = world->flood;
    tl_stale_mark(&flood->stale, &world->grid, tl_grow(cells, flood->reach + 1), planes & flood->planes_on);
}

void tl_flood_spoil_edit(tl_world *world, size_t index) {
    tl_flood *flood = world->flood;
    spoil(world, tl_edit_area(&flood->edits[index]), tl_planes_of_edit(&flood->edits[index]));
    flood->edits[index] = flood->edits[--flood->edit_count];
}

static tl_block *block_of(const tl_flood *flood, size_t edit) {
    return tl_stale_block(&flood->stale, flood->edits[edit].cells.x, flood->edits[edit].cells.y);
}

void tl_flood_spoil_crowded_edits(tl_world *world) {
    tl_flood *flood = world->flood;
    if (flood->edit_count <= CROWD) return;
    const size_t count = flood->edit_count;
    for (size_t i = 0; i < count; i++) block_of(flood, i)->crowd++;
    size_t sparse = 0;
    for (size_t i = 0; i < count; i++) {
        if (block_of(flood, i)->crowd > CROWD) continue;
        const tl_edit edit = flood->edits[i];
        flood->edits[i] = flood->edits[sparse], flood->edits[sparse++] = edit;
    }
    for (size_t i = 0; i < count; i++) block_of(flood, i)->crowd = 0;
    while (flood->edit_count > sparse) tl_flood_spoil_edit(world, flood->edit_count - 1);
}

static void make_room(tl_world *world) {
    tl_flood *flood = world->flood;
    tl_flood_spoil_crowded_edits(world);
    while (flood->edit_count > flood->edit_capacity * 3 / 4) tl_flood_spoil_edit(world, flood->edit_count - 1);
}

void tl_flood_add_edit(tl_world *world, tl_rect cells, tl_difference difference, int shade_end) {
    tl_flood *flood = world->flood;
    const tl_rect near = tl_grow(cells, TL_EDIT_GAP);
    for (size_t back = 1; back <= TL_EDITS_SEARCHED && back <= flood->edit_count; back++) {
        tl_edit *other = &flood->edits[flood->edit_count - back];
        if (!tl_overlaps(near, other->cells)) continue;
        const tl_rect both = tl_unite(other->cells, cells);
        if (both.width > TL_EDIT_SIDE || both.height > TL_EDIT_SIDE) continue;
        other->cells = both;
        tl_difference_add(&other->difference, difference);
        other->shade_end = tl_max(other->shade_end, shade_end);
        return;
    }
    if (flood->edit_count == flood->edit_capacity) make_room(world);
    flood->edits[flood->edit_count++] = (tl_edit){cells, difference, shade_end};
}

void tl_flood_note_area(tl_world *world, tl_rect cells, unsigned planes) {
    planes &= world->flood->planes_on;
    if (tl_is_empty(cells) || !planes) return;
    if (cells.width <= TL_EDIT_SIDE && tl_area(cells) <= (size_t)TL_EDIT_SIDE * TL_EDIT_SIDE)
        tl_flood_add_edit(world, cells, difference_in(planes), TL_SAME_SHADE);
    else spoil(world, cells, planes);
}

void tl_flood_note_shade(tl_world *world, tl_rect cells) {
    tl_sky *sky = &world->flood->sky;
    for (int x = cells.x; sky->first_shade && x < tl_right(cells); x += TL_SKY_STRIP) {
        const tl_rect strip = tl_intersect(cells, (tl_rect){x, cells.y, TL_SKY_STRIP, cells.height});
        tl_flood_note_area(world, tl_sky_follow(sky, world, strip), TL_SKY_PLANES);
    }
}

void tl_flood_note_move(tl_world *world, tl_rect old_bounds) {
    tl_flood *flood = world->flood;
    const tl_rect bounds = world->grid.bounds, kept = tl_intersect(old_bounds, bounds);
    tl_stale_move(&flood->stale, bounds);
    for (size_t i = flood->edit_count; i-- > 0;)
        if (!tl_contains(bounds, tl_edit_area(&flood->edits[i]))) tl_flood_spoil_edit(world, i);
    if (flood->sky.first_shade) tl_sky_move(&flood->sky, old_bounds, bounds);
    if (tl_is_empty(kept)) return;
    /* What left the world no longer shines into it. */
    const unsigned light = TL_SKY_PLANES | TL_BLOCK_PLANES;
    if (bounds.x != old_bounds.x)
        spoil(world, (tl_rect){bounds.x > old_bounds.x ? bounds.x : tl_right(bounds) - 1, kept.y, 1, kept.height},
              light);
    if (bounds.y != old_bounds.y)
        spoil(world, (tl_rect){kept.x, bounds.y > old_bounds.y ? bounds.y : tl_bottom(bounds) - 1, kept.width, 1},
              light);
}
