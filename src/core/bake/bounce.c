/* The bounce and the final levels, a block of chunks to a job. */
#include "bake/bounce.h"

#include "base/check.h"
#include "base/jobs.h"
#include "rays/terrain.h"

enum {
    BLOCKS_PER_WORKER = 8, /* between two reports of progress */
    MOST_KEYS = TL_FACINGS * (TL_BLOCK_SIDE + 2 * (TL_MAX_RADIUS + 2 + TL_BOUNCE_RIM))
};

typedef struct {
    tl_chunk *chunks[4]; /* of the region */
    int chunk_count;
    tl_rect cells;  /* round those wanted */
    tl_rect traced; /* those of `cells` and its rim that a lit face can reach; may be empty */
    tl_rect window; /* round `traced` and those faces */
    size_t face_count;
} block;

typedef struct {
    tl_lines lines[TL_FAN];
    float open[TL_PLANE_SIZE], sums[3 * TL_PLANE_SIZE], spare[3 * TL_PLANE_SIZE];
    uint32_t starts[MOST_KEYS + 2];
} scratch;

typedef struct {
    tl_baking *baking;
    const tl_bounce_steps *steps;
    int32_t slopes[TL_SLOPES];
    block *blocks, *batch;
    size_t block_count;
    scratch *scratch; /* for each worker */
    tl_face *faces;   /* twice `most_faces` for each worker */
    size_t most_faces;
} bouncing;

/* ---- Jobs ---- */

static void measure_block(void *context, size_t item, int worker) {
    const bouncing *work = context;
    (void)worker;
    const tl_world *world = work->baking->world;
    const tl_basis *basis = work->baking->basis;
    const int margin = tl_bounce_margin(&basis->desc);
    block *b = &work->blocks[item];
    if (margin == 0) return;
    tl_rect lit = {0};
    for (tl_walk walk = tl_walk_over(&world->grid, tl_grow(b->cells, margin)); tl_walk_on(&walk);) {
        const tl_chunk *direct = tl_walk_chunk(&walk, &basis->direct);
        if (direct) lit = tl_unite(lit, tl_walk_unwrap(&walk, tl_intersect(direct->dirty, walk.cells)));
    }
    if (tl_is_empty(lit)) return;
    const tl_rect reached = tl_intersect(tl_grow(b->cells, TL_BOUNCE_RIM), tl_grow(lit, margin));
    b->traced = tl_clip_unwrapped(&world->grid, reached, world->grid.bounds);
    b->window = tl_unite(b->traced, lit);
    b->face_count = tl_find_faces(world, basis, b->window, NULL);
}

static void clear_rows(float *planes, int count, int rows) {
    for (int i = 0; i < count; i++)
        memset(planes + i * TL_PLANE_SIZE, 0, (size_t)rows * TL_PLANE_STRIDE * sizeof *planes);
}

/* Cells that are not traced count as walls. They are dark, and so are those next to them. */
static void find_open_cells(const tl_grid *grid, tl_rect area, tl_rect traced, float *open) {
    enum { MOST_WORDS = (TL_PLANE_SIDE + 63) / 64 };
    clear_rows(open, 1, area.height);
    for (int y = traced.y; y < tl_bottom(traced); y++) {
        uint64_t walls[MOST_WORDS];
        tl_copy_bits(grid, TL_BLOCKERS, (tl_rect){traced.x, y, traced.width, 1}, walls);
        float *row = open + (y - area.y) * TL_PLANE_STRIDE + traced.x - area.x;
        for (int x = 0; x < traced.width; x++) row[x] = (float)(int)(~walls[x / 64] >> x % 64 & 1);
    }
}

