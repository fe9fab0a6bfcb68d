/* Runs, jumps, climbs and swims in a side view, and walks in a top-down one. */
#ifndef GAME_MOVEMENT_H
#define GAME_MOVEMENT_H

#include "game/systems/ground.h"

void movement_update(body *who, const ground *land, intent wish, double seconds);

/* Makes a jump into the level above carry onto its floor. */
void movement_boost(body *who);

#endif
