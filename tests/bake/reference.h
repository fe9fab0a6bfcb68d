/* The baked layer's definition, one slow and obvious ray at a time. */
#ifndef BAKE_REFERENCE_H
#define BAKE_REFERENCE_H

#include "bake/levels.h"

/* Levels laid out as by baked_levels, with this many bounce rays a cell. Direct light is the mean over a grid of
 * `softness` x `softness` points in each cell, so 1 gives hard edges. Free the result. */
uint8_t *reference_bake(const level *l, int rays, int softness);

#endif
