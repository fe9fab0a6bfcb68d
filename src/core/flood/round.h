/* Round spread on a sheet. */
#ifndef TL_FLOOD_ROUND_H
#define TL_FLOOD_ROUND_H

#include "flood/sheet.h"

enum { UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT, CORNERS };

/* min(255, (181 * cost + 64) >> 7). */
TL_INLINE tl_bytes diagonal(tl_bytes cost) {
    const tl_bytes zero = tl_bytes_of(0), factor = TL_OP(set1_epi16)(181), half = TL_OP(set1_epi16)(64);
    const tl_bytes low = TL_OP(add_epi16)(TL_OP(mullo_epi16)(tl_bytes_weave_lanes(cost, zero, 0), factor), half);
    const tl_bytes high = TL_OP(add_epi16)(TL_OP(mullo_epi16)(tl_bytes_weave_lanes(cost, zero, 1), factor), half);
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

/* All that follows from the costs alone. */
TL_INLINE void weigh_round(const sheet *s, const tl_cells *window, int phases) {
    const tl_cells cells = *window;
    EACH_VECTOR(at) s->diagonal[at] = diagonal(s->cost[at]);
    copy_outer_lines(s->diagonal, s->lines, phases);
    copy_outer_lines(s->cost, s->lines, phases);
    for (int i = 0; i < s->lines; i++) {
        fetch_next_channel(&cells, i, phases);
        const tl_bytes *line = s->diagonal + i * phases;
        tl_bytes costs[MAX_PHASES][CORNERS];
        EACH_PHASE(k) {
            TL_UNROLL
            for (int corner = 0; corner < CORNERS; corner++)
                costs[k][corner] =
                    tl_bytes_max(at_corner(line, corner, k, phases), gap_at_corner(line, corner, k, phases));
        }
        EACH_PHASE(k) {
            TL_UNROLL
            for (int corner = 0; corner < CORNERS; corner++)
                s->corner_cost[(i * phases + k) * CORNERS + corner] = costs[k][corner];
        }
    }
}

/* Other sources shine by their level alone. A held one may not have that yet, and if it then shone only in windows with
 * a glowing wall, two windows could undo each other for ever. */
TL_INLINE void add_glow(const sheet *s, tl_bytes step, int phases) {
    EACH_VECTOR(at) s->source[at] = tl_bytes_where(tl_bytes_minus(s->cost[at], step), s->source[at]);
    copy_outer_lines(s->source, s->lines, phases);
    for (int i = 0; i < s->lines; i++) {
        tl_bytes given[MAX_PHASES];
        EACH_PHASE(k) given[k] = glow(s->source + i * phases, s->diagonal + i * phases, step, k, phases);
        EACH_PHASE(k) {
            const int at = i * phases + k;
            s->floor[at] = tl_bytes_max(s->floor[at], tl_bytes_and(given[k], s->live[at]));
        }
    }
}

TL_INLINE void start_round(const sheet *s, bool from_dark, int phases) {
    const tl_bytes dark = tl_bytes_of(from_dark ? 255 : 0);
    EACH_VECTOR(at) s->state[at] = tl_bytes_max(s->floor[at], tl_bytes_without(s->old_level[at], dark));
}

/* A line as those above and below it meet it. */
typedef struct {
    tl_bytes on_left[MAX_PHASES], on_right[MAX_PHASES], given[MAX_PHASES];
} next_line;

TL_INLINE next_line read_line(const sheet *s, int i, int phases) {
    const tl_bytes *state = s->state + i * phases;
    next_line line;
    EACH_PHASE(k) {
        line.on_left[k] = left_of(state, k, phases), line.on_right[k] = right_of(state, k, phases);
        line.given[k] = tl_bytes_minus(state[k], s->cost[i * phases + k]);
    }
    return line;
}

/* Takes the line above in `other`, and leaves the one below there. */
TL_INLINE tl_bytes relax_round(const sheet *s, int i, bool odd, next_line *other, tl_bytes moved, int phases) {
    tl_bytes *state = s->state + i * phases, given[MAX_PHASES], across[MAX_PHASES], level[MAX_PHASES];
    const tl_bytes *cost = s->cost + i * phases;
    TL_UNROLL
    for (int corner = UP_LEFT; corner < CORNERS; corner += 2) {
        if (corner == DOWN_LEFT) *other = read_line(s, i + 1, phases);
        EACH_PHASE(k) {
            const tl_bytes *corner_cost = s->corner_cost + (i * phases + k) * CORNERS + corner;
            const tl_bytes best = tl_bytes_max(tl_bytes_max(tl_bytes_minus(other->on_left[k], corner_cost[0]),
                                                            tl_bytes_minus(other->on_right[k], corner_cost[1])),
                                               other->given[k]);
            across[k] = corner == UP_LEFT ? best : tl_bytes_max(across[k], best);
        }
    }
    EACH_PHASE(k) given[k] = tl_bytes_minus(state[k], cost[k]);
    EACH_PHASE(turn) {
        const int k = phase_at(turn, phases);
        const tl_bytes beside = tl_bytes_max(left_of(given, k, phases), right_of(given, k, phases));
        const tl_bytes reaching = tl_bytes_and(tl_bytes_max(across[k], beside), s->live[i * phases + k]);
        level[k] = tl_bytes_max(s->floor[i * phases + k], reaching);
        given[k] = tl_bytes_minus(level[k], cost[k]);
        if (is_watched(odd, k, phases)) moved = tl_bytes_or(moved, tl_bytes_xor(level[k], state[k]));
    }
    EACH_PHASE(k) state[k] = level[k];
    return moved;
}

/* Carries light down or up through all the lines of each lane, straight and aslant. */
TL_INLINE tl_bytes raise_through_lines(const sheet *s, bool down, tl_bytes moved, int phases) {
    const int first = down ? 0 : s->lines - 1, next = down ? 1 : -1, corner = down ? UP_LEFT : DOWN_LEFT;
    tl_bytes last[MAX_PHASES], level[MAX_PHASES];
    EACH_PHASE(k) {
        const tl_bytes far_end = s->state[(s->lines - 1 - first) * phases + k];
        last[k] = down ? tl_bytes_last_lane(far_end) : tl_bytes_next_lane(far_end);
    }
    for (int i = first; i >= 0 && i < s->lines; i += next) {
        EACH_PHASE(k) {
            const int at = i * phases + k;
            const tl_bytes *corner_cost = s->corner_cost + at * CORNERS + corner;
            const tl_bytes aslant = tl_bytes_max(tl_bytes_minus(left_of(last, k, phases), corner_cost[0]),
                                                 tl_bytes_minus(right_of(last, k, phases), corner_cost[1]));
            const tl_bytes reaching = tl_bytes_max(aslant, tl_bytes_minus(last[k], s->cost[at - next * phases]));
            level[k] = tl_bytes_max(s->state[at], tl_bytes_and(reaching, s->live[at]));
            moved = tl_bytes_or(moved, tl_bytes_xor(level[k], s->state[at]));
        }
        EACH_PHASE(k) s->state[i * phases + k] = last[k] = level[k];
    }
    return moved;
}

/* Carries light LAPS * phases cells each way along every line. */
TL_INLINE tl_bytes raise_along_lines(const sheet *s, tl_bytes moved, int phases) {
    enum { LAPS = 2, PAIR = TL_BYTE_LANES == 4 ? 2 : 1 };
    for (int first = 0; first < s->lines; first += PAIR) {
        tl_bytes rightwards[PAIR][MAX_PHASES], leftwards[PAIR][MAX_PHASES], from_left[PAIR][MAX_PHASES],
            from_right[PAIR][MAX_PHASES];
        TL_UNROLL
        for (int i = 0; i < PAIR; i++) {
            const tl_bytes *cost = s->cost + (first + i) * phases;
            EACH_PHASE(k) {
                const tl_bytes held = tl_bytes_xor(s->live[(first + i) * phases + k], tl_bytes_of(255));
                from_left[i][k] = tl_bytes_or(left_of(cost, k, phases), held),
                from_right[i][k] = tl_bytes_or(right_of(cost, k, phases), held);
                rightwards[i][k] = leftwards[i][k] = s->state[(first + i) * phases + k];
            }
        }
        TL_UNROLL
        for (int hop = 0; hop < LAPS * phases * PAIR; hop++) {
            const int i = hop % PAIR, k = hop / PAIR % phases, j = phases - 1 - k;
            rightwards[i][k] =
                tl_bytes_max(rightwards[i][k], tl_bytes_minus(left_of(rightwards[i], k, phases), from_left[i][k]));
            leftwards[i][j] =
                tl_bytes_max(leftwards[i][j], tl_bytes_minus(right_of(leftwards[i], j, phases), from_right[i][j]));
        }
        TL_UNROLL
        for (int i = 0; i < PAIR; i++) {
            EACH_PHASE(k) {
                tl_bytes *state = &s->state[(first + i) * phases + k];
                const tl_bytes level = tl_bytes_max(rightwards[i][k], leftwards[i][k]);
                moved = tl_bytes_or(moved, tl_bytes_xor(level, *state));
                *state = level;
            }
        }
    }
    return moved;
}

/* Passes that only ever raise a level carry light far for less work, but need a start that is nowhere too bright. */
TL_INLINE void raise_round(const sheet *s, int phases) {
    tl_bytes moved;
    do {
        moved = raise_along_lines(s, tl_bytes_of(0), phases);
        moved = raise_through_lines(s, true, moved, phases);
        moved = raise_through_lines(s, false, moved, phases);
    } while (tl_bytes_any(moved));
}

#endif
