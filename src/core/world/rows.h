/* Work on many cells of the grid at once. Every area is in bounds and not empty. */
#ifndef TL_WORLD_ROWS_H
#define TL_WORLD_ROWS_H

#include "base/simd.h"
#include "world/materials.h"

typedef struct {
    /* Gives each cell its tile's class, and keeps its backdrop. Returns the highest tile. Adds what differs to
     * `difference`, unless that is null; it must be null if any class is TL_CLASS_OTHER. */
    tl_tile (*classify)(tl_grid *grid, const tl_materials *materials, tl_rect area, tl_difference *difference);
    /* Sets each cell's bit to whether its traits have the flag. Returns the rows in which any changed. */
    tl_rect (*copy_flag)(tl_grid *grid, const tl_materials *materials, tl_rect area, tl_bit_plane plane, int flag);
    /* One bit for each of the first `count` cells, up to 64, whose traits have the flag. */
    uint64_t (*flag_bits)(const tl_grid *grid, const tl_materials *materials, size_t cell, int count, int flag);
    bool (*is_dark)(const tl_grid *grid, int plane, tl_rect area);
    /* Of one cell or more. */
    tl_rect (*box_around)(const int *x, const int *y, int count);
} tl_row_kernel;

TL_DECLARE_KERNEL(const tl_row_kernel, tl_rows);

#endif
