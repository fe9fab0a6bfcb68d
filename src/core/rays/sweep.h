/* How much of a point's light passes to each cell around it: `passed` in the light model, with soft edges, and
 * with opaque cells lit from their open sides. Outside the world is open, and with wrap_x the world repeats. */
#ifndef TL_RAYS_SWEEP_H
#define TL_RAYS_SWEEP_H

#include "world/world.h"

/* Working memory for one sweep at a time. All zero is empty. */
typedef struct {
    uint64_t *words;
    float *floats;
    uint16_t *shares;
    size_t word_count, float_count, share_count;
} tl_sweep_scratch;

/* Makes room for sweeps whose window, with the cells that touch the point, fits this size. Not for jobs. */
bool tl_sweep_reserve(tl_sweep_scratch *scratch, tl_heap *heap, int width, int height, int channels);
void tl_sweep_release(tl_sweep_scratch *scratch, tl_heap *heap);

enum { TL_SWEEP_MARGIN = 4 };
enum { TL_WHOLE = UINT16_MAX }; /* a share of 1, as of the light that passes */

typedef struct {
    double x, y; /* in or near the world */
    /* The cells wanted; it need not hold the point. Tiles beyond it and the point are not seen, so a cell's value is
     * the same in every window that has TL_SWEEP_MARGIN cells around it and the point, and all but the same in any
     * other. */
    tl_rect window;
    int reach;    /* 1..TL_MAX_RADIUS: filters are traced with a ray a cell for about three quarters of this distance */
    int channels; /* 1 takes the smallest channel of `absorb` */
} tl_sweep_desc;

/* The values, 0..TL_WHOLE, last until the scratch is used again. Rows may be read a vector past their end. */
typedef struct {
    tl_rect lit;           /* nothing passes to the rest of the window; may be empty */
    tl_rect watched;       /* edits elsewhere change nothing */
    const uint16_t *first; /* lit's top-left cell */
    size_t plane_size;     /* from one channel to the next; 0 where they are alike */
    size_t stride;         /* 0 if there are neither blockers nor filters: every row is TL_WHOLE */
} tl_sight;

/* Reads the grid's bits and classes. Any number may run at once, each with its own scratch. */
void tl_sweep(const tl_world *world, const tl_sweep_desc *desc, const tl_sweep_scratch *scratch, tl_sight *sight);

/* Some material filters the channels unequally. Without one, a sweep's channels are always alike. */
bool tl_has_tinted_filter(const tl_materials *materials);

#endif
