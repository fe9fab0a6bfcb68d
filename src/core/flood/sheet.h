/* A window in vectors. Its 16 * phases columns are dealt so that a cell's neighbours are in the same byte of other
 * vectors: byte j of phase k is column j * phases + k, and lane l of line i is row l * lines + i. `phases` is
 * always a constant. */
#ifndef TL_FLOOD_SHEET_H
#define TL_FLOOD_SHEET_H

#include "flood/cell_rules.h"

enum { MAX_PHASES = TL_WINDOW_MAX_COLUMNS / TL_LANE };

#define EACH_PHASE(k) \
    TL_UNROLL         \
    for (int(k) = 0; (k) < phases; (k)++)

/* Of the sheet `s`, two lines at a time. */
#define EACH_VECTOR(at)                                                        \
    for (int pair = 0; pair < s->lines * phases; pair += 2 * phases) TL_UNROLL \
    for (int(at) = pair, left = 2 * phases; left > 0; left--, (at)++)

/* Each array is indexed by line * phases + phase. Those that neighbours read have a line before and one after. */
typedef struct {
    tl_bytes *state; /* diamond: what a cell gives its neighbours; round: its level */
    tl_bytes *cost;  /* of leaving a cell */
    tl_bytes *floor; /* the state that a cell has without its neighbours; all of it, if it is held */
    tl_bytes *source, *old_level, *new_level;

    /* For round spread. */
    tl_bytes *diagonal;                                     /* `cost`, aslant */
    tl_bytes *corner_cost;                                  /* four a cell, of reaching it from each corner */
    tl_bytes *live;                                         /* 255 for the cells that are worked out */
    tl_bytes *classes;                                      /* kept for the window's other channels */
    tl_bytes *lead_floor, *lead_old_level, *lead_brightest; /* see lead.h; the last is one vector */

    int lines;
    tl_bytes first_rows; /* of each lane */
    tl_bytes first_live_row, last_live_row;
    tl_bytes columns[MAX_PHASES], held_columns[MAX_PHASES];
} sheet;

TL_INLINE tl_bytes max4(tl_bytes a, tl_bytes b, tl_bytes c, tl_bytes d) {
    return tl_bytes_max(tl_bytes_max(a, b), tl_bytes_max(c, d));
}

TL_INLINE tl_bytes left_of(const tl_bytes *line, int k, int phases) {
    return k > 0 ? line[k - 1] : tl_bytes_from_left(line[phases - 1]);
}

TL_INLINE tl_bytes right_of(const tl_bytes *line, int k, int phases) {
    return k < phases - 1 ? line[k + 1] : tl_bytes_from_right(line[0]);
}

TL_INLINE tl_bytes best_side(const tl_bytes *line, tl_bytes up, tl_bytes down, int k, int phases) {
    return max4(up, down, left_of(line, k, phases), right_of(line, k, phases));
}

/* Even phases come before odd ones, so that light moves two cells in one visit to a line. */
TL_INLINE int phase_at(int turn, int phases) { return turn * 2 < phases ? turn * 2 : turn * 2 - phases + 1; }

/* A sweep starts with the even phases of the even lines, none of which are neighbours. If only those move, all is
 * settled. */
TL_INLINE bool is_watched(bool odd_line, int k, int phases) { return odd_line || k % 2 || phases == 1; }

TL_INLINE tl_bytes rows_of(const sheet *s, int line) { return tl_bytes_plus(s->first_rows, tl_bytes_of(line)); }

/* For numbers below 128. */
TL_INLINE tl_bytes is_outside(tl_bytes numbers, tl_bytes first, tl_bytes last) {
    return tl_bytes_or(tl_bytes_greater(first, numbers), tl_bytes_greater(numbers, last));
}

/* 255 for the cells that are not worked out. */
TL_INLINE tl_bytes are_held(const sheet *s, tl_bytes rows, int k) {
    return tl_bytes_or(is_outside(rows, s->first_live_row, s->last_live_row), s->held_columns[k]);
}

TL_INLINE tl_bytes next_rows(tl_bytes rows) { return tl_bytes_plus(rows, tl_bytes_of(1)); }

/* Only AVX-512 deals across lanes cheaply, and so loads whole rows. The others load a lane from each row. */
enum { DEALS_WHOLE_ROWS = TL_BYTE_LANES == 4 };

TL_INLINE int piece_size(int phases) { return DEALS_WHOLE_ROWS ? phases * TL_LANE : TL_LANE; }

/* The distance in memory between the rows of two lanes. */
TL_INLINE size_t lane_gap(const sheet *s, const tl_cells *cells) { return (size_t)s->lines * cells->stride; }

/* Where vector k of a line starts in memory. */
TL_INLINE size_t piece_offset(int k, size_t gap, int phases) {
    const int lane = DEALS_WHOLE_ROWS ? k * TL_BYTE_LANES : k;
    return (size_t)(lane / phases) * gap + (size_t)(lane % phases * TL_LANE);
}

TL_INLINE void load_line(tl_bytes *line, const uint8_t *from, size_t gap, int phases) {
    tl_bytes v[MAX_PHASES], dealt[MAX_PHASES];
    EACH_PHASE(k) v[k] = tl_bytes_gather(from + piece_offset(k, gap, phases), piece_size(phases), gap);
    TL_UNROLL
    for (int done = 1; done < phases; done *= 2) {
        EACH_PHASE(k)
        dealt[k / 2 + k % 2 * phases / 2] = DEALS_WHOLE_ROWS ? tl_bytes_deal(v[k & ~1], v[k | 1], k % 2)
                                                             : tl_bytes_deal_lanes(v[k & ~1], v[k | 1], k % 2);
        EACH_PHASE(k) v[k] = dealt[k];
    }
    EACH_PHASE(k) line[k] = v[k];
}

