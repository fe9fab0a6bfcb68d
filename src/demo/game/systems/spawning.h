/* Puts a body into a level. */
#ifndef GAME_SPAWNING_H
#define GAME_SPAWNING_H

#include "game/systems/ground.h"

/* At rest on an entity; with none, on the level's spawn, or else on safe ground near the middle of its main space. */
void spawn_at(body *who, const ground *land, const entity *marker);

/* Sizes the body for the level, and if it is then in a wall, moves it to the nearest room. */
void spawn_in_place(body *who, const ground *land);

#endif
