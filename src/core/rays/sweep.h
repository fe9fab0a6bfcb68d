/* How much of a point's light passes to each cell around it: `passed` in the light model, with soft edges, and
 * with opaque cells lit from their open sides. Outside the world is open, and with wrap_x the world repeats. */
#ifndef TL_RAYS_SWEEP_H
#define TL_RAYS_SWEEP_H

#include "world/world.h"

/* Working memory for one sweep at a time. All zero is empty. */
typedef struct {
    void *memory;
    int reach, channels;
} tl_sweep_scratch;

/* Makes room for sweeps of up to this reach and these channels; never shrinks. Not for jobs. */
bool tl_sweep_reserve(tl_sweep_scratch *scratch, tl_heap *heap, int reach, int channels);
void tl_sweep_release(tl_sweep_scratch *scratch, tl_heap *heap);

typedef struct {
    double x, y; /* in or within twice TL_MAX_RADIUS of the world */
    /* The cells wanted: at most `reach` + 1 from the point's cell along each axis. An opaque cell on its rim sees only
     * the neighbours inside it, so grow it by one cell where that matters. */
    tl_rect window;
    int reach;    /* 1..TL_MAX_RADIUS + 2; it also sets how finely filters are traced */
    int channels; /* 1 takes the smallest channel of `absorb` */
} tl_sweep_desc;

/* The values, 0..1, last until the scratch is used again. Rows may be read 16 values past their end. */
typedef struct {
    tl_rect lit;            /* nothing passes to the rest of the window, and edits there change nothing; may be empty */
    const float *passed[3]; /* per channel, at lit's top-left cell; the same pointer where channels are alike */
    size_t stride;          /* 0 if the window has neither blockers nor filters: every row is all 1 */
} tl_sight;

/* Reads the grid's bits and classes. Any number may run at once, each with its own scratch. */
tl_sight tl_sweep(const tl_world *world, const tl_sweep_desc *desc, const tl_sweep_scratch *scratch);

#endif
