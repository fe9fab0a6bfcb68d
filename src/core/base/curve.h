/* The two curves between a share of the top level and brightness, both 0..1. */
#ifndef TL_BASE_CURVE_H
#define TL_BASE_CURVE_H

#include <math.h>
#include <tilelight/tilelight.h>

static inline double tl_curve_brightness(tl_curve curve, double share) {
    return curve == TL_CURVE_GEOMETRIC ? (exp2(5 * share) - 1) / 31 : share;
}

static inline double tl_curve_share(tl_curve curve, double brightness) {
    return curve == TL_CURVE_GEOMETRIC ? log2(1 + 31 * brightness) / 5 : brightness;
}

#endif
