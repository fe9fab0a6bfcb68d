/* Each live cell is set to the best of its source and what its neighbours give, whatever it held, until none
 * changes. A step costs at least 1, so there is one solution and any start ends there: the same sweeps add light
 * and take it away. */
#include "flood/cell_rules.h"
#include "flood/diamond.h"
#include "flood/round.h"

enum { SMALL_VECTORS = 16 };

/* With round spread, gives bits that are set where the sheet held something else. */
TL_INLINE tl_bytes load_cells(const sheet *s, const tl_plane *plane, const tl_window *window, bool round,
                              bool has_classes, int phases) {
    const tl_cells cells = window->cells;
    const tl_cell_rules rules = tl_cell_rules_of(plane);
    const size_t gap = (size_t)s->lines * cells.stride;
    const tl_bytes step = tl_bytes_of(plane->step), dark = tl_bytes_of(window->start == TL_FROM_DARK ? 255 : 0);
    tl_bytes open[MAX_PHASES], news = tl_bytes_of(0);
    EACH_PHASE(k) open[k] = tl_bytes_of(0);
    if (has_classes && rules.from_above) {
        uint8_t open_rows[TL_WINDOW_MAX_COLUMNS];
        tl_count_open_rows(open_rows, cells.first_shade, phases * TL_LANE, window->live.y - 1);
        load_line(open, open_rows, 0, phases);
    }
    for (int i = 0; i < s->lines; i++) {
        const size_t row = (size_t)i * cells.stride;
        tl_bytes level[MAX_PHASES], cost[MAX_PHASES], source[MAX_PHASES];
        load_line(level, cells.levels + row, gap, phases);
        if (has_classes) {
            tl_bytes classes[MAX_PHASES];
            load_line(classes, cells.classes + row, gap, phases);
            EACH_PHASE(k)
            cost[k] = tl_costs_of(&rules, classes[k]),
            source[k] = tl_sources_of(&rules, classes[k], open[k], rows_of(s, i));
        } else {
            load_line(cost, cells.costs + row, gap, phases);
            load_line(source, cells.sources + row, gap, phases);
        }
        const tl_bytes live_rows = live_in_line(s, i);
        EACH_PHASE(k) {
            const int at = i * phases + k;
            if (round) {
                news = tl_bytes_or(news, tl_bytes_xor(s->old_level[at], level[k]));
                news = tl_bytes_or(news, tl_bytes_xor(s->source[at], source[k]));
                news = tl_bytes_or(news, tl_bytes_xor(s->cost[at], cost[k]));
            }
            s->old_level[at] = level[k], s->source[at] = source[k];
            if (round) s->cost[at] = cost[k];
            else
                start_diamond_cell(s, at, level[k], cost[k], source[k], tl_bytes_and(live_rows, s->live_columns[k]),
                                   step, dark);
        }
    }
    return news;
}

/* Even lines, then odd ones. `group` is an even constant that divides the number of lines. */
TL_INLINE tl_bytes sweep(const sheet *s, bool round, int group, int phases) {
    tl_bytes moved = tl_bytes_of(0);
    TL_UNROLL
    for (int odd = 0; odd < 2; odd++) {
        next_line other;
        if (round) other = read_line(s, odd - 1, phases);
        for (int first = odd; first < s->lines; first += group) {
            TL_UNROLL
            for (int i = 0; i < group; i += 2)
                moved = round ? relax_round(s, first + i, &other, moved, phases)
                              : relax_diamond(s, first + i, moved, phases);
        }
        if (odd) copy_line_before(s->state, s->lines, phases);
        else copy_line_after(s->state, s->lines, phases);
    }
    return moved;
}

/* A small window of a fixed size is swept in a local array, which the compiler keeps in registers. */
TL_INLINE void settle(const sheet *s, bool round, bool is_small, int phases) {
    if (!is_small) {
        copy_outer_lines(s->state, s->lines, phases);
        while (tl_bytes_any(sweep(s, round, 2, phases))) continue;
        return;
    }
    tl_bytes state[SMALL_VECTORS + 2 * MAX_PHASES];
    sheet local = *s;
    local.state = state + phases;
    TL_UNROLL
    for (int at = 0; at < s->lines * phases; at++) local.state[at] = s->state[at];
    copy_outer_lines(local.state, s->lines, phases);
    /* Few changes settle sooner than this, and a look at whether they have is not free. */
    for (int left = round ? 0 : 3 * phases - 1; left > 0; left--) sweep(&local, round, s->lines, phases);
    while (tl_bytes_any(sweep(&local, round, s->lines, phases))) continue;
    TL_UNROLL
    for (int at = -phases; at < (s->lines + 1) * phases; at++) s->state[at] = local.state[at];
}

