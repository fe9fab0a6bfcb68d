/* The opening of a light that does not shine all round. */
#ifndef TL_LIGHTS_CONE_H
#define TL_LIGHTS_CONE_H

#include <math.h>
#include <tilelight/tilelight.h>

typedef struct {
    float axis_x, axis_y; /* a unit vector */
    float sine, cosine;   /* of half the opening */
} tl_cone;

static inline bool tl_has_cone(const tl_light *light) { return light->cone > 0 && light->cone < 6.2831853F; }

static inline tl_cone tl_cone_of(const tl_light *light) {
    return (tl_cone){cosf(light->direction), sinf(light->direction), sinf(light->cone / 2), cosf(light->cone / 2)};
}

#endif
