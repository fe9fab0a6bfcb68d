/* Pictures in memory, and their files. */
#ifndef LEVEL_IO_IMAGE_H
#define LEVEL_IO_IMAGE_H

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

/* PNG, JPEG, GIF or Aseprite, told by the contents; of an animation, the first frame. */
tl_result image_decode(const uint8_t *bytes, size_t size, image *out);
tl_result image_read(const char *path, image *out);

/* The file gets the whole PNG or stays as it was. An opaque image is stored without alpha. */
tl_result image_write_png(const char *path, const image *picture);

#endif
