/* Brings the opacity that reads show in line with the tiles. */
#include "base/jobs.h"
#include "flood/flood.h"

enum { LEAST_BAND_ROWS = 128 };

static tl_rect copy_opacity(tl_world *world, tl_rect cells) {
    return world->flood->rows->copy_flag(&world->grid, &world->materials, cells, TL_SHOWN_OPAQUE, TL_OPAQUE);
}

void tl_flood_show_opacity(tl_world *world, tl_rect cells) {
    tl_changes_mark(&world->changes, TL_OPACITY_FEED, copy_opacity(world, cells));
}

/* Bands that touch share a word of bits, as the first and the last may. So the even ones go first, then the odd. */
typedef struct {
    tl_world *world;
    tl_rect cells, changed[2 * TL_MAX_WORKERS];
    int pairs, odd;
} banding;

static void copy_band(void *context, size_t pair, int worker) {
    banding *bands = context;
    const tl_rect cells = bands->cells;
    const int band = 2 * (int)pair + bands->odd, count = 2 * bands->pairs;
    (void)worker;
    bands->changed[band] =
        copy_opacity(bands->world, tl_between(cells.x, cells.y + cells.height * band / count, tl_right(cells),
                                              cells.y + cells.height * (band + 1) / count));
}

void tl_flood_show_opacity_by_jobs(tl_world *world, const tl_jobs *jobs, tl_rect cells) {
    banding bands;
    bands.world = world, bands.cells = cells;
    bands.pairs = tl_min(tl_worker_count(jobs), cells.height / (2 * LEAST_BAND_ROWS));
    if (bands.pairs < 2) {
        tl_flood_show_opacity(world, cells);
        return;
    }
    for (bands.odd = 0; bands.odd < 2; bands.odd++) tl_for_each(jobs, (size_t)bands.pairs, copy_band, &bands);
    for (int band = 0; band < 2 * bands.pairs; band++)
        tl_changes_mark(&world->changes, TL_OPACITY_FEED, bands.changed[band]);
}

void tl_flood_show_opacity_as_one(tl_world *world, const tl_jobs *jobs, size_t first, size_t count) {
    tl_district *const *districts = world->flood->stale.listed + first;
    tl_rect all = {0};
    size_t cells = 0;
    for (size_t i = 0; i < count * TL_DISTRICT_BLOCKS; i++) {
        const tl_block *block = &districts[i / TL_DISTRICT_BLOCKS]->blocks[i % TL_DISTRICT_BLOCKS];
        if (block->planes & TL_OPACITY_PLANE) cells += tl_area(block->cells), all = tl_unite(all, block->cells);
    }
    if (cells == 0 || cells < tl_area(all)) return;
    tl_flood_show_opacity_by_jobs(world, jobs, all);
    for (size_t i = 0; i < count * TL_DISTRICT_BLOCKS; i++)
        districts[i / TL_DISTRICT_BLOCKS]->blocks[i % TL_DISTRICT_BLOCKS].planes &= (uint8_t)~TL_OPACITY_PLANE;
}
