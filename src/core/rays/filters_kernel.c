/* Glass and water. Each cell belongs to the fan of rays on its side of the point. The fans to the left and the right
 * work on planes turned about the diagonal. */
#include "rays/fans.h"
#include "rays/shorts.h"

static void turn_plane(const tl_sheet *from, const tl_sheet *to, size_t plane) {
    const tl_rect cells = from->cells;
    const size_t from_stride = from->stride, to_stride = to->stride;
    const uint16_t *const source = from->planes + plane;
    uint16_t *const target = to->planes + plane;
    for (size_t row = (size_t)(cells.y & -TL_SHORTS); row < (size_t)tl_bottom(cells); row += TL_SHORTS)
        for (size_t column = (size_t)(cells.x & -TL_TURNED_ROWS); column < (size_t)tl_right(cells);
             column += TL_TURNED_ROWS) {
            tl_shorts lines[TL_TURNED_ROWS];
            tl_turn(source + row * from_stride + column, from_stride, lines);
            TL_UNROLL
            for (size_t i = 0; i < TL_TURNED_ROWS; i++)
                tl_bytes_store(target + (column + i) * to_stride + row, lines[i]);
        }
}

/* How far cells' centres are from the point, in steps so coarse that its own column or row is always the nearest.
 * No light reaches a cell that is FARTHEST both across and down. */
enum { STEPS_PER_CELL = 64, FARTHEST = 500 };

TL_INLINE tl_shorts steps_to(tl_shorts cells, tl_origin point) {
    const tl_shorts whole = tl_shorts_clamp(tl_shorts_sub(cells, tl_shorts_of(point.cell)), tl_shorts_of(-FARTHEST),
                                            tl_shorts_of(FARTHEST));
    return tl_shorts_add(tl_shorts_mul(whole, tl_shorts_of(STEPS_PER_CELL)),
                         tl_shorts_of((int)((0.5F - point.within) * (STEPS_PER_CELL - 2))));
}

TL_INLINE tl_shorts magnitude(tl_shorts v) { return tl_shorts_max(v, tl_shorts_sub(tl_shorts_of(0), v)); }

/* Takes from `seen` what each cell's own fan has lost, into the plane of `rows`. Gives the columns with any light. */
static tl_rect join_fans(const tl_view *view, const tl_sheet *rows, const tl_sheet *columns, size_t plane,
                         tl_rect cells) {
    const size_t stride = rows->stride, turned_stride = columns->stride;
    const uint16_t *const seen = view->seen, *const turned = columns->planes + plane;
    uint16_t *const out = rows->planes + plane;
    const tl_origin y = view->y;
    tl_rect lit = {0};
    for (int column = cells.x & -TL_SHORTS; column < tl_right(cells); column += TL_SHORTS) {
        const tl_shorts across = magnitude(steps_to(tl_shorts_from(column), view->x));
        tl_shorts any = tl_shorts_of(0);
        size_t at = (size_t)cells.y * stride + (size_t)column;
        for (int row = cells.y; row < tl_bottom(cells); row += TL_TURNED_ROWS) {
            tl_shorts sideways[TL_TURNED_ROWS], down = steps_to(tl_shorts_of(row), y);
            tl_turn(turned + (size_t)column * turned_stride + (size_t)row, turned_stride, sideways);
            TL_UNROLL
            for (int i = 0; i < TL_TURNED_ROWS; i++, at += stride) {
                if (row + i == tl_bottom(cells)) break;
                const tl_shorts lost =
                    tl_choose(tl_below(magnitude(down), across), sideways[i], tl_bytes_load(out + at));
                const tl_shorts left = tl_shares_less(tl_bytes_load(seen + at), lost);
                tl_bytes_store(out + at, left);
                any = tl_bytes_or(any, left);
                down = tl_shorts_add(down, tl_shorts_of(STEPS_PER_CELL));
            }
        }
        const uint64_t bytes =
            tl_bytes_nonzero_bits(tl_only(tl_among(tl_shorts_from(column), cells.x, tl_right(cells)), any));
        if (bytes)
            lit = tl_unite(lit, tl_between(column + tl_lowest_bit(bytes) / 2, cells.y,
                                           column + tl_highest_bit(bytes) / 2 + 1, tl_bottom(cells)));
    }
    return lit;
}

TL_INLINE bool is_dark(const uint16_t *row, tl_rect cells) {
    tl_shorts any = tl_shorts_of(0);
    for (int column = cells.x & -TL_SHORTS; column < tl_right(cells); column += TL_SHORTS)
        any = tl_bytes_or(any, tl_bytes_load(row + column));
    return !tl_bytes_any(any);
}

static tl_rect without_dark_rows(const uint16_t *plane, size_t stride, tl_rect cells) {
    while (cells.height > 1 && is_dark(plane + (size_t)cells.y * stride, cells)) cells.y++, cells.height--;
    while (cells.height > 1 && is_dark(plane + (size_t)(tl_bottom(cells) - 1) * stride, cells)) cells.height--;
    return cells;
}

int TL_KERNEL(tl_trace_filters)(const tl_view *view, tl_rect cells, bool has_walls, tl_rect *lit) {
    tl_spread_of_rays spread;
    TL_KERNEL(tl_spread_rays)(&spread, view->reach);
    const int planes = view->channels > 1 && tl_has_tinted_filter(&view->world->materials) ? 3 : 1;
    const size_t size = view->plane_size;
    const tl_sheet rows = {&spread, view->filtered, view->stride, size, view->x, view->y, cells};
    const tl_sheet columns = {&spread, view->turned,    tl_stride_for(view->area.height), size, view->y,
                              view->x, tl_turned(cells)};
    for (int i = 0; i < planes; i++) {
        const size_t plane = (size_t)i * size;
        TL_KERNEL(tl_load_absorb)(view, cells, i, rows.planes + plane);
        /* A cell at a shadow's edge has its centre behind the wall. Were the wall clear to the rays, the light of a
         * stained window would have a white fringe. */
        if (has_walls) TL_KERNEL(tl_spread_to_walls)(view, cells, rows.planes + plane);
        turn_plane(&rows, &columns, plane);
    }
    const tl_rect by_rows = TL_KERNEL(tl_trace_fans)(&rows, planes),
                  by_columns = TL_KERNEL(tl_trace_fans)(&columns, planes);
    const tl_rect joined = tl_intersect(*lit, tl_grow(tl_unite(by_rows, tl_turned(by_columns)), 1));
    tl_rect left = {0};
    for (size_t plane = 0; plane < (size_t)planes * size; plane += size) {
        rows.planes[plane + (size_t)view->y.cell * rows.stride + (size_t)view->x.cell] = 0;
        columns.planes[plane + (size_t)view->x.cell * columns.stride + (size_t)view->y.cell] = 0;
        left = tl_unite(
            left, without_dark_rows(rows.planes + plane, rows.stride, join_fans(view, &rows, &columns, plane, joined)));
    }
    *lit = tl_intersect(joined, tl_grow(left, 1));
    return planes;
}
