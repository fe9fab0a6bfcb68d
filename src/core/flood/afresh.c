/* Works stale cells out from the tiles alone: all in their reach is copied to a stage and lit there from its
 * sources, and only they are copied back. */
#include "base/jobs.h"
#include "flood/flood.h"
#include "flood/frontier.h"

static void spread(const tl_flood *flood, const tl_plane *plane, const tl_stage *stage, void *scratch) {
    const tl_rect cells = tl_grow(stage->area, -1);
    tl_frontier frontier;
    tl_window *window = &frontier.window;
    tl_outcome outcome;
    tl_frontier_start(&frontier, plane, cells, cells.width, (tl_front){cells, cells, 1});
    window->start = TL_FROM_TOO_LITTLE, window->turn = 0;
    do {
        window->cells = tl_stage_cells(stage, window->frame.x, window->frame.y);
        tl_solve_window(flood->windows, plane, window, scratch, &outcome);
    } while (tl_frontier_next(&frontier, outcome.spills, outcome.has_spills));
}

static bool relight_plane(tl_world *world, const tl_plane *plane, tl_rect cells, int worker) {
    tl_flood *flood = world->flood;
    tl_rect limit = world->grid.bounds;
    if (world->grid.wrap_x) limit.x -= plane->reach, limit.width += 2 * plane->reach;
    const tl_rect reached = tl_intersect(tl_grow(cells, plane->reach), limit);
    tl_stage stage = tl_flood_stage(flood, worker, tl_grow(reached, 1));
    flood->workspaces[worker].cells_relit[plane->index / 3] += tl_area(cells);
    const int level = tl_sky_even_level(&flood->sky, world, plane, cells);
    if (level >= 0) {
        /* With no stride, one row stands for all. */
        memset(stage.levels, level, stage.stride);
        stage.stride = 0;
    } else {
        const tl_source_range sources = flood->stages->fill(&stage, &world->grid, plane, flood->sky.first_shade, false);
        /* Where all sources are equal, as in open sky or deep rock, they are the light. */
        if (sources.lowest != sources.highest) spread(flood, plane, &stage, flood->workspaces[worker].window);
    }
    return flood->stages->commit(&stage, cells, &world->grid, plane->index, cells.x);
}

/* Gives the planes that changed. */
static uint8_t relight(tl_world *world, tl_rect cells, unsigned planes, int worker) {
    unsigned changed = 0;
    for (int plane = 0; plane < TL_FLOOD_PLANES; plane++)
        if (planes >> plane & 1 && relight_plane(world, &world->flood->planes[plane], cells, worker))
            changed |= 1U << plane;
    return (uint8_t)changed;
}

static void relight_district(void *context, size_t index, int worker) {
    tl_world *world = context;
    tl_district *district = world->flood->stale.listed[index];
    const int reach = world->flood->reach;
    size_t cells_one_by_one = 0;
    unsigned planes = 0;
    for (const tl_block *block = district->blocks; block < district->blocks + TL_DISTRICT_BLOCKS; block++) {
        if (block->planes) cells_one_by_one += tl_area(tl_grow(block->cells, reach));
        planes |= block->planes;
    }
    const bool as_one = tl_area(tl_grow(district->cells, reach)) <= cells_one_by_one;
    const uint8_t changed = as_one ? relight(world, district->cells, planes, worker) : 0;
    for (tl_block *block = district->blocks; block < district->blocks + TL_DISTRICT_BLOCKS; block++)
        if (block->planes)
            block->changed = as_one ? changed & block->planes : relight(world, block->cells, block->planes, worker);
}

/* What jobs must leave to the calling thread. */
static void finish_block(tl_world *world, tl_block *block, unsigned planes) {
    if (block->changed & TL_SKY_PLANES) tl_changes_mark(&world->changes, TL_SKY, block->cells);
    if (block->changed & TL_BLOCK_PLANES) tl_changes_mark(&world->changes, TL_BLOCK, block->cells);
    if (planes & TL_OPACITY_PLANE) tl_flood_show_opacity(world, block->cells);
    block->planes &= (uint8_t)~planes;
}

static void count_cells(tl_world *world) {
    for (int worker = 0; worker < world->flood->workers; worker++) {
        uint64_t *cells = world->flood->workspaces[worker].cells_relit;
        for (tl_layer layer = TL_SKY; layer <= TL_BLOCK; layer++)
            world->cells_relit[layer] += cells[layer], cells[layer] = 0;
    }
}

static void finish_district(tl_world *world, size_t index) {
    tl_stale *stale = &world->flood->stale;
    tl_block *blocks = stale->listed[index]->blocks;
    tl_flood_show_opacity_as_one(world, &(tl_jobs){0}, index, 1);
    for (tl_block *block = blocks; block < blocks + TL_DISTRICT_BLOCKS; block++)
        if (block->planes) finish_block(world, block, block->planes);
    tl_stale_review(stale, index);
}

void tl_flood_relight_stale(tl_world *world) {
    const tl_stale *stale = &world->flood->stale;
    const tl_jobs jobs = tl_flood_jobs(world);
    if (jobs.workers > 1) {
        tl_for_each(&jobs, stale->count, relight_district, world);
        tl_flood_show_opacity_as_one(world, &jobs, 0, stale->count);
    }
    for (size_t index = stale->count; index-- > 0;) {
        /* One thread finishes each while it is still in the cache. */
        if (jobs.workers == 1) relight_district(world, index, 0);
        finish_district(world, index);
    }

    count_cells(world);
}

void tl_flood_relight_block(tl_world *world, tl_block *block) {
    const unsigned planes = block->planes & TL_SKY_PLANES ? block->planes & TL_SKY_PLANES : block->planes;
    block->changed = relight(world, block->cells, planes, 0);
    finish_block(world, block, planes);
    count_cells(world);
}
