/* All that is painted once for drawing terrain. */
#ifndef DEMO_TILESET_H
#define DEMO_TILESET_H

#include "art/props.h"
#include "art/surfaces.h"

enum { NEIGHBOURHOODS = 1 << 9, DEPTH_UNIT = 16 /* steps to a pixel */ };

/* A pixel's place against the rounded outline of the ground in the 3 x 3 cells about it. */
typedef struct {
    int8_t depth; /* negative outside */
    int8_t up;    /* how far the outline faces up, -100..100 */
} contour;

/* What makes each spot of a surface a little different. */
typedef struct {
    int8_t roughness;        /* added to a contour's depth */
    int8_t shift_x, shift_y; /* pixels; frays the border between two materials */
    uint8_t swirl;           /* for liquids */
} grain;

typedef struct {
    surface blocks[BLOCK_WATER], walls[WALL_COUNT];
    pixel props[BLOCK_COUNT][TILE * TILE], plants[PLANT_KINDS][TILE * TILE];
    pixel crowns[CROWN_KINDS][CROWN_WIDTH * CROWN_HEIGHT];
    contour contours[NEIGHBOURHOODS][TILE][TILE]; /* bit 3 * row + column is set for ground */
    grain grains[SURFACE_SIDE][SURFACE_SIDE];
    pixel block_dots[BLOCK_COUNT], wall_dots[WALL_COUNT]; /* for far views; transparent shows the wall */
} tileset;

/* Painted at the first call. */
const tileset *tileset_get(void);

#endif
