/* Direct light. Emitters go by in batches: jobs first sweep each side of each emitter, then add those glows to each
 * chunk in the emitters' order, so that no sum depends on the threads. */
#include "bake/direct.h"

#include "bake/baker.h"
#include "bake/reach.h"
#include "base/check.h"
#include "base/jobs.h"
#include "rays/sweep.h"

enum {
    LARGE_SIDE = 4096, /* cells lit, from which a side is shared out */
    BATCH_EMITTERS = 128,
    BATCH_FLOATS = 1 << 17 /* for each worker; a batch closes once its glows have this many */
};

static const double JUST_INSIDE = 1.0 / 1024;

/* Brighter than any cell can show, yet a sum of the most emitters stays finite. */
static const float BRIGHTEST = 1e30F;

/* Lives in the notes of the region's chunks. */
typedef struct {
    uint32_t emitters_left;
    bool is_in_batch;
} tally;

typedef struct {
    tl_rect zone;
    tl_glow glows[TL_SIDES];
} source;

typedef struct {
    tl_glow *glow;
    int copy;
} part;

typedef struct {
    tl_world *world;
    tl_basis *basis;
    tl_chunks *region;
    const tl_direct_steps *steps;
    int workers, channels, planes;

    tl_chunks sums; /* floats, for the chunks that have had some of their emitters but not all */

    source *sources;
    size_t source_count;
    part *parts; /* one for each job that sweeps */
    size_t part_count;
    float *floats; /* for the glows */
    size_t float_count, float_capacity;
    tl_chunk **targets; /* the region's chunks that the batch lights */
    size_t target_count;
    tl_sweep_scratch scratch[TL_MAX_WORKERS];
} lighting;

static tally *tally_of(tl_chunk *chunk) { return (void *)chunk->notes; }

static size_t floats_in_copy(const tl_glow *glow) { return (size_t)(glow->planes * glow->cells.height) * glow->stride; }

/* ---- Jobs ---- */

typedef struct {
    const lighting *work;
    tl_glow *glow;
    int copy, worker;
} sweeper;

static void add_point(const sweeper *s, double x, double y, tl_rect cells) {
    const lighting *work = s->work;
    tl_glow *glow = s->glow;
    /* An opaque cell on the rim is lit from its neighbours. */
    const tl_sweep_desc desc = {x, y, tl_grow(cells, 1), (int)ceilf(glow->emitter->reach), work->channels};
    tl_sight sight;
    tl_sweep(work->world, &desc, &work->scratch[s->worker], &sight);
    const tl_rect lit = tl_intersect(sight.lit, cells);
    if (tl_is_empty(lit)) return;
    glow->lit[s->copy] = tl_unite(glow->lit[s->copy], lit);
    const size_t first = (size_t)(lit.y - sight.lit.y) * sight.stride + (size_t)(lit.x - sight.lit.x);
    for (int plane = 0; plane < glow->planes; plane++)
        work->steps->add(tl_glow_at(glow, s->copy, plane, lit.x, lit.y), glow->stride,
                         sight.first + (size_t)plane * sight.plane_size + first, sight.stride, lit.width, lit.height);
}

/* An emitter that goes all round the world has no ends: each cell sees a point the shorter way round. */
static void add_ring_point(const sweeper *s, double x, double y) {
    const tl_rect all = s->glow->cells;
    for (int turn = -all.width; turn <= all.width; turn += all.width) {
        const tl_rect cells =
            tl_intersect(all, (tl_rect){(int)floor(x) + turn - all.width / 2, all.y, all.width, all.height});
        if (!tl_is_empty(cells)) add_point(s, x + turn, y, cells);
    }
}

