/* The change from one level to the next:
 *
 *   PLAYING --start--> FADING_OUT --black--> LOADING --loaded--> FADING_IN --clear--> PLAYING
 *                          ^                                         |
 *                          +------------------start------------------+
 */
#ifndef GAME_TRANSITION_H
#define GAME_TRANSITION_H

#include "level/ldtk/project.h"

typedef enum { TRIP_NONE, TRIP_EXIT, TRIP_FALL, TRIP_EDGE } trip_kind;

typedef struct {
    trip_kind kind;
    const level *level;
    const entity *arrival; /* may be null */
} trip;

typedef enum { PHASE_PLAYING, PHASE_FADING_OUT, PHASE_LOADING, PHASE_FADING_IN } transition_phase;

/* All zero is playing. */
typedef struct {
    transition_phase phase;
    trip trip;
    double darkness; /* 0..1 */
} transition;

/* Ignored while another trip is under way. */
void transition_start(transition *change, trip next);

void transition_advance(transition *change, double seconds);

/* Ends PHASE_LOADING, in which the caller swaps the level. */
void transition_loaded(transition *change);

/* The player has control again as soon as the new level begins to show. */
static inline bool transition_holds_player(const transition *change) {
    return change->phase == PHASE_FADING_OUT || change->phase == PHASE_LOADING;
}

#endif
