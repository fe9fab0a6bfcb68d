/* The vector steps of direct light. */
#ifndef TL_BAKE_DIRECT_H
#define TL_BAKE_DIRECT_H

#include "base/simd.h"
#include "rays/chunks.h"

/* Floats that a step may read past a row's end, or write back unchanged. */
enum { TL_ROW_SLACK = 16 };

typedef enum { TL_TOP, TL_BOTTOM, TL_LEFT, TL_RIGHT, TL_SIDES } tl_side;

/* The light from one side of an emitter, as a share of its colour. */
typedef struct {
    const tl_emitter *emitter;
    tl_rect area; /* the emitter's */
    tl_side side;
    tl_rect cells; /* those beyond the side; not wrapped */
    tl_rect lit;   /* the rest of `cells` has nothing */
    float *shares; /* [plane][row][column], over `cells` */
    size_t stride;
    int planes; /* 1 if the channels are alike */
} tl_glow;

static inline float *tl_glow_at(const tl_glow *glow, int plane, int x, int y) {
    const int row = plane * glow->cells.height + y - glow->cells.y;
    return glow->shares + (size_t)row * glow->stride + (x - glow->cells.x);
}

typedef struct {
    /* to += scale * from */
    void (*add)(float *to, size_t to_stride, const float *from, size_t from_stride, int width, int height, float scale);
    /* Turns sums of `passed` over a side's points into shares, by decay and by how wide the side looks. */
    void (*shade)(const tl_glow *glow, tl_curve decay, int points);
    /* Puts a chunk's summed light into `direct` within `cells`, and gives the cells that have changed. */
    tl_rect (*store)(const float *sums, tl_rect cells, tl_chunk *direct, int channels);
} tl_direct_steps;

TL_DECLARE_KERNEL(const tl_direct_steps, tl_direct_kernel);

#endif