static void sweep_side(void *context, size_t item, int worker) {
    const lighting *work = context;
    tl_glow *glow = work->parts[item].glow;
    const sweeper s = {work, glow, work->parts[item].copy, worker};
    memset(tl_glow_at(glow, s.copy, 0, glow->cells.x, glow->cells.y), 0, floats_in_copy(glow) * sizeof(float));
    const tl_rect area = glow->area;
    const tl_grid *grid = &work->world->grid;
    const int points = work->basis->desc.penumbra;
    for (int i = s.copy; i < points; i += glow->copies) {
        const double along = (i + 0.5) / points;
        double x = area.x + along * area.width, y = area.y + along * area.height;
        if (glow->side == TL_TOP) y = area.y + JUST_INSIDE;
        else if (glow->side == TL_BOTTOM) y = tl_bottom(area) - JUST_INSIDE;
        else if (glow->side == TL_LEFT) x = area.x + JUST_INSIDE;
        else x = tl_right(area) - JUST_INSIDE;
        if (grid->wrap_x && area.width == grid->bounds.width) add_ring_point(&s, x, y);
        else add_point(&s, x, y, glow->cells);
    }
}

/* Adds an emitter's light to some cells of one chunk, which it sees `turn` columns from their place. */
static void add_source(const lighting *work, const source *from, tl_rect wanted, int turn, float *sums) {
    const tl_bake_desc *desc = &work->basis->desc;
    const tl_rgb rgb = from->glows[0].emitter->color;
    const float largest = tl_largest_channel(rgb), dimming = largest > BRIGHTEST ? BRIGHTEST / largest : 1;
    const float color[] = {(work->channels == 1 ? largest : rgb.r) * dimming, rgb.g * dimming, rgb.b * dimming};
    wanted.x += turn;
    const tl_rect inside = tl_intersect(from->glows[0].area, wanted);
    for (int c = 0; c < work->channels; c++)
        for (int y = inside.y; y < tl_bottom(inside); y++) {
            float *row = sums + tl_chunk_offset(c, inside.x - turn, y);
            for (int x = 0; x < inside.width; x++) row[x] += color[c];
        }

    const float points = (float)desc->penumbra;
    const tl_shading shading = {{color[0] / points, color[1] / points, color[2] / points}, work->channels, desc->decay};
    for (const tl_glow *glow = from->glows; glow < from->glows + TL_SIDES; glow++) {
        tl_rect cells = {0};
        for (int copy = 0; copy < glow->copies; copy++) cells = tl_unite(cells, glow->lit[copy]);
        cells = tl_intersect(cells, wanted);
        if (!tl_is_empty(cells))
            work->steps->shade(glow, cells, &shading, sums + tl_chunk_offset(0, cells.x - turn, cells.y));
    }
}

static void light_chunk(void *context, size_t item, int worker) {
    const lighting *work = context;
    (void)worker;
    tl_chunk *target = work->targets[item];
    float *sums = (void *)tl_chunks_find(&work->sums, target->x, target->y)->levels;
    const tl_grid *grid = &work->world->grid;
    const int turns = grid->wrap_x;
    for (size_t i = 0; i < work->source_count; i++)
        if (tl_overlaps_wrapped(grid, work->sources[i].zone, target->dirty))
            for (int turn = -turns; turn <= turns; turn++)
                add_source(work, &work->sources[i], target->dirty, turn * grid->bounds.width, sums);
    if (tally_of(target)->emitters_left > 0) return;
    tl_chunk *direct = tl_chunks_find(&work->basis->direct, target->x, target->y);
    target->dirty = work->steps->store(sums, target->dirty, direct, work->channels);
}

/* ---- Batches ---- */

/* The region's chunk at this step of a walk, if the walk meets the region there. */
static tl_chunk *met_chunk(const lighting *work, const tl_walk *walk) {
    tl_chunk *chunk = tl_walk_chunk(walk, work->region);
    return chunk && tl_overlaps(chunk->dirty, walk->cells) ? chunk : NULL;
}

static bool meets_region(const lighting *work, tl_rect area) {
    for (tl_walk walk = tl_walk_over(&work->world->grid, area); tl_walk_on(&walk);)
        if (met_chunk(work, &walk)) return true;
    return false;
}

