/* A vector of bytes, as wide as the kernel being compiled. It is made of lanes of 16. */
#ifndef TL_BASE_BYTES_H
#define TL_BASE_BYTES_H

#include "base/compiler.h"
#include "base/simd.h"
#include "base/simde.h"

enum { TL_LANE = 16, TL_BYTE_LANES = TL_SIMD_BYTES / TL_LANE };

#if TL_SIMD_BYTES == 64
#include <simde/x86/avx512/add.h>
#include <simde/x86/avx512/adds.h>
#include <simde/x86/avx512/and.h>
#include <simde/x86/avx512/andnot.h>
#include <simde/x86/avx512/broadcast.h>
#include <simde/x86/avx512/cast.h>
#include <simde/x86/avx512/cmpeq.h>
#include <simde/x86/avx512/cmpgt.h>
#include <simde/x86/avx512/extract.h>
#include <simde/x86/avx512/insert.h>
#include <simde/x86/avx512/loadu.h>
#include <simde/x86/avx512/max.h>
#include <simde/x86/avx512/min.h>
#include <simde/x86/avx512/mov_mask.h>
#include <simde/x86/avx512/movm.h>
#include <simde/x86/avx512/mullo.h>
#include <simde/x86/avx512/or.h>
#include <simde/x86/avx512/packus.h>
#include <simde/x86/avx512/permutex2var.h>
#include <simde/x86/avx512/permutexvar.h>
#include <simde/x86/avx512/shuffle.h>
#include <simde/x86/avx512/sll.h>
#include <simde/x86/avx512/srli.h>
#include <simde/x86/avx512/storeu.h>
#include <simde/x86/avx512/subs.h>
#include <simde/x86/avx512/unpackhi.h>
#include <simde/x86/avx512/unpacklo.h>
#include <simde/x86/avx512/xor.h>
typedef simde__m512i tl_bytes;
#define TL_OP(name) simde_mm512_##name
#define TL_WHOLE_OP(name) simde_mm512_##name##_si512
#elif TL_SIMD_BYTES == 32
#include <simde/x86/avx2.h>
typedef simde__m256i tl_bytes;
#define TL_OP(name) simde_mm256_##name
#define TL_WHOLE_OP(name) simde_mm256_##name##_si256
#else
typedef simde__m128i tl_bytes;
#define TL_OP(name) simde_mm_##name
#define TL_WHOLE_OP(name) simde_mm_##name##_si128
#endif

TL_INLINE tl_bytes tl_bytes_of(int value) { return TL_OP(set1_epi8)((int8_t)value); }
TL_INLINE tl_bytes tl_bytes_load(const void *from) { return TL_WHOLE_OP(loadu)(from); }
TL_INLINE void tl_bytes_store(void *to, tl_bytes v) { TL_WHOLE_OP(storeu)(to, v); }
TL_INLINE tl_bytes tl_bytes_max(tl_bytes a, tl_bytes b) { return TL_OP(max_epu8)(a, b); }
TL_INLINE tl_bytes tl_bytes_min(tl_bytes a, tl_bytes b) { return TL_OP(min_epu8)(a, b); }
TL_INLINE tl_bytes tl_bytes_plus(tl_bytes a, tl_bytes b) { return TL_OP(adds_epu8)(a, b); }  /* stops at 255 */
TL_INLINE tl_bytes tl_bytes_minus(tl_bytes a, tl_bytes b) { return TL_OP(subs_epu8)(a, b); } /* stops at 0 */
TL_INLINE tl_bytes tl_bytes_and(tl_bytes a, tl_bytes b) { return TL_WHOLE_OP(and)(a, b); }
TL_INLINE tl_bytes tl_bytes_or(tl_bytes a, tl_bytes b) { return TL_WHOLE_OP(or)(a, b); }
TL_INLINE tl_bytes tl_bytes_xor(tl_bytes a, tl_bytes b) { return TL_WHOLE_OP(xor)(a, b); }
TL_INLINE tl_bytes tl_bytes_without(tl_bytes v, tl_bytes mask) { return TL_WHOLE_OP(andnot)(mask, v); }

#define TL_IN_EACH_LANE(...) \
    { __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__ }

