/* Round spread: one channel of a window from the channel solved just before it, its lead. Among grey tiles, light of
 * one colour is the same in each channel but for a constant, so the lead is often the answer, and mostly near it.
 * These take the lead's levels in `state`, and need equal costs. */
#ifndef TL_FLOOD_LEAD_H
#define TL_FLOOD_LEAD_H

#include "flood/sheet.h"

/* Gives how much dimmer this channel's brightest floor is than its lead's, and keeps it for the next. */
TL_INLINE tl_bytes take_the_lead(const sheet *s, tl_bytes floors) {
    const tl_bytes brightest = tl_bytes_of(tl_bytes_largest(floors)),
                   dimming = tl_bytes_minus(*s->lead_brightest, brightest);
    *s->lead_brightest = brightest;
    return dimming;
}

/* If all floors differ alike, so do all levels. */
TL_INLINE bool is_lead_dimmed(const sheet *s, tl_bytes dimming, int phases) {
    tl_bytes unlike = tl_bytes_of(0);
    EACH_VECTOR(at)
    unlike = tl_bytes_or(unlike, tl_bytes_xor(tl_bytes_minus(s->lead_floor[at], dimming), s->floor[at]));
    return !tl_bytes_any(unlike);
}

TL_INLINE void dim(const sheet *s, tl_bytes dimming, int phases) {
    EACH_VECTOR(at) s->state[at] = tl_bytes_minus(s->state[at], dimming);
}

/* Where the lead rose or fell, the old light goes the same way, as far as the dimmed lead. */
TL_INLINE void start_from_lead(const sheet *s, tl_bytes dimming, int phases) {
    EACH_VECTOR(at) {
        const tl_bytes now = s->state[at], was = s->lead_old_level[at], guess = tl_bytes_minus(now, dimming);
        const tl_bytes least = tl_bytes_where(tl_bytes_minus(now, was), guess);
        const tl_bytes most = tl_bytes_or(guess, tl_bytes_equal(tl_bytes_minus(was, now), tl_bytes_of(0)));
        s->state[at] = tl_bytes_max(tl_bytes_min(tl_bytes_max(s->old_level[at], least), most), s->floor[at]);
    }
}

#endif
