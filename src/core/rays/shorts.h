/* One vector of 16-bit numbers, which has twice the lanes of a vector of floats. For *_kernel.c files only.
 * A share is such a number, unsigned, where TL_WHOLE stands for 1. */
#ifndef TL_RAYS_SHORTS_H
#define TL_RAYS_SHORTS_H

#include "base/bytes.h"
#include "rays/floats.h"
#include "rays/sweep.h"

enum { TL_SHORTS = TL_SIMD_BYTES / 2, TL_TURNED_ROWS = TL_LANE / 2 };

typedef tl_bytes tl_shorts;

typedef struct {
    tl_shorts at, next;
} tl_neighbours;

/* Floats in the order in which tl_pack takes them. */
typedef struct {
    tl_floats first, second;
} tl_halves;

#if TL_SIMD_BYTES == 64
#define TL_SHORT_OP(name) _mm512_##name
typedef simde__mmask32 tl_choice;

TL_INLINE tl_choice tl_below(tl_shorts a, tl_shorts b) { return _mm512_cmplt_epi16_mask(a, b); }
TL_INLINE tl_choice tl_choice_of(uint64_t bits) { return (tl_choice)bits; }
TL_INLINE tl_choice tl_both(tl_choice a, tl_choice b) { return _kand_mask32(a, b); }
TL_INLINE tl_shorts tl_only(tl_choice lanes, tl_shorts v) { return _mm512_maskz_mov_epi16(lanes, v); }
TL_INLINE tl_shorts tl_choose(tl_choice lanes, tl_shorts a, tl_shorts b) { return _mm512_mask_mov_epi16(b, lanes, a); }
TL_INLINE bool tl_any_chosen(tl_choice lanes) { return lanes != 0; }
#else
#define TL_SHORT_OP(name) TL_OP(name)
typedef tl_shorts tl_choice;

TL_INLINE tl_choice tl_below(tl_shorts a, tl_shorts b) { return TL_OP(cmpgt_epi16)(b, a); }

TL_INLINE tl_choice tl_choice_of(uint64_t bits) {
    static const uint16_t EACH[] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const tl_shorts each = tl_bytes_load(EACH);
    return TL_OP(cmpeq_epi16)(tl_bytes_and(TL_OP(set1_epi16)((int16_t)bits), each), each);
}

TL_INLINE tl_choice tl_both(tl_choice a, tl_choice b) { return tl_bytes_and(a, b); }
TL_INLINE tl_shorts tl_only(tl_choice lanes, tl_shorts v) { return tl_bytes_and(lanes, v); }
TL_INLINE tl_shorts tl_choose(tl_choice lanes, tl_shorts a, tl_shorts b) { return tl_bytes_choose(lanes, a, b); }
TL_INLINE bool tl_any_chosen(tl_choice lanes) { return TL_OP(movemask_epi8)(lanes) != 0; }
#endif

TL_INLINE tl_shorts tl_shorts_of(int value) { return TL_SHORT_OP(set1_epi16)((int16_t)value); }

/* These take the numbers as signed, like tl_below. Adding and subtracting wrap round. */
TL_INLINE tl_shorts tl_shorts_add(tl_shorts a, tl_shorts b) { return TL_SHORT_OP(add_epi16)(a, b); }
TL_INLINE tl_shorts tl_shorts_sub(tl_shorts a, tl_shorts b) { return TL_SHORT_OP(sub_epi16)(a, b); }
TL_INLINE tl_shorts tl_shorts_mul(tl_shorts a, tl_shorts b) { return TL_SHORT_OP(mullo_epi16)(a, b); }
TL_INLINE tl_shorts tl_shorts_mul_high(tl_shorts a, tl_shorts b) { return TL_SHORT_OP(mulhi_epi16)(a, b); }
TL_INLINE tl_shorts tl_shorts_min(tl_shorts a, tl_shorts b) { return TL_SHORT_OP(min_epi16)(a, b); }
TL_INLINE tl_shorts tl_shorts_max(tl_shorts a, tl_shorts b) { return TL_SHORT_OP(max_epi16)(a, b); }
#define tl_shorts_shift_down(v, bits) TL_SHORT_OP(srai_epi16)(v, bits)

TL_INLINE tl_shorts tl_shorts_clamp(tl_shorts v, tl_shorts least, tl_shorts most) {
    return tl_shorts_min(tl_shorts_max(v, least), most);
}

/* Sums and differences of shares stop at 0 and at TL_WHOLE. A product is rounded down, so it is below each factor. */
TL_INLINE tl_shorts tl_shares_add(tl_shorts a, tl_shorts b) { return TL_SHORT_OP(adds_epu16)(a, b); }
TL_INLINE tl_shorts tl_shares_sub(tl_shorts a, tl_shorts b) { return TL_SHORT_OP(subs_epu16)(a, b); }
TL_INLINE tl_shorts tl_shares_mul(tl_shorts a, tl_shorts b) { return TL_SHORT_OP(mulhi_epu16)(a, b); }

