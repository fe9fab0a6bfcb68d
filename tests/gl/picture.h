/* Draws frames and holds them against the CPU's light. */
#ifndef GL_PICTURE_H
#define GL_PICTURE_H

#include <math.h>
#include <stdlib.h>

#include "gl/canvas.h"
#include "support/scenes.h"
#include "support/unit.h"

enum { WIDTH = 192, HEIGHT = 128, PIXELS = WIDTH * HEIGHT, STYLES = 4 };

#define assert_near(got, wanted, tolerance) assert_near_at(got, wanted, tolerance, __FILE__, __LINE__)

static inline void assert_near_at(double got, double wanted, double tolerance, const char *file, int line) {
    if (fabs(got - wanted) <= tolerance) return;
    print_error("%g is not within %g of %g\n", got, tolerance, wanted);
    _fail(file, line);
}

/* One renderer serves all tests, so each also meets what the last left in its caches. */
extern tl_renderer *shared_renderer;
extern canvas screen; /* WIDTH x HEIGHT */

typedef struct {
    uint8_t at[HEIGHT][WIDTH][4]; /* top row first */
} picture;

/* An upright view of the screen with `zoom` pixels a tile. */
tl_frame frame_at(double x, double y, float zoom, tl_style style);

picture read_picture(void);

/* The light alone: the frame drawn over white on the screen. */
picture draw_with(tl_renderer *renderer, const tl_world *world, const tl_frame *frame);
picture draw(const tl_world *world, const tl_frame *frame);

/* The point of the world at a pixel's centre. */
void point_at(const tl_frame *frame, int pixel_x, int pixel_y, double *x, double *y);

/* For SMOOTH and TILES: every pixel is within 1/255 of tl_sample or tl_light_at. */
void assert_shows(const picture *drawn, const tl_world *world, const tl_frame *frame);

/* Draws the frame in both those styles. */
void assert_draws_right(const tl_world *world, tl_frame frame);

int largest_difference(const picture *a, const picture *b);
int brightness_of(const uint8_t pixel[4]);
double mean_brightness(const picture *drawn);

/* The shared caves, with a few lights where the preset has them. */
tl_world *lit_caves(const tl_world_desc *desc);
tl_world *preset_caves(tl_preset preset, int width, int height);

#endif