static tl_rect beyond(tl_rect area, tl_rect zone, tl_side side) {
    return tl_between(side == TL_RIGHT ? tl_right(area) : zone.x, side == TL_BOTTOM ? tl_bottom(area) : zone.y,
                      side == TL_LEFT ? area.x : tl_right(zone), side == TL_TOP ? area.y : tl_bottom(zone));
}

static void add_to_batch(lighting *work, const tl_emitter *emitter) {
    const tl_grid *grid = &work->world->grid;
    const tl_rect area = tl_emitter_area(grid, emitter), zone = tl_emitter_zone(grid, emitter);
    source *added = &work->sources[work->source_count++];
    added->zone = zone;
    for (tl_side side = TL_TOP; side < TL_SIDES; side++) {
        tl_glow *glow = &added->glows[side];
        *glow = (tl_glow){emitter, area, side, tl_clip_unwrapped(grid, beyond(area, zone, side), grid->bounds)};
        if (!meets_region(work, glow->cells)) continue;
        glow->planes = work->planes;
        glow->stride = (size_t)(tl_ceil_div(glow->cells.width, TL_ROW_SLACK) + 1) * TL_ROW_SLACK;
        glow->copies = tl_area(glow->cells) < LARGE_SIDE ? 1 : tl_min(work->workers, TL_MOST_COPIES);
        for (int copy = 0; copy < glow->copies; copy++) work->parts[work->part_count++] = (part){glow, copy};
        work->float_count += (size_t)glow->copies * floats_in_copy(glow);
    }
    for (tl_walk walk = tl_walk_over(grid, zone); tl_walk_on(&walk);) {
        tl_chunk *chunk = met_chunk(work, &walk);
        if (!chunk) continue;
        tally_of(chunk)->emitters_left--;
        if (!tally_of(chunk)->is_in_batch) work->targets[work->target_count++] = chunk;
        tally_of(chunk)->is_in_batch = true;
    }
}

/* The cells that a side's sweeps can span. */
static tl_rect sweep_box(const tl_glow *glow) {
    const tl_rect area = glow->area;
    const tl_rect edge = beyond(tl_grow(area, -1), area, glow->side);
    return tl_grow(tl_unite(glow->cells, edge), 1);
}

static tl_result make_room(lighting *work) {
    tl_heap *heap = &work->world->heap;
    if (work->float_count > work->float_capacity) {
        tl_release(heap, work->floats);
        work->float_capacity = work->float_count + work->float_count / 2;
        work->floats = tl_allocate(heap, work->float_capacity, sizeof(float));
        if (!work->floats) return TL_ERROR_MEMORY;
    }
    float *next = work->floats;
    for (size_t i = 0; i < work->part_count; i++) {
        tl_glow *glow = work->parts[i].glow;
        if (work->parts[i].copy == 0) glow->passed = next;
        next += floats_in_copy(glow);
        const tl_rect box = sweep_box(glow);
        for (int worker = 0; worker < work->workers; worker++)
            if (!tl_sweep_reserve(&work->scratch[worker], heap, box.width, box.height, work->channels))
                return TL_ERROR_MEMORY;
    }
    for (size_t i = 0; i < work->target_count; i++) {
        tl_chunk *target = work->targets[i];
        if (!tl_chunks_obtain(&work->sums, heap, target->x, target->y)) return TL_ERROR_MEMORY;
        if (tally_of(target)->emitters_left == 0 && !tl_chunks_obtain(&work->basis->direct, heap, target->x, target->y))
            return TL_ERROR_MEMORY;
    }
    return TL_OK;
}

