/* A parallax sky, painted for the hour. It is drawn after the light and behind the picture, so it stays unlit. */
#ifndef DEMO_SKY_H
#define DEMO_SKY_H

#include "art/pixels.h"

typedef struct {
    texture ranges, clouds, bodies, halo, gradient;
} sky;

/* Lengths are in pixels of the sky's art, of which about 360 should fill the window's height. */
typedef struct {
    float width, height; /* of the window */
    float horizon;       /* from the top of the window */
    float bottom;        /* no sky shows below this */
    double scroll;       /* how far right the camera is */
    float hour;
    double time; /* seconds; moves the clouds */
} sky_view;

/* `art` starts zeroed, and needs sky_free even after a failure. */
tl_result sky_create(sky *art, sprite_batch *sprites);
void sky_free(sky *art, sprite_batch *sprites);

/* Changes the sprites' camera. */
tl_result sky_draw(sky *art, sprite_batch *sprites, sky_view view);

#endif
