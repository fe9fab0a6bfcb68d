/* Shadows of walls. Beams of rays go up and down from the point, a row at a time, and each row's open runs cut them
 * exactly. A cell gets the share of the rays through it that arrive: soft at a shadow's edge, and 0 behind a wall. */
#include <math.h>

#include "base/compiler.h"
#include "rays/shorts.h"
#include "rays/view.h"

static const float THINNEST = 1e-5F;  /* a beam between two corners in line is only rounding */
static const float BEYOND_ALL = 1e6F; /* cells */
static const float HAIR = 1.F / 1024; /* of a cell: more than a column is ever off by rounding */

/* Of a share, across a cell. It is a little more, so that rounding gives none to a cell that a beam only touches. */
static const float RISE = TL_WHOLE + 256;

enum { ANY = 0, MOST_HELD = 4 };

/* What is constant in one copy of the sweep: the words in a row of walls, and the vectors in a row of `seen`. */
typedef struct {
    int words, vectors;
} shape;

typedef struct {
    const uint64_t *walls;
    uint16_t *seen;
    tl_shorts held[MOST_HELD]; /* stands for `seen` where the shape is fixed */
    float near, far;           /* distances from the point */
    tl_beam span;              /* takes in all that has entered, up to the walls that end it */
} row;

TL_INLINE float smaller(float a, float b) { return a < b ? a : b; }
TL_INLINE float larger(float a, float b) { return a > b ? a : b; }

/* A row leaves the top of its one word free. */
TL_INLINE bool is_narrow(shape s) { return s.vectors != ANY && s.vectors * TL_SHORTS < 64; }

/* The first column from `column` on whose bit differs from `skipped`; or one at or past the words' end. */
TL_INLINE int next_column(const tl_view *view, const uint64_t *walls, shape s, int column, uint64_t skipped) {
    if (is_narrow(s)) return column + tl_lowest_bit((walls[0] ^ skipped) >> column | UINT64_C(1) << 63);
    const int words = s.words == ANY ? view->words : s.words;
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
    return (word << 6) + (s.words == 1 ? tl_highest_bit(bits << 1 | 1) : tl_highest_bit(bits | 1) + (bits != 0));
}

TL_INLINE int run_end(const tl_view *view, const uint64_t *walls, shape s, int column) {
    if (s.words != 1 || is_narrow(s)) return tl_min(next_column(view, walls, s, column, 0), view->area.width);
    const uint64_t bits = walls[0] >> column;
    return tl_min(column + tl_lowest_bit(bits | UINT64_C(1) << 63) + (bits == 0), view->area.width);
}

/* The column at this distance from the point; -1 or the width for any outside. */
TL_INLINE int column_at(const tl_view *view, float distance) {
    const float column = distance + ((float)(view->x.cell + 1) + view->x.within);
    return (int)smaller(larger(column, 0), (float)(view->area.width + 1)) - 1;
}

/* The share of each cell's rays that are to the right of this one, less a half. */
TL_INLINE tl_shorts share_beyond(tl_halves centres, float slope, float distance) {
    const tl_floats crossing = tl_splat(slope * distance), rise = tl_splat(RISE / (1 + fabsf(slope)));
    return tl_pack(tl_mul(tl_sub(centres.first, crossing), rise), tl_mul(tl_sub(centres.second, crossing), rise));
}

TL_INLINE tl_shorts share_of(const tl_view *view, const row *r, tl_beam beam, int column) {
    const tl_halves centres = {tl_load(view->centres + column), tl_load(view->centres + column + TL_LANES)};
    const float middle = r->near + 0.5F;
    const tl_shorts from_low = share_beyond(centres, beam.low, middle);
    return tl_shorts_sub(from_low, tl_shorts_min(from_low, share_beyond(centres, beam.high, middle)));
}

TL_INLINE void add_to_row(row *r, int column, tl_shorts share) {
    tl_bytes_store(r->seen + column, tl_shares_add(tl_bytes_load(r->seen + column), share));
}

/* The first and the last column that a beam would touch in a row without walls. */
TL_INLINE int first_column(const tl_view *view, const row *r, tl_beam beam) {
    return column_at(view, smaller(beam.low * r->near, beam.low * r->far) - HAIR);
}

