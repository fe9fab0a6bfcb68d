/* A level as a lit tl_world, one cell for each of its layout's. */
#ifndef LEVEL_LIGHT_LIGHTING_H
#define LEVEL_LIGHT_LIGHTING_H

#include "level/light/emitters.h"
#include "level/light/materials.h"

typedef struct {
    tl_preset preset;
    float hour;
    tl_bake_desc bake; /* the emitters are the level's */
    tl_allocator allocator;
} lighting_options;

typedef struct {
    layout layout;
    tl_world *world; /* updated; its dynamic layer is the caller's, who calls tl_update after changing it */
    tl_mix mix;      /* for the hour */

    /* For reading only. */
    tl_bake_desc bake;
    daylight daylight;
    emitter_list emitters;
    tile_kinds kinds;
    bool mono;
    tl_rgb lava_tint;
    color24 sky_color; /* 0 before the first hour */
} lighting;

/* COLOR at noon, with the baker's defaults. */
lighting_options lighting_default(void);

/* On failure there is nothing to free. */
tl_result lighting_create(const meaning *sense, const level *place, const lighting_options *options, lighting *out);
void lighting_free(lighting *light);

/* Sets the mix, and rebakes and updates if the sky's colour has changed. Hours wrap at 24. */
tl_result lighting_set_hour(lighting *light, float hour);

/* The baked layer, one pixel a cell. */
tl_result lighting_baked_image(const lighting *light, image *out);

#endif
