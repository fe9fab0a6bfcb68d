/* The vector steps of direct light. */
#ifndef TL_BAKE_DIRECT_H
#define TL_BAKE_DIRECT_H

#include "base/simd.h"
#include "rays/chunks.h"

enum {
    TL_ROW_SLACK = 16, /* floats that a step may read past a row's end, or write back unchanged */
    TL_MOST_COPIES = 4
};

typedef enum { TL_TOP, TL_BOTTOM, TL_LEFT, TL_RIGHT, TL_SIDES } tl_side;

/* The sum of `passed` over the points of one side of an emitter. A large side is shared out between jobs, each with
 * its own copy of the planes. The sums are exact, so the result does not depend on how. */
typedef struct {
    const tl_emitter *emitter;
    tl_rect area; /* the emitter's */
    tl_side side;
    tl_rect cells;               /* those beyond the side; not wrapped */
    tl_rect lit[TL_MOST_COPIES]; /* the rest of `cells` has nothing */
    float *passed;               /* [copy][plane][row][column], over `cells` */
    size_t stride;
    int copies; /* 0 for a side that is not needed */
    int planes; /* 1 if the channels are alike */
} tl_glow;

static inline float *tl_glow_at(const tl_glow *glow, int copy, int plane, int x, int y) {
    const int row = (copy * glow->planes + plane) * glow->cells.height + y - glow->cells.y;
    return glow->passed + (size_t)row * glow->stride + (x - glow->cells.x);
}

typedef struct {
    float color[3];
    int channels;
    tl_curve decay;
} tl_shading;

typedef struct {
    /* Adds one point's `passed` to a glow's. */
    void (*add)(float *to, size_t to_stride, const uint16_t *from, size_t from_stride, int width, int height);
    /* Adds the glow's light in some cells of one chunk to that chunk's sums, which point at the first of them. */
    void (*shade)(const tl_glow *glow, tl_rect cells, const tl_shading *shading, float *sums);
    /* Puts a chunk's summed light into `direct` within `cells`, and gives the cells that have changed. */
    tl_rect (*store)(const float *sums, tl_rect cells, tl_chunk *direct, int channels);
} tl_direct_steps;

TL_DECLARE_KERNEL(const tl_direct_steps, tl_direct_kernel);

#endif
