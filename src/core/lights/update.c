/* Orders an update's work into steps, nearest first, and hands each step's lamps or chunks to the workers.
 * A chunk is added up only once every lamp that reaches it is ready, so its cells go straight from old to new. */
#include <limits.h>

#include "base/check.h"
#include "base/jobs.h"
#include "lights/buckets.h"
#include "lights/layer.h"

/* Costs are rough nanoseconds on the narrowest vectors. */
enum { STEP_COST = 60000, WORTH_SHARING = 100000, LAMP_COST = 300, PIECE_COST = 30, ITEMS_PER_WORKER = 16 };

typedef struct {
    tl_lights *lights;
    size_t first, count, per_item;
    bool is_paced;
} batch;

static uint64_t step_limit(const tl_lights *lights, const tl_pace *pace) {
    return pace->budget ? (uint64_t)STEP_COST * (uint64_t)tl_worker_count(&lights->world->desc.jobs) : UINT64_MAX;
}

static const tl_jobs *jobs_for(const tl_lights *lights, uint64_t cost) {
    static const tl_jobs ALONE;
    return cost >= WORTH_SHARING ? &lights->world->desc.jobs : &ALONE;
}

static int workers_for(const tl_jobs *jobs, size_t count) {
    return count < (size_t)tl_worker_count(jobs) ? (int)count : tl_worker_count(jobs);
}

/* ---- Footprints ---- */

static uint64_t cost_of(const tl_lamp *lamp) { return tl_area(lamp->reach) * (lamp->planes == 1 ? 3 : 8); }

static bool goes_by_quarters(const batch *b, const tl_lamp *lamp) {
    return b->is_paced && cost_of(lamp) > 2 * STEP_COST;
}

static void shine_item(void *context, size_t item, int worker) {
    const batch *b = context;
    const tl_lights *lights = b->lights;
    const tl_shine_kernel *kernel = TL_PICK_KERNEL(tl_shiner, lights->world->desc.simd);
    for (size_t i = item * b->per_item; i < b->count && i < (item + 1) * b->per_item; i++) {
        tl_lamp *lamp = &lights->lamps[lights->pending[b->first + i].lamp];
        if (lamp->is_swept) continue;
        (goes_by_quarters(b, lamp) ? kernel->shine_quarter : kernel->shine)(lights->world, lamp,
                                                                            &lights->benches[worker].sweep);
    }
}

/* Works on the last *count lamps of the queue, and lowers *count by those that it takes off. */
static tl_result shine_step(tl_lights *lights, uint64_t limit, size_t *count) {
    tl_world *world = lights->world;
    const int planes = lights->chunks.channels > 1 && tl_has_tinted_filter(&world->materials) ? 3 : 1;
    batch b = {lights, lights->pending_count, 0, 0, limit < UINT64_MAX};
    uint64_t cost = 0;
    int side = 0;
    for (; b.count < *count && cost < limit; b.count++, cost += LAMP_COST) {
        tl_lamp *lamp = &lights->lamps[lights->pending[--b.first].lamp];
        if (lamp->is_swept) continue;
        if (!tl_touches(&world->grid, lamp->reach, world->grid.bounds)) {
            tl_release_footprint(lights, lamp);
            lamp->is_swept = true;
            continue;
        }
        const uint8_t own_planes = lamp->light.ignores_walls ? 1 : (uint8_t)planes;
        if (lamp->planes != own_planes) lamp->planes = own_planes, lamp->quarters_swept = 0;
        if (!tl_fit_footprint(lights, lamp)) return TL_ERROR_MEMORY;
        if (!lamp->light.ignores_walls) side = tl_max(side, tl_lamp_side(lamp) + 1);
        cost += goes_by_quarters(&b, lamp) ? STEP_COST : cost_of(lamp);
    }
    const tl_jobs *jobs = jobs_for(lights, cost);
    const int workers = workers_for(jobs, b.count);
    for (int worker = 0; worker < workers && side > 0; worker++)
        if (!tl_sweep_reserve(&lights->benches[worker].sweep, &world->heap, side, side, planes)) return TL_ERROR_MEMORY;
    b.per_item = 1 + b.count / ((size_t)workers * ITEMS_PER_WORKER);
    tl_for_each(jobs, (b.count + b.per_item - 1) / b.per_item, shine_item, &b);

    for (size_t i = lights->pending_count; i-- > b.first;) {
        tl_lamp *lamp = &lights->lamps[lights->pending[i].lamp];
        if (!lamp->is_swept) continue;
        if (!tl_show_footprint(lights, lamp)) return TL_ERROR_MEMORY;
        --*count;
        tl_unqueue_lamp(lights, lamp);
    }
    return TL_OK;
}