/* Leaves the new levels in `floor`, and marks in `changes` the bytes that changed in any line. */
TL_INLINE void store_levels(const sheet *s, const tl_cells *to, tl_bytes *changes, bool round, int phases) {
    const tl_cells cells = *to;
    EACH_PHASE(k) changes[k] = tl_bytes_of(0);
    for (int i = 0; i < s->lines; i++) {
        const tl_bytes live_rows = live_in_line(s, i);
        tl_bytes level[MAX_PHASES];
        EACH_PHASE(k) {
            const tl_bytes old = s->old_level[i * phases + k];
            level[k] = round ? s->state[i * phases + k] : diamond_level(s, i, k, phases);
            tl_bytes change = tl_bytes_xor(level[k], old);
            if (!round)
                change = tl_bytes_and(tl_bytes_and(change, live_rows), s->live_columns[k]),
                level[k] = tl_bytes_xor(old, change);
            changes[k] = tl_bytes_or(changes[k], change);
        }
        EACH_PHASE(k) s->floor[i * phases + k] = level[k];
        store_line(cells.levels + (size_t)i * cells.stride, (size_t)s->lines * cells.stride, level, phases);
    }
}

/* The box around the marked bytes: exact in its columns, and of whole lanes in its rows. */
TL_INLINE tl_rect box_of(const tl_bytes *marks, const sheet *s, tl_rect live, int phases) {
    uint64_t any = 0;
    int first = TL_WINDOW_MAX_COLUMNS, last = 0;
    EACH_PHASE(k) {
        const uint64_t bits = tl_bytes_nonzero_bits(marks[k]);
        uint64_t folded = bits | bits >> 32;
        folded = (folded | folded >> 16) & 0xFFFF;
        first = tl_min(first, tl_lowest_bit(folded | UINT64_C(1) << 63) * phases + k);
        last = tl_max(last, (tl_highest_bit(folded << 1 | 1) - 1) * phases + k);
        any |= bits;
    }
    if (!any) return (tl_rect){0};
    const int top = tl_lowest_bit(any) / TL_LANE * s->lines, end = (tl_highest_bit(any) / TL_LANE + 1) * s->lines;
    return tl_between(live.x - 1 + first, live.y + tl_max(top - 1, 0), live.x + last,
                      live.y + tl_min(end - 1, live.height));
}

/* The most that a cell gave or gives, if it changed. */
TL_INLINE tl_bytes strength_at(const sheet *s, int at) {
    const tl_bytes brighter = tl_bytes_max(s->floor[at], s->old_level[at]);
    return tl_bytes_where(tl_bytes_xor(s->floor[at], s->old_level[at]), tl_bytes_minus(brighter, s->cost[at]));
}

TL_INLINE tl_spill spill_from_row(const sheet *s, tl_rect live, int row, int phases) {
    const int line = row % s->lines;
    const tl_bytes wanted = tl_bytes_equal(rows_of(s, line), tl_bytes_of(row));
    tl_bytes marks[MAX_PHASES], strength = tl_bytes_of(0);
    EACH_PHASE(k)
    marks[k] = tl_bytes_and(strength_at(s, line * phases + k), wanted), strength = tl_bytes_max(strength, marks[k]);
    if (!tl_bytes_any(strength)) return (tl_spill){{0}, 0};
    const tl_rect box = box_of(marks, s, live, phases);
    return (tl_spill){{box.x, live.y - 1 + row, box.width, 1}, tl_bytes_largest(strength)};
}

