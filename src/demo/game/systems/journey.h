/* One player in one project: runs the systems, and swaps levels and projects. It needs no window. */
#ifndef GAME_JOURNEY_H
#define GAME_JOURNEY_H

#include "game/systems/ground.h"
#include "game/systems/transition.h"

typedef struct {
    /* Gets a level ready to be seen, in place of the last. If this fails, the last stays in play. */
    tl_result (*show)(void *user, const meaning *sense, const level *place);
    void (*report)(void *user, const char *message);
    void *user;
} journey_hooks;

typedef struct {
    const char *path, *rules_path;
    journey_hooks hooks;
    project *project;
    ground land;
    body player;
    transition change;

    /* A fall goes back to where the level was entered: the entrance, or after an edge the first foothold. */
    const entity *entrance;
    enum { FOOTHOLD_UNUSED, FOOTHOLD_WANTED, FOOTHOLD_FOUND } foothold_state;
    body foothold;

    bool in_exit; /* an exit works only on entering it, so that arriving in one does not lead straight back */

    double since_poll;
    bool saved;            /* the files have changed since they were last read */
    char broken_save[800]; /* why the files on disk are not the ones in play; empty if they are */
} journey;

/* `rules_path` and `level_name` may be null; the paths must outlast the journey. Close it even after a failure. */
tl_result journey_open(journey *game, const char *path, const char *rules_path, const char *level_name,
                       journey_hooks hooks);
void journey_close(journey *game);

void journey_update(journey *game, intent wish, double seconds);

/* Reloads the project in place soon after it is saved. Give it real time, also while play is paused. */
void journey_watch(journey *game, double seconds);

static inline const level *journey_level(const journey *game) { return game->land.plan.level; }

#endif
