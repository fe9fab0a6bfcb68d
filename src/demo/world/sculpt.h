/* Tools for the designed places. Positions are relative to the site's origin. */
#ifndef DEMO_SCULPT_H
#define DEMO_SCULPT_H

#include "world/chunk.h"

typedef struct {
    chunk *part;
    int x, y;
} site;

/* A rough-edged line of one block, whose radius changes from end to end. */
typedef struct {
    float x0, y0, radius0, x1, y1, radius1;
    block fill;
} stroke;

typedef enum { STAYS, DROPS, RISES } settling;

typedef struct {
    int x, y;
    block id;
    settling settles; /* DROPS to the floor below, or RISES to the ceiling */
} placement;

void sculpt_strokes(site at, const stroke *strokes, int count);
void sculpt_props(site at, const placement *props, int count);

/* Fills the air in an area. */
void sculpt_pour(site at, tl_rect area, block liquid);

/* Draws a building from rows of letters (see the legend in sculpt.c); props get the wall `behind` them. */
void sculpt_building(site at, int x, int y, const char *const *rows, int count, wall behind);

/* A tree standing on the cell below (x, y). */
void sculpt_tree(site at, int x, int y, int height);

/* The height at x of the line through (x, height) points. */
float sculpt_profile(const float (*points)[2], int count, float x);

#endif
