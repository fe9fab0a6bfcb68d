#include "flood/frontier.h"

/* A change that leaves a window often comes back a little way. */
enum { BACKWASH = 4 };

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

static void drop_solved(tl_frontier *frontier) {
    int kept = 0;
    for (int i = 0; i < frontier->count; i++) {
        tl_front front = frontier->queue[i];
        if (!(front.channels & ~frontier->channels)) front.cells = unsolved(front.cells, frontier->window.live);
        if (!tl_is_empty(front.cells)) frontier->queue[kept++] = front;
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
    last->channels |= front.channels;
}

/* A change is followed in windows of 32 x 32: larger ones spend long on thin light, as in a maze. One that will not
 * end in the next gets half of it to come back in, or lost light would be handed to and fro as it fades. */
static void push_spill(tl_frontier *frontier, tl_spill spill, tl_side side, unsigned channels) {
    enum { ROOM = 30, OPEN_EDGE = 24 };
    if (spill.strength == 0) return;
    const bool sideways = side == TL_LEFT || side == TL_RIGHT, backwards = side == TL_LEFT || side == TL_TOP;
    const tl_rect edge = sideways ? spill.cells : tl_turned(spill.cells);
    /* Light that leaves by a short stretch is among walls, and seldom goes as far as it could. */
    const int most = (spill.strength - 1) / frontier->plane->step,
              reach = edge.height < OPEN_EDGE ? (most * 5 + 7) / 8 : most;
    const int aslant = frontier->plane->round;
    const int back = most + BACKWASH < ROOM ? BACKWASH / 2 : ROOM / 2, onward = tl_min(reach, ROOM - 1 - back);
    const int aside = tl_clamp((ROOM - edge.height) / 2, 1, onward / 2 + 1), x = edge.x + (backwards ? -1 : 1);
    tl_rect cells = {x, edge.y - aslant, 1, edge.height + 2 * aslant};
    tl_rect wanted = {x - (backwards ? onward : back), edge.y - aside, onward + 1 + back, edge.height + 2 * aside};
    if (!sideways) cells = tl_turned(cells), wanted = tl_turned(wanted);
    cells = unsolved(tl_intersect(cells, frontier->limit), frontier->later);
    if (!tl_is_empty(cells)) push(frontier, (tl_front){cells, wanted, channels});
}

/* A piece wants to overlap those before it, and takes its share of what the whole wants. */
static void aim_at_piece(tl_frontier *frontier) {
    const tl_rect cells = frontier->divided.cells, wanted = frontier->divided.wanted;
    const tl_rect piece = tl_intersect(frontier->piece, cells);
    const tl_rect around = tl_between(piece.x == cells.x ? wanted.x : piece.x - 2 * BACKWASH,
                                      piece.y == cells.y ? wanted.y : piece.y - 2 * BACKWASH,
                                      tl_right(tl_right(piece) == tl_right(cells) ? wanted : piece),
                                      tl_bottom(tl_bottom(piece) == tl_bottom(cells) ? wanted : piece));
    tl_frontier_aim(frontier, (tl_front){piece, around, frontier->divided.channels});
    if (tl_right(piece) < tl_right(cells)) frontier->piece.x = tl_right(piece);
    else if (tl_bottom(piece) < tl_bottom(cells)) frontier->piece.x = cells.x, frontier->piece.y = tl_bottom(piece);
    else frontier->piece.height = 0;
}

void tl_frontier_divide(tl_frontier *frontier, const tl_front *front) {
    const tl_rect cells = front->cells;
    const int width = tl_max(tl_widest_piece(frontier) - BACKWASH, 1), height = TL_WINDOW_MAX_ROWS - 2 - BACKWASH;
    frontier->divided = *front;
    /* Equal pieces, so that the room to spare becomes overlap. */
    frontier->piece = (tl_rect){cells.x, cells.y, tl_ceil_div(cells.width, tl_ceil_div(cells.width, width)),
                                tl_ceil_div(cells.height, tl_ceil_div(cells.height, height))};
    aim_at_piece(frontier);
}

bool tl_frontier_advance(tl_frontier *frontier, const tl_spill *spills, unsigned spilling) {
    drop_solved(frontier);
    for (tl_side side = 0; spilling && side < TL_SIDES; side++) push_spill(frontier, spills[side], side, spilling);
    if (frontier->piece.height > 0) {
        aim_at_piece(frontier);
        return true;
    }
    if (frontier->count == 0) return false;
    const tl_front front = frontier->queue[0];
    memmove(frontier->queue, frontier->queue + 1, (size_t)--frontier->count * sizeof *frontier->queue);
    tl_frontier_take(frontier, front);
    return true;
}