static tl_result shine_last(tl_lights *lights, tl_pace *pace, size_t count) {
    while (count > 0 && tl_pace_allows(pace)) TL_TRY(shine_step(lights, step_limit(lights, pace), &count));
    return TL_OK;
}

/* Moves the lamps within `range` to the end of the queue, and gives their number. */
static size_t pick_lamps(tl_lights *lights, const tl_pace *pace, int range, int *nearest_left) {
    if (!pace->budget) return lights->pending_count;
    size_t first = lights->pending_count;
    for (size_t i = first; i-- > 0;) {
        const tl_rect reach = lights->pending[i].reach;
        const int distance = tl_is_empty(reach) ? 0 : tl_pace_distance(pace, reach);
        if (distance <= range) tl_swap_pending(lights, i, --first);
        else *nearest_left = tl_min(*nearest_left, distance);
    }
    return lights->pending_count - first;
}

/* ---- Chunks ---- */

static void blend_item(void *context, size_t item, int worker) {
    const batch *b = context;
    const tl_lights *lights = b->lights;
    TL_PICK_KERNEL(tl_blender, lights->world->desc.simd)
        ->blend(lights, &lights->dirty[b->first + item], lights->benches[worker].sums);
}

static void report_changes(tl_world *world, const tl_blending *done) {
    enum { PER_ROW = TL_CHUNK_SIDE / TL_BLOCK_SIDE };
    for (unsigned blocks = done->changed; blocks;) {
        const int first = tl_lowest_bit(blocks);
        const int length = tl_min(tl_lowest_bit(~(uint64_t)(blocks >> first)), PER_ROW - first % PER_ROW);
        const tl_rect cells = {done->chunk->x + first % PER_ROW * TL_BLOCK_SIDE,
                               done->chunk->y + first / PER_ROW * TL_BLOCK_SIDE, length * TL_BLOCK_SIDE, TL_BLOCK_SIDE};
        tl_mark_changed(world, TL_DYNAMIC, tl_intersect(cells, world->grid.bounds));
        blocks &= ~0U << (first + length);
    }
}

/* A chunk that is finished leaves a null in the list. */
static void close_blending(tl_lights *lights, tl_blending *done) {
    tl_world *world = lights->world;
    tl_chunk *chunk = done->chunk;
    const tl_rect inside = tl_intersect(done->cells, world->grid.bounds);
    if (!tl_is_empty(inside)) world->cells_relit[TL_DYNAMIC] += tl_area(inside) * (size_t)lights->chunks.channels;
    report_changes(world, done);
    chunk->dirty.y += done->cells.height, chunk->dirty.height -= done->cells.height;
    if (chunk->dirty.height > 0) return;
    done->chunk = NULL;
    if (!done->has_lamps && tl_chunk_is_dark(&lights->chunks, chunk))
        tl_chunks_drop(&lights->chunks, &world->heap, chunk);
}

static tl_result blend_step(tl_lights *lights, size_t first, size_t count, uint64_t cost) {
    const tl_jobs *jobs = jobs_for(lights, cost);
    for (int worker = 0; worker < workers_for(jobs, count); worker++) {
        tl_sums *sums = &lights->benches[worker].sums;
        const size_t size = lights->chunks.channels == 1 ? TL_SUMS * sizeof *sums->mono : 3 * sizeof *sums->rgb;
        if (!sums->memory) sums->memory = tl_allocate(&lights->world->heap, 1, size);
        if (!sums->memory) return TL_ERROR_MEMORY;
    }
    tl_for_each(jobs, count, blend_item, &(batch){lights, first, count, 1});
    for (size_t i = first; i < first + count; i++) close_blending(lights, &lights->dirty[i]);
    return TL_OK;
}

static tl_rect whole_blocks_wide(tl_rect cells) {
    return tl_between(cells.x & -TL_BLOCK_SIDE, cells.y, (tl_right(cells) + TL_BLOCK_SIDE - 1) & -TL_BLOCK_SIDE,
                      tl_bottom(cells));
}

typedef struct {
    tl_lights *lights;
    tl_rect chunk;
    size_t unready; /* lamps, now at the end of the queue */
    uint64_t cost;
} survey;

