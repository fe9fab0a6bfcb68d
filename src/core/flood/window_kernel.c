/* Each live cell is set to the best of its source and what its neighbours give, whatever it held, until none
 * changes. A step costs at least 1, so there is one solution and any start ends there: the same sweeps add light
 * and take it away.
 *
 * A window of 16 * phases columns is dealt into vectors so that a cell's neighbours are in the same byte of other
 * vectors: byte j of phase k is column j * phases + k, and lane l of line i is row l * lines + i. Sweeps take even
 * lines before odd ones and even phases before odd ones, so that light moves two cells each time. */
#include "flood/cell_rules.h"

enum { MAX_PHASES = TL_WINDOW_MAX_COLUMNS / TL_LANE };
enum { UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT, CORNERS };

#define EACH_PHASE(k) TL_UNROLL for (int k = 0; k < phases; k++)

/* Each array is indexed by line * phases + phase. Those that neighbours read have a line before and one after. */
typedef struct {
    tl_bytes *state; /* diamond: what a cell gives its neighbours; round: its level */
    tl_bytes *cost;  /* of leaving a cell */
    tl_bytes *floor; /* the state that a cell has without its neighbours; all of it, if it is held */
    tl_bytes *source, *old_level;
    tl_bytes *corner_cost; /* round: CORNERS a cell, of reaching it from each */
    int lines;
    tl_bytes first_rows, live_rows; /* each lane's first row; the number of live rows */
    tl_bytes columns[MAX_PHASES], live_columns[MAX_PHASES];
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

/* The order of a line's phases in a sweep. */
TL_INLINE int phase_at(int turn, int phases) { return turn * 2 < phases ? turn * 2 : turn * 2 - phases + 1; }

TL_INLINE tl_bytes rows_of(const sheet *s, int line) { return tl_bytes_plus(s->first_rows, tl_bytes_of(line)); }

/* 255 where a row or column number is 1..count. */
TL_INLINE tl_bytes is_live(tl_bytes numbers, tl_bytes count) {
    return tl_bytes_equal(numbers, tl_bytes_min(tl_bytes_max(numbers, tl_bytes_of(1)), count));
}

TL_INLINE tl_bytes live_in_line(const sheet *s, int line) { return is_live(rows_of(s, line), s->live_rows); }

TL_INLINE void load_line(tl_bytes *line, const uint8_t *from, size_t gap, int phases) {
    tl_bytes v[MAX_PHASES], dealt[MAX_PHASES];
    EACH_PHASE(k) v[k] = tl_bytes_gather(from + k * TL_LANE, gap);
    TL_UNROLL
    for (int done = 1; done < phases; done *= 2) {
        EACH_PHASE(k) dealt[k / 2 + k % 2 * phases / 2] = k % 2 ? tl_bytes_odds(v[k - 1], v[k]) : tl_bytes_evens(v[k], v[k + 1]);
        EACH_PHASE(k) v[k] = dealt[k];
    }
    EACH_PHASE(k) line[k] = v[k];
}

TL_INLINE void store_line(uint8_t *to, size_t gap, const tl_bytes *line, int phases) {
    tl_bytes v[MAX_PHASES], zipped[MAX_PHASES];
    EACH_PHASE(k) v[k] = line[k];
    TL_UNROLL
    for (int done = 1; done < phases; done *= 2) {
        EACH_PHASE(k) {
            const tl_bytes a = v[k / 2], b = v[k / 2 + phases / 2];
            zipped[k] = k % 2 ? tl_bytes_zip_high(a, b) : tl_bytes_zip_low(a, b);
        }
        EACH_PHASE(k) v[k] = zipped[k];
    }
    EACH_PHASE(k) tl_bytes_scatter(to + k * TL_LANE, gap, v[k]);
}

/* The row above a lane's first is the last of the lane before, and likewise below. */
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

TL_INLINE sheet lay_out(const tl_window *window, tl_bytes *scratch, int phases) {
    static const uint8_t COUNTING[TL_WINDOW_MAX_COLUMNS] = {
        0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
        22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43,
        44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63};
    sheet s;
    s.lines = window->rows / TL_LANES;
    const int size = (s.lines + 2) * phases;
    s.state = scratch + phases, s.cost = s.state + size, s.floor = s.cost + size;
    s.source = s.floor + size, s.old_level = s.source + size, s.corner_cost = s.old_level + size;

    const tl_bytes lane_starts = tl_bytes_without(tl_bytes_load(COUNTING), tl_bytes_of(TL_LANE - 1));
    s.first_rows = TL_OP(mullo_epi16)(TL_OP(srli_epi16)(lane_starts, 4), TL_OP(set1_epi16)((int16_t)s.lines));
    s.live_rows = tl_bytes_of(window->live.height);
    load_line(s.columns, COUNTING, 0, phases);
    EACH_PHASE(k) s.live_columns[k] = is_live(s.columns[k], tl_bytes_of(window->live.width));
    return s;
}

TL_INLINE void load_classes(const sheet *s, const tl_plane *plane, const tl_window *window, int phases) {
    const tl_cells cells = window->cells;
    const tl_cell_rules rules = tl_cell_rules_of(plane);
    uint8_t open_rows[TL_WINDOW_MAX_COLUMNS] = {0};
    if (rules.from_above) tl_count_open_rows(open_rows, cells.first_shade, phases * TL_LANE, window->live.y - 1);
    tl_bytes open[MAX_PHASES];
    load_line(open, open_rows, 0, phases);
    for (int i = 0; i < s->lines; i++) {
        tl_bytes line[MAX_PHASES];
        load_line(line, cells.classes + (size_t)i * cells.stride, (size_t)s->lines * cells.stride, phases);
        EACH_PHASE(k) {
            s->cost[i * phases + k] = tl_costs_of(&rules, line[k]);
            s->source[i * phases + k] = tl_sources_of(&rules, line[k], open[k], rows_of(s, i));
        }
    }
}

TL_INLINE void load_plane(const sheet *s, tl_bytes *array, const uint8_t *from, size_t stride, int phases) {
    for (int i = 0; i < s->lines; i++)
        load_line(array + i * phases, from + (size_t)i * stride, (size_t)s->lines * stride, phases);
}

/* ---- Diamond spread ---- */

/* Turns `cost` into 255 for held cells, so that nothing but their floor reaches them. */
TL_INLINE void start_diamond(const sheet *s, tl_bytes step, tl_bytes dark, int phases) {
    for (int i = 0; i < s->lines; i++) {
        const tl_bytes live_rows = live_in_line(s, i);
        EACH_PHASE(k) {
            const int at = i * phases + k;
            const tl_bytes live = tl_bytes_and(live_rows, s->live_columns[k]);
            const tl_bytes own = tl_bytes_minus(s->source[at], step), passed = tl_bytes_minus(s->old_level[at], s->cost[at]);
            s->floor[at] = tl_bytes_max(own, tl_bytes_without(passed, live));
            s->state[at] = tl_bytes_max(own, tl_bytes_without(passed, tl_bytes_and(live, dark)));
            s->cost[at] = tl_bytes_or(s->cost[at], tl_bytes_xor(live, tl_bytes_of(255)));
        }
    }
}

TL_INLINE tl_bytes best_side(const tl_bytes *line, tl_bytes up, tl_bytes down, int k, int phases) {
    return max4(up, down, left_of(line, k, phases), right_of(line, k, phases));
}

TL_INLINE tl_bytes relax_diamond(const sheet *s, int i, tl_bytes moved, int phases) {
    tl_bytes *state = s->state + i * phases, line[MAX_PHASES];
    EACH_PHASE(k) line[k] = state[k];
    EACH_PHASE(turn) {
        const int k = phase_at(turn, phases), at = i * phases + k;
        const tl_bytes reaching = best_side(line, state[k - phases], state[k + phases], k, phases);
        const tl_bytes given = tl_bytes_max(s->floor[at], tl_bytes_minus(reaching, s->cost[at]));
        moved = tl_bytes_or(moved, tl_bytes_xor(given, line[k]));
        state[k] = line[k] = given;
    }
    return moved;
}

/* ---- Round spread ---- */

/* min(255, (181 * cost + 64) >> 7). */
TL_INLINE tl_bytes diagonal(tl_bytes cost) {
    const tl_bytes zero = tl_bytes_of(0), factor = TL_OP(set1_epi16)(181), half = TL_OP(set1_epi16)(64);
    const tl_bytes low = TL_OP(add_epi16)(TL_OP(mullo_epi16)(tl_bytes_zip_low(cost, zero), factor), half);
    const tl_bytes high = TL_OP(add_epi16)(TL_OP(mullo_epi16)(tl_bytes_zip_high(cost, zero), factor), half);
    return TL_OP(packus_epi16)(TL_OP(srli_epi16)(low, 7), TL_OP(srli_epi16)(high, 7));
}

TL_INLINE tl_bytes at_corner(const tl_bytes *line, int corner, int k, int phases) {
    const tl_bytes *other = line + (corner < DOWN_LEFT ? -phases : phases);
    return corner % 2 ? right_of(other, k, phases) : left_of(other, k, phases);
}

/* The smaller of the two cells that a step from the corner passes between. */
TL_INLINE tl_bytes gap_at_corner(const tl_bytes *line, int corner, int k, int phases) {
    const tl_bytes beside = corner % 2 ? right_of(line, k, phases) : left_of(line, k, phases);
    return tl_bytes_min(beside, line[k + (corner < DOWN_LEFT ? -phases : phases)]);
}

/* What glowing walls give a cell: their source leaves them for the price of open air. */
TL_INLINE tl_bytes glow(const tl_bytes *source, const tl_bytes *diagonals, tl_bytes step, int k, int phases) {
    tl_bytes best = tl_bytes_minus(best_side(source, source[k - phases], source[k + phases], k, phases), step);
    TL_UNROLL
    for (int corner = 0; corner < CORNERS; corner++) {
        const tl_bytes gap = gap_at_corner(diagonals, corner, k, phases);
        best = tl_bytes_max(best, tl_bytes_minus(at_corner(source, corner, k, phases), gap));
    }
    return best;
}

TL_INLINE void start_round(const sheet *s, tl_bytes step, tl_bytes dark, int phases) {
    tl_bytes *diagonals = s->corner_cost + CORNERS * s->lines * phases + phases, glowing = tl_bytes_of(0);
    for (int at = 0; at < s->lines * phases; at++) {
        diagonals[at] = diagonal(s->cost[at]);
        glowing = tl_bytes_or(glowing, tl_bytes_min(s->source[at], tl_bytes_minus(s->cost[at], step)));
    }
    const bool has_glow = tl_bytes_any(glowing);
    copy_outer_lines(diagonals, s->lines, phases);
    copy_outer_lines(s->cost, s->lines, phases);
    copy_outer_lines(s->source, s->lines, phases);
    for (int i = 0; i < s->lines; i++) {
        const tl_bytes live_rows = live_in_line(s, i), *line = diagonals + i * phases;
        EACH_PHASE(k) {
            const int at = i * phases + k;
            const tl_bytes live = tl_bytes_and(live_rows, s->live_columns[k]);
            tl_bytes own = s->source[at], costs[CORNERS];
            TL_UNROLL
            for (int corner = 0; corner < CORNERS; corner++)
                costs[corner] = tl_bytes_max(at_corner(line, corner, k, phases), gap_at_corner(line, corner, k, phases));
            if (has_glow) own = tl_bytes_max(own, glow(s->source + i * phases, line, step, k, phases));
            own = tl_bytes_and(own, live);
            TL_UNROLL
            for (int corner = 0; corner < CORNERS; corner++) s->corner_cost[at * CORNERS + corner] = costs[corner];
            s->floor[at] = tl_bytes_or(own, tl_bytes_without(s->old_level[at], live));
            s->state[at] = tl_bytes_max(own, tl_bytes_without(s->old_level[at], tl_bytes_and(live, dark)));
        }
    }
}

TL_INLINE tl_bytes relax_round(const sheet *s, int i, tl_bytes moved, int phases) {
    tl_bytes *state = s->state + i * phases, given[MAX_PHASES], across[MAX_PHASES], level[MAX_PHASES];
    const tl_bytes *cost = s->cost + i * phases, live_rows = live_in_line(s, i);
    EACH_PHASE(k) {
        tl_bytes corners[CORNERS];
        TL_UNROLL
        for (int corner = 0; corner < CORNERS; corner++)
            corners[corner] = tl_bytes_minus(at_corner(state, corner, k, phases), s->corner_cost[(i * phases + k) * CORNERS + corner]);
        const tl_bytes up = tl_bytes_minus(state[k - phases], cost[k - phases]);
        const tl_bytes down = tl_bytes_minus(state[k + phases], cost[k + phases]);
        across[k] = tl_bytes_max(max4(corners[0], corners[1], corners[2], corners[3]), tl_bytes_max(up, down));
        given[k] = tl_bytes_minus(state[k], cost[k]);
    }
    EACH_PHASE(turn) {
        const int k = phase_at(turn, phases);
        const tl_bytes beside = tl_bytes_max(left_of(given, k, phases), right_of(given, k, phases));
        const tl_bytes reaching = tl_bytes_and(tl_bytes_and(tl_bytes_max(across[k], beside), live_rows), s->live_columns[k]);
        level[k] = tl_bytes_max(s->floor[i * phases + k], reaching);
        given[k] = tl_bytes_minus(level[k], cost[k]);
        moved = tl_bytes_or(moved, tl_bytes_xor(level[k], state[k]));
    }
    EACH_PHASE(k) state[k] = level[k];
    return moved;
}

/* ---- Both ---- */

TL_INLINE void settle(const sheet *s, bool round, int phases) {
    copy_outer_lines(s->state, s->lines, phases);
    tl_bytes moved;
    do {
        moved = tl_bytes_of(0);
        for (int i = 0; i < s->lines; i += 2) moved = round ? relax_round(s, i, moved, phases) : relax_diamond(s, i, moved, phases);
        copy_line_after(s->state, s->lines, phases);
        for (int i = 1; i < s->lines; i += 2) moved = round ? relax_round(s, i, moved, phases) : relax_diamond(s, i, moved, phases);
        copy_line_before(s->state, s->lines, phases);
    } while (tl_bytes_any(moved));
}

/* The box around the live cells that are marked by a byte that is not 0. Rows are counted from 1. */
typedef struct {
    tl_bytes last_row, rows_below, marks[MAX_PHASES];
} extent;

TL_INLINE extent no_extent(int phases) {
    extent e;
    e.last_row = e.rows_below = tl_bytes_of(0);
    EACH_PHASE(k) e.marks[k] = tl_bytes_of(0);
    return e;
}

TL_INLINE void extend(extent *e, const tl_bytes *marks, tl_bytes rows, int phases) {
    tl_bytes any = tl_bytes_of(0);
    EACH_PHASE(k) e->marks[k] = tl_bytes_max(e->marks[k], marks[k]), any = tl_bytes_or(any, marks[k]);
    e->last_row = tl_bytes_max(e->last_row, tl_bytes_where(any, rows));
    e->rows_below = tl_bytes_max(e->rows_below, tl_bytes_where(any, tl_bytes_xor(rows, tl_bytes_of(255))));
}

TL_INLINE tl_rect box_of(const extent *e, const sheet *s, tl_rect live, int phases) {
    if (!tl_bytes_any(e->last_row)) return (tl_rect){0};
    tl_bytes last_column = tl_bytes_of(0), columns_after = tl_bytes_of(0);
    EACH_PHASE(k) {
        last_column = tl_bytes_max(last_column, tl_bytes_where(e->marks[k], s->columns[k]));
        columns_after = tl_bytes_max(columns_after, tl_bytes_where(e->marks[k], tl_bytes_xor(s->columns[k], tl_bytes_of(255))));
    }
    return tl_between(live.x + 254 - tl_bytes_largest(columns_after), live.y + 254 - tl_bytes_largest(e->rows_below),
                      live.x + tl_bytes_largest(last_column), live.y + tl_bytes_largest(e->last_row));
}

/* Leaves in `floor` the most that each changed cell gave or gives. */
TL_INLINE tl_rect store_levels(const sheet *s, const tl_window *window, bool round, int phases) {
    const tl_cells cells = window->cells;
    extent changed = no_extent(phases);
    for (int i = 0; i < s->lines; i++) {
        const tl_bytes *state = s->state + i * phases, *old = s->old_level + i * phases, live_rows = live_in_line(s, i);
        tl_bytes level[MAX_PHASES], change[MAX_PHASES];
        EACH_PHASE(k) {
            const int at = i * phases + k;
            level[k] = round ? state[k] : tl_bytes_max(s->source[at], best_side(state, state[k - phases], state[k + phases], k, phases));
            change[k] = tl_bytes_and(tl_bytes_and(tl_bytes_xor(level[k], old[k]), live_rows), s->live_columns[k]);
            level[k] = tl_bytes_xor(old[k], change[k]);
            s->floor[at] = tl_bytes_where(change[k], tl_bytes_minus(tl_bytes_max(level[k], old[k]), s->cost[at]));
        }
        extend(&changed, change, rows_of(s, i), phases);
        store_line(cells.levels + (size_t)i * cells.stride, (size_t)s->lines * cells.stride, level, phases);
    }
    return box_of(&changed, s, window->live, phases);
}

TL_INLINE tl_spill find_spill(const sheet *s, tl_rect live, tl_side side, int phases) {
    const bool is_row = side == TL_TOP || side == TL_BOTTOM;
    const int number = side == TL_RIGHT ? live.width : side == TL_BOTTOM ? live.height : 1;
    const tl_bytes wanted = tl_bytes_of(number);
    const int first = is_row ? number % s->lines : 0, end = is_row ? first + 1 : s->lines;
    extent spilled = no_extent(phases);
    for (int i = first; i < end; i++) {
        tl_bytes marks[MAX_PHASES];
        EACH_PHASE(k) marks[k] = tl_bytes_and(s->floor[i * phases + k], tl_bytes_equal(is_row ? rows_of(s, i) : s->columns[k], wanted));
        extend(&spilled, marks, rows_of(s, i), phases);
    }
    tl_bytes strength = tl_bytes_of(0);
    EACH_PHASE(k) strength = tl_bytes_max(strength, spilled.marks[k]);
    return (tl_spill){box_of(&spilled, s, live, phases), tl_bytes_largest(strength)};
}

TL_INLINE void solve_phases(const tl_plane *plane, const tl_window *window, void *scratch, tl_outcome *outcome, int phases) {
    const sheet s = lay_out(window, scratch, phases);
    const tl_cells *cells = &window->cells;
    load_plane(&s, s.old_level, cells->levels, cells->stride, phases);
    if (cells->classes) {
        load_classes(&s, plane, window, phases);
    } else {
        load_plane(&s, s.cost, cells->costs, cells->stride, phases);
        load_plane(&s, s.source, cells->sources, cells->stride, phases);
    }
    const tl_bytes step = tl_bytes_of(plane->step), dark = tl_bytes_of(window->from_dark ? 255 : 0);
    tl_rect changed;
    if (plane->round) {
        start_round(&s, step, dark, phases);
        settle(&s, true, phases);
        changed = store_levels(&s, window, true, phases);
    } else {
        start_diamond(&s, step, dark, phases);
        settle(&s, false, phases);
        changed = store_levels(&s, window, false, phases);
    }
    const tl_rect live = window->live;
    outcome->changed = changed;
    outcome->has_spills = !tl_is_empty(changed) && !tl_contains(tl_grow(live, -1), changed);
    if (!outcome->has_spills) return;
    const bool touches[TL_SIDES] = {changed.x == live.x, tl_right(changed) == tl_right(live), changed.y == live.y,
                                    tl_bottom(changed) == tl_bottom(live)};
    for (tl_side side = 0; side < TL_SIDES; side++)
        outcome->spills[side] = touches[side] ? find_spill(&s, live, side, phases) : (tl_spill){{0}, 0};
}

static void solve(const tl_plane *plane, const tl_window *window, void *scratch, tl_outcome *outcome) {
    if (window->columns == TL_LANE) solve_phases(plane, window, scratch, outcome, 1);
    else if (window->columns == 2 * TL_LANE) solve_phases(plane, window, scratch, outcome, 2);
    else solve_phases(plane, window, scratch, outcome, 4);
}

const tl_window_kernel TL_KERNEL(tl_windows) = {solve};
