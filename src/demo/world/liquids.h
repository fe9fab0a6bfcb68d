/* Water and lava that run downhill, a whole cell at a time. */
#ifndef DEMO_LIQUIDS_H
#define DEMO_LIQUIDS_H

#include "world/terrain.h"

/* Moves the liquids in an area one step. Lava moves on every third `tick`. */
void liquids_flow(terrain *land, tl_rect area, int tick);

#endif
