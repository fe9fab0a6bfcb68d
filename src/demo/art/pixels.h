/* Pixel art on the CPU. Colours are premultiplied by alpha. */
#ifndef DEMO_PIXELS_H
#define DEMO_PIXELS_H

#include "scene/sprites.h"
#include "world/noise.h"

enum { TILE = 8 /* pixels of art to a tile */ };

typedef struct {
    uint8_t r, g, b, a;
} pixel;

typedef struct {
    int width, height;
    pixel *pixels;
} canvas;

#define HEX(rgb) \
    { (rgb) >> 16 & 255, (rgb) >> 8 & 255, (rgb)&255, 255 }
#define COLOR(rgb) ((pixel)HEX(rgb))

/* `share` is out of 256. */
static inline pixel pixel_mix(pixel from, pixel to, int share) {
    const int rest = 256 - share;
    return (pixel){(uint8_t)((from.r * rest + to.r * share) >> 8), (uint8_t)((from.g * rest + to.g * share) >> 8),
                   (uint8_t)((from.b * rest + to.b * share) >> 8), (uint8_t)((from.a * rest + to.a * share) >> 8)};
}

/* Shadows lean to blue and highlights to yellow. */
static inline pixel pixel_darken(pixel color, int share) {
    return color.a ? pixel_mix(color, (pixel){16, 10, 28, color.a}, share) : color;
}

static inline pixel pixel_lighten(pixel color, int share) { return pixel_mix(color, COLOR(0xFFF6DC), share); }

static inline rgba pixel_tint(pixel color, float alpha) {
    return (rgba){(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, alpha};
}

static inline pixel *canvas_at(const canvas *target, int x, int y) { return &target->pixels[y * target->width + x]; }

static inline void canvas_put(const canvas *target, int x, int y, pixel color) {
    if (x >= 0 && y >= 0 && x < target->width && y < target->height) *canvas_at(target, x, y) = color;
}

/* Copies the pixels that are not transparent. */
void canvas_stamp(const canvas *target, int x, int y, const canvas *source, unsigned flip);

/* Draws rows of palette letters, parted by spaces; '.' is transparent, and '1' to '4' are `tint` from dark to pale. */
void canvas_sketch(const canvas *target, int x, int y, const char *rows, pixel tint);

tl_result canvas_to_texture(sprite_batch *sprites, const canvas *source, unsigned options, texture *out);

/* Makes a texture of a new canvas, as `paint` leaves it. */
tl_result paint_texture(sprite_batch *sprites, int width, int height, void (*paint)(const canvas *), unsigned options,
                        texture *out);

#endif
