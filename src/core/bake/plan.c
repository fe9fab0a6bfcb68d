/* Works out which cells the edits and moves since a bake can reach. */
#include "bake/baker.h"
#include "bake/reach.h"
#include "base/check.h"

/* A sweep reads the cells it lights, their neighbours, and those cells' neighbours. */
enum { SWEEP_MARGIN = 2 };

typedef struct {
    tl_rect *areas;
    size_t count, capacity;
    tl_rect all;
} edit_list;

typedef struct {
    tl_rect areas[8];
    int count;
} strip_list;

static tl_result add_cells(tl_chunks *region, tl_heap *heap, tl_rect cells) {
    tl_chunk *chunk = tl_chunks_obtain(region, heap, cells.x, cells.y);
    if (!chunk) return TL_ERROR_MEMORY;
    chunk->dirty = tl_unite(chunk->dirty, cells);
    return TL_OK;
}

/* With wrap_x, once round the world covers it. */
static tl_walk walk_once(const tl_grid *grid, tl_rect area) {
    if (grid->wrap_x) area.width = tl_min(area.width, grid->bounds.width);
    return tl_walk_over(grid, area);
}

tl_result tl_plan_bounce_around(tl_baking *baking, tl_rect cells) {
    tl_world *world = baking->world;
    const tl_rect reached = tl_grow(cells, tl_bounce_margin(&baking->basis->desc));
    for (tl_walk walk = walk_once(&world->grid, reached); tl_walk_on(&walk);)
        if (tl_walk_chunk(&walk, &baking->basis->sites)) TL_TRY(add_cells(&baking->rebounce, &world->heap, walk.cells));
    return TL_OK;
}

/* An edit that leaves the tiles looking as they were baked is none. */
static tl_result find_edits(tl_baking *baking, edit_list *edits) {
    tl_world *world = baking->world;
    for (tl_chunk *site = baking->basis->listed; site; site = tl_site_of(site)->next_listed) {
        const tl_rect cells = tl_intersect(site->dirty, world->grid.bounds);
        if (tl_is_empty(cells) || tl_fingerprint(world, site) == tl_site_of(site)->fingerprint) continue;
        tl_rect *areas = tl_reserve(&world->heap, edits->areas, &edits->capacity, edits->count + 1, sizeof *areas);
        if (!areas) return TL_ERROR_MEMORY;
        edits->areas = areas;
        areas[edits->count++] = cells;
        edits->all = tl_unite(edits->all, cells);
    }
    return TL_OK;
}

/* The cells that have come into the world or left it. */
static strip_list find_strips(const tl_basis *basis, tl_rect bounds) {
    strip_list strips;
    strips.count = tl_rect_minus(bounds, basis->kept, strips.areas);
    if (!tl_is_empty(basis->kept))
        strips.count += tl_rect_minus(basis->bounds, basis->kept, strips.areas + strips.count);
    return strips;
}

static bool overlaps_any(const tl_grid *grid, tl_rect area, const tl_rect *others, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (tl_overlaps_wrapped(grid, area, others[i])) return true;
    return false;
}

/* Makes sites for the area, and has its bounce redone. */
static tl_result survey(tl_baking *baking, tl_rect area) {
    tl_world *world = baking->world;
    for (tl_walk walk = walk_once(&world->grid, area); tl_walk_on(&walk);) {
        tl_chunk *site = tl_chunks_obtain(&baking->basis->sites, &world->heap, walk.cells.x, walk.cells.y);
        if (!site) return TL_ERROR_MEMORY;
        tl_list_site(baking->basis, site, (tl_rect){0});
        TL_TRY(add_cells(&baking->rebounce, &world->heap, walk.cells));
    }
    return TL_OK;
}

static tl_result relight(tl_baking *baking, tl_rect zone) {
    tl_world *world = baking->world;
    for (tl_walk walk = tl_walk_over(&world->grid, zone); tl_walk_on(&walk);) {
        /* With no old light to compare with, all of it may have changed. */
        tl_chunk *site = tl_walk_chunk(&walk, &baking->basis->sites);
        if (!site || tl_site_of(site)->lacks_direct) TL_TRY(tl_plan_bounce_around(baking, walk.cells));
        else TL_TRY(add_cells(&baking->relight, &world->heap, walk.cells));
    }
    return TL_OK;
}

static tl_result plan_emitters(tl_baking *baking, const edit_list *edits, const strip_list *strips) {
    const tl_grid *grid = &baking->world->grid;
    const tl_bake_desc *desc = &baking->basis->desc;
    const int margin = tl_max(tl_bounce_margin(desc), SWEEP_MARGIN);
    for (size_t e = 0; e < desc->emitter_count; e++) {
        const tl_rect zone = tl_emitter_zone(grid, &desc->emitters[e]), read = tl_grow(zone, SWEEP_MARGIN);
        for (int i = 0; i < strips->count; i++)
            TL_TRY(survey(baking, tl_clip_unwrapped(grid, tl_grow(zone, margin), tl_grow(strips->areas[i], margin))));
        const bool is_edited = overlaps_any(grid, read, &edits->all, edits->count > 0) &&
                               overlaps_any(grid, read, edits->areas, edits->count);
        if (is_edited || overlaps_any(grid, read, strips->areas, (size_t)strips->count)) TL_TRY(relight(baking, zone));
    }
    for (size_t i = 0; i < edits->count; i++) TL_TRY(tl_plan_bounce_around(baking, edits->areas[i]));
    return TL_OK;
}

tl_result tl_plan(tl_baking *baking) {
    const strip_list strips = find_strips(baking->basis, baking->world->grid.bounds);
    edit_list edits = {0};
    tl_result result = find_edits(baking, &edits);
    if (result == TL_OK && (edits.count > 0 || strips.count > 0)) result = plan_emitters(baking, &edits, &strips);
    tl_release(&baking->world->heap, edits.areas);
    return result;
}

tl_result tl_plan_missing_direct(tl_baking *baking) {
    tl_world *world = baking->world;
    const int margin = tl_bounce_margin(&baking->basis->desc);
    for (size_t i = 0; i < baking->rebounce.count; i++)
        for (tl_walk walk = walk_once(&world->grid, tl_grow(baking->rebounce.all[i]->dirty, margin));
             tl_walk_on(&walk);) {
            tl_chunk *site = tl_walk_chunk(&walk, &baking->basis->sites);
            if (site && tl_site_of(site)->lacks_direct)
                TL_TRY(
                    add_cells(&baking->missing, &world->heap, tl_intersect(tl_chunk_rect(site), world->grid.bounds)));
        }
    return TL_OK;
}
