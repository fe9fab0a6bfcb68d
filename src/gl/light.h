/* The small passes that turn levels into the light that pixels read: one texel a cell, or one a half cell. */
#ifndef TL_GL_LIGHT_H
#define TL_GL_LIGHT_H

#include "levels.h"
#include "programs.h"

/* The settings of mix.frag, which describes them. */
typedef struct {
    float ambient[3], unfaded;
    float texel_width, texel_height, steps, style;
    float adds, layer_count, unused[2];
    struct {
        float tint[3], first_plane;
        float scale, gain, drop, kind;
    } layers[TL_LAYER_COUNT];
} tl_mix_settings;

typedef struct {
    tl_ring cells, corners;
    tl_mix_settings settings; /* what they were last drawn with */
} tl_light_cache;

void tl_light_cache_init(tl_light_cache *light);

/* Redraws the stale samples, or all in view if the mix has changed. The levels' texture must be bound. */
tl_result tl_light_cache_update(tl_light_cache *light, tl_host *host, const tl_programs *programs,
                                const tl_levels *levels, const tl_mix_settings *settings, const tl_view *view,
                                const tl_stale *stale);

tl_mix_settings tl_mix_settings_for(const tl_frame *frame, const tl_view *view, const tl_world_desc *desc,
                                    const tl_levels *levels);

static inline const tl_ring *tl_light_cache_ring(const tl_light_cache *light, const tl_view *view) {
    return view->source == TL_FROM_CORNERS ? &light->corners : &light->cells;
}

#endif
