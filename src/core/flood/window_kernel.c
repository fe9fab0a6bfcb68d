/* Each live cell is set to the best of its source and what its neighbours give, whatever it held, until none
 * changes. A step costs at least 1, so there is one solution and any start ends there: the same sweeps add light
 * and take it away. */
#include "flood/diamond.h"
#include "flood/lead.h"
#include "flood/load.h"
#include "flood/report.h"
#include "flood/round.h"

enum { SMALL_VECTORS = 16 };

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
                moved = round ? relax_round(s, first + i, odd, &other, moved, phases)
                              : relax_diamond(s, first + i, odd, moved, phases);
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

/* Marks in `changes` the bytes that changed in any line. */
TL_INLINE void store_levels(const sheet *s, const tl_cells *to, tl_bytes *changes, bool round, int phases) {
    const tl_cells cells = *to;
    const size_t gap = lane_gap(s, &cells);
    EACH_PHASE(k) changes[k] = tl_bytes_of(0);
    tl_bytes rows = s->first_rows;
    for (int i = 0; i < s->lines; i++, rows = next_rows(rows)) {
        tl_bytes level[MAX_PHASES];
        EACH_PHASE(k) {
            const tl_bytes old = s->old_level[i * phases + k];
            level[k] = round ? s->state[i * phases + k] : diamond_level(s, i, k, phases);
            tl_bytes change = tl_bytes_xor(level[k], old);
            if (!round) change = tl_bytes_without(change, are_held(s, rows, k)), level[k] = tl_bytes_xor(old, change);
            changes[k] = tl_bytes_or(changes[k], change);
        }
        if (!round) EACH_PHASE(k) s->new_level[i * phases + k] = level[k];
        uint8_t *row = cells.levels + (size_t)i * cells.stride;
        store_line(row, gap, level, phases);
        fetch_next_window(row, gap, phases);
    }
}

TL_INLINE void work_out_round(const sheet *s, const tl_plane *plane, const tl_window *window, findings found,
                              bool is_small, int phases) {
    const bool only_raises = phases == MAX_PHASES, has_lead = window->turn > 0 && !tl_bytes_any(found.has_new_costs);
    if (!has_lead) weigh_round(s, &window->cells, phases);
    if (tl_bytes_any(found.has_glow)) add_glow(s, tl_bytes_of(plane->step), phases);
    const tl_bytes dimming = take_the_lead(s, found.brightest);
    if (has_lead && is_lead_dimmed(s, dimming, phases)) {
        dim(s, dimming, phases);
        return;
    }
    if (only_raises) {
        start_round(s, window->start != TL_FROM_TOO_LITTLE, phases);
        raise_round(s, phases);
        return;
    }
    if (has_lead) start_from_lead(s, dimming, phases);
    else start_round(s, window->start == TL_FROM_DARK, phases);
    settle(s, true, is_small, phases);
}

TL_INLINE void solve_shape(const tl_plane *plane, const tl_window *window, void *scratch, tl_outcome *outcome,
                           bool round, int rows, bool is_small, int phases) {
    const sheet s = lay_out(window, scratch, rows / TL_BYTE_LANES, round, phases);
    const findings found = load(&s, plane, window, round, phases);
    if (round && !tl_bytes_any(tl_bytes_or(found.has_new_costs, found.has_new_light))) {
        /* Daylight among grey tiles: the lead's levels and its outcome stand. */
        const tl_cells cells = window->cells;
        for (int i = 0; i < s.lines; i++)
            store_line(cells.levels + (size_t)i * cells.stride, lane_gap(&s, &cells), s.state + i * phases, phases);
        return;
    }
    if (!round && window->start == TL_FROM_DARK) darken_diamond(&s, phases);
    if (round) work_out_round(&s, plane, window, found, is_small, phases);
    else settle(&s, round, is_small, phases);
    tl_bytes changes[MAX_PHASES];
    store_levels(&s, &window->cells, changes, round, phases);
    report(&s, window, changes, outcome, phases);
}

/* One function for each shape and spread, so that each has the registers to itself. */
#define SPREAD(name, round, rows, is_small, phases)                                                        \
    static void name(const tl_plane *plane, const tl_window *window, void *scratch, tl_outcome *outcome) { \
        solve_shape(plane, window, scratch, outcome, round, rows, is_small, phases);                       \
    }
#define SHAPE(name, rows, is_small, phases) \
    SPREAD(diamond_##name, false, rows, is_small, phases) SPREAD(round_##name, true, rows, is_small, phases)

SHAPE(16_by_16, 16, true, 1)
SHAPE(16_wide, window->frame.height, false, 1)
SHAPE(32_wide, window->frame.height, false, 2)
SHAPE(64_wide, window->frame.height, false, 4)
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
