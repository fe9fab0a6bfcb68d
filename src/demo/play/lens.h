/* The camera: panning, zooming and following the player. */
#ifndef DEMO_LENS_H
#define DEMO_LENS_H

#include "shell/shell.h"

typedef struct {
    double x, y;
} point;

typedef struct {
    point middle;            /* tiles */
    float zoom, wanted_zoom; /* HUD pixels a tile, so that a denser screen shows the same view */
    float widest, tallest;   /* the most that it may show, in tiles */
    bool follows;
} lens;

/* The options' camera, player and zoom override `middle` and the default. */
void lens_start(lens *eye, const shell *host, point middle, float widest, float tallest);

void lens_update(lens *eye, shell *host, point player);

/* Keeps the view within an area, or about it if it is the larger. */
void lens_confine(lens *eye, const shell *host, tl_rect area);

/* In tiles, with its corner on a whole pixel. */
camera lens_view(const lens *eye, const shell *host);

/* The place that a pixel shows. */
point lens_point(const lens *eye, const shell *host, float x, float y);

#endif
