#include "world/grid.h"

enum { GUARD = 2 * TL_GRID_OVERREAD };

static size_t cell_count(const tl_grid *grid) { return grid->ring_size + grid->stride + GUARD; }

/* Writing the zeros now keeps page faults out of budgeted updates. */
static void *touched_plane(tl_heap *heap, size_t count, size_t size, bool *ok) {
    void *plane = *ok ? tl_allocate(heap, count, size) : NULL;
    if (plane) memset(plane, 0, count * size);
    *ok = plane != NULL;
    return plane;
}

bool tl_grid_create(tl_grid *grid, tl_heap *heap, const tl_world_desc *desc) {
    *grid = (tl_grid){.bounds = {0, 0, desc->width, desc->height}, .wrap_x = desc->wrap_x};
    grid->stride = (size_t)tl_round_up(desc->width, 8);
    /* Rows a multiple of 512 bytes apart would crowd a window into a few cache sets. */
    grid->stride += grid->stride % 512 == 0 ? 8 : 0;
    grid->ring_size = grid->stride * (size_t)desc->height;
    const size_t cells = cell_count(grid);
    bool ok = true;
    grid->tiles = touched_plane(heap, cells, sizeof *grid->tiles, &ok);
    grid->classes = touched_plane(heap, cells, 1, &ok);
    for (int plane = 0; plane < TL_FLOOD_PLANES; plane++)
        if (plane % 3 < desc->layers[plane / 3].channels) grid->levels[plane] = touched_plane(heap, cells, 1, &ok);
    for (int plane = 0; plane < TL_BIT_PLANES; plane++) grid->bits[plane] = touched_plane(heap, cells / 8 + 8, 1, &ok);
    return ok;
}

void tl_grid_destroy(tl_grid *grid, tl_heap *heap) {
    tl_release(heap, grid->tiles);
    tl_release(heap, grid->classes);
    for (int plane = 0; plane < TL_FLOOD_PLANES; plane++) tl_release(heap, grid->levels[plane]);
    for (int plane = 0; plane < TL_BIT_PLANES; plane++) tl_release(heap, grid->bits[plane]);
}

static void copy_cells(tl_grid *grid, size_t to, size_t from, size_t count) {
    memcpy(grid->tiles + to, grid->tiles + from, count * sizeof *grid->tiles);
    memcpy(grid->classes + to, grid->classes + from, count);
    for (int plane = 0; plane < TL_FLOOD_PLANES; plane++)
        if (grid->levels[plane]) memcpy(grid->levels[plane] + to, grid->levels[plane] + from, count);
    for (tl_bit_plane plane = 0; plane < TL_BIT_PLANES; plane++)
        for (size_t i = 0; i < count; i++)
            tl_grid_put_bit(grid, plane, to + i, tl_grid_bits(grid, plane, from + i) & 1);
}

void tl_grid_move(tl_grid *grid, int x, int y) {
    const tl_grid old = *grid;
    grid->bounds.x = x, grid->bounds.y = y;
    const tl_rect kept = tl_intersect(old.bounds, grid->bounds);
    if (tl_is_empty(kept)) return;
    const int64_t ring = (int64_t)grid->ring_size;
    const int64_t shift = (int64_t)(y - old.bounds.y) * (int64_t)grid->stride + (x - old.bounds.x);
    grid->ring_start = (size_t)(((int64_t)old.ring_start + shift + ring) % ring);
    /* A row that starts near the ring's end hangs over it. One whose start crosses the end changes place. */
    for (int row = kept.y; x != old.bounds.x && row < tl_bottom(kept); row++) {
        const size_t from = tl_grid_cell(&old, kept.x, row), to = tl_grid_cell(grid, kept.x, row);
        if (from != to) copy_cells(grid, to, from, (size_t)kept.width);
    }
}

static void clear_bits(tl_grid *grid, tl_bit_plane plane, size_t first, size_t end) {
    for (; first < end && first % 8; first++) tl_grid_put_bit(grid, plane, first, false);
    for (; first < end && end % 8; end--) tl_grid_put_bit(grid, plane, end - 1, false);
    memset(grid->bits[plane] + first / 8, 0, (end - first) / 8);
}

void tl_grid_clear(tl_grid *grid, tl_rect area) {
    const size_t width = (size_t)area.width;
    for (int y = area.y; y < tl_bottom(area); y++) {
        const size_t cell = tl_grid_cell(grid, area.x, y);
        memset(grid->tiles + cell, 0, width * sizeof *grid->tiles);
        memset(grid->classes + cell, 0, width);
        for (int plane = 0; plane < TL_FLOOD_PLANES; plane++)
            if (grid->levels[plane]) memset(grid->levels[plane] + cell, 0, width);
        for (tl_bit_plane plane = 0; plane < TL_BIT_PLANES; plane++) clear_bits(grid, plane, cell, cell + width);
    }
}
