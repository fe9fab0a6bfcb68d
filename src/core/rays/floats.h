/* One vector of floats, as wide as the kernel's instruction set allows. For *_kernel.c files only.
 * Every operation rounds as IEEE 754 says, so all widths give the same results. Memory need not be aligned. */
#ifndef TL_RAYS_FLOATS_H
#define TL_RAYS_FLOATS_H

#include <string.h>

#include "base/compiler.h"
#include "base/simd.h"
#include "base/simde.h"

enum { TL_LANES = TL_SIMD_BYTES / 4 };

#if TL_SIMD_BYTES == 64
#include <simde/x86/avx512/add.h>
#include <simde/x86/avx512/cast.h>
#include <simde/x86/avx512/cmp.h>
#include <simde/x86/avx512/div.h>
#include <simde/x86/avx512/max.h>
#include <simde/x86/avx512/min.h>
#include <simde/x86/avx512/mul.h>
#include <simde/x86/avx512/set1.h>
#include <simde/x86/avx512/sqrt.h>
#include <simde/x86/avx512/sub.h>
/* This width is only ever built for x86, so what SIMDe lacks is called by its own name. */
#define TL_WIDE(name) simde_mm512_##name
typedef simde__m512 tl_floats;
typedef simde__m512i tl_ints;
typedef simde__mmask16 tl_lanes;

TL_INLINE tl_floats tl_load(const float *from) { return _mm512_loadu_ps(from); }
TL_INLINE void tl_store(float *to, tl_floats v) { _mm512_storeu_ps(to, v); }
TL_INLINE tl_ints tl_load_ints(const int32_t *from) { return _mm512_loadu_si512(from); }
TL_INLINE void tl_store_ints(int32_t *to, tl_ints v) { _mm512_storeu_si512(to, v); }
TL_INLINE tl_ints tl_truncate(tl_floats v) { return _mm512_cvttps_epi32(v); }
TL_INLINE tl_floats tl_to_floats(tl_ints v) { return _mm512_cvtepi32_ps(v); }
TL_INLINE tl_ints tl_load_bytes(const uint8_t *from) { return _mm512_cvtepu8_epi32(simde_mm_loadu_si128(from)); }
TL_INLINE void tl_store_bytes(uint8_t *to, tl_ints v) { simde_mm_storeu_si128(to, _mm512_cvtepi32_epi8(v)); }
TL_INLINE simde__m128i tl_sixteen_bytes(const tl_ints *v) { return _mm512_cvtepi32_epi8(v[0]); }
TL_INLINE tl_ints tl_load_shorts(const uint16_t *from) { return _mm512_cvtepu16_epi32(simde_mm256_loadu_si256(from)); }
TL_INLINE void tl_store_shorts(uint16_t *to, tl_ints v) { simde_mm256_storeu_si256(to, _mm512_cvtepi32_epi16(v)); }

