/* The rows are folded at the middle one: line i holds the row i above it and the row i below, dealt into two phases as
 * in a sheet. Cells are coloured like a chess board. Step n can move only those of one colour, in the first n lines,
 * so lines are loaded as the steps come to them, and the first step that moves nothing is the last. */
#include "flood/ripple.h"

#if TL_SIMD_BYTES == 64 /* two rows have no use for more than two lanes */
#undef TL_SIMD_BYTES
#define TL_SIMD_BYTES 32
#endif

#include "flood/diamond.h"
#include "flood/report.h"

enum { PHASES = 2, HALVES = 2 / TL_BYTE_LANES, MIDDLE_ROW = 64 };

#define EACH_HALF(h) \
    TL_UNROLL        \
    for (int(h) = 0; (h) < HALVES; (h)++)

/* As in a sheet. Where a vector has one lane, a line is two of these. */
typedef struct {
    tl_bytes state[PHASES], cost[PHASES], floor[PHASES], source[PHASES], old_level[PHASES];
} half_line;

typedef half_line line[HALVES];

_Static_assert(sizeof(line) * (TL_RIPPLE_MAX_ARM + TL_RIPPLE_REACH + 3) <= TL_DIAMOND_SCRATCH, "the lines must fit");

/* 255 for the first column in phase 0, and the last in phase 1. They lack a neighbour, and are held. */
TL_INLINE tl_bytes outer_column(int k) {
    static const uint8_t OUTER[PHASES][2 * TL_LANE] = {{[0] = 255, [16] = 255}, {[15] = 255, [31] = 255}};
    return tl_bytes_load(OUTER[k]);
}

/* Each row's number goes this way from line to line. */
TL_INLINE tl_bytes outwards(int half) {
    static const int8_t UP_AND_DOWN[] = {TL_SIXTEEN(-1, 0), TL_SIXTEEN(1, 0)};
    return tl_bytes_load(UP_AND_DOWN + half * TL_LANE);
}

/* Where the upper row of a half line starts, from the middle row. */
TL_INLINE ptrdiff_t row_offset(const tl_cells *cells, int i, int half) {
    return (ptrdiff_t)cells->stride * (half ? i : -i);
}

TL_INLINE void load_rows(line *lines, int i, const tl_cells *cells, const tl_cell_rules *rules, const tl_bytes *open,
                         tl_bytes *rows, tl_bytes step) {
    const int phases = PHASES;
    const size_t gap = 2 * (size_t)i * cells->stride;
    EACH_HALF(h) {
        half_line *to = &lines[i][h];
        tl_bytes level[PHASES], classes[PHASES];
        load_line(level, cells->levels + row_offset(cells, i, h), gap, phases);
        load_line(classes, cells->classes + row_offset(cells, i, h), gap, phases);
        EACH_PHASE(k) {
            const tl_bytes cost = tl_costs_of(rules, classes[k]);
            const tl_bytes source = tl_sources_of(rules, classes[k], open[k], rows[h]);
            const tl_bytes own = tl_bytes_minus(source, step), state = diamond_given(level[k], cost, own);
            to->old_level[k] = level[k], to->source[k] = source, to->cost[k] = cost, to->state[k] = state;
            to->floor[k] = tl_bytes_max(own, tl_bytes_and(state, outer_column(k)));
        }
        rows[h] = TL_OP(add_epi8)(rows[h], outwards(h));
    }
}

/* Before line 0 comes line 1, upside down. */
TL_INLINE void mirror(line *lines, int k) {
    EACH_HALF(h) {
        const tl_bytes rows = lines[1][HALVES - 1 - h].state[k];
        lines[-1][h].state[k] = HALVES == 2 ? rows : tl_bytes_or(tl_bytes_next_lane(rows), tl_bytes_last_lane(rows));
    }
}

TL_INLINE tl_bytes reaching(line *at, int h, int k) {
    return best_side(at[0][h].state, at[-1][h].state[k], at[1][h].state[k], k, PHASES);
}

