/* The renderer that a game would write for itself: each frame it mixes the cells in view on the CPU, at most one a
 * pixel, works out the half-cell grid for the smooth style, uploads one RGBA8 texture and multiplies by that. */
#ifndef BENCH_PLAIN_H
#define BENCH_PLAIN_H

#include "gl/canvas.h"

enum { SCREEN_WIDTH = 1920, SCREEN_HEIGHT = 1080 };

void plain_start(void);
void plain_stop(void);

/* For a COLOR world, and an area inside it. */
void plain_upload(const tl_world *world, const tl_mix *mix, tl_rect area, bool smooth);

/* Alone, this is the least that any light pass does. */
void plain_multiply(void);

#endif
