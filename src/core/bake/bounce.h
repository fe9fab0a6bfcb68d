/* The vector steps of the bounce, on one block of cells. */
#ifndef TL_BAKE_BOUNCE_H
#define TL_BAKE_BOUNCE_H

#include "bake/faces.h"
#include "bake/reach.h"
#include "base/simd.h"

enum {
    TL_DIRECTIONS = 256,
    TL_SLOPES = TL_DIRECTIONS / 8,
    TL_SLOPE_ONE = 1 << 16,
    TL_BLOCK_SIDE = 2 * TL_CHUNK_SIDE,

    /* A plane of floats covers a block and its rim, either way round, with room for vectors to run over. */
    TL_PLANE_SIDE = TL_BLOCK_SIDE + 2 * TL_BOUNCE_RIM,
    TL_PLANE_STRIDE = TL_BLOCK_SIDE + 48,
    TL_PLANE_SIZE = TL_PLANE_STRIDE * (TL_PLANE_SIDE + 1),

    TL_FAN = 8,                          /* directions traced together */
    TL_LINES = 2 * TL_PLANE_SIDE + 3 * 8 /* of one direction that cross a plane, and a vector to spare */
};

/* Parallel lines, one a column. Each has the last face that it met: its power, and the step at which that has faded. */
typedef struct {
    float power[3][TL_LINES], end[TL_LINES];
} tl_lines;

/* The faces of a window and the cells that they light, in one axis's frame. */
typedef struct {
    const tl_face *faces;
    const uint32_t *starts;
    tl_axis axis;
    int first_v, rows; /* the window's, with v in the game's coordinates */
    tl_rect cells;     /* from the window's corner */
    const int32_t *slopes;
    float reach;
    int channels;
    tl_lines *lines; /* TL_FAN of them */
    float *sums;     /* a plane a channel, at the first of `cells` */
} tl_trace;

typedef struct {
    int channels, max_level;
    bool twelve_bit;
} tl_level_format;

typedef struct {
    /* Adds the fourth power of what each direction of the axis sees. */
    void (*trace)(const tl_trace *trace);
    /* Turns a plane's first columns and rows about its diagonal. */
    void (*transpose)(const float *from, int width, int height, float *to);
    /* Turns a plane of sums into the bounce, but for its rim. `open` has 1 for each open cell and 0 for the others. */
    void (*finish)(float *sums, const float *open, int width, int height, float *spare);
    /* Writes the levels of some of a chunk's cells. Null `direct` or `bounce` is dark; `bounce` is at the first cell.
     */
    void (*compose)(tl_chunk *levels, tl_rect cells, tl_chunk *direct, const float *bounce, tl_level_format format);
} tl_bounce_steps;

TL_DECLARE_KERNEL(const tl_bounce_steps, tl_bounce_kernel);

#endif