TL_INLINE tl_lanes tl_less(tl_floats a, tl_floats b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
TL_INLINE tl_lanes tl_lanes_of(unsigned bits) { return (tl_lanes)bits; }
TL_INLINE unsigned tl_bits_of(tl_lanes lanes) { return lanes; }
TL_INLINE tl_floats tl_keep(tl_lanes lanes, tl_floats v) { return _mm512_maskz_mov_ps(lanes, v); }
TL_INLINE tl_floats tl_select(tl_lanes lanes, tl_floats a, tl_floats b) { return _mm512_mask_mov_ps(b, lanes, a); }

#elif TL_SIMD_BYTES == 32
#include <simde/x86/avx2.h>
#define TL_WIDE(name) simde_mm256_##name
typedef simde__m256 tl_floats, tl_lanes;
typedef simde__m256i tl_ints;

TL_INLINE tl_ints tl_load_ints(const int32_t *from) { return simde_mm256_loadu_si256(from); }
TL_INLINE void tl_store_ints(int32_t *to, tl_ints v) { simde_mm256_storeu_si256(to, v); }
TL_INLINE tl_ints tl_load_bytes(const uint8_t *from) { return simde_mm256_cvtepu8_epi32(simde_mm_loadu_si64(from)); }
TL_INLINE tl_ints tl_load_shorts(const uint16_t *from) {
    return simde_mm256_cvtepu16_epi32(simde_mm_loadu_si128(from));
}

TL_INLINE simde__m128i tl_narrow(tl_ints v) {
    return simde_mm_packus_epi32(simde_mm256_castsi256_si128(v), simde_mm256_extracti128_si256(v, 1));
}

TL_INLINE void tl_store_shorts(uint16_t *to, tl_ints v) { simde_mm_storeu_si128(to, tl_narrow(v)); }
TL_INLINE simde__m128i tl_sixteen_bytes(const tl_ints *v) {
    return simde_mm_packus_epi16(tl_narrow(v[0]), tl_narrow(v[1]));
}

TL_INLINE void tl_store_bytes(uint8_t *to, tl_ints v) {
    const int64_t bytes = simde_mm_cvtsi128_si64(simde_mm_packus_epi16(tl_narrow(v), tl_narrow(v)));
    memcpy(to, &bytes, sizeof bytes);
}

TL_INLINE tl_lanes tl_less(tl_floats a, tl_floats b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }

TL_INLINE tl_lanes tl_lanes_of(unsigned bits) {
    const tl_ints each = simde_mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    const tl_ints chosen = simde_mm256_and_si256(simde_mm256_set1_epi32((int32_t)bits), each);
    return simde_mm256_castsi256_ps(simde_mm256_cmpeq_epi32(chosen, each));
}

TL_INLINE tl_floats tl_select(tl_lanes lanes, tl_floats a, tl_floats b) { return simde_mm256_blendv_ps(b, a, lanes); }

#else
#define TL_WIDE(name) simde_mm_##name
typedef simde__m128 tl_floats, tl_lanes;
typedef simde__m128i tl_ints;

TL_INLINE tl_ints tl_load_ints(const int32_t *from) { return simde_mm_loadu_si128(from); }
TL_INLINE void tl_store_ints(int32_t *to, tl_ints v) { simde_mm_storeu_si128(to, v); }

TL_INLINE tl_ints tl_load_bytes(const uint8_t *from) {
    int32_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    const tl_ints zero = simde_mm_setzero_si128();
    return simde_mm_unpacklo_epi16(simde_mm_unpacklo_epi8(simde_mm_cvtsi32_si128(bytes), zero), zero);
}

TL_INLINE void tl_store_bytes(uint8_t *to, tl_ints v) {
    const tl_ints shorts = simde_mm_packs_epi32(v, v);
    const int32_t bytes = simde_mm_cvtsi128_si32(simde_mm_packus_epi16(shorts, shorts));
    memcpy(to, &bytes, sizeof bytes);
}

TL_INLINE simde__m128i tl_sixteen_bytes(const tl_ints *v) {
    return simde_mm_packus_epi16(simde_mm_packs_epi32(v[0], v[1]), simde_mm_packs_epi32(v[2], v[3]));
}

TL_INLINE tl_ints tl_load_shorts(const uint16_t *from) {
    int64_t shorts;
    memcpy(&shorts, from, sizeof shorts);
    return simde_mm_unpacklo_epi16(simde_mm_cvtsi64_si128(shorts), simde_mm_setzero_si128());
}

TL_INLINE void tl_store_shorts(uint16_t *to, tl_ints v) {
    const tl_ints as_signed = simde_mm_srai_epi32(simde_mm_slli_epi32(v, 16), 16);
    const int64_t shorts = simde_mm_cvtsi128_si64(simde_mm_packs_epi32(as_signed, as_signed));
    memcpy(to, &shorts, sizeof shorts);
}

TL_INLINE tl_lanes tl_less(tl_floats a, tl_floats b) { return simde_mm_cmplt_ps(a, b); }

TL_INLINE tl_lanes tl_lanes_of(unsigned bits) {
    const tl_ints each = simde_mm_setr_epi32(1, 2, 4, 8);
    const tl_ints chosen = simde_mm_and_si128(simde_mm_set1_epi32((int32_t)bits), each);
    return simde_mm_castsi128_ps(simde_mm_cmpeq_epi32(chosen, each));
}

TL_INLINE tl_floats tl_select(tl_lanes lanes, tl_floats a, tl_floats b) {
    return simde_mm_or_ps(simde_mm_and_ps(lanes, a), simde_mm_andnot_ps(lanes, b));
}

#endif

#if TL_SIMD_BYTES < 64
TL_INLINE tl_floats tl_load(const float *from) { return TL_WIDE(loadu_ps)(from); }
TL_INLINE void tl_store(float *to, tl_floats v) { TL_WIDE(storeu_ps)(to, v); }
TL_INLINE tl_ints tl_truncate(tl_floats v) { return TL_WIDE(cvttps_epi32)(v); }
TL_INLINE tl_floats tl_to_floats(tl_ints v) { return TL_WIDE(cvtepi32_ps)(v); }
TL_INLINE unsigned tl_bits_of(tl_lanes lanes) { return (unsigned)TL_WIDE(movemask_ps)(lanes); }
TL_INLINE tl_floats tl_keep(tl_lanes lanes, tl_floats v) { return TL_WIDE(and_ps)(lanes, v); }
#endif

/* Of the above: those that narrow need values that fit; tl_sixteen_bytes takes as many vectors as make 16 lanes;
 * tl_keep zeroes the other lanes. */

TL_INLINE tl_floats tl_splat(float value) { return TL_WIDE(set1_ps)(value); }
TL_INLINE tl_floats tl_add(tl_floats a, tl_floats b) { return TL_WIDE(add_ps)(a, b); }
TL_INLINE tl_floats tl_sub(tl_floats a, tl_floats b) { return TL_WIDE(sub_ps)(a, b); }
TL_INLINE tl_floats tl_mul(tl_floats a, tl_floats b) { return TL_WIDE(mul_ps)(a, b); }
TL_INLINE tl_floats tl_div(tl_floats a, tl_floats b) { return TL_WIDE(div_ps)(a, b); }
TL_INLINE tl_floats tl_smaller(tl_floats a, tl_floats b) { return TL_WIDE(min_ps)(a, b); }
TL_INLINE tl_floats tl_larger(tl_floats a, tl_floats b) { return TL_WIDE(max_ps)(a, b); }
TL_INLINE tl_floats tl_sqrt(tl_floats v) { return TL_WIDE(sqrt_ps)(v); }
TL_INLINE tl_ints tl_add_ints(tl_ints a, tl_ints b) { return TL_WIDE(add_epi32)(a, b); }

TL_INLINE tl_floats tl_abs(tl_floats v) { return tl_larger(v, tl_sub(tl_splat(0), v)); }
TL_INLINE tl_floats tl_saturate(tl_floats v) { return tl_smaller(tl_larger(v, tl_splat(0)), tl_splat(1)); }

/* The nearest multiple of `unit`, a power of two; for values below 2^22 units. */
TL_INLINE tl_floats tl_round_to(tl_floats v, float unit) {
    const tl_floats large = tl_splat(unit * (3 << 22));
    return tl_sub(tl_add(v, large), large);
}

/* For values of 0 or more. */
TL_INLINE tl_ints tl_nearest(tl_floats v) { return tl_truncate(tl_add(v, tl_splat(0.5F))); }

/* first, first + 1 and so on. */
TL_INLINE tl_floats tl_count_from(int first) {
    static const float COUNT[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return tl_add(tl_load(COUNT), tl_splat((float)first));
}

/* Turns a block of 4 x 4 values about its diagonal. */
TL_INLINE void tl_transpose_4(const float *from, size_t from_stride, float *to, size_t to_stride) {
    simde__m128 a = simde_mm_loadu_ps(from), b = simde_mm_loadu_ps(from + from_stride);
    simde__m128 c = simde_mm_loadu_ps(from + 2 * from_stride), d = simde_mm_loadu_ps(from + 3 * from_stride);
    SIMDE_MM_TRANSPOSE4_PS(a, b, c, d);
    simde_mm_storeu_ps(to, a), simde_mm_storeu_ps(to + to_stride, b);
    simde_mm_storeu_ps(to + 2 * to_stride, c), simde_mm_storeu_ps(to + 3 * to_stride, d);
}

#endif
