#include "base/bytes.h"
#include "flood/cell_rules.h"
#include "flood/stage.h"

enum { BAND = 128 }; /* rows that can be numbered in a byte */

/* This may write a vector past the area's right edge, as may fill_strip: go from left to right. */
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

static tl_source_range fill(const tl_stage *to, const tl_grid *grid, const tl_plane *plane, const int *first_shade,
                            bool with_levels) {
    const tl_stage stage = *to;
    const tl_rect area = stage.area;
    const tl_cell_rules rules = tl_cell_rules_of(plane);
    const uint8_t *levels = grid->levels[plane->index];
    const int top = tl_max(area.y, grid->bounds.y), bottom = tl_min(tl_bottom(area), tl_bottom(grid->bounds));
    tl_bytes lowest = tl_bytes_of(255), highest = tl_bytes_of(0);
    fill_outside(&stage, tl_between(area.x, area.y, tl_right(area), top));
    fill_outside(&stage, tl_between(area.x, bottom, tl_right(area), tl_bottom(area)));
    for (int x = area.x; x < tl_right(area);) {
        const tl_run run = tl_grid_run(grid, x, tl_min(tl_right(area) - x, TL_SIMD_BYTES));
        if (!run.inside) fill_outside(&stage, tl_between(x, top, x + run.length, bottom));
        for (int band = top; run.inside && band < bottom; band += BAND) {
            uint8_t open_rows[TL_SIMD_BYTES] = {0};
            if (rules.from_above) tl_count_open_rows(open_rows, first_shade + (run.x - grid->bounds.x), TL_SIMD_BYTES, band);
            const tl_bytes open = tl_bytes_load(open_rows);
            for (int y = band; y < tl_min(band + BAND, bottom); y++) {
                const size_t cell = tl_grid_cell(grid, run.x, y), at = tl_stage_cell(&stage, x, y);
                const tl_bytes classes = tl_bytes_load(grid->classes + cell);
                tl_bytes sources = tl_sources_of(&rules, classes, open, tl_bytes_of(y - band));
                tl_bytes_store(stage.costs + at, tl_costs_of(&rules, classes));
                tl_bytes_store(stage.sources + at, sources);
                if (rules.class_count == TL_CLASSES) {
                    const tl_bytes any_cover = tl_bytes_or(classes, tl_bytes_of(TL_COVERED));
                    fill_others(&stage, at, grid, cell, plane, tl_bytes_equal_bits(any_cover, tl_bytes_of(255)));
                    sources = tl_bytes_load(stage.sources + at);
                }
                tl_bytes_store(stage.levels + at, with_levels ? tl_bytes_load(levels + cell) : sources);
                lowest = tl_bytes_min(lowest, sources), highest = tl_bytes_max(highest, sources);
            }
        }
        x += run.length;
    }
    return (tl_source_range){255 - tl_bytes_largest(tl_bytes_xor(lowest, tl_bytes_of(255))), tl_bytes_largest(highest)};
}

static bool commit(const tl_stage *stage, tl_rect area, tl_grid *grid, int plane, int x) {
    bool changed = false;
    for (int y = area.y; y < tl_bottom(area); y++) {
        const uint8_t *from = stage->levels + tl_stage_cell(stage, area.x, y);
        uint8_t *to = grid->levels[plane] + tl_grid_cell(grid, x, y);
        changed = changed || memcmp(to, from, (size_t)area.width) != 0;
        if (changed) memcpy(to, from, (size_t)area.width);
    }
    return changed;
}

const tl_stage_kernel TL_KERNEL(tl_stages) = {fill, commit};
