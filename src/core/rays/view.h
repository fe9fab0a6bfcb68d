/* One sweep in progress, as its stages share it. Columns and rows count from the area's top-left cell.
 * Distances are worked out from the point's own cell, so that results do not depend on the area. */
#ifndef TL_RAYS_VIEW_H
#define TL_RAYS_VIEW_H

#include "base/simd.h"
#include "rays/sweep.h"

enum { TL_WIDEST = 32 /* shares in the widest vector */ };

/* The point's place along one axis. */
typedef struct {
    int cell;
    float within; /* above 0 and below 1 */
} tl_origin;

/* The rays between two slopes, in columns per row. */
typedef struct {
    float low, high;
} tl_beam;

typedef struct {
    const tl_world *world;
    tl_rect area; /* in the game's coordinates */
    tl_origin x, y;
    int reach, channels;

    uint64_t *walls; /* a bit a cell */
    int words;       /* in a row of them */

    /* Planes of shares. There is room for a row and a vector before and after each. */
    size_t stride, plane_size;
    uint16_t *seen;         /* of each cell, what rays reach; 0 for walls */
    uint16_t *filtered;     /* a plane a channel */
    uint16_t *turned;       /* likewise */
    float *edges, *centres; /* of a row's cells, from the point; the centres as tl_pack takes them */
    tl_beam *beams[2];
} tl_view;

/* Whole vectors, but no large power of two, at which a column's cells would compete for places in the cache. */
static inline size_t tl_stride_for(int width) {
    const size_t stride = (size_t)(width + TL_WIDEST - 1) / TL_WIDEST * TL_WIDEST;
    return stride % (4 * TL_WIDEST) ? stride : stride + TL_WIDEST;
}

/* Fills `seen`, and gives the columns and rows that it reaches. One more row on each side is 0. */
tl_rect TL_KERNEL(tl_cast_beams)(const tl_view *view);

/* Multiplies `seen` in `lit` by what the filters in `cells` let through, into `filtered`.
 * It may shrink `lit`, and gives the number of planes: 1 where the channels are alike. */
int TL_KERNEL(tl_trace_filters)(const tl_view *view, tl_rect cells, bool has_walls, tl_rect *lit);

/* Fills the cells with their absorb. */
void TL_KERNEL(tl_load_absorb)(const tl_view *view, tl_rect cells, int channel, uint16_t *plane);

/* Each wall among the cells, which holds 0, takes the largest of its open side neighbours among them. */
void TL_KERNEL(tl_spread_to_walls)(const tl_view *view, tl_rect cells, uint16_t *plane);

typedef struct {
    /* The area has walls or filters, as the flags say. `first` is its top-left cell. */
    void (*sweep)(const tl_view *view, bool has_walls, bool may_be_filtered, tl_sight *sight);
} tl_sweep_kernel;

TL_DECLARE_KERNEL(const tl_sweep_kernel, tl_sweeper);

#endif
