/* A bake's description, checked and in a fixed order, and the record of the tiles that it was made from. */
#include <float.h>

#include "bake/baker.h"
#include "bake/sort.h"
#include "base/check.h"
#include "base/jobs.h"

tl_result tl_check_bake_settings(const tl_bake_desc *desc) {
    TL_TRY(tl_check_limit("emitter_count", (double)desc->emitter_count, 0, TL_MAX_EMITTERS));
    TL_TRY(tl_check_range("decay", desc->decay, TL_CURVE_LINEAR, TL_CURVE_GEOMETRIC));
    if (desc->penumbra == 0)
        return tl_fail(TL_ERROR_ARGUMENT, "penumbra is 0; it must be from 1 to %d, as from tl_bake_default",
                       TL_MAX_PENUMBRA);
    TL_TRY(tl_check_limit("penumbra", desc->penumbra, 1, TL_MAX_PENUMBRA));
    TL_TRY(tl_check_range("reflectivity", desc->reflectivity, 0, 1));
    return tl_check_limit("bounce_reach", desc->bounce_reach, 0, TL_MAX_RADIUS);
}

static tl_result check_coordinate(const char *name, int value) {
    const bool is_valid = tl_check_range(name, value, -TL_MAX_COORDINATE, TL_MAX_COORDINATE) == TL_OK;
    return is_valid ? TL_OK : TL_ERROR_LIMIT;
}

static tl_result check_fields(const tl_emitter *emitter) {
    TL_TRY(check_coordinate("area.x", emitter->area.x));
    TL_TRY(check_coordinate("area.y", emitter->area.y));
    TL_TRY(tl_check_limit("area.width", emitter->area.width, 1, TL_MAX_EMITTER_SIDE));
    TL_TRY(tl_check_limit("area.height", emitter->area.height, 1, TL_MAX_EMITTER_SIDE));
    TL_TRY(tl_check_color("color", emitter->color, FLT_MAX));
    return tl_check_limit("reach", emitter->reach, 0, TL_MAX_RADIUS);
}

tl_result tl_check_emitter(const tl_emitter *emitter, size_t index) {
    const tl_result result = check_fields(emitter);
    return result == TL_OK ? TL_OK : tl_fail(result, "emitters[%d].%s", (int)index, tl_last_error());
}

tl_result tl_basis_create(tl_basis *basis, tl_world *world, const tl_bake_desc *desc) {
    *basis = (tl_basis){.desc = *desc,
                        .bounds = world->grid.bounds,
                        .direct = {.channels = tl_baked_channels(world) * (int)sizeof(uint16_t)}};
    basis->desc.progress = (tl_progress){0};
    basis->desc.emitters = basis->emitters = tl_allocate(&world->heap, desc->emitter_count, sizeof(tl_emitter));
    return basis->emitters ? TL_OK : TL_ERROR_MEMORY;
}

