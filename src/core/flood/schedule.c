/* The order of flood work, and its steps under a budget. */
#include <limits.h>

#include "flood/flood.h"

enum {
    BUDGETED_EDITS = 256, /* more are too many to search for the nearest */
    STEP_CELLS = 40000,   /* in reach of the edits that one step may relight in place, once per plane */
    WINDOW_SLACK = 40     /* cells by which a window may be larger than it was wanted */
};

/* No window that an edit sets off, and no cell that an edit outside can change, crosses this box's edge. */
static tl_rect surroundings(const tl_flood *flood, const tl_edit *edit) {
    return tl_grow(tl_edit_area(edit), 2 * flood->reach + WINDOW_SLACK);
}

static bool meets(const tl_grid *grid, tl_rect anywhere, tl_rect in_bounds) {
    tl_rect parts[2];
    for (int i = tl_grid_parts(grid, anywhere, parts); i-- > 0;)
        if (tl_overlaps(parts[i], in_bounds)) return true;
    return false;
}

static size_t work_of(const tl_flood *flood, const tl_edit *edit) {
    size_t planes = 0;
    for (unsigned bits = edit->planes & flood->planes_on & ~(unsigned)TL_OPACITY_PLANE; bits; bits &= bits - 1)
        planes++;
    return planes * tl_area(tl_grow(tl_edit_area(edit), flood->reach));
}

static void swap_edits(tl_edit *a, tl_edit *b) {
    const tl_edit edit = *a;
    *a = *b, *b = edit;
}

/* Edits near each other are relit in one step, or a cell between them would show one and not the other. */
static void relight_cluster(tl_world *world, size_t seed) {
    tl_flood *flood = world->flood;
    size_t first = flood->edit_count - 1, work = 0;
    swap_edits(&flood->edits[seed], &flood->edits[first]);
    for (size_t member = flood->edit_count; member-- > first;) {
        const tl_rect around = surroundings(flood, &flood->edits[member]);
        work += work_of(flood, &flood->edits[member]);
        if (work > STEP_CELLS || tl_stale_touches(&flood->stale, &world->grid, around)) {
            while (flood->edit_count > first) tl_flood_spoil_edit(world, flood->edit_count - 1);
            return;
        }
        for (size_t other = first; other-- > 0;)
            if (meets(&world->grid, around, tl_edit_area(&flood->edits[other])))
                swap_edits(&flood->edits[other], &flood->edits[--first]);
    }
    tl_flood_relight_edits(world, first);
}

static void relight_edits_within(tl_world *world, tl_pace *pace) {
    tl_flood *flood = world->flood;
    if (flood->edit_count > BUDGETED_EDITS)
        while (flood->edit_count > 0) tl_flood_spoil_edit(world, flood->edit_count - 1);
    while (flood->edit_count > 0) {
        size_t nearest = 0;
        int least = INT_MAX;
        for (size_t i = 0; i < flood->edit_count; i++) {
            const int distance = tl_pace_distance(pace, tl_edit_area(&flood->edits[i]));
            if (distance < least) least = distance, nearest = i;
        }
        if (least - flood->reach > pace->range || !tl_pace_allows(pace)) return;
        relight_cluster(world, nearest);
    }
}

/* Cells worked out afresh already show every edit, which would hide it from its own relighting. */
static void spoil_edits_near_stale(tl_world *world) {
    tl_flood *flood = world->flood;
    for (size_t before = 0; before != flood->edit_count;) {
        before = flood->edit_count;
        for (size_t i = before; i-- > 0;)
            if (tl_stale_touches(&flood->stale, &world->grid,
                                 tl_grow(tl_edit_area(&flood->edits[i]), flood->reach + 2)))
                tl_flood_spoil_edit(world, i);
    }
}

static void relight_stale_within(tl_world *world, tl_pace *pace) {
    tl_stale *stale = &world->flood->stale;
    while (stale->count > 0) {
        tl_block *nearest = NULL;
        size_t its_district = 0;
        int least = INT_MAX;
        for (size_t index = 0; index < stale->count; index++) {
            tl_district *district = stale->listed[index];
            if (tl_pace_distance(pace, district->cells) >= least) continue;
            for (tl_block *block = district->blocks; block < district->blocks + TL_DISTRICT_BLOCKS; block++) {
                const int distance = block->planes ? tl_pace_distance(pace, block->cells) : INT_MAX;
                if (distance < least) least = distance, nearest = block, its_district = index;
            }
        }
        if (!nearest || least > pace->range || !tl_pace_allows(pace)) return;
        tl_flood_relight_block(world, nearest);
        tl_stale_review(stale, its_district);
    }
}

static void relight_within(tl_world *world, tl_pace *pace) {
    relight_edits_within(world, pace);
    if (pace->stopped || world->flood->stale.count == 0) return;
    spoil_edits_near_stale(world);
    relight_stale_within(world, pace);
}

void tl_flood_update(tl_world *world, tl_pace *pace) {
    tl_flood *flood = world->flood;
    if (pace->budget) {
        relight_within(world, pace);
    } else {
        if (flood->edit_count > TL_CROWD) tl_flood_spoil_crowded_edits(world);
        tl_flood_relight_edits(world, 0);
        if (flood->stale.count > 0) tl_flood_relight_whole_planes(world);
        if (flood->stale.count > 0) tl_flood_relight_stale(world);
    }
    flood->is_new = false;
}
