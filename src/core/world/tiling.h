/* Square patches of the plane, and a slot for each that a world of one size can touch, wherever it is moved. */
#ifndef TL_WORLD_TILING_H
#define TL_WORLD_TILING_H

#include "base/rect.h"

typedef struct {
    int shift;                   /* a patch is 1 << shift cells wide */
    int columns, rows;           /* of slots, which form a torus */
    int first_x, first_y;        /* the patch that holds the world's top-left cell */
    int first_column, first_row; /* and its slot */
} tl_tiling;

static inline tl_tiling tl_tiling_for(int width, int height, int shift) {
    return (tl_tiling){shift, ((width + (1 << shift) - 2) >> shift) + 1, ((height + (1 << shift) - 2) >> shift) + 1};
}

static inline size_t tl_tiling_slots(const tl_tiling *tiling) { return (size_t)tiling->columns * (size_t)tiling->rows; }

static inline void tl_tiling_move(tl_tiling *tiling, int x, int y) {
    tiling->first_x = x >> tiling->shift, tiling->first_y = y >> tiling->shift;
    tiling->first_column = tl_wrap(tiling->first_x, tiling->columns);
    tiling->first_row = tl_wrap(tiling->first_y, tiling->rows);
}

/* The patches that cells in bounds lie in. */
static inline tl_rect tl_patches_of(const tl_tiling *tiling, tl_rect cells) {
    return tl_between(cells.x >> tiling->shift, cells.y >> tiling->shift, ((tl_right(cells) - 1) >> tiling->shift) + 1,
                      ((tl_bottom(cells) - 1) >> tiling->shift) + 1);
}

static inline tl_rect tl_cells_of(const tl_tiling *tiling, tl_rect patches) {
    const int side = 1 << tiling->shift;
    return (tl_rect){patches.x * side, patches.y * side, patches.width * side, patches.height * side};
}

static inline size_t tl_slot_of(const tl_tiling *tiling, int patch_x, int patch_y) {
    int column = tiling->first_column + (patch_x - tiling->first_x),
        row = tiling->first_row + (patch_y - tiling->first_y);
    if (column >= tiling->columns) column -= tiling->columns;
    if (row >= tiling->rows) row -= tiling->rows;
    return (size_t)row * (size_t)tiling->columns + (size_t)column;
}

#endif
