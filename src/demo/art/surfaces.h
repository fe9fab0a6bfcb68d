/* Seamless textures for solid blocks and back walls. */
#ifndef DEMO_SURFACES_H
#define DEMO_SURFACES_H

#include "art/pixels.h"
#include "world/blocks.h"

enum { SURFACE_SIDE = 64 };

typedef pixel surface[SURFACE_SIDE][SURFACE_SIDE];

void surface_paint_block(int id, surface out);
void surface_paint_wall(int id, surface out);

/* Noise that repeats with the surfaces, -1..1, with this many features across and down. */
float surface_noise(int x, int y, int columns, int rows, uint32_t seed);

#endif
