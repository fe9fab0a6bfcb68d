/* Works out whole planes where they lie. They start dark, so levels only rise, and no cell need be copied out. */
#include "base/jobs.h"
#include "flood/on_grid.h"

/* With this much of a plane stale, all of it is quicker than its stale blocks with their margins. */
enum { STALE_TENTHS = 7 };

/* Pieces overlap those before them, so that most light that flows back needs no window of its own. */
enum {
    OVERLAP = 4,
    PIECE_WIDTH = TL_WINDOW_MAX_COLUMNS - 2 - OVERLAP,
    PIECE_HEIGHT = TL_WINDOW_MAX_ROWS - 2 - OVERLAP
};

/* Jobs light slabs of columns, and then the seams between those. Jobs that run together keep apart by two rings, and
 * what is read past one. */
enum { APART = TL_GRID_OVERREAD + 2, SEAM = 2 * PIECE_WIDTH, SLABS_PER_WORKER = 2 };

typedef struct {
    tl_world *world;
    unsigned planes;
    int slabs;
    int emission[3]; /* summed over the classes */
} dawn;

static void fill_with_daylight(tl_world *world, tl_rect cells, unsigned channels) {
    for (; channels; channels &= channels - 1) {
        uint8_t *levels = world->grid.levels[tl_lowest_bit(channels)];
        tl_descent rows = tl_descent_from(&world->grid, cells.x, cells.y);
        for (int y = 0; y < cells.height; y++)
            memset(levels + tl_descend(&rows), world->desc.layers[TL_SKY].max_level, (size_t)cells.width);
    }
}

/* Light is followed within `limit`, but not into the cells that come `later`. */
static void light_piece(const dawn *d, int worker, tl_layer layer, tl_front piece, tl_rect limit, tl_rect later) {
    tl_world *world = d->world;
    const tl_plane *plane = &world->flood->planes[layer * 3];
    const int level = tl_sky_even_level(&world->flood->sky, world, plane, tl_grow(piece.cells, 1));
    if (level > 0) fill_with_daylight(world, piece.cells, piece.channels);
    if (level >= 0) return;
    tl_frontier frontier;
    tl_spill spills[TL_SIDES];
    tl_rect changed = {0};
    tl_frontier_start(&frontier, plane, limit, world->grid.bounds.width, piece);
    frontier.later = later, frontier.window.start = TL_FROM_TOO_LITTLE;
    while (tl_frontier_next(&frontier, spills,
                            tl_solve_on_grid(world, worker, layer, d->emission, &frontier, spills, &changed)))
        continue;
}

/* Lights these columns, and what they shine on within `around`. */
static void light_columns(const dawn *d, int worker, tl_rect columns, tl_rect around, bool is_last) {
    const int width = tl_ceil_div(columns.width, tl_ceil_div(columns.width, PIECE_WIDTH));
    const int height = tl_ceil_div(columns.height, tl_ceil_div(columns.height, PIECE_HEIGHT));
    for (int y = columns.y; y < tl_bottom(columns); y += height) {
        const tl_rect band = tl_intersect(columns, (tl_rect){columns.x, y, columns.width, height});
        const tl_rect limit = is_last ? around : tl_between(around.x, around.y, tl_right(around), tl_bottom(band));
        for (int x = band.x; x < tl_right(band); x += width) {
            const tl_rect cells = tl_intersect(band, (tl_rect){x, y, width, height});
            const tl_rect wanted = tl_between(x - OVERLAP, y - OVERLAP, tl_right(cells), tl_bottom(cells));
            const tl_rect later = tl_between(tl_right(cells), y, tl_right(band), tl_bottom(band));
            for (tl_layer layer = TL_SKY; layer <= TL_BLOCK; layer++) {
                const tl_front piece = {cells, wanted, d->planes >> layer * 3 & 7};
                if (piece.channels) light_piece(d, worker, layer, piece, limit, later);
            }
        }
    }
}

static int slab_edge(const dawn *d, size_t slab) {
    const tl_rect bounds = d->world->grid.bounds;
    return bounds.x + (int)((size_t)bounds.width * slab / (size_t)d->slabs);
}

static void light_slab(void *context, size_t slab, int worker) {
    const dawn *d = context;
    const tl_rect bounds = d->world->grid.bounds;
    const tl_rect columns = tl_between(slab_edge(d, slab) + SEAM, bounds.y, slab_edge(d, slab + 1), tl_bottom(bounds));
    light_columns(d, worker, columns, columns, false);
}

static void light_seam(void *context, size_t slab, int worker) {
    const dawn *d = context;
    const tl_grid *grid = &d->world->grid;
    const tl_rect columns = {slab_edge(d, slab), grid->bounds.y, SEAM, grid->bounds.height};
    light_columns(d, worker, columns, tl_intersect(tl_grow(columns, d->world->flood->reach + 1), tl_limit_of(grid)),
                  true);
}

/* A share of each plane's memory, for each worker. */
static void darken(void *context, size_t share, int worker) {
    const dawn *d = context;
    const tl_grid *grid = &d->world->grid;
    const size_t size = grid->ring_size + grid->stride, each = size / (size_t)d->world->flood->workers + 1;
    const size_t start = share * each;
    (void)worker;
    for (int plane = 0; start < size && plane < TL_FLOOD_PLANES; plane++)
        if (d->planes >> plane & 1) memset(grid->levels[plane] + start, 0, size - start < each ? size - start : each);
}

static void finish(const dawn *d, const tl_jobs *jobs) {
    tl_world *world = d->world;
    const tl_rect bounds = world->grid.bounds;
    for (int plane = 0; plane < TL_FLOOD_PLANES; plane++)
        world->cells_relit[plane / 3] += d->planes >> plane & 1 ? tl_area(bounds) : 0;
    if (d->planes & TL_SKY_PLANES) tl_changes_mark(&world->changes, TL_SKY, bounds);
    if (d->planes & TL_BLOCK_PLANES) tl_changes_mark(&world->changes, TL_BLOCK, bounds);
    if (d->planes & TL_OPACITY_PLANE) tl_flood_show_opacity_by_jobs(world, jobs, bounds);
    tl_stale_clear(&world->flood->stale, d->planes);
}

void tl_flood_relight_whole_planes(tl_world *world) {
    tl_flood *flood = world->flood;
    const tl_rect bounds = world->grid.bounds;
    const tl_jobs jobs = tl_flood_jobs(world);
    const int least_slab = SEAM + 2 * (flood->reach + 1) + APART;
    dawn d = {world,
              tl_stale_planes_over(&flood->stale, tl_area(bounds) / 10 * STALE_TENTHS),
              tl_min(jobs.workers * SLABS_PER_WORKER, bounds.width / least_slab),
              {0}};
    /* A narrow world has more districts to share out than slabs. */
    if (!d.planes || jobs.workers > 2 * tl_max(d.slabs, 1)) return;
    for (int i = 0; i < 3 * world->materials.class_count; i++)
        d.emission[i % 3] += world->materials.source[TL_BLOCK * 3 + i % 3][i / 3];
    if (!flood->is_new) tl_for_each(&jobs, (size_t)jobs.workers, darken, &d);
    if (jobs.workers > 1 && d.slabs > 1) {
        tl_for_each(&jobs, (size_t)d.slabs, light_slab, &d);
        tl_for_each(&jobs, (size_t)d.slabs, light_seam, &d);
    } else {
        light_columns(&d, 0, bounds, tl_limit_of(&world->grid), false);
    }
    finish(&d, &jobs);
}