/* Leaves the bounce in `sums`, whose first cell is that of the block's rim. */
static void trace_block(const bouncing *work, const block *b, scratch *room, tl_face *faces) {
    const tl_world *world = work->baking->world;
    const tl_basis *basis = work->baking->basis;
    const int channels = tl_baked_channels(world);
    const tl_rect area = tl_grow(b->cells, TL_BOUNCE_RIM);
    tl_face *sorted = faces + b->face_count;
    tl_find_faces(world, basis, b->window, faces);

    for (int axis = TL_BY_COLUMNS; axis >= TL_BY_ROWS; axis--) {
        const bool by_rows = axis == TL_BY_ROWS;
        const tl_rect window = by_rows ? b->window : tl_turned(b->window),
                      cells = by_rows ? b->traced : tl_turned(b->traced);
        const tl_rect plane = by_rows ? area : tl_turned(area);
        float *sums = by_rows ? room->sums : room->spare;
        if (!by_rows) clear_rows(sums, channels, plane.height);
        tl_sort_faces(faces, b->face_count, (tl_axis)axis, TL_FACINGS * window.height, sorted, room->starts);
        work->steps->trace(&(tl_trace){
            .faces = sorted,
            .starts = room->starts,
            .axis = (tl_axis)axis,
            .first_v = window.y,
            .rows = window.height,
            .cells = {cells.x - window.x, cells.y - window.y, cells.width, cells.height},
            .slopes = work->slopes,
            .reach = basis->desc.bounce_reach,
            .channels = channels,
            .lines = room->lines,
            .sums = sums + (cells.y - plane.y) * TL_PLANE_STRIDE + cells.x - plane.x,
        });
        for (int c = 0; !by_rows && c < channels; c++)
            work->steps->transpose(sums + c * TL_PLANE_SIZE, plane.width, plane.height, room->sums + c * TL_PLANE_SIZE);
    }
    find_open_cells(&world->grid, area, b->traced, room->open);
    for (int c = 0; c < channels; c++)
        work->steps->finish(room->sums + c * TL_PLANE_SIZE, room->open, area.width, area.height, room->spare);
}

static void light_block(void *context, size_t item, int worker) {
    const bouncing *work = context;
    const tl_baking *baking = work->baking;
    const block *b = &work->batch[item];
    const tl_layer_desc *layer = &baking->world->desc.layers[TL_BAKED];
    const tl_level_format format = {layer->channels, layer->max_level, baking->basis->desc.twelve_bit};
    if (b->face_count > 0)
        trace_block(work, b, &work->scratch[worker], work->faces + 2 * work->most_faces * (size_t)worker);
    for (int i = 0; i < b->chunk_count; i++) {
        const tl_rect cells = b->chunks[i]->dirty;
        tl_chunk *levels = tl_chunks_find(&baking->levels, cells.x, cells.y);
        if (!levels) continue;
        const tl_chunk *earlier = baking->earlier ? tl_latest_chunk(baking->earlier, cells.x, cells.y) : NULL;
        if (earlier) memcpy(levels->levels, earlier->levels, (size_t)layer->channels * TL_CHUNK_CELLS);
        const int at = (cells.y - b->cells.y + TL_BOUNCE_RIM) * TL_PLANE_STRIDE + cells.x - b->cells.x + TL_BOUNCE_RIM;
        work->steps->compose(levels, cells, tl_chunks_find(&baking->basis->direct, cells.x, cells.y),
                             b->face_count > 0 ? work->scratch[worker].sums + at : NULL, format);
    }
}

/* ---- Batches ---- */

/* Large blocks share more of their work, and small ones keep more workers busy. */
static void form_blocks(bouncing *work, int workers) {
    const tl_chunks *region = &work->baking->rebounce;
    const bool is_scarce = workers > 1 && region->count < 8 * (size_t)workers;
    const int width = TL_BLOCK_SIDE, height = is_scarce ? TL_CHUNK_SIDE : TL_BLOCK_SIDE;
    for (size_t i = 0; i < region->count; i++) {
        const tl_chunk *own = region->all[i];
        const int left = own->x - tl_wrap(own->x, width), top = own->y - tl_wrap(own->y, height);
        block b = {0};
        for (int y = top; y < top + height; y += TL_CHUNK_SIDE)
            for (int x = left; x < left + width; x += TL_CHUNK_SIDE) {
                tl_chunk *chunk = tl_chunks_find(region, x, y);
                if (chunk) b.chunks[b.chunk_count++] = chunk, b.cells = tl_unite(b.cells, chunk->dirty);
            }
        if (b.chunks[0] == own) work->blocks[work->block_count++] = b;
    }
}

