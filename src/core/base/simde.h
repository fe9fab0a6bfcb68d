/* SIMDe's 128-bit operations. It must come before any other of SIMDe's headers. */
#ifndef TL_BASE_SIMDE_H
#define TL_BASE_SIMDE_H

/* Vectors hold no NaN that matters and convert only what fits, which spares NEON and wasm from imitating x86. */
#ifndef SIMDE_FAST_NANS
#define SIMDE_FAST_NANS
#endif
#ifndef SIMDE_FAST_CONVERSION_RANGE
#define SIMDE_FAST_CONVERSION_RANGE
#endif

#include <simde/x86/ssse3.h>

/* On wasm, SIMDe before 0.8 does most of these a lane at a time, and its min and max are the slower kind.
 * No shift is by 16 or more. */
#ifdef SIMDE_WASM_SIMD128_NATIVE
#define TL_HIGH_HALVES(low, high) wasm_i16x8_shuffle(low, high, 1, 3, 5, 7, 9, 11, 13, 15)

static inline v128_t tl_wasm_mulhi_signed(v128_t a, v128_t b) {
    return TL_HIGH_HALVES(wasm_i32x4_extmul_low_i16x8(a, b), wasm_i32x4_extmul_high_i16x8(a, b));
}

static inline v128_t tl_wasm_mulhi_unsigned(v128_t a, v128_t b) {
    return TL_HIGH_HALVES(wasm_u32x4_extmul_low_u16x8(a, b), wasm_u32x4_extmul_high_u16x8(a, b));
}

#define simde_mm_mullo_epi16 wasm_i16x8_mul
#define simde_mm_mulhi_epi16 tl_wasm_mulhi_signed
#define simde_mm_mulhi_epu16 tl_wasm_mulhi_unsigned
#define simde_mm_sll_epi16(v, count) wasm_i16x8_shl(v, (uint32_t)wasm_i32x4_extract_lane(count, 0))
#define simde_mm_srl_epi16(v, count) wasm_u16x8_shr(v, (uint32_t)wasm_i32x4_extract_lane(count, 0))
#define simde_mm_shuffle_epi8(v, order) wasm_i8x16_swizzle(v, wasm_v128_and(order, wasm_u8x16_splat(0x8F)))
#define simde_mm_movemask_epi8(v) ((int32_t)wasm_i8x16_bitmask(v))
#define simde_mm_movemask_ps(v) ((int32_t)wasm_i32x4_bitmask(v))
#define simde_mm_min_ps(a, b) wasm_f32x4_pmin(b, a)
#define simde_mm_max_ps(a, b) wasm_f32x4_pmax(b, a)
#endif

#endif
