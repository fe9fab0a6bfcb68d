/* A small brown cave, open to the day on its left, for baked light. */
#ifndef DEMO_CAVE_MOUTH_H
#define DEMO_CAVE_MOUTH_H

#include "world/terrain.h"

/* (CAVE_X, CAVE_Y) is the middle of the cave, and the player starts at CAVE_START. */
enum { CAVE_WIDTH = 160, CAVE_HEIGHT = 160, CAVE_X = 80, CAVE_Y = 52, CAVE_START_X = 60, CAVE_START_Y = 54 };

void cave_mouth_generate(chunk *out);

enum { CAVE_EMITTERS = CAVE_WIDTH + 1 };

/* A strip of short reach lights the hillside in each column, and one wide emitter shines in at the mouth. */
void cave_mouth_daylight(const terrain *land, tl_emitter out[CAVE_EMITTERS]);

#endif
