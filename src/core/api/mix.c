/* Mixes: the default, the sky of an hour, and what is allowed. */
#include <float.h>
#include <math.h>

#include "base/check.h"

tl_mix tl_mix_default(void) { return (tl_mix){.tint = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}, {1, 1, 1}}}; }

typedef struct {
    float hours_from_noon;
    tl_rgb tint;
    float darkness;
} sky_key;

static const sky_key SKY_KEYS[] = {
    {0, {1, 1, 1}, 0},
    {3.5F, {1, 1, 1}, 0},
    {5, {1, 0.85F, 0.62F}, 0},
    {6, {1, 0.48F, 0.3F}, 0.08F},
    {6.8F, {0.5F, 0.28F, 0.44F}, 0.16F},
    {7.8F, {0.175F, 0.225F, 0.425F}, 0.2F},
    {12, {0.175F, 0.225F, 0.425F}, 0.2F},
};

static float between(float from, float to, float share) { return from + (to - from) * share; }

tl_mix tl_mix_for_hour(float hour) {
    tl_mix mix = tl_mix_default();
    if (tl_check_range("hour", hour, -FLT_MAX, FLT_MAX) != TL_OK) {
        mix.sky_darkness = NAN;
        return mix;
    }
    const float from_noon = fabsf(fabsf(fmodf(hour, 24)) - 12);
    const sky_key *from = SKY_KEYS;
    while (from[1].hours_from_noon < from_noon) from++;
    const sky_key *to = from + 1;
    const float share = (from_noon - from->hours_from_noon) / (to->hours_from_noon - from->hours_from_noon);
    mix.tint[TL_SKY] = (tl_rgb){between(from->tint.r, to->tint.r, share), between(from->tint.g, to->tint.g, share),
                                between(from->tint.b, to->tint.b, share)};
    mix.sky_darkness = between(from->darkness, to->darkness, share);
    return mix;
}

tl_result tl_mix_check(const tl_mix *mix) {
    static const char *const TINTS[] = {"mix.tint[TL_SKY]", "mix.tint[TL_BLOCK]", "mix.tint[TL_DYNAMIC]",
                                        "mix.tint[TL_BAKED]"};
    TL_REQUIRE(mix);
    for (int layer = 0; layer < TL_LAYER_COUNT; layer++)
        TL_TRY(tl_check_color(TINTS[layer], mix->tint[layer], FLT_MAX));
    TL_TRY(tl_check_range("mix.sky_darkness", mix->sky_darkness, 0, 1));
    TL_TRY(tl_check_color("mix.ambient", mix->ambient, 1));
    return tl_check_range("mix.blend", mix->blend, TL_BLEND_MAX, TL_BLEND_ADD);
}
