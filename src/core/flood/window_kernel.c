/* Each live cell is set to the best of its source and what its neighbours give, whatever it held, until none
 * changes. A step costs at least 1, so there is one solution and any start ends there: the same sweeps add light
 * and take it away. */
#include "flood/cell_rules.h"
#include "flood/diamond.h"
#include "flood/kin.h"
#include "flood/report.h"
#include "flood/round.h"

enum { SMALL_VECTORS = 16 };

typedef enum { FROM_STAGE, FROM_GRID, FROM_SHEET /* the classes that the lead left there */ } cell_origin;

/* For round spread. */
typedef struct {
    tl_bytes new_costs, new_levels; /* set where some differ from the lead's; levels only for sky from above */
    tl_bytes glowing;               /* set if some wall glows */
    tl_bytes brightest;             /* of the floors, in some byte */
} findings;

TL_INLINE findings load_cells(const sheet *s, const tl_plane *plane, const tl_window *window, bool round,
                              cell_origin origin, bool has_few_classes, bool from_above, int phases) {
    const tl_cells cells = window->cells;
    tl_cell_rules rules = tl_cell_rules_of(plane);
    uint8_t few_costs[TL_LANE], few_sources[TL_LANE];
    if (has_few_classes) {
        /* Copies stay in registers. */
        rules.costs = memcpy(few_costs, rules.costs, TL_LANE),
        rules.sources = memcpy(few_sources, rules.sources, TL_LANE);
        rules.class_count = tl_min(rules.class_count, TL_LANE), rules.from_above = from_above;
    }
    const size_t gap = (size_t)s->lines * cells.stride;
    const tl_bytes step = tl_bytes_of(plane->step), dark = tl_bytes_of(window->start == TL_FROM_DARK ? 255 : 0);
    findings found = {tl_bytes_of(0), tl_bytes_of(origin == FROM_SHEET && from_above ? 0 : 255), tl_bytes_of(0),
                      tl_bytes_of(0)};
    tl_bytes open[MAX_PHASES], rows = s->first_rows;
    EACH_PHASE(k) open[k] = tl_bytes_of(0);
    if (origin != FROM_STAGE && rules.from_above) {
        uint8_t open_rows[TL_WINDOW_MAX_COLUMNS];
        tl_count_open_rows(open_rows, cells.first_shade, phases * TL_LANE, window->frame.y);
        load_line(open, open_rows, 0, phases);
    }
    for (int i = 0; i < s->lines; i++, rows = next_rows(rows)) {
        const size_t row = (size_t)i * cells.stride;
        tl_bytes level[MAX_PHASES], cost[MAX_PHASES], source[MAX_PHASES], classes[MAX_PHASES];
        load_line(level, cells.levels + row, gap, phases);
        if (origin == FROM_SHEET) fetch_next_channel(&cells, i, phases);
        if (origin == FROM_STAGE) {
            load_line(cost, cells.costs + row, gap, phases);
            load_line(source, cells.sources + row, gap, phases);
        } else {
            if (origin == FROM_GRID)
                load_line(classes, cells.classes + row, gap, phases),
                    fetch_next_window(cells.classes + row, gap, phases);
            EACH_PHASE(k) {
                if (origin == FROM_SHEET) classes[k] = s->classes[i * phases + k];
                else if (round) s->classes[i * phases + k] = classes[k];
                cost[k] = tl_costs_of(&rules, classes[k]);
                source[k] = tl_sources_of(&rules, classes[k], open[k], rows);
            }
        }
        const tl_bytes live_rows = are_live(s, rows);
        EACH_PHASE(k) {
            const int at = i * phases + k;
            const tl_bytes live = origin == FROM_SHEET ? s->live[at] : tl_bytes_and(live_rows, s->live_columns[k]);
            s->old_level[at] = level[k], s->source[at] = source[k];
            if (!round) {
                start_diamond_cell(s, at, level[k], cost[k], source[k], live, step, dark);
                continue;
            }
            if (origin != FROM_GRID) found.new_costs = tl_bytes_or(found.new_costs, tl_bytes_xor(s->cost[at], cost[k]));
            if (origin != FROM_SHEET) s->live[at] = live;
            if (origin == FROM_SHEET && from_above)
                found.new_levels = tl_bytes_or(found.new_levels, tl_bytes_xor(s->lead_old_level[at], level[k]));
            if (!from_above)
                found.glowing = tl_bytes_or(found.glowing, tl_bytes_min(source[k], tl_bytes_minus(cost[k], step)));
            const tl_bytes floor = tl_bytes_choose(live, source[k], level[k]);
            found.brightest = tl_bytes_max(found.brightest, floor);
            s->cost[at] = cost[k], s->floor[at] = floor;
        }
    }
    return found;
}

TL_INLINE findings load_classes(const sheet *s, const tl_plane *plane, const tl_window *window, bool round,
                                cell_origin origin, int phases) {
    if (plane->materials->class_count > TL_LANE)
        return load_cells(s, plane, window, round, origin, false, false, phases);
    return plane->from_above ? load_cells(s, plane, window, round, origin, true, true, phases)
                             : load_cells(s, plane, window, round, origin, true, false, phases);
}

TL_INLINE findings load(const sheet *s, const tl_plane *plane, const tl_window *window, bool round, int phases) {
    if (!window->cells.classes) return load_cells(s, plane, window, round, FROM_STAGE, false, false, phases);
    return round && window->turn > 0 ? load_classes(s, plane, window, round, FROM_SHEET, phases)
                                     : load_classes(s, plane, window, round, FROM_GRID, phases);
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

/* Marks in `changes` the bytes that changed in any line. */
TL_INLINE void store_levels(const sheet *s, const tl_cells *to, tl_bytes *changes, bool round, int phases) {
    const tl_cells cells = *to;
    const size_t gap = (size_t)s->lines * cells.stride;
    EACH_PHASE(k) changes[k] = tl_bytes_of(0);
    tl_bytes rows = s->first_rows;
    for (int i = 0; i < s->lines; i++, rows = next_rows(rows)) {
        const tl_bytes live_rows = are_live(s, rows);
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
        if (!round) EACH_PHASE(k) s->new_level[i * phases + k] = level[k];
        uint8_t *row = cells.levels + (size_t)i * cells.stride;
        store_line(row, gap, level, phases);
        fetch_next_window(row, gap, phases);
    }
}

TL_INLINE void work_out_round(const sheet *s, const tl_plane *plane, const tl_window *window, findings found,
                              bool is_small, int phases) {
    const bool only_raises = phases == MAX_PHASES, has_lead = window->turn > 0 && !tl_bytes_any(found.new_costs);
    if (!has_lead) weigh_round(s, &window->cells, phases);
    if (tl_bytes_any(found.glowing)) add_glow(s, tl_bytes_of(plane->step), phases);
    const tl_bytes brightest = tl_bytes_of(tl_bytes_largest(found.brightest)),
                   dimming = tl_bytes_minus(*s->lead_brightest, brightest);
    *s->lead_brightest = brightest;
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
    if (round && !tl_bytes_any(tl_bytes_or(found.new_costs, found.new_levels))) {
        /* Daylight among grey tiles: the lead's levels and its outcome stand. */
        const tl_cells cells = window->cells;
        for (int i = 0; i < s.lines; i++)
            store_line(cells.levels + (size_t)i * cells.stride, (size_t)s.lines * cells.stride, s.state + i * phases,
                       phases);
        return;
    }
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
