/* Rays through glass and water, for *_kernel.c files. */
#ifndef TL_RAYS_FANS_H
#define TL_RAYS_FANS_H

#include "rays/view.h"

enum { TL_MOST_RAYS = TL_MAX_RADIUS * 3 / 2 };

/* The rays of a fan, whose slopes are evenly spaced from -1 to 1. */
typedef struct {
    _Alignas(TL_SIMD_BYTES) int16_t slope[TL_MOST_RAYS];
    uint16_t slant[TL_MOST_RAYS]; /* the share by which a ray's way through a line is longer than 1 */
    float steepness[TL_MOST_RAYS];
    int count;
    float per_slope; /* rays */
} tl_spread_of_rays;

/* The planes, one a channel, whose lines two fans cross. Their rectangles have places along x and lines along y. */
typedef struct {
    const tl_spread_of_rays *spread;
    uint16_t *planes;
    size_t stride, plane_size;
    tl_origin place, line;
    tl_rect cells;
} tl_sheet;

void TL_KERNEL(tl_spread_rays)(tl_spread_of_rays *spread, int reach);

/* In the two fans, replaces each cell's absorb by the share of light that is lost on the way to it. Gives a rectangle
 * round those where some is left. */
tl_rect TL_KERNEL(tl_trace_fans)(const tl_sheet *sheet, int planes);

#endif