static void survey_lamp(void *context, tl_lamp *lamp) {
    survey *s = context;
    tl_lights *lights = s->lights;
    const tl_shifts shifts = tl_shifts_onto(&lights->world->grid, lamp->reach, s->chunk);
    for (int shift = shifts.first; shift < shifts.end; shift += shifts.step)
        s->cost += PIECE_COST + tl_area(tl_intersect(tl_shifted(lamp->reach, shift), s->chunk)) *
                                    (size_t)lights->chunks.channels / 4;
    if (lamp->pending_at && shifts.first < shifts.end)
        tl_swap_pending(lights, lamp->pending_at - 1, lights->pending_count - ++s->unready);
}

/* Under a budget: readies the lamps over a chunk, and takes only as many of its rows as one step can add up. */
static tl_result plan_blending(tl_lights *lights, tl_pace *pace, size_t index, uint64_t *cost) {
    const tl_chunk *chunk = lights->dirty[index].chunk;
    survey s = {lights, tl_chunk_rect(chunk), 0, TL_CHUNK_CELLS};
    tl_visit_lamps(lights, s.chunk, survey_lamp, &s);
    TL_TRY(shine_last(lights, pace, s.unready));
    tl_rect cells = whole_blocks_wide(chunk->dirty);
    cells.height = tl_min(cells.height, 1 + (int)((uint64_t)TL_CHUNK_SIDE * STEP_COST / s.cost));
    lights->dirty[index].cells = cells;
    *cost += s.cost;
    return TL_OK;
}

/* Adds up the first `count` dirty chunks. */
static tl_result blend_first(tl_lights *lights, tl_pace *pace, size_t count) {
    for (size_t first = 0, end = 0; first < count; end = first) {
        uint64_t cost = 0;
        for (; end < count && lights->dirty[end].chunk && cost < step_limit(lights, pace) && !pace->stopped; end++) {
            if (pace->budget) {
                TL_TRY(plan_blending(lights, pace, end, &cost));
                continue;
            }
            lights->dirty[end].cells = whole_blocks_wide(lights->dirty[end].chunk->dirty);
            cost += 2 * tl_area(lights->dirty[end].cells) * (size_t)lights->chunks.channels;
        }
        if (!tl_pace_allows(pace)) break;
        TL_TRY(blend_step(lights, first, end - first, cost));
        while (first < count && !lights->dirty[first].chunk) first++;
    }
    return TL_OK;
}

/* Moves the dirty chunks within `range` to the start of the list, and gives their number. */
static size_t pick_chunks(tl_lights *lights, const tl_pace *pace, int range, int *nearest_left) {
    if (!pace->budget) return lights->dirty_count;
    size_t count = 0;
    for (size_t i = 0; i < lights->dirty_count; i++) {
        tl_chunk *chunk = lights->dirty[i].chunk;
        const int distance = tl_pace_distance(pace, chunk->dirty);
        if (distance <= range) {
            lights->dirty[i].chunk = lights->dirty[count].chunk;
            lights->dirty[count++].chunk = chunk;
        } else *nearest_left = tl_min(*nearest_left, distance);
    }
    return count;
}

static void forget_finished(tl_lights *lights) {
    size_t kept = 0;
    for (size_t i = 0; i < lights->dirty_count; i++)
        if (lights->dirty[i].chunk) lights->dirty[kept++].chunk = lights->dirty[i].chunk;
    lights->dirty_count = kept;
}

tl_result tl_update_lights(tl_world *world, tl_pace *pace) {
    enum { FIRST_RING = 16 };
    tl_lights *lights = tl_lights_of(world);
    for (int range = 0; (lights->pending_count || lights->dirty_count) && !pace->stopped;) {
        int nearest_left = INT_MAX;
        TL_TRY(shine_last(lights, pace, pick_lamps(lights, pace, range, &nearest_left)));
        if (pace->stopped) break;
        const size_t count = pick_chunks(lights, pace, range, &nearest_left);
        const tl_result result = blend_first(lights, pace, count);
        forget_finished(lights);
        TL_TRY(result);
        /* Readying a chunk's lamps can make more chunks dirty. */
        if (count == 0 && nearest_left > pace->range) break;
        const int wider = range < pace->range / 2 ? range + range / 2 + FIRST_RING : pace->range;
        range = tl_min(count ? wider : tl_max(wider, nearest_left), pace->range);
    }
    return TL_OK;
}
