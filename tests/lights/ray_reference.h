/* The light model's `passed`, one slow and obvious ray at a time, with hard edges. */
#ifndef LIGHTS_RAY_REFERENCE_H
#define LIGHTS_RAY_REFERENCE_H

#include <tilelight/tilelight.h>

typedef struct {
    tl_rect bounds;
    bool wrap_x;
    const tl_tile *tiles;         /* bounds.width a row */
    const tl_material *materials; /* by tile id */
} ray_map;

/* Any cell: outside is air, and x wraps if the map does. */
const tl_material *ray_material(const ray_map *map, int x, int y);
bool ray_is_opaque(const ray_map *map, int x, int y);

/* What passes along the line from one point until it enters the cell of the other. */
tl_rgb ray_passed_to_point(const ray_map *map, double from_x, double from_y, double to_x, double to_y);

/* To a cell's centre. An opaque cell takes the largest of its open side neighbours. */
tl_rgb ray_passed(const ray_map *map, double from_x, double from_y, int x, int y);

#endif
