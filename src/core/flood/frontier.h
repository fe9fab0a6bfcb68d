/* The breadth-first queue of one layer. It holds stretches of cells that may disagree with their neighbours; solving
 * a window over one clears it, and adds the window's ring wherever that was given something else.
 *
 *     tl_frontier_start(&frontier, ...);
 *     do solve frontier.window in frontier.channels;
 *     while (tl_frontier_next(&frontier, ...)); */
#ifndef TL_FLOOD_FRONTIER_H
#define TL_FLOOD_FRONTIER_H

#include "base/compiler.h"
#include "flood/window.h"

enum { TL_FRONTIER_SIZE = 64 };

typedef struct {
    tl_rect cells;     /* that must be solved */
    tl_rect wanted;    /* takes them in: how far the change is expected to go */
    unsigned channels; /* a bit for each */
} tl_front;

typedef struct {
    tl_window window; /* but for its cells and start */
    unsigned channels;

    const tl_plane *plane; /* any of the layer's */
    tl_rect limit;         /* of live cells */
    int max_width;         /* of a window's live cells: in a narrow world that wraps, none may be there twice */
    tl_rect later;         /* cells that the caller will solve anyway */
    tl_front divided;      /* one that is too large for a window */
    tl_rect piece;         /* the next of it; empty if there is none */
    int count;
    tl_front queue[TL_FRONTIER_SIZE];
} tl_frontier;

/* Where `length` cells start that take in `must`, within `limit`, and as near the middle of `wanted` as may be. */
static inline int tl_place(tl_span must, tl_span wanted, tl_span limit, int length) {
    const int centred = wanted.start + (wanted.length - length) / 2;
    return tl_clamp(tl_clamp(centred, must.start + must.length - length, must.start), limit.start,
                    limit.start + limit.length - length);
}

TL_INLINE void tl_frontier_aim(tl_frontier *frontier, tl_front front) {
    const tl_rect limit = frontier->limit, cells = front.cells, wanted = tl_intersect(front.wanted, limit);
    const int columns = wanted.width <= 14 ? 16 : wanted.width <= 30 ? 32 : 64;
    int rows = tl_min((wanted.height + 2 + TL_WINDOW_ROW_STEP - 1) & -TL_WINDOW_ROW_STEP, TL_WINDOW_MAX_ROWS);
    /* Small squares have the quickest kernels. */
    if (rows == columns - TL_WINDOW_ROW_STEP && rows < 32) rows = columns;
    const int width = tl_min(columns - 2, frontier->max_width), height = tl_min(rows - 2, limit.height);
    const int x = tl_place((tl_span){cells.x, cells.width}, (tl_span){wanted.x, wanted.width},
                           (tl_span){limit.x, limit.width}, width);
    const int y = tl_place((tl_span){cells.y, cells.height}, (tl_span){wanted.y, wanted.height},
                           (tl_span){limit.y, limit.height}, height);
    frontier->window.live = (tl_rect){x, y, width, height},
    frontier->window.frame = (tl_rect){x - 1, y - 1, columns, rows};
    frontier->channels = front.channels;
}

void tl_frontier_divide(tl_frontier *frontier, const tl_front *front);
bool tl_frontier_advance(tl_frontier *frontier, const tl_spill *spills, unsigned spilling);

static inline int tl_widest_piece(const tl_frontier *frontier) {
    return tl_min(TL_WINDOW_MAX_COLUMNS - 2, frontier->max_width);
}

TL_INLINE void tl_frontier_take(tl_frontier *frontier, tl_front front) {
    if (front.cells.width <= tl_widest_piece(frontier) && front.cells.height <= TL_WINDOW_MAX_ROWS - 2)
        tl_frontier_aim(frontier, front);
    else tl_frontier_divide(frontier, &(tl_front){front.cells, front.wanted, front.channels});
}

TL_INLINE void tl_frontier_start(tl_frontier *frontier, const tl_plane *plane, tl_rect limit, int max_width,
                                 tl_front front) {
    frontier->plane = plane, frontier->limit = limit, frontier->max_width = max_width;
    frontier->count = frontier->piece.height = 0, frontier->later = (tl_rect){0};
    front.cells = tl_intersect(front.cells, limit);
    tl_frontier_take(frontier, front);
}

/* Takes the solved window's spills, which count only if some channels are `spilling`. False once all is solved. */
TL_INLINE bool tl_frontier_next(tl_frontier *frontier, const tl_spill spills[TL_SIDES], unsigned spilling) {
    return (spilling || frontier->count > 0 || frontier->piece.height > 0) &&
           tl_frontier_advance(frontier, spills, spilling);
}

#endif
