/* The designed valley in which the sandbox starts. */
#ifndef DEMO_HOME_H
#define DEMO_HOME_H

#include "world/chunk.h"

/* The ground under the player's feet, and how far the design reaches sideways and down. */
enum { HOME_X = 4200, HOME_Y = 340, HOME_REACH = 46, HOME_DEPTH = 34 };

/* The ground's height below HOME_Y, `x` tiles right of HOME_X. */
float home_ground(float x);

void home_carve(chunk *part);
void home_furnish(chunk *part);

#endif
