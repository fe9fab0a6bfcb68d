/* Records changes as edits or as stale cells. */
#include "flood/flood.h"

static void spoil(tl_world *world, tl_rect cells, unsigned planes) {
    tl_flood *flood = world->flood;
    tl_stale_mark(&flood->stale, &world->grid, tl_grow(cells, flood->reach + 1), planes & flood->planes_on);
}

void tl_flood_spoil_edit(tl_world *world, size_t index) {
    tl_flood *flood = world->flood;
    spoil(world, tl_edit_area(&flood->edits[index]), flood->edits[index].planes);
    flood->edits[index] = flood->edits[--flood->edit_count];
}

static void merge(tl_edit *sum, const tl_edit *edit) {
    sum->cells = tl_unite(sum->cells, edit->cells);
    sum->planes |= edit->planes, sum->sources |= edit->sources;
    sum->shade_end = tl_max(sum->shade_end, edit->shade_end);
}

static uint16_t *crowd_around(const tl_flood *flood, const tl_edit *edit) {
    const int shift = tl_block_tiling(&flood->stale).shift;
    return &tl_block_at(&flood->stale, edit->cells.x >> shift, edit->cells.y >> shift)->crowd;
}

void tl_flood_spoil_crowded_edits(tl_world *world) {
    /* A block's count of edits gives way to this flag and the index of the edit that gathers them. */
    enum { GATHERED = 0x8000 };
    tl_flood *flood = world->flood;
    tl_edit *edits = flood->edits;

    for (size_t i = 0; i < flood->edit_count; i++) ++*crowd_around(flood, &edits[i]);
    size_t kept = 0;
    for (size_t i = 0; i < flood->edit_count; i++) {
        uint16_t *crowd = crowd_around(flood, &edits[i]);
        if (*crowd >= GATHERED) {
            merge(&edits[*crowd - GATHERED], &edits[i]);
            continue;
        }
        *crowd = *crowd > TL_CROWD ? (uint16_t)(GATHERED + kept) : 0;
        edits[kept++] = edits[i];
    }
    flood->edit_count = kept;
    while (kept-- > 0) {
        uint16_t *crowd = crowd_around(flood, &edits[kept]);
        const bool is_spoilt = *crowd && flood->reach <= TL_LONG_REACH;
        *crowd = 0;
        if (is_spoilt) tl_flood_spoil_edit(world, kept);
    }
}

static void make_room(tl_world *world) {
    tl_flood *flood = world->flood;
    tl_flood_spoil_crowded_edits(world);
    while (flood->edit_count > flood->edit_capacity * 3 / 4) tl_flood_spoil_edit(world, flood->edit_count - 1);
}

void tl_flood_merge_edit(tl_world *world, const tl_edit *edit) {
    tl_flood *flood = world->flood;
    for (size_t back = 1; back <= TL_EDITS_SEARCHED && back <= flood->edit_count; back++) {
        tl_edit *other = &flood->edits[flood->edit_count - back];
        if (!tl_join_if_near(&other->cells, edit->cells)) continue;
        merge(other, edit);
        return;
    }
    if (flood->edit_count == flood->edit_capacity) make_room(world);
    flood->edits[flood->edit_count++] = *edit;
}

void tl_flood_note_area(tl_world *world, tl_rect cells, unsigned planes) {
    planes &= world->flood->planes_on;
    if (tl_is_empty(cells) || !planes) return;
    const int reach = world->flood->reach, side = reach > TL_LONG_REACH ? tl_max(reach, TL_EDIT_SIDE) : TL_EDIT_SIDE;
    if (cells.width <= side && tl_area(cells) <= (size_t)side * (size_t)side)
        tl_flood_add_edit(world, (tl_edit){cells, planes, planes, TL_SAME_SHADE});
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
