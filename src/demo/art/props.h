/* The art of what is smaller than a tile, and of trees. */
#ifndef DEMO_PROPS_H
#define DEMO_PROPS_H

#include "art/pixels.h"
#include "world/blocks.h"

enum { CROWN_WIDTH = 56, CROWN_HEIGHT = 56, CROWN_KINDS = 5, PLANT_KINDS = 8 };

/* These paint a tile with its top-left corner at (x, y). */
void prop_paint(const canvas *target, int x, int y, int id);
void plant_paint(const canvas *target, int x, int y, int kind);

void crown_paint(const canvas *target, int kind);

/* What a block's light looks like at full strength. */
pixel glow_color(int id);

#endif