TL_INLINE tl_spill spill_from_column(const sheet *s, tl_rect live, int column, int phases) {
    const tl_bytes wanted = tl_bytes_equal(s->columns[0], tl_bytes_of(column - column % phases));
    tl_bytes strength = tl_bytes_of(0), last_row = strength, rows_below = strength;
    for (int i = 0; i < s->lines; i++) {
        const tl_bytes marks = tl_bytes_and(strength_at(s, i * phases + column % phases), wanted), rows = rows_of(s, i);
        strength = tl_bytes_max(strength, marks);
        last_row = tl_bytes_max(last_row, tl_bytes_where(marks, rows));
        rows_below = tl_bytes_max(rows_below, tl_bytes_where(marks, tl_bytes_xor(rows, tl_bytes_of(255))));
    }
    if (!tl_bytes_any(strength)) return (tl_spill){{0}, 0};
    const int x = live.x - 1 + column;
    return (tl_spill){
        tl_between(x, live.y + 254 - tl_bytes_largest(rows_below), x + 1, live.y + tl_bytes_largest(last_row)),
        tl_bytes_largest(strength)};
}

TL_INLINE void report(const sheet *s, tl_rect live, const tl_bytes *changes, tl_outcome *outcome, int phases) {
    const tl_rect changed = outcome->changed = box_of(changes, s, live, phases);
    outcome->has_spills = false;
    if (tl_is_empty(changed)) return;
    const tl_spill none = {{0}, 0};
    tl_spill *spills = outcome->spills;
    spills[TL_LEFT] = changed.x == live.x ? spill_from_column(s, live, 1, phases) : none;
    spills[TL_RIGHT] = tl_right(changed) == tl_right(live) ? spill_from_column(s, live, live.width, phases) : none;
    spills[TL_TOP] = spill_from_row(s, live, 1, phases);
    spills[TL_BOTTOM] = spill_from_row(s, live, live.height, phases);
    outcome->has_spills =
        spills[TL_LEFT].strength | spills[TL_RIGHT].strength | spills[TL_TOP].strength | spills[TL_BOTTOM].strength;
}

TL_INLINE void work_out(const sheet *s, const tl_plane *plane, const tl_window *window, bool round, bool is_small,
                        int phases) {
    const bool only_raises = round && phases == MAX_PHASES;
    if (round) {
        const bool from_dark = window->start == TL_FROM_DARK || (only_raises && window->start == TL_FROM_OLD_LIGHT);
        start_round(s, &window->cells, tl_bytes_of(plane->step), tl_bytes_of(from_dark ? 255 : 0), phases);
    }
    if (only_raises) raise_round(s, phases);
    else settle(s, round, is_small, phases);
}

TL_INLINE void solve_shape(const tl_plane *plane, const tl_window *window, void *scratch, tl_outcome *outcome,
                           bool round, int rows, bool is_small, int phases) {
    const sheet s = lay_out(window, scratch, rows / TL_BYTE_LANES, phases);
    const tl_bytes news = window->cells.classes ? load_cells(&s, plane, window, round, true, phases)
                                                : load_cells(&s, plane, window, round, false, phases);
    /* White light among grey tiles is the same in every channel, and the sheet still has the answer. */
    if (!round || !window->is_repeat || tl_bytes_any(news)) work_out(&s, plane, window, round, is_small, phases);
    tl_bytes changes[MAX_PHASES];
    store_levels(&s, &window->cells, changes, round, phases);
    report(&s, window->live, changes, outcome, phases);
}

/* One function for each shape and spread, so that each has the registers to itself. */
#define SPREAD(name, round, rows, is_small, phases)                                                        \
    static void name(const tl_plane *plane, const tl_window *window, void *scratch, tl_outcome *outcome) { \
        solve_shape(plane, window, scratch, outcome, round, rows, is_small, phases);                       \
    }
#define SHAPE(name, rows, is_small, phases) \
    SPREAD(diamond_##name, false, rows, is_small, phases) SPREAD(round_##name, true, rows, is_small, phases)

SHAPE(16_by_16, 16, true, 1)
SHAPE(16_wide, window->rows, false, 1)
SHAPE(32_wide, window->rows, false, 2)
SHAPE(64_wide, window->rows, false, 4)
#if TL_SIMD_BYTES == 64
SHAPE(32_by_32, 32, true, 2)
#else
#define diamond_32_by_32 diamond_32_wide
#define round_32_by_32 round_32_wide
#endif

const tl_window_kernel TL_KERNEL(tl_windows) = {{
    {{diamond_16_wide, diamond_16_by_16}, {diamond_32_wide, diamond_32_by_32}, {diamond_64_wide, diamond_64_wide}},
    {{round_16_wide, round_16_by_16}, {round_32_wide, round_32_by_32}, {round_64_wide, round_64_wide}},
}};