TL_INLINE int last_column(const tl_view *view, const row *r, tl_beam beam) {
    return column_at(view, larger(beam.high * r->near, beam.high * r->far) + HAIR);
}

/* Adds a beam that has entered the open run start..end-1. */
TL_INLINE void paint(const tl_view *view, shape s, row *r, tl_beam beam, int start, int end) {
    TL_UNROLL
    for (int i = 0; i < s.vectors; i++) {
        const tl_choice in_run = tl_among(tl_shorts_from(i * TL_SHORTS), start, end);
        r->held[i] = tl_shares_add(r->held[i], tl_only(in_run, share_of(view, r, beam, i * TL_SHORTS)));
    }
    if (s.vectors != ANY) return;
    const int first = tl_max(start, first_column(view, r, beam)), last = tl_min(end - 1, last_column(view, r, beam));
    for (int column = first & -TL_SHORTS; column <= last; column += TL_SHORTS)
        add_to_row(r, column, tl_only(tl_among(tl_shorts_from(column), start, end), share_of(view, r, beam, column)));
}

/* Far from the point, most beams are thin and pass no wall. Paints such a beam, and gives false for any other. */
TL_INLINE bool passes_freely(const tl_view *view, row *r, tl_beam beam) {
    const int first = first_column(view, r, beam), last = last_column(view, r, beam);
    if (first < 0 || last >= view->area.width || last - first >= TL_BITS_AT_ONCE) return false;
    uint64_t walls;
    memcpy(&walls, (const uint8_t *)r->walls + (size_t)first / 8, sizeof walls);
    if (walls >> (first & 7) << (63 - (last - first))) return false;
    for (int column = first & -TL_SHORTS; column <= last; column += TL_SHORTS)
        add_to_row(r, column, share_of(view, r, beam, column));
    return true;
}

TL_INLINE void widen_span(row *r, tl_beam beam) {
    r->span = (tl_beam){smaller(r->span.low, beam.low), larger(r->span.high, beam.high)};
}

TL_INLINE void fill_row(const tl_view *view, shape s, uint16_t *seen, int share) {
    tl_shorts_fill(seen, s.vectors == ANY ? view->area.width : s.vectors * TL_SHORTS, share);
}

TL_INLINE bool is_open(const tl_view *view, shape s, int y) {
    return run_end(view, view->walls + y * view->words, s, 0) == view->area.width;
}

/* Takes the beams through a row, and gives how many leave it. */
TL_INLINE int cross_row(const tl_view *view, shape s, row *r, const tl_beam *beams, int count, tl_beam *leaving) {
    const float per_near = 1 / r->near, per_far = 1 / r->far;
    int left = 0;
    for (const tl_beam *beam = beams; beam < beams + count; beam++) {
        if (s.words == ANY && passes_freely(view, r, *beam)) {
            widen_span(r, leaving[left++] = *beam);
            continue;
        }
        const int last = tl_min(column_at(view, beam->high * r->near), view->area.width - 1);
        int column = tl_max(column_at(view, beam->low * r->near), 0);
        while ((column = next_column(view, r->walls, s, column, UINT64_MAX)) <= last) {
            const int start = run_start(r->walls, s, column), end = run_end(view, r->walls, s, column);
            const float low = larger(beam->low, view->edges[start] * per_near);
            const float high = larger(low, smaller(beam->high, view->edges[end] * per_near));
            paint(view, s, r, (tl_beam){low, high}, start, end);
            leaving[left] =
                (tl_beam){larger(low, view->edges[start] * per_far), smaller(high, view->edges[end] * per_far)};
            widen_span(r, leaving[left]);
            left += leaving[left].high - leaving[left].low > THINNEST;
            column = end;
        }
    }
    return left;
}