TL_INLINE void load_open_rows(tl_bytes *line, const int *first_shade, int top, int phases) {
    uint8_t open_rows[TL_WINDOW_MAX_COLUMNS];
    tl_count_open_rows(open_rows, first_shade, phases * TL_LANE, top);
    load_line(line, open_rows, 0, phases);
}

TL_INLINE void store_line(uint8_t *to, size_t gap, const tl_bytes *line, int phases) {
    tl_bytes v[MAX_PHASES], woven[MAX_PHASES];
    EACH_PHASE(k) v[k] = line[k];
    TL_UNROLL
    for (int done = 1; done < phases; done *= 2) {
        EACH_PHASE(k)
        woven[k] = DEALS_WHOLE_ROWS ? tl_bytes_weave(v[k / 2], v[k / 2 + phases / 2], k % 2)
                                    : tl_bytes_weave_lanes(v[k / 2], v[k / 2 + phases / 2], k % 2);
        EACH_PHASE(k) v[k] = woven[k];
    }
    EACH_PHASE(k) tl_bytes_scatter(to + piece_offset(k, gap, phases), piece_size(phases), gap, v[k]);
}

/* A line's worth of rows. All at once, they would fill the CPU's queue of misses and wait. */
TL_INLINE void fetch_next_channel(const tl_cells *cells, int line, int phases) {
    for (int lane = 0; cells->next_levels && lane < TL_BYTE_LANES; lane++) {
        const uint8_t *row = cells->next_levels + (size_t)(line * TL_BYTE_LANES + lane) * cells->stride;
        TL_PREFETCH(row), TL_PREFETCH(row + phases * TL_LANE - 1);
    }
}

/* The widest windows mostly follow each other from left to right. */
TL_INLINE void fetch_next_window(const uint8_t *row, size_t gap, int phases) {
    for (int lane = 0; phases == MAX_PHASES && lane < TL_BYTE_LANES; lane++)
        TL_PREFETCH(row + (size_t)lane * gap + 2 * TL_WINDOW_MAX_COLUMNS - 1);
}

/* The row above a lane's first is the last of the lane before, and likewise below. Past the frame is 0. */
TL_INLINE void copy_line_before(tl_bytes *array, int lines, int phases) {
    EACH_PHASE(k) array[k - phases] = tl_bytes_last_lane(array[(lines - 1) * phases + k]);
}

TL_INLINE void copy_line_after(tl_bytes *array, int lines, int phases) {
    EACH_PHASE(k) array[lines * phases + k] = tl_bytes_next_lane(array[k]);
}

TL_INLINE void copy_outer_lines(tl_bytes *array, int lines, int phases) {
    copy_line_before(array, lines, phases);
    copy_line_after(array, lines, phases);
}

TL_INLINE tl_rect live_in_frame(const tl_window *window) {
    const tl_rect live = window->live;
    return (tl_rect){live.x - window->frame.x, live.y - window->frame.y, live.width, live.height};
}

TL_INLINE sheet lay_out(const tl_window *window, tl_bytes *scratch, int lines, bool round, int phases) {
    static const uint16_t LANE_NUMBERS[] = {0,     0,     0,     0,     0,     0,     0,     0,     0x101, 0x101, 0x101,
                                            0x101, 0x101, 0x101, 0x101, 0x101, 0x202, 0x202, 0x202, 0x202, 0x202, 0x202,
                                            0x202, 0x202, 0x303, 0x303, 0x303, 0x303, 0x303, 0x303, 0x303, 0x303};
    static const uint8_t BYTE_NUMBERS[] = {TL_SIXTEEN(0, 1), TL_SIXTEEN(0, 1), TL_SIXTEEN(0, 1), TL_SIXTEEN(0, 1)};
    const int size = (lines + 2) * phases;
    sheet s;
    s.lines = lines;
    s.state = scratch + phases, s.cost = s.state + size, s.source = s.cost + size;
    /* Channels take turns with two of each. */
    const int own = round && window->turn % 2 ? 2 * size : 0, lead = 2 * size - own;
    s.floor = s.source + size + own, s.old_level = s.floor + size;
    s.new_level = round ? s.state : s.floor;
    if (round) {
        s.lead_floor = s.source + size + lead, s.lead_old_level = s.lead_floor + size;
        s.live = s.source + 5 * size, s.classes = s.live + size, s.diagonal = s.classes + size;
        s.lead_brightest = s.diagonal + size, s.corner_cost = s.lead_brightest + 1;
    }
    s.first_rows = TL_OP(mullo_epi16)(tl_bytes_load(LANE_NUMBERS), TL_OP(set1_epi16)((int16_t)lines));
    const tl_rect live = live_in_frame(window);
    s.first_live_row = tl_bytes_of(live.y), s.last_live_row = tl_bytes_of(tl_bottom(live) - 1);
    const tl_bytes first_columns = TL_OP(mullo_epi16)(tl_bytes_load(BYTE_NUMBERS), TL_OP(set1_epi16)((int16_t)phases));
    EACH_PHASE(k) {
        s.columns[k] = tl_bytes_plus(first_columns, tl_bytes_of(k));
        s.held_columns[k] = is_outside(s.columns[k], tl_bytes_of(live.x), tl_bytes_of(tl_right(live) - 1));
    }
    return s;
}

#endif
