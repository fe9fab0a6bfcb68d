#include "flood/frontier.h"

#include "base/compiler.h"

/* A change that leaves a window often comes back a little way. */
enum { BACKWASH = 4 };

typedef struct {
    int start, length;
} span;

/* `length` cells within `limit` that take in `must`, as near the middle of `wanted` as may be. */
static span place(span must, span wanted, span limit, int length) {
    length = tl_min(length, limit.length);
    const int start =
        tl_clamp(wanted.start + ((wanted.length - length) >> 1), must.start + must.length - length, must.start);
    return (span){tl_clamp(start, limit.start, limit.start + limit.length - length), length};
}

static inline tl_window window_for(const tl_frontier *frontier, tl_rect cells, tl_rect wanted) {
    const tl_rect limit = frontier->limit;
    wanted = tl_intersect(wanted, limit);
    tl_window window = {.columns = TL_WINDOW_MIN_COLUMNS};
    while (window.columns < TL_WINDOW_MAX_COLUMNS && window.columns < wanted.width + 2) window.columns *= 2;
    window.rows = tl_min((wanted.height + 2 + TL_WINDOW_ROW_STEP - 1) & -TL_WINDOW_ROW_STEP, TL_WINDOW_MAX_ROWS);
    /* Small squares have the quickest kernels. */
    if (window.rows == window.columns - TL_WINDOW_ROW_STEP && window.rows < 32) window.rows = window.columns;
    const span across = place((span){cells.x, cells.width}, (span){wanted.x, wanted.width},
                              (span){limit.x, limit.width}, tl_min(window.columns - 2, frontier->max_width));
    const span down = place((span){cells.y, cells.height}, (span){wanted.y, wanted.height},
                            (span){limit.y, limit.height}, window.rows - 2);
    window.live = (tl_rect){across.start, down.start, across.length, down.length};
    return window;
}

/* What is left of `cells` without `solved`, or all of it if that is no rectangle. */
static tl_rect unsolved(tl_rect cells, tl_rect solved) {
    const tl_rect both = tl_intersect(cells, solved);
    if (tl_is_empty(both)) return cells;
    int left = cells.x, top = cells.y, right = tl_right(cells), bottom = tl_bottom(cells);
    if (both.width == cells.width && both.y == top) top = tl_bottom(both);
    else if (both.width == cells.width && tl_bottom(both) == bottom) bottom = both.y;
    else if (both.height == cells.height && both.x == left) left = tl_right(both);
    else if (both.height == cells.height && tl_right(both) == right) right = both.x;
    return tl_between(left, top, right, bottom);
}

static void drop_solved(tl_frontier *frontier, tl_rect solved) {
    int kept = 0;
    for (int i = 0; i < frontier->count; i++) {
        frontier->queue[i].cells = unsolved(frontier->queue[i].cells, solved);
        if (!tl_is_empty(frontier->queue[i].cells)) frontier->queue[kept++] = frontier->queue[i];
    }
    frontier->count = kept;
}

static void push(tl_frontier *frontier, tl_front front) {
    if (frontier->count < TL_FRONTIER_SIZE) {
        frontier->queue[frontier->count++] = front;
        return;
    }
    tl_front *last = &frontier->queue[TL_FRONTIER_SIZE - 1];
    last->cells = tl_unite(last->cells, front.cells), last->wanted = tl_unite(last->wanted, front.wanted);
}

static void push_spill(tl_frontier *frontier, tl_spill spill, tl_side side) {
    if (spill.strength == 0) return;
    const int aside = frontier->plane->round, onward = (spill.strength - 1) / frontier->plane->step;
    tl_rect cells = spill.cells, wanted;
    if (side == TL_LEFT || side == TL_RIGHT) {
        cells = (tl_rect){cells.x + (side == TL_LEFT ? -1 : 1), cells.y - aside, 1, cells.height + 2 * aside};
        wanted = (tl_rect){cells.x - (side == TL_LEFT ? onward : BACKWASH), cells.y - onward / 2 - 1,
                           onward + 1 + BACKWASH, cells.height + onward + 2};
    } else {
        cells = (tl_rect){cells.x - aside, cells.y + (side == TL_TOP ? -1 : 1), cells.width + 2 * aside, 1};
        wanted = (tl_rect){cells.x - onward / 2 - 1, cells.y - (side == TL_TOP ? onward : BACKWASH),
                           cells.width + onward + 2, onward + 1 + BACKWASH};
    }
    cells = tl_intersect(cells, frontier->limit);
    if (!tl_is_empty(cells)) push(frontier, (tl_front){cells, wanted});
}

TL_INLINE void solve_piece(tl_frontier *frontier, tl_rect cells, tl_rect wanted, bool from_dark) {
    tl_window window = window_for(frontier, cells, wanted);
    window.start = from_dark ? TL_FROM_DARK : TL_FROM_OLD_LIGHT;

    tl_outcome outcome;
    const bool solved = frontier->solve(frontier->context, &window, &outcome);
    if (frontier->count > 0) drop_solved(frontier, window.live);
    if (!solved || !outcome.has_spills) return;
    for (tl_side side = 0; side < TL_SIDES; side++) push_spill(frontier, outcome.spills[side], side);
}

static inline int widest_piece(const tl_frontier *frontier) {
    return tl_min(TL_WINDOW_MAX_COLUMNS - 2, frontier->max_width);
}

static TL_NOINLINE void solve_in_pieces(tl_frontier *frontier, tl_rect cells, tl_rect wanted) {
    const int width = widest_piece(frontier), height = TL_WINDOW_MAX_ROWS - 2;
    /* Equal pieces, so that the room to spare becomes overlap. */
    const int piece_width = tl_ceil_div(cells.width, tl_ceil_div(cells.width, tl_max(width - BACKWASH, 1)));
    const int piece_height = tl_ceil_div(cells.height, tl_ceil_div(cells.height, height - BACKWASH));
    for (int y = cells.y; y < tl_bottom(cells); y += piece_height) {
        for (int x = cells.x; x < tl_right(cells); x += piece_width) {
            const tl_rect piece = tl_intersect((tl_rect){x, y, piece_width, piece_height}, cells);
            const tl_rect before = tl_between(x - 2 * BACKWASH, y - 2 * BACKWASH, tl_right(piece), tl_bottom(piece));
            const tl_rect around = tl_between(x == cells.x ? wanted.x : before.x, y == cells.y ? wanted.y : before.y,
                                              tl_right(tl_right(piece) == tl_right(cells) ? wanted : piece),
                                              tl_bottom(tl_bottom(piece) == tl_bottom(cells) ? wanted : piece));
            solve_piece(frontier, piece, around, false);
        }
    }
}

void tl_frontier_run(tl_frontier *frontier, tl_rect cells, tl_rect wanted, bool from_dark) {
    cells = tl_intersect(cells, frontier->limit);
    frontier->count = 0;
    for (;;) {
        if (cells.width <= widest_piece(frontier) && cells.height <= TL_WINDOW_MAX_ROWS - 2)
            solve_piece(frontier, cells, wanted, from_dark);
        else solve_in_pieces(frontier, cells, wanted);
        if (frontier->count == 0) return;
        cells = frontier->queue[0].cells, wanted = frontier->queue[0].wanted, from_dark = false;
        frontier->count--;
        memmove(frontier->queue, frontier->queue + 1, (size_t)frontier->count * sizeof *frontier->queue);
    }
}
