/* The sky's pictures. All but the sun and moon are grey, to be tinted for the hour. */
#ifndef DEMO_SKY_ART_H
#define DEMO_SKY_ART_H

#include "art/pixels.h"

enum {
    RANGE_WIDTH = 768,
    RANGE_HEIGHT = 112,
    RANGE_COUNT = 3, /* near to far, one below the other; each repeats sideways */
    RANGE_FOOT_GREY = 216,
    CLOUD_WIDTH = 112,
    CLOUD_HEIGHT = 36,
    CLOUD_KINDS = 4, /* one below the other */
    BODY_SIDE = 28,  /* the sun, with the moon to its right */
    HALO_SIDE = 128
};

void paint_ranges(const canvas *sheet);
void paint_clouds(const canvas *sheet);
void paint_bodies(const canvas *sheet);

/* White, fading from the middle. */
void paint_halo(const canvas *sheet);

#endif
