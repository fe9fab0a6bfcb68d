#include "game/systems/transition.h"

/* Each way. */
static const double fade_seconds[] = {[TRIP_EXIT] = 1, [TRIP_FALL] = 0.5, [TRIP_EDGE] = 0.125};

/* Frames that add up to a whole fade may fall short of it by rounding. */
#define SLACK 1e-6

void transition_start(transition *change, trip next) {
    if (next.kind == TRIP_NONE || transition_holds_player(change)) return;
    change->trip = next;
    change->phase = PHASE_FADING_OUT;
}

void transition_advance(transition *change, double seconds) {
    switch (change->phase) {
    case PHASE_FADING_OUT:
        change->darkness += seconds / fade_seconds[change->trip.kind];
        if (change->darkness >= 1 - SLACK) change->darkness = 1, change->phase = PHASE_LOADING;
        break;
    case PHASE_FADING_IN:
        change->darkness -= seconds / fade_seconds[change->trip.kind];
        if (change->darkness <= SLACK) *change = (transition){PHASE_PLAYING};
        break;
    case PHASE_PLAYING:
    case PHASE_LOADING: break;
    }
}

void transition_loaded(transition *change) {
    if (change->phase == PHASE_LOADING) change->phase = PHASE_FADING_IN;
}
