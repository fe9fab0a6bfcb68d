/* Diamond spread: relights a change to a few cells of one column, where all other cells in its reach agree with their
 * neighbours. Such a change moves one cell a step, and so takes a fraction of a window's work. */
#ifndef TL_FLOOD_RIPPLE_H
#define TL_FLOOD_RIPPLE_H

#include "flood/window.h"

enum { TL_RIPPLE_COLUMNS = 32, TL_RIPPLE_MIDDLE = 16, TL_RIPPLE_REACH = 14, TL_RIPPLE_MAX_ARM = 16 };

/* The changed cells lie within `arm` rows of the middle one, at (x, y). */
typedef struct {
    tl_cells cells; /* with classes, from the first of the middle row */
    int x, y, arm;
} tl_ripple;

/* All the cells that may be read. */
static inline tl_rect tl_ripple_frame(int x, int y, int arm, int reach) {
    return (tl_rect){x - TL_RIPPLE_MIDDLE, y - arm - reach - 1, TL_RIPPLE_COLUMNS, 2 * (arm + reach + 1) + 1};
}

typedef struct {
    /* Gives a box whose rows were worked out, and whose columns take in every cell that changed; there may be none. */
    tl_rect (*solve)(const tl_plane *plane, const tl_ripple *ripple, void *scratch);
} tl_ripple_kernel;

TL_DECLARE_KERNEL(const tl_ripple_kernel, tl_ripples);

#endif