static bool had_light(const tl_baking *baking, tl_rect cells) {
    return baking->earlier && tl_latest_chunk(baking->earlier, cells.x, cells.y);
}

static tl_result run_batch(bouncing *work, size_t count) {
    tl_baking *baking = work->baking;
    tl_heap *heap = &baking->world->heap;
    for (const block *b = work->batch; b < work->batch + count; b++)
        for (int i = 0; i < b->chunk_count; i++) {
            const tl_rect cells = b->chunks[i]->dirty;
            const bool may_change = (b->face_count > 0 && tl_overlaps(cells, b->traced)) || had_light(baking, cells) ||
                                    tl_chunks_find(&baking->basis->direct, cells.x, cells.y);
            if (may_change && !tl_chunks_obtain(&baking->levels, heap, cells.x, cells.y)) return TL_ERROR_MEMORY;
        }
    tl_for_each(&baking->world->desc.jobs, count, light_block, work);
    for (const block *b = work->batch; b < work->batch + count; b++)
        for (int i = 0; i < b->chunk_count; i++) {
            const tl_rect cells = b->chunks[i]->dirty;
            tl_chunk *levels = tl_chunks_find(&baking->levels, cells.x, cells.y);
            if (levels && !had_light(baking, cells) && tl_chunk_is_dark(&baking->levels, levels))
                tl_chunks_drop(&baking->levels, heap, levels);
        }
    return TL_OK;
}

static tl_result run_batches(bouncing *work, double first, double last) {
    tl_world *world = work->baking->world;
    const int workers = tl_worker_count(&world->desc.jobs);
    form_blocks(work, workers);
    tl_for_each(&world->desc.jobs, work->block_count, measure_block, work);
    for (size_t i = 0; i < work->block_count; i++)
        if (work->blocks[i].face_count > work->most_faces) work->most_faces = work->blocks[i].face_count;
    if (work->most_faces > 0) {
        const size_t busy = work->block_count < (size_t)workers ? work->block_count : (size_t)workers;
        work->scratch = tl_allocate_zeroed(&world->heap, busy, sizeof(scratch));
        work->faces = tl_allocate(&world->heap, 2 * busy * work->most_faces, sizeof(tl_face));
        if (!work->scratch || !work->faces) return TL_ERROR_MEMORY;
    }
    for (size_t done = 0, count; done < work->block_count; done += count) {
        count = (size_t)workers * BLOCKS_PER_WORKER;
        if (count > work->block_count - done) count = work->block_count - done;
        work->batch = work->blocks + done;
        TL_TRY(run_batch(work, count));
        TL_TRY(tl_report(work->baking, first + (last - first) * (double)(done + count) / (double)work->block_count));
    }
    return TL_OK;
}

tl_result tl_bake_bounce(tl_baking *baking, double first, double last) {
    if (baking->rebounce.count == 0) return TL_OK;
    tl_heap *heap = &baking->world->heap;
    bouncing work = {.baking = baking,
                     .steps = TL_PICK_KERNEL(tl_bounce_kernel, baking->world->desc.simd),
                     .blocks = tl_allocate(heap, baking->rebounce.count, sizeof(block))};
    for (int i = 0; i < TL_SLOPES; i++)
        work.slopes[i] = (int32_t)lround(tan((i + 0.5) * atan(1) / TL_SLOPES) * TL_SLOPE_ONE);
    const tl_result result = work.blocks ? run_batches(&work, first, last) : TL_ERROR_MEMORY;
    tl_release(heap, work.faces);
    tl_release(heap, work.scratch);
    tl_release(heap, work.blocks);
    return result;
}
