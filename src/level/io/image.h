/* Pictures in memory, and their files. */
#ifndef LEVEL_IO_IMAGE_H
#define LEVEL_IO_IMAGE_H

#include <string.h>
#include <tilelight/tilelight.h>

enum { MAX_IMAGE_SIDE = 1 << 16, MAX_IMAGE_PIXELS = 1 << 28 };

/* RGBA8 with straight alpha, top row first. All zero is no image. */
typedef struct {
    int width, height;
    uint8_t *pixels;
} image;

/* Makes a transparent image. */
tl_result image_create(int width, int height, image *out);
void image_free(image *picture);

static inline uint8_t *image_at(const image *picture, int x, int y) {
    return picture->pixels + 4 * ((size_t)y * (size_t)picture->width + (size_t)x);
}

static inline unsigned alpha_product(unsigned a, unsigned b) { return (a * b + 127) / 255; }

/* Lays one pixel over another, with an opacity of 0..255. */
static inline void pixel_over(uint8_t *under, const uint8_t *over, unsigned opacity) {
    const unsigned front = over[3] * opacity;
    if (front == 0) return;
    if (front == 255 * 255) {
        memcpy(under, over, 4);
        return;
    }
    const unsigned back = alpha_product(under[3], 255 * 255 - front), both = front + back;
    for (int i = 0; i < 3; i++) under[i] = (uint8_t)((over[i] * front + under[i] * back + both / 2) / both);
    under[3] = (uint8_t)alpha_product(both, 1);
}

/* PNG, JPEG, GIF or Aseprite, told by the contents; of an animation, the first frame. */
tl_result image_decode(const uint8_t *bytes, size_t size, image *out);
tl_result image_read(const char *path, image *out);

/* The file gets the whole PNG or stays as it was. An opaque image is stored without alpha. */
tl_result image_write_png(const char *path, const image *picture);

#endif
