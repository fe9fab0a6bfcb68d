/* Diamond spread on a sheet. */
#ifndef TL_FLOOD_DIAMOND_H
#define TL_FLOOD_DIAMOND_H

#include "flood/sheet.h"

/* What a cell gives its neighbours, when this much reaches it. */
TL_INLINE tl_bytes diamond_given(tl_bytes reaching, tl_bytes cost, tl_bytes floor) {
    return tl_bytes_max(floor, tl_bytes_minus(reaching, cost));
}

/* Held cells get a cost of 255, so that nothing but their floor reaches them. */
TL_INLINE void start_diamond_cell(const sheet *s, int at, tl_bytes level, tl_bytes cost, tl_bytes source, tl_bytes held,
                                  tl_bytes step) {
    const tl_bytes own = tl_bytes_minus(source, step), state = diamond_given(level, cost, own);
    s->state[at] = state, s->floor[at] = tl_bytes_max(own, tl_bytes_and(state, held));
    s->cost[at] = tl_bytes_or(cost, held);
}

TL_INLINE void darken_diamond(const sheet *s, int phases) { EACH_VECTOR(at) s->state[at] = s->floor[at]; }

/* Gives `moved`, with bits set where a watched cell changed. */
TL_INLINE tl_bytes relax_diamond(const sheet *s, int i, bool odd, tl_bytes moved, int phases) {
    tl_bytes *state = s->state + i * phases, line[MAX_PHASES];
    EACH_PHASE(k) line[k] = state[k];
    EACH_PHASE(turn) {
        const int k = phase_at(turn, phases), at = i * phases + k;
        const tl_bytes reaching = best_side(line, state[k - phases], state[k + phases], k, phases);
        const tl_bytes given = diamond_given(reaching, s->cost[at], s->floor[at]);
        if (is_watched(odd, k, phases)) moved = tl_bytes_or(moved, tl_bytes_xor(given, line[k]));
        state[k] = line[k] = given;
    }
    return moved;
}

TL_INLINE tl_bytes diamond_level(const sheet *s, int i, int k, int phases) {
    const tl_bytes *line = s->state + i * phases;
    return tl_bytes_max(s->source[i * phases + k], best_side(line, line[k - phases], line[k + phases], k, phases));
}

#endif
