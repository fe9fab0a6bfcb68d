/* The plain baseline: recursive shadowcasting, redone for every light each frame. It is hard-edged, puts
 * lights at their cell's centre and knows no glass or water. */
#ifndef BENCH_SHADOWCAST_H
#define BENCH_SHADOWCAST_H

#include <tilelight/tilelight.h>

typedef struct {
    int width, height, channels;
    const tl_tile *tiles; /* of the test scenes */
    uint8_t *levels;
} plain_map;

void shadowcast_frame(const plain_map *map, const tl_light *lights, int count);

#endif
