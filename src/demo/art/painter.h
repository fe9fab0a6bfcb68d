/* Draws terrain. The view is painted on the CPU at the art's size and shown as one quad, which a software
 * renderer draws far faster than a quad for each tile and layer. */
#ifndef DEMO_PAINTER_H
#define DEMO_PAINTER_H

#include "art/pixels.h"
#include "world/terrain.h"

/* All zero is ready for use. */
typedef struct {
    canvas sheet;
    size_t capacity; /* pixels */
    texture picture;
} painter;

/* Whether a view, in tiles, is near enough to be drawn with its art; otherwise each cell is a dot. */
bool painter_shows_detail(camera view);

/* The cells that a view touches, and `margin` more on each side. */
tl_rect cells_in_view(camera view, int margin);

/* Sets the sprites' camera to `view`. *sky_share gets how far down the view the sky shows, 0..1. */
tl_result painter_draw(painter *brush, sprite_batch *sprites, const terrain *land, camera view, double time,
                       float *sky_share);
void painter_free(painter *brush, sprite_batch *sprites);

/* Paints a cell as it looks when it stands alone. */
void painter_icon(const canvas *target, int x, int y, cell shown);

#endif
