/* Joins a sweep's stages: beams past the walls, rays through the filters, and then the walls' faces. */
#include "rays/shorts.h"
#include "rays/terrain.h"
#include "rays/view.h"

static tl_rect in_game(const tl_view *view, tl_rect cells) {
    return (tl_rect){view->area.x + cells.x, view->area.y + cells.y, cells.width, cells.height};
}

/* The row's walls from the column before `column` on, which starts a vector. */
TL_INLINE uint64_t walls_around(const uint64_t *row, int column) {
    const uint64_t *word = row + column / 64;
    const int shift = column % 64;
    return shift ? *word >> (shift - 1) : *word << 1 | (column ? word[-1] >> 63 : 0);
}

/* A part of the cells that takes in all the walls among them. */
static tl_rect around_walls(const tl_view *view, tl_rect cells) {
    int top = cells.y, bottom = tl_bottom(cells);
    if (view->words > 1) return cells;
    const uint64_t *walls = view->walls;
    while (top < bottom && !walls[top]) top++;
    while (top < bottom && !walls[bottom - 1]) bottom--;
    uint64_t columns = 0;
    for (int row = top; row < bottom; row++) columns |= walls[row];
    return columns ? tl_intersect(cells, tl_between(tl_lowest_bit(columns), top, tl_highest_bit(columns) + 1, bottom))
                   : (tl_rect){0};
}

void TL_KERNEL(tl_spread_to_walls)(const tl_view *view, tl_rect cells, uint16_t *plane) {
    const tl_rect part = around_walls(view, cells);
    const ptrdiff_t stride = (ptrdiff_t)view->stride, words = view->words;
    for (int column = part.x & -TL_SHORTS; column < tl_right(part); column += TL_SHORTS) {
        const uint64_t has_left = UINT64_MAX << tl_max(cells.x + 1 - column, 0);
        const tl_choice has_right = tl_below(tl_shorts_from(column + 1), tl_shorts_of(tl_right(cells)));
        tl_bytes_store(plane + (cells.y - 1) * stride + column, tl_shorts_of(0));
        tl_bytes_store(plane + tl_bottom(cells) * stride + column, tl_shorts_of(0));
        const uint64_t *walls = view->walls + part.y * words;
        uint16_t *at = plane + part.y * stride + column;
        tl_shorts above = tl_bytes_load(at - stride), own = tl_bytes_load(at), left = tl_bytes_load(at - 1);
        for (int row = 0; row < part.height; row++, at += stride, walls += words) {
            const uint64_t bits = walls_around(walls, column);
            const tl_shorts below = tl_bytes_load(at + stride), own_left = left;
            left = tl_bytes_load(at + stride - 1); /* after the store, which it may overlap, it would have to wait */

            /* Wide vectors so often hold a wall that asking costs more. */
            if (TL_SIMD_BYTES > 16 || bits >> 1 << (64 - TL_SHORTS)) {
                /* A wall to the left may have had its turn. */
                const tl_shorts beside = tl_shares_max(tl_only(tl_choice_of(has_left & ~bits), own_left),
                                                       tl_only(has_right, tl_bytes_load(at + 1)));
                const tl_shorts most = tl_shares_max(tl_shares_max(above, below), beside);
                tl_bytes_store(at, tl_bytes_or(own, tl_only(tl_choice_of(bits >> 1), most)));
            }
            above = own, own = below;
        }
    }
}

/* Asks for the tiles that the filters will be loaded from, so that they arrive while the beams are cast. */
static void fetch_classes(const tl_grid *grid, tl_rect area) {
    enum { WIDEST = 128 };
    area = tl_intersect(area, grid->bounds);
    if (tl_is_empty(area) || area.width > WIDEST) return;
    tl_descent descent = tl_descent_from(grid, area.x, area.y);
    for (int row = 0; row < area.height; row++) {
        const uint8_t *classes = grid->classes + tl_descend(&descent);
        TL_PREFETCH(classes), TL_PREFETCH(classes + area.width - 1);
    }
}

static void sweep(const tl_view *view, bool has_walls, bool may_be_filtered, tl_sight *sight) {
    if (may_be_filtered) fetch_classes(&view->world->grid, view->area);
    view->walls[view->y.cell * view->words + view->x.cell / 64] &= ~(UINT64_C(1) << view->x.cell % 64);

    const tl_rect all = {0, 0, view->area.width, view->area.height}, reached = TL_KERNEL(tl_cast_beams)(view);
    tl_rect lit = tl_intersect(tl_grow(reached, 1), all);
    /* Of the margin, one cell is a wall's way to its open neighbour, and the rest is what that depends on. */
    const tl_rect watched = tl_intersect(tl_grow(reached, TL_SWEEP_MARGIN - 1), all);
    const bool is_filtered =
        may_be_filtered && (tl_contains(watched, all) || tl_has_filters(view->world, in_game(view, watched)));
    const int planes = is_filtered ? TL_KERNEL(tl_trace_filters)(view, watched, has_walls, &lit) : 1;

    uint16_t *result = is_filtered ? view->filtered : view->seen;
    *sight =
        (tl_sight){in_game(view, lit), in_game(view, watched), result, planes > 1 ? view->plane_size : 0, view->stride};
    for (int plane = 0; has_walls && plane < planes; plane++, result += view->plane_size)
        TL_KERNEL(tl_spread_to_walls)(view, lit, result);
}

const tl_sweep_kernel TL_KERNEL(tl_sweeper) = {sweep};
