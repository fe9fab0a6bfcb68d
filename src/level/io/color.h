/* Colours as files write them: 0xRRGGBB. */
#ifndef LEVEL_IO_COLOR_H
#define LEVEL_IO_COLOR_H

#include <math.h>
#include <tilelight/tilelight.h>

typedef uint32_t color24;

static inline tl_rgb color_to_rgb(color24 color) {
    return (tl_rgb){(float)(color >> 16 & 255) / 255, (float)(color >> 8 & 255) / 255, (float)(color & 255) / 255};
}

static inline uint8_t color_byte(float share) { return (uint8_t)(fminf(share, 1) * 255 + 0.5F); }

static inline color24 color_from_rgb(tl_rgb color) {
    return (color24)color_byte(color.r) << 16 | (color24)color_byte(color.g) << 8 | color_byte(color.b);
}

static inline float rgb_brightness(tl_rgb color) { return fmaxf(color.r, fmaxf(color.g, color.b)); }
static inline tl_rgb rgb_scale(tl_rgb color, float by) { return (tl_rgb){color.r * by, color.g * by, color.b * by}; }

/* The same hue at full brightness; black gives white. */
static inline tl_rgb rgb_hue(tl_rgb color) {
    const float top = rgb_brightness(color);
    return top > 0 ? (tl_rgb){color.r / top, color.g / top, color.b / top} : (tl_rgb){1, 1, 1};
}

#endif
