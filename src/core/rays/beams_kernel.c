/* Shadows of walls. Beams of rays go up and down from the point, a row at a time, and each row's open runs cut them
 * exactly. A cell gets the share of the rays through it that arrive: soft at a shadow's edge, and 0 behind a wall. */
#include <math.h>

#include "base/compiler.h"
#include "rays/floats.h"
#include "rays/view.h"

static const float THINNEST = 1e-5F; /* a beam between two corners in line is only rounding */

enum { ANY = 0, MOST_HELD = 4 };

/* What is constant in one copy of the sweep: the words in a row of walls, and the vectors in a row of `seen`. */
typedef struct {
    int words, vectors;
} shape;

typedef struct {
    const uint64_t *walls;
    float *seen;
    tl_floats held[MOST_HELD]; /* stands for `seen` where the shape is fixed */
    float near, far;           /* distances from the point */
} row;

TL_INLINE float smaller(float a, float b) { return a < b ? a : b; }
TL_INLINE float larger(float a, float b) { return a > b ? a : b; }

/* The first column from `column` on whose bit differs from `skipped`; or the words' end. */
TL_INLINE int next_column(const uint64_t *walls, int words, int column, uint64_t skipped) {
    for (int word = column >> 6; word < words; column = ++word << 6) {
        const uint64_t bits = (walls[word] ^ skipped) >> (column & 63);
        if (bits) return column + tl_lowest_bit(bits);
    }
    return words << 6;
}

/* Where the open run that holds `column` starts and ends. */
TL_INLINE int run_start(const uint64_t *walls, shape s, int column) {
    int word = s.words == 1 ? 0 : column >> 6;
    uint64_t bits = walls[word] & ((UINT64_C(1) << (column & 63)) - 1);
    while (word > 0 && !bits) bits = walls[--word];
    return (word << 6) + tl_highest_bit(bits | 1) + (bits != 0);
}

TL_INLINE int run_end(const tl_view *view, const uint64_t *walls, shape s, int column) {
    if (s.words != 1) return tl_min(next_column(walls, view->words, column, 0), view->area.width);
    const uint64_t bits = walls[0] >> column;
    return tl_min(column + tl_lowest_bit(bits | UINT64_C(1) << 63) + (bits == 0), view->area.width);
}

/* The column at this distance from the point; -1 or the width for any outside. */
TL_INLINE int column_at(const tl_view *view, float distance) {
    const float column = distance + ((float)(view->x.cell + 1) + view->x.within);
    return (int)smaller(larger(column, 0), (float)(view->area.width + 1)) - 1;
}

TL_INLINE tl_floats centres_from(const tl_view *view, int column) {
    return tl_add(tl_count_from(column - view->x.cell), tl_splat(0.5F - view->x.within));
}

/* The share of each cell's rays that are to the right of this one. */
TL_INLINE tl_floats share_beyond(tl_floats centres, float slope, float distance) {
    const tl_floats offset = tl_sub(centres, tl_splat(slope * distance));
    return tl_saturate(tl_add(tl_mul(offset, tl_splat(1 / (1 + fabsf(slope)))), tl_splat(0.5F)));
}

TL_INLINE tl_floats share_of(const tl_view *view, const row *r, tl_beam beam, int column, int start, int end) {
    const tl_floats centres = centres_from(view, column);
    const float middle = r->near + 0.5F;
    const tl_floats share = tl_sub(share_beyond(centres, beam.low, middle), share_beyond(centres, beam.high, middle));
    return tl_keep(tl_less(tl_splat(view->edges[start]), centres),
                   tl_keep(tl_less(centres, tl_splat(view->edges[end])), share));
}

/* Adds a beam that has entered the open run start..end-1. */
TL_INLINE void paint(const tl_view *view, shape s, row *r, tl_beam beam, int start, int end) {
    TL_UNROLL
    for (int i = 0; i < s.vectors; i++)
        r->held[i] = tl_add(r->held[i], share_of(view, r, beam, i * TL_LANES, start, end));
    if (s.vectors != ANY) return;
    const int first = tl_max(start, column_at(view, smaller(beam.low * r->near, beam.low * r->far)));
    const int last = tl_min(end - 1, column_at(view, larger(beam.high * r->near, beam.high * r->far)));
    for (int column = first & -TL_LANES; column <= last; column += TL_LANES)
        tl_store(r->seen + column, tl_add(tl_load(r->seen + column), share_of(view, r, beam, column, start, end)));
}

TL_INLINE void clear_row(float *seen, size_t stride, shape s) {
    const size_t count = s.vectors == ANY ? stride : (size_t)(s.vectors + 1) * TL_LANES;
    for (size_t i = 0; i < count; i += TL_LANES) tl_store(seen + i, tl_splat(0));
    tl_store(seen - TL_LANES, tl_splat(0));
}

