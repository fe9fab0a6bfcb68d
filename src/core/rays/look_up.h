/* Reads a vector of places in tables of 16-bit numbers, in the quickest way that each instruction set has. */
#ifndef TL_RAYS_LOOK_UP_H
#define TL_RAYS_LOOK_UP_H

#include "rays/shorts.h"

/* Tables of one size, which are read at the same places. */
typedef struct {
    const uint16_t *first;
    size_t apart;
    int count;
    bool are_small; /* as tl_is_small_table says */
} tl_tables;

/* The lanes that share a window of a table, and the indices in the first lane of the first and the last such group.
 * A caller that has those apart from the vector saves the long wait of taking them out of it. */
enum { TL_SHARING = TL_SIMD_BYTES == 64 ? TL_SHORTS : TL_LANE / 2, TL_LAST_GROUP = TL_SHORTS - TL_SHARING };

typedef struct {
    int first, last;
} tl_starts;

TL_INLINE bool tl_is_small_table(int size) { return TL_SIMD_BYTES == 64 && size <= 2 * TL_SHORTS; }

/* tl_look_up gives table[index] and table[index + 1] from each table. Indices never fall from lane to lane. It may
 * read past a table's end, by as much as the indices span and two vectors more. */
#if defined(SIMDE_X86_SSE2_NATIVE) && !defined(SIMDE_X86_SSSE3_NATIVE)

TL_INLINE tl_shorts tl_pair_at(const uint16_t *table, uint16_t index) {
    int32_t pair;
    memcpy(&pair, table + index, sizeof pair);
    return simde_mm_cvtsi32_si128(pair);
}

TL_INLINE tl_shorts tl_four_pairs(const uint16_t *table, const uint16_t index[4]) {
    return simde_mm_unpacklo_epi32(simde_mm_unpacklo_epi16(tl_pair_at(table, index[0]), tl_pair_at(table, index[1])),
                                   simde_mm_unpacklo_epi16(tl_pair_at(table, index[2]), tl_pair_at(table, index[3])));
}

TL_INLINE void tl_look_up(tl_tables tables, tl_shorts index, tl_starts starts, tl_neighbours *found) {
    uint16_t at[TL_SHORTS];
    tl_bytes_store(at, index);
    (void)starts;
    TL_UNROLL
    for (int i = 0; i < tables.count; i++, tables.first += tables.apart) {
        const tl_shorts low = tl_four_pairs(tables.first, at), high = tl_four_pairs(tables.first, at + 4);
        found[i] = (tl_neighbours){simde_mm_unpacklo_epi64(low, high), simde_mm_unpackhi_epi64(low, high)};
    }
}

#else
/* A shuffle reads one window of a table for each group of lanes; `gap` is the bytes from the first to the last. */
#if TL_SIMD_BYTES == 64
enum { TL_WINDOW = 2 * TL_SHORTS };

TL_INLINE tl_shorts tl_window_starts(tl_shorts index) { return _mm512_broadcastw_epi16(_mm512_castsi512_si128(index)); }
TL_INLINE tl_bytes tl_order_of(tl_shorts index) { return index; }

TL_INLINE tl_shorts tl_read_window(const uint16_t *window, size_t gap, tl_bytes order) {
    return (void)gap, _mm512_permutex2var_epi16(tl_bytes_load(window), order, tl_bytes_load(window + TL_SHORTS));
}
#else
enum { TL_WINDOW = TL_LANE / 2 };

TL_INLINE tl_shorts tl_window_starts(tl_shorts index) { return TL_OP(shuffle_epi8)(index, tl_shorts_of(0x100)); }

TL_INLINE tl_bytes tl_order_of(tl_shorts index) {
    return tl_shorts_add(tl_shorts_mul(index, tl_shorts_of(0x202)), tl_shorts_of(0x100));
}

TL_INLINE tl_shorts tl_read_window(const uint16_t *window, size_t gap, tl_bytes order) {
    return TL_OP(shuffle_epi8)(tl_bytes_gather((const uint8_t *)window, TL_LANE, gap), order);
}
#endif

TL_INLINE void tl_look_up(tl_tables tables, tl_shorts index, tl_starts starts, tl_neighbours *found) {
    const uint16_t *window = tables.first;
    if (tables.are_small) {
        TL_UNROLL
        for (int i = 0; i < tables.count; i++, window += tables.apart)
            found[i] = (tl_neighbours){tl_read_window(window, 0, index),
                                       tl_read_window(window, 0, tl_shorts_add(index, tl_shorts_of(1)))};
        return;
    }
    const size_t gap = (size_t)(starts.last - starts.first) * sizeof *window;
    index = tl_shorts_sub(index, tl_window_starts(index));
    tl_bytes order = tl_order_of(index);
    window += starts.first;
    TL_UNROLL
    for (size_t i = 0; i < (size_t)tables.count; i++)
        found[i] = (tl_neighbours){tl_read_window(window + i * tables.apart, gap, order),
                                   tl_read_window(window + i * tables.apart + 1, gap, order)};
    for (tl_choice later; tl_any_chosen(later = tl_below(tl_shorts_of(TL_WINDOW - 1), index));) {
        window += TL_WINDOW;
        index = tl_shorts_sub(index, tl_shorts_of(TL_WINDOW));
        order = tl_shorts_sub(order, tl_shorts_sub(tl_order_of(tl_shorts_of(TL_WINDOW)), tl_order_of(tl_shorts_of(0))));
        TL_UNROLL
        for (size_t i = 0; i < (size_t)tables.count; i++) {
            found[i].at = tl_choose(later, tl_read_window(window + i * tables.apart, gap, order), found[i].at);
            found[i].next = tl_choose(later, tl_read_window(window + i * tables.apart + 1, gap, order), found[i].next);
        }
    }
}
#endif

#endif
