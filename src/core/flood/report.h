/* What a solved sheet changed, and where that goes on outside it. */
#ifndef TL_FLOOD_REPORT_H
#define TL_FLOOD_REPORT_H

#include "flood/sheet.h"

/* The columns of the frame, from the first with a marked byte to the last. There must be one. */
TL_INLINE tl_span marked_columns(const tl_bytes *marks, int phases) {
    int first = TL_WINDOW_MAX_COLUMNS, last = 0;
    EACH_PHASE(k) {
        uint64_t bits = tl_bytes_nonzero_bits(marks[k]);
        bits |= bits >> 32, bits = (bits | bits >> 16) & 0xFFFF;
        first = tl_min(first, tl_lowest_bit(bits | UINT64_C(1) << 63) * phases + k);
        last = tl_max(last, (tl_highest_bit(bits << 1 | 1) - 1) * phases + k);
    }
    return (tl_span){first, last - first + 1};
}

/* The most that a cell gave or gives, if it changed. */
TL_INLINE tl_bytes strength_at(const sheet *s, int at) {
    const tl_bytes brighter = tl_bytes_max(s->new_level[at], s->old_level[at]);
    return tl_bytes_where(tl_bytes_xor(s->new_level[at], s->old_level[at]), tl_bytes_minus(brighter, s->cost[at]));
}

TL_INLINE tl_spill spill_from_row(const sheet *s, tl_rect frame, int y, int phases) {
    const int line = (int)((unsigned)(y - frame.y) % (unsigned)s->lines);
    const tl_bytes wanted = tl_bytes_equal(rows_of(s, line), tl_bytes_of(y - frame.y));
    tl_bytes marks[MAX_PHASES], strength = tl_bytes_of(0);
    EACH_PHASE(k) {
        marks[k] = tl_bytes_and(strength_at(s, line * phases + k), wanted);
        strength = tl_bytes_max(strength, marks[k]);
    }
    if (!tl_bytes_any(strength)) return (tl_spill){{0}, 0};
    const tl_span columns = marked_columns(marks, phases);
    return (tl_spill){{frame.x + columns.start, y, columns.length, 1}, tl_bytes_largest(strength)};
}

TL_INLINE tl_spill spill_from_column(const sheet *s, tl_rect frame, int x, int phases) {
    const int column = x - frame.x, phase = column & (phases - 1);
    const tl_bytes wanted = tl_bytes_equal(s->columns[0], tl_bytes_of(column - phase));
    tl_bytes strength = tl_bytes_of(0), last_row = strength, rows_below = strength, rows = s->first_rows;
    for (int i = 0; i < s->lines; i++, rows = next_rows(rows)) {
        const tl_bytes marks = tl_bytes_and(strength_at(s, i * phases + phase), wanted);
        strength = tl_bytes_max(strength, marks);
        last_row = tl_bytes_max(last_row, tl_bytes_where(marks, rows));
        rows_below = tl_bytes_max(rows_below, tl_bytes_where(marks, tl_bytes_xor(rows, tl_bytes_of(255))));
    }
    if (!tl_bytes_any(strength)) return (tl_spill){{0}, 0};
    const int top = 255 - tl_bytes_largest(rows_below);
    return (tl_spill){{x, frame.y + top, 1, tl_bytes_largest(last_row) + 1 - top}, tl_bytes_largest(strength)};
}

/* `changes` marks the bytes that changed in any line. So their box is exact in its columns, and of whole lanes in its
 * rows. */
TL_INLINE void report(const sheet *s, const tl_window *window, const tl_bytes *changes, tl_outcome *outcome,
                      int phases) {
    const tl_rect frame = window->frame, live = window->live;
    uint64_t bits = 0;
    EACH_PHASE(k) bits |= tl_bytes_nonzero_bits(changes[k]);
    outcome->has_spills = false, outcome->changed = (tl_rect){0};
    if (!bits) return;
    const tl_span columns = marked_columns(changes, phases);
    const int left = frame.x + columns.start, right = left + columns.length;
    outcome->changed = tl_between(left, tl_max(frame.y + tl_lowest_bit(bits) / TL_LANE * s->lines, live.y), right,
                                  tl_min(frame.y + (tl_highest_bit(bits) / TL_LANE + 1) * s->lines, tl_bottom(live)));
    const tl_spill none = {{0}, 0};
    tl_spill *spills = outcome->spills;
    spills[TL_LEFT] = left == live.x ? spill_from_column(s, frame, left, phases) : none;
    spills[TL_RIGHT] = right == tl_right(live) ? spill_from_column(s, frame, right - 1, phases) : none;
    spills[TL_TOP] = spill_from_row(s, frame, live.y, phases);
    spills[TL_BOTTOM] = spill_from_row(s, frame, tl_bottom(live) - 1, phases);
    outcome->has_spills =
        spills[TL_LEFT].strength | spills[TL_RIGHT].strength | spills[TL_TOP].strength | spills[TL_BOTTOM].strength;
}

#endif
