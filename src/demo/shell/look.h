/* How light is worked out and shown: the settings that options start and keys change, shared by all scenes. */
#ifndef DEMO_LOOK_H
#define DEMO_LOOK_H

#include <tilelight/gl.h>

enum { ALL_LAYERS = TL_LAYER_COUNT };

typedef struct {
    tl_style style;
    tl_preset preset;
    tl_sky_source sky_source;
    tl_blend blend;
    int layer;  /* the one shown alone, or ALL_LAYERS */
    float hour; /* 0..24 */
    bool shows_uploads;
} look;

/* By value, and ending in null. */
extern const char *const sky_source_names[], *const blend_names[], *const layer_names[];

#endif
