/* The baked layer as the world sees it: notes edits and moves, and shows finished bakes a chunk at a time. */
#include "bake/baker.h"
#include "bake/reach.h"
#include "base/check.h"

/* The change feed may be this coarse. */
enum { PATCH = 16 };

static void note_tiles(tl_world *world, tl_rect cells) {
    tl_basis *basis = &tl_baker_of(world)->basis;
    for (tl_walk walk = tl_walk_over(&world->grid, cells); tl_walk_on(&walk);) {
        tl_chunk *site = tl_walk_chunk(&walk, &basis->sites);
        if (site) tl_list_site(basis, site, walk.cells);
    }
}

static void note_move(tl_world *world, tl_rect old_bounds) {
    tl_baker *baker = tl_baker_of(world);
    const tl_rect bounds = world->grid.bounds;
    baker->basis.kept = tl_intersect(baker->basis.kept, bounds);

    tl_chunks_crop(&baker->shown, &world->heap, old_bounds, bounds);
    tl_chunks_crop(&baker->pending, &world->heap, old_bounds, bounds);
}

static bool patch_differs(const tl_chunk *a, const tl_chunk *b, int channels, int x, int y) {
    for (int channel = 0; channel < channels; channel++)
        for (int row = y; row < y + PATCH; row++) {
            const size_t at = tl_chunk_offset(channel, x, row);
            if (memcmp(a->levels + at, b->levels + at, PATCH) != 0) return true;
        }
    return false;
}

static tl_result show_chunk(tl_world *world, tl_chunk *pending) {
    tl_baker *baker = tl_baker_of(world);
    const int channels = baker->shown.channels;
    tl_chunk *shown = tl_chunks_obtain(&baker->shown, &world->heap, pending->x, pending->y);
    if (!shown) return TL_ERROR_MEMORY;
    for (int y = shown->y; y < shown->y + TL_CHUNK_SIDE; y += PATCH)
        for (int x = shown->x; x < shown->x + TL_CHUNK_SIDE; x += PATCH)
            if (patch_differs(shown, pending, channels, x, y))
                tl_mark_changed(world, TL_BAKED, tl_intersect((tl_rect){x, y, PATCH, PATCH}, world->grid.bounds));
    if (tl_chunk_is_dark(&baker->pending, pending)) tl_chunks_drop(&baker->shown, &world->heap, shown);
    else memcpy(shown->levels, pending->levels, (size_t)channels * TL_CHUNK_CELLS);
    tl_chunks_drop(&baker->pending, &world->heap, pending);
    return TL_OK;
}

/* Looks round the focus or through the whole queue, whichever is less work. */
static tl_result update(tl_world *world, tl_pace *pace) {
    tl_chunks *pending = &tl_baker_of(world)->pending;
    const uint64_t chunks_across = (uint64_t)pace->range * 2 / TL_CHUNK_SIDE + 2;
    if (pace->budget && chunks_across * chunks_across < pending->count) {
        const tl_rect near = tl_grow((tl_rect){pace->focus_x, pace->focus_y, 1, 1}, pace->range);
        for (tl_walk walk = tl_walk_over(&world->grid, near); tl_walk_on(&walk);) {
            tl_chunk *chunk = tl_walk_chunk(&walk, pending);
            if (!chunk) continue;
            if (!tl_pace_allows(pace)) break;
            TL_TRY(show_chunk(world, chunk));
        }
        return TL_OK;
    }
    for (size_t i = pending->count; i-- > 0;) {
        const tl_rect cells = tl_intersect(tl_chunk_rect(pending->all[i]), world->grid.bounds);
        if (pace->budget && tl_pace_distance(pace, cells) > pace->range) continue;
        if (!tl_pace_allows(pace)) break;
        TL_TRY(show_chunk(world, pending->all[i]));
    }
    return TL_OK;
}

static void read_area(const tl_world *world, int channel, tl_rect area, int spacing, uint8_t *out, size_t stride) {
    tl_chunks_read(&tl_baker_of(world)->shown, channel, area, spacing, out, stride);
}

static void read_cell(const tl_world *world, int x, int y, uint8_t levels[3]) {
    tl_chunks_read_cell(&tl_baker_of(world)->shown, x, y, levels);
}

static void destroy(tl_world *world) {
    tl_baker *baker = tl_baker_of(world);
    tl_basis_destroy(&baker->basis, &world->heap);
    tl_chunks_clear(&baker->shown, &world->heap);
    tl_chunks_clear(&baker->pending, &world->heap);
    tl_release(&world->heap, baker);
}

static tl_baker *attach(tl_world *world) {
    tl_baker *baker = tl_allocate_zeroed(&world->heap, 1, sizeof *baker);
    if (!baker) return NULL;
    baker->layer = (tl_ray_layer){note_tiles, note_move, update, read_area, read_cell, destroy};
    baker->shown.channels = baker->pending.channels = tl_baked_channels(world);
    world->ray_layers[TL_BAKED] = &baker->layer;
    return baker;
}

const tl_chunk *tl_latest_chunk(const tl_baker *baker, int x, int y) {
    const tl_chunk *pending = tl_chunks_find(&baker->pending, x, y);
    return pending ? pending : tl_chunks_find(&baker->shown, x, y);
}

/* Gives `levels` each chunk of `others` that it lacks, as a copy or dark. */
static tl_result fill_gaps(tl_chunks *levels, tl_heap *heap, const tl_chunks *others, bool copies) {
    for (size_t i = 0; i < others->count; i++) {
        const tl_chunk *other = others->all[i];
        if (tl_chunks_find(levels, other->x, other->y)) continue;
        tl_chunk *chunk = tl_chunks_obtain(levels, heap, other->x, other->y);
        if (!chunk) return TL_ERROR_MEMORY;
        if (copies) memcpy(chunk->levels, other->levels, (size_t)levels->channels * TL_CHUNK_CELLS);
    }
    return TL_OK;
}

tl_result tl_publish(tl_world *world, tl_basis *basis, tl_chunks *levels) {
    tl_baker *baker = world->ray_layers[TL_BAKED] ? tl_baker_of(world) : attach(world);
    if (!baker) return TL_ERROR_MEMORY;
    const bool is_rebake = basis == &baker->basis;
    TL_TRY(fill_gaps(levels, &world->heap, is_rebake ? &baker->pending : &baker->shown, is_rebake));

    const tl_basis old_basis = baker->basis;
    baker->basis = *basis;
    *basis = old_basis;
    const tl_chunks old_levels = baker->pending;
    baker->pending = *levels;
    *levels = old_levels;
    return TL_OK;
}

tl_result tl_check_has_bake(const tl_world *world) {
    TL_TRY(tl_check_channel(world, TL_BAKED, 0));
    if (world->ray_layers[TL_BAKED]) return TL_OK;
    return tl_fail(TL_ERROR_ARGUMENT, "the world has no bake yet; tl_bake or tl_bake_load must come first");
}