TL_INLINE tl_shorts tl_shares_max(tl_shorts a, tl_shorts b) {
#if TL_SIMD_BYTES == 16
    return tl_shorts_add(tl_shares_sub(a, b), b);
#else
    return TL_SHORT_OP(max_epu16)(a, b);
#endif
}

/* Signed numbers as shares, where 255 and more stands for all. */
TL_INLINE tl_shorts tl_shares_of_255(tl_shorts v) {
    const tl_bytes bytes = TL_SHORT_OP(packus_epi16)(v, v);
    return tl_bytes_weave_lanes(bytes, bytes, 0);
}

/* What is left of `v` without a share of it: exactly `v` for 0, and exactly 0 for TL_WHOLE. */
TL_INLINE tl_shorts tl_shares_less(tl_shorts v, tl_shorts share) {
    return tl_shares_sub(v, tl_shorts_sub(tl_shares_mul(v, share), tl_shorts_shift_down(share, 15)));
}

/* A share of `v`: exactly `v` for TL_WHOLE, and exactly 0 for 0. */
TL_INLINE tl_shorts tl_shares_of(tl_shorts v, tl_shorts share) {
    return tl_shares_less(v, tl_bytes_xor(share, tl_shorts_of(TL_WHOLE)));
}

/* A share of the way from one to the next; exact where they are equal, or the share is 0. */
TL_INLINE tl_shorts tl_shares_between(tl_neighbours ends, tl_shorts share) {
    return tl_shorts_add(tl_shorts_sub(ends.at, tl_shares_mul(ends.at, share)), tl_shares_mul(ends.next, share));
}

/* first, first + 1 and so on. */
TL_INLINE tl_shorts tl_shorts_from(int first) {
    static const int16_t COUNT[] = {TL_SIXTEEN(0, 1), TL_SIXTEEN(16, 1)};
    return tl_shorts_add(tl_bytes_load(COUNT), tl_shorts_of(first));
}

/* The same in floats, plus a fraction. */
TL_INLINE tl_halves tl_halves_from(int first, float fraction) {
    static const float COUNT[] = {0, 1, 2, 3, 8, 9, 10, 11, 16, 17, 18, 19, 24, 25, 26, 27};
    const tl_floats count = tl_add(tl_load(COUNT), tl_splat((float)first));
    return (tl_halves){tl_add(count, tl_splat(fraction)), tl_add(tl_add(count, tl_splat(4)), tl_splat(fraction))};
}

/* Rounds towards 0 and stops at the limits of a signed number. The floats must fit 32 bits. */
TL_INLINE tl_shorts tl_pack(tl_floats first, tl_floats second) {
    return TL_SHORT_OP(packs_epi32)(tl_truncate(first), tl_truncate(second));
}

/* The lanes that are numbered start..end-1 in `numbers`. */
TL_INLINE tl_choice tl_among(tl_shorts numbers, int start, int end) {
    return tl_both(tl_below(tl_shorts_of(start - 1), numbers), tl_below(numbers, tl_shorts_of(end)));
}

/* A vector of floats' worth of shares, as 0..1. */
TL_INLINE tl_floats tl_load_shares(const uint16_t *from) {
    return tl_mul(tl_to_floats(tl_load_shorts(from)), tl_splat(1.F / TL_WHOLE));
}

/* Writes whole vectors, so it may pass the end. */
TL_INLINE void tl_shorts_fill(uint16_t *to, int count, int value) {
    for (int i = 0; i < count; i += TL_SHORTS) tl_bytes_store(to + i, tl_shorts_of(value));
}

/* Reads TL_TURNED_ROWS columns of TL_SHORTS rows, and gives each column as a vector. */
TL_INLINE void tl_turn(const uint16_t *from, size_t stride, tl_shorts columns[TL_TURNED_ROWS]) {
    enum { HALF = TL_TURNED_ROWS / 2 };
    TL_UNROLL
    for (size_t i = 0; i < TL_TURNED_ROWS; i++)
        columns[i] = tl_bytes_gather((const uint8_t *)(from + i * stride), TL_LANE, stride * TL_LANE);
    TL_UNROLL
    for (int round = 1; round < TL_TURNED_ROWS; round *= 2) {
        tl_shorts zipped[TL_TURNED_ROWS];
        TL_UNROLL
        for (size_t i = 0; i < HALF; i++) {
            zipped[2 * i] = TL_SHORT_OP(unpacklo_epi16)(columns[i], columns[i + HALF]);
            zipped[2 * i + 1] = TL_SHORT_OP(unpackhi_epi16)(columns[i], columns[i + HALF]);
        }
        TL_UNROLL
        for (size_t i = 0; i < TL_TURNED_ROWS; i++) columns[i] = zipped[i];
    }
}

#endif
