/* Copies of any part of the plane, for windows that cannot work on the grid itself. Cells outside the world have
 * no light and pass none on. */
#ifndef TL_FLOOD_STAGE_H
#define TL_FLOOD_STAGE_H

#include "flood/window.h"

/* Each plane starts at the area's top-left cell, and has a vector's room after each row. */
typedef struct {
    uint8_t *levels, *costs, *sources;
    size_t stride;
    tl_rect area;
} tl_stage;

typedef struct {
    int lowest, highest;
} tl_source_range;

typedef struct {
    /* Fills the costs and sources, and the levels: from the grid, or else with the sources. `first_shade` is by
     * column. The range takes in at least the sources of the cells in the world. */
    tl_source_range (*fill)(const tl_stage *stage, const tl_grid *grid, const tl_plane *plane, const int *first_shade,
                            bool with_levels);
    /* Copies the levels of an area in bounds to the grid, where its left edge is at `x`. Says if any changed. */
    bool (*commit)(const tl_stage *stage, tl_rect area, tl_grid *grid, int plane, int x);
} tl_stage_kernel;

TL_DECLARE_KERNEL(const tl_stage_kernel, tl_stages);

static inline size_t tl_stage_cell(const tl_stage *stage, int x, int y) {
    return (size_t)(y - stage->area.y) * stage->stride + (size_t)(x - stage->area.x);
}

static inline tl_cells tl_stage_cells(const tl_stage *stage, int x, int y) {
    const size_t at = tl_stage_cell(stage, x, y);
    return (tl_cells){.levels = stage->levels + at,
                      .costs = stage->costs + at,
                      .sources = stage->sources + at,
                      .stride = stage->stride};
}

#endif
