/* The sums of a mono layer, for blend_kernel.c. Nothing past full brightness matters, so they are shares. */
#ifndef TL_LIGHTS_MONO_SUMS_H
#define TL_LIGHTS_MONO_SUMS_H

#include "lights/lamps.h"
#include "rays/shorts.h"

/* A brightness of whole + fraction / 2^(16 + shift). The shift keeps faint lights precise, but leaves the top bit
 * free for rounding. */
typedef struct {
    tl_shorts whole, fraction, rounding;
    simde__m128i shift;
} mono_color;

TL_INLINE mono_color mono_color_of(float brightness) {
    const int whole = (int)brightness;
    const uint32_t fraction = (uint32_t)((brightness - (float)whole) * 0x1p31F);
    const int shift = tl_max(29 - tl_highest_bit(fraction | 1U << 14), 0);
    return (mono_color){tl_shorts_of(whole), tl_shorts_of((int)(fraction >> (15 - shift))),
                        tl_shorts_of(1 << shift >> 1), simde_mm_cvtsi32_si128(shift)};
}

TL_INLINE tl_shorts mono_light(tl_shorts footprint, const mono_color *color, bool is_bright) {
    const tl_shorts part =
        TL_SHORT_OP(srl_epi16)(tl_shares_add(tl_shares_mul(footprint, color->fraction), color->rounding), color->shift);
    if (!is_bright) return part;
    const tl_choice overflows = tl_below(tl_shorts_of(0), tl_shares_mul(footprint, color->whole));
    return tl_shares_add(part, tl_choose(overflows, tl_shorts_of(TL_FULL), tl_shorts_mul(footprint, color->whole)));
}

TL_INLINE void add_mono_rows(uint16_t *sums, size_t gap, tl_shorts light) {
    uint8_t *bytes = (uint8_t *)sums;
    tl_bytes_scatter(bytes, TL_STRIP_BYTES, gap, tl_shares_add(tl_bytes_gather(bytes, TL_STRIP_BYTES, gap), light));
}

/* `is_bright` says that the colour has a whole part. */
TL_INLINE void add_mono_strip(uint16_t *sums, const uint16_t *from, int rows, const mono_color *color, bool is_bright) {
    enum { AT_ONCE = TL_SHORTS / TL_STRIP };
    for (; rows >= AT_ONCE; rows -= AT_ONCE, from += TL_SHORTS, sums += AT_ONCE * TL_SUMS_STRIDE)
        add_mono_rows(sums, TL_SUMS_STRIDE * sizeof *sums, mono_light(tl_bytes_load(from), color, is_bright));
    if (rows > 0)
        add_mono_rows(sums, 0, mono_light(tl_bytes_gather((const uint8_t *)from, TL_STRIP_BYTES, 0), color, is_bright));
}

/* Of one row of a block. */
TL_INLINE simde__m128i mono_levels(const uint16_t *sums, int max_level) {
    const simde__m128i scale = simde_mm_set1_epi16((int16_t)(max_level << 8)), half = simde_mm_set1_epi16(128);
    simde__m128i levels[2];
    TL_UNROLL
    for (int i = 0; i < 2; i++)
        levels[i] =
            simde_mm_srli_epi16(simde_mm_add_epi16(simde_mm_mulhi_epu16(tl_lane_load(sums + 8 * i), scale), half), 8);
    return simde_mm_packus_epi16(levels[0], levels[1]);
}

#endif