/* Takes the beams through a row, and gives how many leave it. */
TL_INLINE int cross_row(const tl_view *view, shape s, row *r, const tl_beam *beams, int count, tl_beam *leaving) {
    const float per_near = 1 / r->near, per_far = 1 / r->far;
    const int words = s.words == ANY ? view->words : s.words;
    int left = 0;
    for (const tl_beam *beam = beams; beam < beams + count; beam++) {
        const int last = tl_min(column_at(view, beam->high * r->near), view->area.width - 1);
        int column = tl_max(column_at(view, beam->low * r->near), 0);
        while ((column = next_column(r->walls, words, column, UINT64_MAX)) <= last) {
            const int start = run_start(r->walls, s, column), end = run_end(view, r->walls, s, column);
            const float low = larger(beam->low, view->edges[start] * per_near);
            const float high = larger(low, smaller(beam->high, view->edges[end] * per_near));
            paint(view, s, r, (tl_beam){low, high}, start, end);
            leaving[left] =
                (tl_beam){larger(low, view->edges[start] * per_far), smaller(high, view->edges[end] * per_far)};
            left += leaving[left].high - leaving[left].low > THINNEST;
            column = end;
        }
    }
    return left;
}

/* Sweeps the rows on one side of the point's own, whose run is start..end-1. Gives the last row reached. */
TL_INLINE int sweep_half(const tl_view *view, shape s, int step, int start, int end) {
    const float to_edge = step > 0 ? 1 - view->y.within : view->y.within, per_edge = 1 / to_edge;
    const int rows = step > 0 ? view->area.height - 1 - view->y.cell : view->y.cell;
    const ptrdiff_t stride = (ptrdiff_t)view->stride;
    tl_beam *beams = view->beams[0], *spare = view->beams[1];
    beams[0] = (tl_beam){view->edges[start] * per_edge, view->edges[end] * per_edge};
    int done = 0, y = view->y.cell;
    for (int count = 1; count > 0 && done < rows; done++) {
        y += step;
        row r;
        r.walls = view->walls + y * view->words, r.seen = view->seen + y * stride;
        r.near = to_edge + (float)done, r.far = to_edge + (float)(done + 1);
        if (s.vectors == ANY) clear_row(r.seen, view->stride, s);
        else r.seen[-1] = r.seen[s.vectors * TL_LANES] = 0;
        for (int i = 0; i < s.vectors; i++) r.held[i] = tl_splat(0);
        if (s.words == 1 && !r.walls[0]) {
            for (int i = 0; i < count; i++) paint(view, s, &r, beams[i], 0, view->area.width);
        } else {
            tl_beam *entering = beams;
            count = cross_row(view, s, &r, entering, count, spare);
            beams = spare, spare = entering;
        }
        for (int i = 0; i < s.vectors; i++) tl_store(r.seen + i * TL_LANES, r.held[i]);
    }
    clear_row(view->seen + (y + step) * stride, view->stride, s);
    if (done < rows) clear_row(view->seen + (y + 2 * step) * stride, view->stride, s);
    return y;
}

TL_INLINE tl_rect columns_reached(const tl_view *view, int top, int bottom) {
    int left = view->x.cell, right = left;
    for (int column = 0; column < view->area.width; column += TL_LANES) {
        tl_floats most = tl_splat(0);
        for (int y = top; y <= bottom; y++)
            most = tl_larger(most, tl_load(view->seen + (size_t)y * view->stride + (size_t)column));
        const unsigned bits = tl_bits_of(tl_less(tl_splat(0), most));
        if (!bits) continue;
        left = tl_min(left, column + tl_lowest_bit(bits));
        right = tl_max(right, column + tl_highest_bit(bits));
    }
    return tl_between(left, top, tl_min(right + 1, view->area.width), bottom + 1);
}

TL_INLINE tl_rect cast(const tl_view *shared, shape s) {
    const tl_view copy = *shared, *view = &copy; /* so that stores cannot be taken to change it */
    const int width = view->area.width;
    for (int column = 0; column <= width; column += TL_LANES)
        tl_store(view->edges + column, tl_sub(tl_count_from(column - view->x.cell), tl_splat(view->x.within)));

    const uint64_t *walls = view->walls + view->y.cell * view->words;
    const int start = run_start(walls, s, view->x.cell), end = run_end(view, walls, s, view->x.cell);
    float *seen = view->seen + (size_t)view->y.cell * view->stride;
    clear_row(seen, view->stride, s);
    for (int column = 0; column < end; column += TL_LANES) {
        const tl_floats columns = tl_count_from(column);
        const tl_floats from_start = tl_keep(tl_less(tl_splat((float)start - 0.5F), columns), tl_splat(1));
        tl_store(seen + column, tl_keep(tl_less(columns, tl_splat((float)end)), from_start));
    }
    int last_rows[2];
    for (int half = 0; half < 2; half++) last_rows[half] = sweep_half(view, s, 2 * half - 1, start, end);
    return columns_reached(view, last_rows[0], last_rows[1]);
}

tl_rect TL_KERNEL(tl_cast_beams)(const tl_view *view) {
    const int width = view->area.width;
    if (width <= TL_LANES) return cast(view, (shape){1, 1});
    if (width <= 2 * TL_LANES) return cast(view, (shape){1, 2});
    if (width <= MOST_HELD * TL_LANES) return cast(view, (shape){1, MOST_HELD});
    return width <= 64 ? cast(view, (shape){1, ANY}) : cast(view, (shape){ANY, ANY});
}
