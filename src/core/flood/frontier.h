/* The breadth-first queue. It holds stretches of cells that may disagree with their neighbours; solving a window
 * over one clears it, and adds the window's ring wherever that was given something else. */
#ifndef TL_FLOOD_FRONTIER_H
#define TL_FLOOD_FRONTIER_H

#include "flood/window.h"

enum { TL_FRONTIER_SIZE = 64 };

typedef struct {
    tl_rect cells;  /* that must be solved */
    tl_rect wanted; /* around them: how far the change is expected to go */
} tl_front;

/* Solves a window, or returns false to give up on its cells. */
typedef bool (*tl_window_solver)(void *context, tl_window *window, tl_outcome *outcome);

typedef struct {
    const tl_plane *plane;
    tl_rect limit; /* of live cells */
    int max_width; /* of a window's live cells: in a narrow world that wraps, none may be there twice */
    tl_window_solver solve;
    void *context;
    int count;
    tl_front queue[TL_FRONTIER_SIZE];
} tl_frontier;

/* Solves the cells, and all that follows from them. `wanted` takes them in, and is how far the change is expected to
 * go. */
void tl_frontier_run(tl_frontier *frontier, tl_rect cells, tl_rect wanted, bool from_dark);

#endif