TL_INLINE tl_bytes relax(line *at, int k, tl_bytes moved) {
    EACH_HALF(h) {
        half_line *cells = &at[0][h];
        const tl_bytes given = diamond_given(reaching(at, h, k), cells->cost[k], cells->floor[k]);
        moved = tl_bytes_or(moved, tl_bytes_xor(given, cells->state[k]));
        cells->state[k] = given;
    }
    return moved;
}

/* The cells of one colour, up to the last line: its first phase, the second of the line before, and so on. */
TL_INLINE bool take_step(line *lines, int last) {
    tl_bytes moved = tl_bytes_of(0);
    line *at = lines + last;
    for (; at > lines + 1; at -= 2) moved = relax(at - 1, 1, relax(at, 0, moved));
    if (at == lines) mirror(lines, 0), moved = relax(lines, 0, moved);
    else mirror(lines, 1), moved = relax(lines, 1, relax(lines + 1, 0, moved));
    return tl_bytes_any(moved);
}

TL_INLINE tl_span store_rows(line *lines, int last, const tl_cells *cells) {
    const int phases = PHASES;
    tl_bytes changes[PHASES] = {tl_bytes_of(0), tl_bytes_of(0)};
    EACH_PHASE(k) mirror(lines, k);
    for (int i = 0; i <= last; i++) {
        EACH_HALF(h) {
            const half_line *from = &lines[i][h];
            tl_bytes level[PHASES];
            EACH_PHASE(k) {
                const tl_bytes now = tl_bytes_max(from->source[k], reaching(lines + i, h, k));
                const tl_bytes change = tl_bytes_without(tl_bytes_xor(now, from->old_level[k]), outer_column(k));
                level[k] = tl_bytes_xor(from->old_level[k], change), changes[k] = tl_bytes_or(changes[k], change);
            }
            store_line(cells->levels + row_offset(cells, i, h), 2 * (size_t)i * cells->stride, level, phases);
        }
    }
    return tl_bytes_any(tl_bytes_or(changes[0], changes[1])) ? marked_columns(changes, phases) : (tl_span){0};
}

/* Gives the last line that was worked out. */
TL_INLINE int spread(const tl_plane *plane, const tl_ripple *ripple, line *lines, bool has_few_classes,
                     bool is_daylight) {
    const tl_cells cells = ripple->cells;
    tl_few_classes few;
    const tl_cell_rules rules =
        has_few_classes ? tl_few_cell_rules_of(plane, &few, is_daylight) : tl_cell_rules_of(plane);
    const tl_bytes step = tl_bytes_of(plane->step);
    tl_bytes open[PHASES] = {tl_bytes_of(0), tl_bytes_of(0)}, rows[HALVES];
    EACH_HALF(h) rows[h] = tl_bytes_of(MIDDLE_ROW);
    if (rules.from_above) load_open_rows(open, cells.first_shade, ripple->y - MIDDLE_ROW, PHASES);
    const int first = ripple->arm, farthest = first + plane->reach;
    for (int last = -1;; last++) {
        load_rows(lines, last + 1, &cells, &rules, open, rows, step);
        if (last < first) continue;
        /* Light that is gained or lost fades with each step, so nothing is left of it past the reach. */
        if ((!take_step(lines, last) && last > first) || last == farthest) return last;
    }
}

static tl_rect solve(const tl_plane *plane, const tl_ripple *ripple, void *scratch) {
    line *lines = (line *)scratch + 1;
    const int last = plane->materials->class_count > TL_LANE ? spread(plane, ripple, lines, false, false)
                     : plane->from_above                     ? spread(plane, ripple, lines, true, true)
                                                             : spread(plane, ripple, lines, true, false);
    const tl_cells cells = ripple->cells;
    const tl_span columns = store_rows(lines, last, &cells);
    return (tl_rect){ripple->x - TL_RIPPLE_MIDDLE + columns.start, ripple->y - last, columns.length, 2 * last + 1};
}

const tl_ripple_kernel TL_KERNEL(tl_ripples) = {solve};
