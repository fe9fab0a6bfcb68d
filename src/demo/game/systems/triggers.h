/* What a body sets off where it is: exits, edges, falls and lava. */
#ifndef GAME_TRIGGERS_H
#define GAME_TRIGGERS_H

#include "game/systems/ground.h"
#include "game/systems/transition.h"

/* The exit that the body touches, or null. */
const entity *triggers_exit(const body *who, const ground *land);

/* A trip into the neighbour that the body has entered, or back into this level after a fall or lava; or none. */
trip triggers_bounds(const body *who, const ground *land);

#endif
