/* Lays parts of one image over another. Whatever falls outside either is left out. */
#ifndef LEVEL_ART_PAINT_H
#define LEVEL_ART_PAINT_H

#include "level/io/color.h"
#include "level/io/image.h"

typedef struct {
    double x, y, width, height;
} region;

static inline region region_of(tl_rect area) { return (region){area.x, area.y, area.width, area.height}; }

/* Opacities are 0..255. */
void paint_color(image *canvas, tl_rect area, color24 color, unsigned opacity);

/* Bit 0 of `flip` mirrors x, and bit 1 y. */
void paint_tile(image *canvas, int x, int y, const image *art, tl_rect source, unsigned flip, unsigned opacity);

/* Fills `clip` from a source that is stretched over `target`, or with `repeat` over copies of it, edge to edge. */
void paint_scaled(image *canvas, region clip, region target, const image *art, region source, bool repeat,
                  unsigned opacity);

#endif
