/* Round spread: one channel of a window from the channel solved just before it, its lead. Among grey tiles, light of
 * one colour is the same in each channel but for a constant, so the lead is often the answer, and mostly near it. */
#ifndef TL_FLOOD_KIN_H
#define TL_FLOOD_KIN_H

#include "flood/sheet.h"

/* How much dimmer this channel's brightest light is than its lead's. */
TL_INLINE tl_bytes dimming(const sheet *s, int phases) {
    tl_bytes own = tl_bytes_of(0), lead = own;
    for (int i = 0; i < s->lines; i += 2) {
        TL_UNROLL
        for (int k = 0; k < 2 * phases; k++)
            own = tl_bytes_max(own, s->floor[i * phases + k]), lead = tl_bytes_max(lead, s->lead_floor[i * phases + k]);
    }
    return tl_bytes_minus(tl_bytes_of(tl_bytes_largest(lead)), tl_bytes_of(tl_bytes_largest(own)));
}

/* Turns the lead's levels, in `state`, into a start for this channel, whose costs are the same. Says whether that
 * start is the solution, which it is if all floors differ alike. */
TL_INLINE bool start_from_lead(const sheet *s, int phases) {
    const tl_bytes by = dimming(s, phases), zero = tl_bytes_of(0);
    tl_bytes unlike = zero;
    for (int i = 0; i < s->lines; i += 2) {
        TL_UNROLL
        for (int k = 0; k < 2 * phases; k++) {
            const int at = i * phases + k;
            unlike = tl_bytes_or(unlike, tl_bytes_xor(tl_bytes_minus(s->lead_floor[at], by), s->floor[at]));
        }
    }
    if (!tl_bytes_any(unlike)) {
        for (int i = 0; i < s->lines; i += 2) {
            TL_UNROLL
            for (int k = 0; k < 2 * phases; k++)
                s->state[i * phases + k] = tl_bytes_minus(s->state[i * phases + k], by);
        }
        return true;
    }
    for (int at = 0; at < s->lines * phases; at++) {
        const tl_bytes now = s->state[at], was = s->lead_old_level[at], guess = tl_bytes_minus(now, by);
        const tl_bytes least = tl_bytes_where(tl_bytes_minus(now, was), guess);
        const tl_bytes most = tl_bytes_or(guess, tl_bytes_equal(tl_bytes_minus(was, now), zero));
        s->state[at] = tl_bytes_max(tl_bytes_min(tl_bytes_max(s->old_level[at], least), most), s->floor[at]);
    }
    return false;
}

#endif