/* Sweeps the rows on one side of the point's own, whose run is start..end-1. Gives the cells reached. */
TL_INLINE tl_rect sweep_half(const tl_view *view, shape s, int step, int start, int end) {
    const float to_edge = step > 0 ? 1 - view->y.within : view->y.within, per_edge = 1 / to_edge;
    const int rows = step > 0 ? view->area.height - 1 - view->y.cell : view->y.cell;
    const ptrdiff_t stride = (ptrdiff_t)view->stride;
    tl_beam *beams = view->beams[0], *spare = view->beams[1];
    beams[0] = (tl_beam){view->edges[start] * per_edge, view->edges[end] * per_edge};
    int y = view->y.cell;
    float leftmost = 0, rightmost = 0;
    int done = 0;
    /* Until it meets a wall, a beam that no wall has cut reaches all of each row. */
    for (; start == 0 && end == view->area.width && done < rows && is_open(view, s, y + step); done++) {
        y += step, leftmost = -BEYOND_ALL, rightmost = BEYOND_ALL;
        fill_row(view, s, view->seen + y * stride, TL_WHOLE);
    }
    for (int count = 1; count > 0 && done < rows; done++) {
        y += step;
        row r;
        r.walls = view->walls + y * view->words, r.seen = view->seen + y * stride;
        r.near = to_edge + (float)done, r.far = to_edge + (float)(done + 1);
        r.span = (tl_beam){0, 0};
        if (s.vectors == ANY) fill_row(view, s, r.seen, 0);
        for (int i = 0; i < s.vectors; i++) r.held[i] = tl_shorts_of(0);
        if (s.words == 1 && !r.walls[0]) {
            for (int i = 0; i < count; i++) paint(view, s, &r, beams[i], 0, view->area.width);
            r.span = (tl_beam){beams[0].low, beams[count - 1].high};
        } else {
            tl_beam *entering = beams;
            count = cross_row(view, s, &r, entering, count, spare);
            beams = spare, spare = entering;
        }
        for (int i = 0; i < s.vectors; i++) tl_bytes_store(r.seen + i * TL_SHORTS, r.held[i]);
        leftmost = smaller(leftmost, r.span.low * r.far), rightmost = larger(rightmost, r.span.high * r.far);
    }
    fill_row(view, s, view->seen + (y + step) * stride, 0);
    /* A beam that ends at a wall's side must not count the wall by rounding. */
    return tl_between(tl_clamp(column_at(view, leftmost + HAIR), 0, start), tl_min(y, view->y.cell),
                      tl_clamp(column_at(view, rightmost - HAIR) + 1, end, view->area.width),
                      tl_max(y, view->y.cell) + 1);
}

TL_INLINE tl_rect cast(const tl_view *shared, shape s) {
    const tl_view copy = *shared, *view = &copy; /* so that stores cannot be taken to change it */
    const int width = view->area.width;
    for (int column = 0; column <= width; column += TL_LANES)
        tl_store(view->edges + column, tl_sub(tl_count_from(column - view->x.cell), tl_splat(view->x.within)));

    /* The window's sides cut no beam, or a row would give something else for having a wall far from it. */
    view->edges[0] = -BEYOND_ALL, view->edges[width] = BEYOND_ALL;
    for (int column = 0; column < (s.vectors == ANY ? width : s.vectors * TL_SHORTS); column += TL_SHORTS) {
        const tl_halves centres = tl_halves_from(column - view->x.cell, 0.5F - view->x.within);
        tl_store(view->centres + column, centres.first), tl_store(view->centres + column + TL_LANES, centres.second);
    }

    const uint64_t *walls = view->walls + view->y.cell * view->words;
    const int start = run_start(walls, s, view->x.cell), end = run_end(view, walls, s, view->x.cell);
    uint16_t *seen = view->seen + (size_t)view->y.cell * view->stride;
    for (int column = 0; column < width; column += TL_SHORTS)
        tl_bytes_store(seen + column, tl_only(tl_among(tl_shorts_from(column), start, end), tl_shorts_of(TL_WHOLE)));
    tl_rect reached = {0};
    for (int step = -1; step <= 1; step += 2) reached = tl_unite(reached, sweep_half(view, s, step, start, end));
    return reached;
}

tl_rect TL_KERNEL(tl_cast_beams)(const tl_view *view) {
    const int width = view->area.width;
    if (width > 64) return cast(view, (shape){ANY, ANY});
    if (width <= TL_SHORTS) return cast(view, (shape){1, 1});
    if (width <= 2 * TL_SHORTS) return cast(view, (shape){1, 2});
    return width <= MOST_HELD * TL_SHORTS ? cast(view, (shape){1, MOST_HELD}) : cast(view, (shape){1, ANY});
}
