/* The sandbox's land: hills, lakes, trees and caves, without end in any direction. */
#ifndef DEMO_OVERWORLD_H
#define DEMO_OVERWORLD_H

#include "world/chunk.h"

enum { OVERWORLD_WIDTH = 8400, OVERWORLD_HEIGHT = 2400, OVERWORLD_TOP = 160 /* only sky is above this row */ };

void overworld_generate(chunk *out);

#endif
