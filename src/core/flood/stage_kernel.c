#include "base/bytes.h"
#include "flood/cell_rules.h"
#include "flood/stage.h"

enum { STRIP = 512, BAND = 255 /* rows that can be numbered in a byte */, ROWS_AHEAD = 20 };

/* This may write a vector past the area's right edge, as may fill_part: go from left to right. */
static void fill_outside(const tl_stage *stage, tl_rect area) {
    for (int y = area.y; y < tl_bottom(area); y++) {
        const size_t start = tl_stage_cell(stage, area.x, y);
        for (size_t at = start; at < start + (size_t)area.width; at += TL_SIMD_BYTES) {
            tl_bytes_store(stage->costs + at, tl_bytes_of(255));
            tl_bytes_store(stage->sources + at, tl_bytes_of(0));
            tl_bytes_store(stage->levels + at, tl_bytes_of(0));
        }
    }
}

/* Looks up the cells that have no class of their own, one by one. */
static void fill_others(const tl_stage *stage, size_t at, const tl_grid *grid, size_t cell, const tl_plane *plane,
                        uint64_t others) {
    for (; others; others &= others - 1) {
        const size_t x = (size_t)tl_lowest_bit(others);
        const tl_traits *traits = &tl_kind_of(plane->materials, grid->tiles[cell + x])->traits;
        stage->costs[at + x] = traits->cost[plane->index];
        if (!plane->from_above && !(plane->from_behind && grid->classes[cell + x] & TL_COVERED))
            stage->sources[at + x] = traits->source[plane->index];
    }
}

typedef struct {
    tl_bytes lowest, highest;
} source_range;

/* Fills `part`, which is at most STRIP x BAND, from the grid's cells at column `x`. */
TL_INLINE void fill_part(const tl_stage *stage, tl_rect part, const tl_grid *grid, int x, const tl_plane *plane,
                         const int *first_shade, bool with_levels, source_range *range) {
    const tl_cell_rules rules = tl_cell_rules_of(plane);
    const uint8_t *levels = grid->levels[plane->index], *all_classes = grid->classes;
    uint8_t open_rows[STRIP];
    const int vectors = tl_ceil_div(part.width, TL_SIMD_BYTES);
    if (rules.from_above)
        tl_count_open_rows(open_rows, first_shade + (x - grid->bounds.x), vectors * TL_SIMD_BYTES, part.y);
    const tl_descent top = tl_descent_from(grid, x, part.y);
    tl_descent rows = top, later = part.height > ROWS_AHEAD ? tl_descent_from(grid, x, part.y + ROWS_AHEAD) : top;
    size_t first_at = tl_stage_cell(stage, part.x, part.y);
    for (int row = 0; row < part.height; row++, first_at += stage->stride) {
        const size_t first_cell = tl_descend(&rows), ahead = with_levels ? first_cell : tl_descend(&later);
        for (size_t i = 0; i < (size_t)part.width; i += TL_SIMD_BYTES) {
            const size_t cell = first_cell + i, at = first_at + i;
            if (!with_levels) TL_PREFETCH(all_classes + ahead + i);
            const tl_bytes classes = tl_bytes_load(all_classes + cell);
            const tl_bytes open = rules.from_above ? tl_bytes_load(open_rows + i) : tl_bytes_of(0);
            tl_bytes sources = tl_sources_of(&rules, classes, open, tl_bytes_of(row));
            tl_bytes_store(stage->costs + at, tl_costs_of(&rules, classes));
            tl_bytes_store(stage->sources + at, sources);
            if (rules.class_count == TL_CLASSES) {
                const tl_bytes any_cover = tl_bytes_or(classes, tl_bytes_of(TL_COVERED));
                fill_others(stage, at, grid, cell, plane, tl_bytes_equal_bits(any_cover, tl_bytes_of(255)));
                sources = tl_bytes_load(stage->sources + at);
            }
            tl_bytes_store(stage->levels + at, with_levels ? tl_bytes_load(levels + cell) : sources);
            range->lowest = tl_bytes_min(range->lowest, sources),
            range->highest = tl_bytes_max(range->highest, sources);
        }
    }
}

static tl_source_range fill(const tl_stage *to, const tl_grid *from, const tl_plane *plane, const int *first_shade,
                            bool with_levels) {
    /* Copies, which the compiler knows that no store of bytes can change. */
    const tl_stage stage = *to;
    const tl_grid grid = *from;
    const tl_rect area = stage.area;
    const int top = tl_max(area.y, grid.bounds.y), bottom = tl_min(tl_bottom(area), tl_bottom(grid.bounds));
    source_range range = {tl_bytes_of(255), tl_bytes_of(0)};
    fill_outside(&stage, tl_between(area.x, area.y, tl_right(area), top));
    fill_outside(&stage, tl_between(area.x, bottom, tl_right(area), tl_bottom(area)));
    for (int x = area.x; x < tl_right(area);) {
        const tl_run run = tl_grid_run(&grid, x, tl_min(tl_right(area) - x, STRIP));
        if (!run.inside) fill_outside(&stage, tl_between(x, top, x + run.length, bottom));
        for (int y = top; run.inside && y < bottom; y += BAND) {
            const tl_rect part = {x, y, run.length, tl_min(BAND, bottom - y)};
            if (with_levels) fill_part(&stage, part, &grid, run.x, plane, first_shade, true, &range);
            else fill_part(&stage, part, &grid, run.x, plane, first_shade, false, &range);
        }
        x += run.length;
    }
    return (tl_source_range){255 - tl_bytes_largest(tl_bytes_xor(range.lowest, tl_bytes_of(255))),
                             tl_bytes_largest(range.highest)};
}

static bool commit(const tl_stage *stage, tl_rect area, tl_grid *grid, int plane, int x) {
    const size_t width = (size_t)area.width, stride = stage->stride;
    const uint8_t *from = stage->levels + tl_stage_cell(stage, area.x, area.y);
    const tl_grid rows = *grid;
    uint8_t *levels = grid->levels[plane];
    tl_descent descent = tl_descent_from(grid, x, area.y);
    bool changed = false;
    if (width < TL_SIMD_BYTES) {
        for (int y = 0; y < area.height; y++, from += stride) {
            uint8_t *to = levels + tl_descend(&descent);
            changed = changed || memcmp(to, from, width) != 0;
            memcpy(to, from, width);
        }
        return changed;
    }
    for (int y = 0; y < area.height; y++, from += stride) {
        uint8_t *to = levels + tl_descend(&descent);
        const uint8_t *ahead = levels + tl_grid_cell(&rows, x, tl_min(area.y + y + ROWS_AHEAD, tl_bottom(area) - 1));
        for (size_t i = 0; i < width; i += 64) TL_PREFETCH(ahead + i);
        /* The last vector overlaps the one before, as jobs may be writing the cells past it. */
        const size_t last = width - TL_SIMD_BYTES;
        if (!changed) {
            tl_bytes flips = tl_bytes_xor(tl_bytes_load(to + last), tl_bytes_load(from + last));
            for (size_t i = 0; i < last; i += TL_SIMD_BYTES)
                flips = tl_bytes_or(flips, tl_bytes_xor(tl_bytes_load(to + i), tl_bytes_load(from + i)));
            changed = tl_bytes_any(flips);
        }
        if (!changed) continue;
        for (size_t i = 0; i < last; i += TL_SIMD_BYTES) tl_bytes_store(to + i, tl_bytes_load(from + i));
        tl_bytes_store(to + last, tl_bytes_load(from + last));
    }
    return changed;
}

const tl_stage_kernel TL_KERNEL(tl_stages) = {fill, commit};
