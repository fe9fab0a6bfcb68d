/* The little explorer who carries the lantern. */
#ifndef DEMO_FIGURE_H
#define DEMO_FIGURE_H

#include "art/pixels.h"

enum { FIGURE_WIDTH = 18, FIGURE_HEIGHT = 17 };

/* The lantern's flame, in pixels ahead of and above the feet. */
#define FIGURE_LANTERN_AHEAD 6.5f
#define FIGURE_LANTERN_UP 4.5f

typedef struct {
    double x, y;      /* between the feet, in the camera's unit */
    float pixel_size; /* in the same unit */
    float stride;     /* pixels walked; 0 stands still */
    bool faces_left, airborne, lantern_lit;
} figure_pose;

tl_result figure_create(sprite_batch *sprites, texture *sheet);
void figure_draw(sprite_batch *sprites, texture sheet, figure_pose pose);

#endif
