/* A small brown cave, open to the day on its left, for baked light. */
#ifndef DEMO_CAVE_MOUTH_H
#define DEMO_CAVE_MOUTH_H

#include "world/chunk.h"

/* (CAVE_X, CAVE_Y) is the middle of the cave, and the player starts at CAVE_START. */
enum { CAVE_WIDTH = 160, CAVE_HEIGHT = 160, CAVE_X = 80, CAVE_Y = 52, CAVE_START_X = 58, CAVE_START_Y = 56 };

void cave_mouth_generate(chunk *out);

/* The daylight outside the mouth. */
const tl_emitter *cave_mouth_emitters(size_t *count);

#endif