/* Within each lane: the even or the odd bytes of a, then of b. */
TL_INLINE tl_bytes tl_bytes_deal_lanes(tl_bytes a, tl_bytes b, int odd) {
#if TL_SIMD_BYTES == 16
    const tl_bytes low = TL_OP(set1_epi16)(0xFF);
    if (odd) return TL_OP(packus_epi16)(TL_OP(srli_epi16)(a, 8), TL_OP(srli_epi16)(b, 8));
    return TL_OP(packus_epi16)(tl_bytes_and(a, low), tl_bytes_and(b, low));
#else
    static const uint8_t ORDER[] = TL_IN_EACH_LANE(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
    a = TL_OP(shuffle_epi8)(a, tl_bytes_load(ORDER)), b = TL_OP(shuffle_epi8)(b, tl_bytes_load(ORDER));
    return odd ? TL_OP(unpackhi_epi64)(a, b) : TL_OP(unpacklo_epi64)(a, b);
#endif
}

/* The inverse: the first or the second halves of a and b, byte about. */
TL_INLINE tl_bytes tl_bytes_weave_lanes(tl_bytes a, tl_bytes b, int second) {
    return second ? TL_OP(unpackhi_epi8)(a, b) : TL_OP(unpacklo_epi8)(a, b);
}

TL_INLINE simde__m128i tl_lane_load(const void *from) { return simde_mm_loadu_si128(from); }
TL_INLINE void tl_lane_store(void *to, simde__m128i lane) { simde_mm_storeu_si128(to, lane); }

#define TL_SIXTEEN(first, by)                                                                                \
    (first), (first) + (by), (first) + 2 * (by), (first) + 3 * (by), (first) + 4 * (by), (first) + 5 * (by), \
        (first) + 6 * (by), (first) + 7 * (by), (first) + 8 * (by), (first) + 9 * (by), (first) + 10 * (by), \
        (first) + 11 * (by), (first) + 12 * (by), (first) + 13 * (by), (first) + 14 * (by), (first) + 15 * (by)

/* What each width does in its own way:
 *   equal, equal_bits      255 or one bit where two bytes are equal
 *   top_bits               the highest bit of each byte
 *   gather, scatter        pieces of `size` bytes (16; in AVX-512 also 32 or 64) that lie `gap` bytes apart in memory
 *   next_lane, last_lane   each lane takes its neighbour's bytes; 0 comes in at the end
 *   fold                   the largest of each byte over the lanes
 *   deal                   the even or the odd bytes of a and then of b
 *   weave                  the inverse: the first or the second half of a and b, byte about */
#if TL_SIMD_BYTES == 64
TL_INLINE uint64_t tl_bytes_equal_bits(tl_bytes a, tl_bytes b) { return simde_mm512_cmpeq_epi8_mask(a, b); }
TL_INLINE uint64_t tl_bytes_top_bits(tl_bytes v) { return simde_mm512_movepi8_mask(v); }
TL_INLINE tl_bytes tl_bytes_equal(tl_bytes a, tl_bytes b) { return simde_mm512_movm_epi8(tl_bytes_equal_bits(a, b)); }

TL_INLINE tl_bytes tl_bytes_gather(const uint8_t *from, int size, size_t gap) {
    if (size == 64) return tl_bytes_load(from);
    if (size == 32)
        return simde_mm512_inserti64x4(simde_mm512_castsi256_si512(simde_mm256_loadu_si256(from)),
                                       simde_mm256_loadu_si256(from + gap), 1);
    if (gap == 0) return simde_mm512_broadcast_i32x4(tl_lane_load(from));
    tl_bytes v = simde_mm512_castsi128_si512(tl_lane_load(from));
    v = simde_mm512_inserti32x4(v, tl_lane_load(from + gap), 1);
    v = simde_mm512_inserti32x4(v, tl_lane_load(from + 2 * gap), 2);
    return simde_mm512_inserti32x4(v, tl_lane_load(from + 3 * gap), 3);
}

TL_INLINE void tl_bytes_scatter(uint8_t *to, int size, size_t gap, tl_bytes v) {
    if (size == 64) {
        tl_bytes_store(to, v);
    } else if (size == 32) {
        simde_mm256_storeu_si256(to, simde_mm512_castsi512_si256(v));
        simde_mm256_storeu_si256(to + gap, simde_mm512_extracti64x4_epi64(v, 1));
    } else {
        tl_lane_store(to, simde_mm512_castsi512_si128(v));
        tl_lane_store(to + gap, simde_mm512_extracti32x4_epi32(v, 1));
        tl_lane_store(to + 2 * gap, simde_mm512_extracti32x4_epi32(v, 2));
        tl_lane_store(to + 3 * gap, simde_mm512_extracti32x4_epi32(v, 3));
    }
}

/* The orders are tables because compilers do not fold SIMDe's constructors into constants. */
TL_INLINE tl_bytes tl_bytes_next_lane(tl_bytes v) {
    static const int64_t ORDER[] = {2, 3, 4, 5, 6, 7, 0, 0};
    return simde_mm512_maskz_permutexvar_epi64(0x3F, tl_bytes_load(ORDER), v);
}
TL_INLINE tl_bytes tl_bytes_last_lane(tl_bytes v) {
    static const int64_t ORDER[] = {0, 0, 0, 1, 2, 3, 4, 5};
    return simde_mm512_maskz_permutexvar_epi64(0xFC, tl_bytes_load(ORDER), v);
}

TL_INLINE simde__m128i tl_bytes_fold(tl_bytes v) {
    const simde__m256i half =
        simde_mm256_max_epu8(simde_mm512_castsi512_si256(v), simde_mm512_extracti64x4_epi64(v, 1));
    return simde_mm_max_epu8(simde_mm256_castsi256_si128(half), simde_mm256_extracti128_si256(half, 1));
}

TL_INLINE tl_bytes tl_bytes_deal(tl_bytes a, tl_bytes b, int odd) {
    static const uint8_t ORDER[2][64] = {{TL_SIXTEEN(0, 2), TL_SIXTEEN(32, 2), TL_SIXTEEN(64, 2), TL_SIXTEEN(96, 2)},
                                         {TL_SIXTEEN(1, 2), TL_SIXTEEN(33, 2), TL_SIXTEEN(65, 2), TL_SIXTEEN(97, 2)}};
    return simde_mm512_permutex2var_epi8(a, tl_bytes_load(ORDER[odd]), b);
}

TL_INLINE tl_bytes tl_bytes_weave(tl_bytes a, tl_bytes b, int second) {
    /* Each pair of bytes picks byte i of a, then byte i of b. */
    static const uint16_t ORDER[2][32] = {{TL_SIXTEEN(0x4000, 0x101), TL_SIXTEEN(0x5010, 0x101)},
                                          {TL_SIXTEEN(0x6020, 0x101), TL_SIXTEEN(0x7030, 0x101)}};
    return simde_mm512_permutex2var_epi8(a, tl_bytes_load(ORDER[second]), b);
}
#elif TL_SIMD_BYTES == 32
TL_INLINE tl_bytes tl_bytes_equal(tl_bytes a, tl_bytes b) { return simde_mm256_cmpeq_epi8(a, b); }
TL_INLINE uint64_t tl_bytes_top_bits(tl_bytes v) { return (uint32_t)simde_mm256_movemask_epi8(v); }

TL_INLINE tl_bytes tl_bytes_gather(const uint8_t *from, int size, size_t gap) {
    (void)size;
    return simde_mm256_inserti128_si256(simde_mm256_castsi128_si256(tl_lane_load(from)), tl_lane_load(from + gap), 1);
}

TL_INLINE void tl_bytes_scatter(uint8_t *to, int size, size_t gap, tl_bytes v) {
    (void)size;
    tl_lane_store(to, simde_mm256_castsi256_si128(v));
    tl_lane_store(to + gap, simde_mm256_extracti128_si256(v, 1));
}

TL_INLINE tl_bytes tl_bytes_next_lane(tl_bytes v) { return simde_mm256_permute2x128_si256(v, v, 0x81); }
TL_INLINE tl_bytes tl_bytes_last_lane(tl_bytes v) { return simde_mm256_permute2x128_si256(v, v, 0x08); }

TL_INLINE simde__m128i tl_bytes_fold(tl_bytes v) {
    return simde_mm_max_epu8(simde_mm256_castsi256_si128(v), simde_mm256_extracti128_si256(v, 1));
}

TL_INLINE tl_bytes tl_bytes_deal(tl_bytes a, tl_bytes b, int odd) {
    return simde_mm256_permute4x64_epi64(tl_bytes_deal_lanes(a, b, odd), 0xD8);
}

TL_INLINE tl_bytes tl_bytes_weave(tl_bytes a, tl_bytes b, int second) {
    return tl_bytes_weave_lanes(simde_mm256_permute4x64_epi64(a, 0xD8), simde_mm256_permute4x64_epi64(b, 0xD8), second);
}
#else
TL_INLINE tl_bytes tl_bytes_equal(tl_bytes a, tl_bytes b) { return simde_mm_cmpeq_epi8(a, b); }
TL_INLINE uint64_t tl_bytes_top_bits(tl_bytes v) { return (uint32_t)simde_mm_movemask_epi8(v); }
TL_INLINE tl_bytes tl_bytes_gather(const uint8_t *from, int size, size_t gap) {
    return (void)size, (void)gap, tl_lane_load(from);
}
TL_INLINE void tl_bytes_scatter(uint8_t *to, int size, size_t gap, tl_bytes v) {
    (void)size, (void)gap, tl_lane_store(to, v);
}
TL_INLINE tl_bytes tl_bytes_next_lane(tl_bytes v) { return (void)v, tl_bytes_of(0); }
TL_INLINE tl_bytes tl_bytes_last_lane(tl_bytes v) { return (void)v, tl_bytes_of(0); }
TL_INLINE simde__m128i tl_bytes_fold(tl_bytes v) { return v; }
TL_INLINE tl_bytes tl_bytes_deal(tl_bytes a, tl_bytes b, int odd) { return tl_bytes_deal_lanes(a, b, odd); }
TL_INLINE tl_bytes tl_bytes_weave(tl_bytes a, tl_bytes b, int second) { return tl_bytes_weave_lanes(a, b, second); }
#endif

#if TL_SIMD_BYTES < 64
TL_INLINE uint64_t tl_bytes_equal_bits(tl_bytes a, tl_bytes b) { return tl_bytes_top_bits(tl_bytes_equal(a, b)); }
#endif

#define TL_ALL_BYTES (UINT64_MAX >> (64 - TL_SIMD_BYTES))

TL_INLINE uint64_t tl_bytes_nonzero_bits(tl_bytes v) { return tl_bytes_equal_bits(v, tl_bytes_of(0)) ^ TL_ALL_BYTES; }
TL_INLINE bool tl_bytes_any(tl_bytes v) { return tl_bytes_nonzero_bits(v) != 0; }

/* Half a vector's worth of 16-bit numbers, or 255 for any that is larger. */
TL_INLINE tl_bytes tl_load_up_to_255(const uint16_t *from) {
    const tl_bytes v = tl_bytes_load(from), most = TL_OP(set1_epi16)(255);
#if TL_SIMD_BYTES == 16
    return TL_OP(sub_epi16)(v, TL_OP(subs_epu16)(v, most));
#else
    return TL_OP(min_epu16)(v, most);
#endif
}

/* A whole vector of them, as bytes. */
TL_INLINE tl_bytes tl_bytes_narrow(const uint16_t *from) {
    const tl_bytes a = tl_load_up_to_255(from), b = tl_load_up_to_255(from + TL_SIMD_BYTES / 2);
#if TL_SIMD_BYTES == 16
    return TL_OP(packus_epi16)(a, b);
#elif TL_SIMD_BYTES == 32
    return simde_mm256_permute4x64_epi64(TL_OP(packus_epi16)(a, b), 0xD8);
#else
    return tl_bytes_deal(a, b, 0);
#endif
}

/* 255 where `a` is the greater, of bytes below 128. */
TL_INLINE tl_bytes tl_bytes_greater(tl_bytes a, tl_bytes b) {
#if TL_SIMD_BYTES == 64
    return simde_mm512_movm_epi8(simde_mm512_cmpgt_epi8_mask(a, b));
#else
    return TL_OP(cmpgt_epi8)(a, b);
#endif
}

/* `v` where `test` is not 0, and 0 elsewhere. */
TL_INLINE tl_bytes tl_bytes_where(tl_bytes test, tl_bytes v) {
    return tl_bytes_without(v, tl_bytes_equal(test, tl_bytes_of(0)));
}

/* `a` where `mask` is 255, and `b` where it is 0. */
TL_INLINE tl_bytes tl_bytes_choose(tl_bytes mask, tl_bytes a, tl_bytes b) {
#if TL_SIMD_BYTES == 32
    return simde_mm256_blendv_epi8(b, a, mask);
#else
    return tl_bytes_or(tl_bytes_and(a, mask), tl_bytes_without(b, mask));
#endif
}

TL_INLINE int tl_bytes_largest(tl_bytes v) {
    simde__m128i lane = tl_bytes_fold(v);
    lane = simde_mm_max_epu8(lane, simde_mm_srli_si128(lane, 8));
    lane = simde_mm_max_epu8(lane, simde_mm_srli_si128(lane, 4));
    lane = simde_mm_max_epu8(lane, simde_mm_srli_si128(lane, 2));
    lane = simde_mm_max_epu8(lane, simde_mm_srli_si128(lane, 1));
    return simde_mm_cvtsi128_si32(lane) & 0xFF;
}

/* Within each lane, each byte takes the one before or after it; 0 comes in at the end. */
#if TL_SIMD_BYTES == 16
TL_INLINE tl_bytes tl_bytes_from_left(tl_bytes v) { return simde_mm_slli_si128(v, 1); }
TL_INLINE tl_bytes tl_bytes_from_right(tl_bytes v) { return simde_mm_srli_si128(v, 1); }
#else
TL_INLINE tl_bytes tl_bytes_from_left(tl_bytes v) {
    static const int8_t ORDER[] = TL_IN_EACH_LANE(-1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14);
    return TL_OP(shuffle_epi8)(v, tl_bytes_load(ORDER));
}
TL_INLINE tl_bytes tl_bytes_from_right(tl_bytes v) {
    static const int8_t ORDER[] = TL_IN_EACH_LANE(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, -1);
    return TL_OP(shuffle_epi8)(v, tl_bytes_load(ORDER));
}
#endif

/* table[index] for each index below `count`, and 0 for one above 127. The table has 128 bytes. */
TL_INLINE tl_bytes tl_bytes_look_up(const uint8_t *table, int count, tl_bytes index) {
#if TL_SIMD_BYTES == 64
    if (count <= TL_LANE) return TL_OP(shuffle_epi8)(tl_bytes_gather(table, TL_LANE, 0), index);
    return simde_mm512_maskz_permutex2var_epi8(~simde_mm512_movepi8_mask(index), tl_bytes_load(table), index,
                                               tl_bytes_load(table + 64));
#elif defined(SIMDE_X86_SSE2_NATIVE) && !defined(SIMDE_X86_SSSE3_NATIVE)
    /* SSE2 has no shuffle, and comparing is quicker than single loads for up to 16 entries. */
    tl_bytes found = tl_bytes_of(0);
    if (count <= TL_LANE) {
        for (int i = 0; i < count; i++) {
            if (table[i])
                found = tl_bytes_or(found, tl_bytes_and(tl_bytes_equal(index, tl_bytes_of(i)), tl_bytes_of(table[i])));
        }
        return found;
    }
    uint8_t bytes[TL_LANE];
    tl_lane_store(bytes, tl_bytes_and(index, tl_bytes_of(127)));
    for (int i = 0; i < TL_LANE; i++) bytes[i] = table[bytes[i]];
    return tl_bytes_without(tl_lane_load(bytes), simde_mm_cmplt_epi8(index, tl_bytes_of(0)));
#else
    if (count <= TL_LANE) return TL_OP(shuffle_epi8)(tl_bytes_gather(table, TL_LANE, 0), index);
    tl_bytes found = tl_bytes_of(0);
    for (int first = 0; first < count; first += TL_LANE) {
        /* An index outside this part of the table gets its top bit set, which looks up 0. */
        const tl_bytes within = tl_bytes_plus(tl_bytes_xor(index, tl_bytes_of(first)), tl_bytes_of(0x70));
        found = tl_bytes_or(found, TL_OP(shuffle_epi8)(tl_bytes_gather(table + first, TL_LANE, 0), within));
    }
    return found;
#endif
}

#endif