static bool emitter_precedes(const void *first, const void *second) {
    const tl_emitter *a = first, *b = second;
    if (a->area.y != b->area.y) return a->area.y < b->area.y;
    if (a->area.x != b->area.x) return a->area.x < b->area.x;
    const float fields[][2] = {{(float)a->area.width, (float)b->area.width},
                               {(float)a->area.height, (float)b->area.height},
                               {a->color.r, b->color.r},
                               {a->color.g, b->color.g},
                               {a->color.b, b->color.b}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (fields[i][0] != fields[i][1]) return fields[i][0] < fields[i][1];
    return a->reach < b->reach;
}

/* Light is summed in this order, so rounding cannot depend on the game's. */
void tl_basis_sort_emitters(tl_basis *basis) {
    _Static_assert(sizeof(tl_emitter) <= TL_LARGEST_SORTED_ITEM, "emitters can be sorted");
    tl_sort(basis->emitters, basis->desc.emitter_count, sizeof(tl_emitter), emitter_precedes);
}

void tl_basis_destroy(tl_basis *basis, tl_heap *heap) {
    tl_release(heap, basis->emitters);
    tl_chunks_clear(&basis->sites, heap);
    tl_chunks_clear(&basis->direct, heap);
}

static uint64_t mixed(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

/* Tiles that a bake cannot tell apart look the same. */
static uint64_t look_of(const tl_kind *kind) {
    const bool blocks = kind->traits.flags & TL_BLOCKS;
    const tl_rgb color = blocks ? kind->material.albedo : kind->material.absorb;
    uint32_t words[3];
    memcpy(words, &color, sizeof words);
    return mixed(mixed(1, (uint64_t)words[0] << 32 | words[1]), (uint64_t)words[2] << 32 | blocks);
}

uint64_t tl_fingerprint(const tl_world *world, const tl_chunk *site) {
    enum { REMEMBERED = 64 };
    struct {
        int tile_plus_one;
        uint64_t look;
    } recent[REMEMBERED] = {0};

    const tl_rect cells = tl_intersect(tl_chunk_rect(site), world->grid.bounds);
    uint64_t hash = mixed(mixed(1, tl_chunk_offset(0, cells.x, cells.y)), (uint64_t)cells.width);
    for (int y = cells.y; y < tl_bottom(cells); y++) {
        const tl_tile *tiles = world->grid.tiles + tl_grid_cell(&world->grid, cells.x, y);
        for (int x = 0; x < cells.width; x++) {
            const int slot = tiles[x] % REMEMBERED;
            if (recent[slot].tile_plus_one != tiles[x] + 1) {
                recent[slot].tile_plus_one = tiles[x] + 1;
                recent[slot].look = look_of(tl_kind_of(&world->materials, tiles[x]));
            }
            hash = mixed(hash, recent[slot].look);
        }
    }
    return hash | 1;
}

void tl_list_site(tl_basis *basis, tl_chunk *site, tl_rect edited) {
    tl_site *notes = tl_site_of(site);
    site->dirty = tl_unite(site->dirty, edited);
    if (notes->is_listed) return;
    notes->is_listed = true;
    notes->next_listed = basis->listed;
    basis->listed = site;
}

static void drop_outside(tl_chunks *chunks, tl_heap *heap, tl_rect bounds) {
    for (size_t i = chunks->count; i-- > 0;)
        if (!tl_overlaps(tl_chunk_rect(chunks->all[i]), bounds)) tl_chunks_drop(chunks, heap, chunks->all[i]);
}

typedef struct {
    const tl_world *world;
    tl_chunk *sites[256];
} site_batch;

static void take_fingerprint(void *context, size_t item, int worker) {
    const site_batch *batch = context;
    (void)worker;
    tl_site_of(batch->sites[item])->fingerprint = tl_fingerprint(batch->world, batch->sites[item]);
}

void tl_basis_catch_up(tl_basis *basis, tl_world *world) {
    enum { WORTH_THREADS = 16 };
    const tl_rect bounds = world->grid.bounds;
    site_batch batch = {world};
    while (basis->listed) {
        size_t count = 0;
        for (tl_chunk *site; count < sizeof batch.sites / sizeof(tl_chunk *) && (site = basis->listed) != NULL;) {
            basis->listed = tl_site_of(site)->next_listed;
            tl_site_of(site)->is_listed = false;
            site->dirty = (tl_rect){0};
            if (tl_overlaps(tl_chunk_rect(site), bounds)) batch.sites[count++] = site;
        }
        tl_for_each(count < WORTH_THREADS ? &(tl_jobs){0} : &world->desc.jobs, count, take_fingerprint, &batch);
    }
    if (!tl_contains(basis->kept, bounds)) {
        drop_outside(&basis->sites, &world->heap, bounds);
        drop_outside(&basis->direct, &world->heap, bounds);
    }
    basis->bounds = basis->kept = bounds;
}
