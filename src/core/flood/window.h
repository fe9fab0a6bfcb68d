/* The flood kernel: it makes every cell of a small window agree with its neighbours. */
#ifndef TL_FLOOD_WINDOW_H
#define TL_FLOOD_WINDOW_H

#include "base/simd.h"
#include "world/materials.h"

enum {
    TL_WINDOW_MAX_COLUMNS = 64, /* a window has 16, 32 or 64 */
    TL_WINDOW_ROW_STEP = 8,     /* and a multiple of this many rows */
    TL_WINDOW_MAX_ROWS = 96,
    TL_WINDOW_ARRAY = TL_WINDOW_MAX_COLUMNS * (TL_WINDOW_MAX_ROWS + TL_WINDOW_ROW_STEP),
    TL_DIAMOND_SCRATCH = 5 * TL_WINDOW_ARRAY + 2048,
    TL_ROUND_SCRATCH = 14 * TL_WINDOW_ARRAY + 4096
};

/* One channel of the sky or the block layer. */
typedef struct {
    int index, max_level, step;
    int reach; /* light gets no farther than this many cells */
    bool round, from_above, from_behind;
    const tl_materials *materials;
} tl_plane;

/* Rows of cells, from a top-left one: their classes or, where that is null, their costs and sources. */
typedef struct {
    uint8_t *levels;
    const uint8_t *classes, *costs, *sources;
    const int *first_shade;     /* with classes, for sky from above */
    const uint8_t *next_levels; /* null, or the same cells in the channel that will be solved next */
    size_t stride;
} tl_cells;

/* The result is the same from any start. */
typedef enum {
    TL_FROM_OLD_LIGHT,
    TL_FROM_DARK,      /* quicker where much light is lost */
    TL_FROM_TOO_LITTLE /* the old light, which the caller knows to be nowhere too bright */
} tl_start;

/* The live cells are worked out. The rest of the frame is read and held, and takes in the ring of cells around them, as
 * far as that is in the world. */
typedef struct {
    tl_cells cells; /* from the frame's top-left one */
    tl_rect frame, live;
    tl_start start;
    int turn; /* how many other channels of this window were solved just before, with the same scratch and outcome */
} tl_window;

typedef enum { TL_LEFT, TL_RIGHT, TL_TOP, TL_BOTTOM, TL_SIDES } tl_side;

/* Live cells along one side that now give the ring something else, at most `strength`. */
typedef struct {
    tl_rect cells;
    int strength;
} tl_spill;

typedef struct {
    tl_rect changed; /* takes in every cell that changed */
    bool has_spills;
    tl_spill spills[TL_SIDES];
} tl_outcome;

typedef void (*tl_shape_solver)(const tl_plane *plane, const tl_window *window, void *scratch, tl_outcome *outcome);

typedef struct {
    tl_shape_solver solvers[2][3][2]; /* by spread, by width, and by whether the window is square */
} tl_window_kernel;

static inline void tl_solve_window(const tl_window_kernel *kernel, const tl_plane *plane, const tl_window *window,
                                   void *scratch, tl_outcome *outcome) {
    kernel->solvers[plane->round][window->frame.width / 32][window->frame.height == window->frame.width](
        plane, window, scratch, outcome);
}

TL_DECLARE_KERNEL(const tl_window_kernel, tl_windows);

#endif
