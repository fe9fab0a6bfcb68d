/* The player's body: running, jumping, swimming and stepping up. */
#ifndef DEMO_HERO_H
#define DEMO_HERO_H

#include "play/lens.h"
#include "world/terrain.h"

typedef struct {
    point feet;
    float speed_x, speed_y; /* tiles a second */
    float stride;           /* tiles walked since standing still */
    float step_lag;         /* how far below its feet the figure is drawn, just after a step up */
    bool grounded, faces_left;
} hero;

/* `run` is -1..1. The hero waits while outside the terrain, and never walks out of it. */
void hero_move(hero *body, const terrain *land, float run, bool jump, float seconds);

/* Puts the hero at a place, or at the first room above it. */
void hero_place(hero *body, const terrain *land, point feet);

bool hero_touches(const hero *body, int x, int y);

#endif