static tl_result run_batch(lighting *work) {
    tl_world *world = work->world;
    TL_TRY(make_room(work));
    tl_for_each(&world->desc.jobs, work->part_count, sweep_side, work);
    tl_for_each(&world->desc.jobs, work->target_count, light_chunk, work);
    for (size_t i = 0; i < work->target_count; i++) {
        tl_chunk *target = work->targets[i];
        tally_of(target)->is_in_batch = false;
        if (tally_of(target)->emitters_left > 0) continue;
        tl_chunks_drop(&work->sums, &world->heap, tl_chunks_find(&work->sums, target->x, target->y));
        tl_chunk *direct = tl_chunks_find(&work->basis->direct, target->x, target->y);
        if (tl_is_empty(direct->dirty)) tl_chunks_drop(&work->basis->direct, &world->heap, direct);
    }
    work->source_count = work->part_count = work->float_count = work->target_count = 0;
    return TL_OK;
}

/* Tallies the emitters that light each of the region's chunks, lists them, and gives their number. */
static size_t choose_emitters(lighting *work, uint32_t *chosen) {
    const tl_grid *grid = &work->world->grid;
    tl_rect box = {0};
    for (size_t i = 0; i < work->region->count; i++) box = tl_unite(box, work->region->all[i]->dirty);
    size_t count = 0;
    for (uint32_t i = 0; i < work->basis->desc.emitter_count; i++) {
        const tl_rect zone = tl_emitter_zone(grid, &work->basis->emitters[i]);
        if (!tl_overlaps_wrapped(grid, zone, box)) continue;
        bool is_met = false;
        for (tl_walk walk = tl_walk_over(grid, zone); tl_walk_on(&walk);) {
            tl_chunk *chunk = met_chunk(work, &walk);
            if (chunk) tally_of(chunk)->emitters_left++, is_met = true;
        }
        if (is_met) chosen[count++] = i;
    }
    return count;
}

static tl_result run_batches(const tl_baking *baking, lighting *work, uint32_t *chosen, double first, double last) {
    const size_t count = choose_emitters(work, chosen);
    for (size_t done = 0; done < count;) {
        do add_to_batch(work, &work->basis->emitters[chosen[done++]]);
        while (done < count && work->source_count < BATCH_EMITTERS &&
               work->float_count < (size_t)work->workers * BATCH_FLOATS);
        TL_TRY(run_batch(work));
        TL_TRY(tl_report(baking, first + (last - first) * (double)done / (double)count));
    }
    return TL_OK;
}

tl_result tl_bake_direct(tl_baking *baking, tl_chunks *region, double first, double last) {
    if (region->count == 0) return TL_OK;
    tl_world *world = baking->world;
    tl_heap *heap = &world->heap;
    const int channels = tl_baked_channels(world);
    lighting work = {
        .world = world,
        .basis = baking->basis,
        .region = region,
        .steps = TL_PICK_KERNEL(tl_direct_kernel, world->desc.simd),
        .workers = tl_worker_count(&world->desc.jobs),
        .channels = channels,
        .planes = tl_has_tinted_filter(&world->materials) ? channels : 1,
        .sums = {.channels = channels * (int)sizeof(float) + 1}, /* the odd one holds the last row's slack */
        .sources = tl_allocate(heap, BATCH_EMITTERS, sizeof(source)),
        .parts = tl_allocate(heap, BATCH_EMITTERS, sizeof(part[TL_SIDES][TL_MOST_COPIES])),
        .targets = tl_allocate(heap, region->count, sizeof(tl_chunk *)),
    };

    uint32_t *chosen = tl_allocate(heap, baking->basis->desc.emitter_count, sizeof *chosen);
    const bool has_room = work.sources && work.parts && work.targets && chosen;
    const tl_result result = has_room ? run_batches(baking, &work, chosen, first, last) : TL_ERROR_MEMORY;
    for (int worker = 0; worker < work.workers; worker++) tl_sweep_release(&work.scratch[worker], heap);
    tl_chunks_clear(&work.sums, heap);
    tl_release(heap, work.floats);
    tl_release(heap, work.targets);
    tl_release(heap, work.parts);
    tl_release(heap, work.sources);
    tl_release(heap, chosen);
    return result;
}
