/* Streams of bits, lowest first, so that whole bytes come out little-endian on any machine. */
#ifndef TL_BAKE_BITS_H
#define TL_BAKE_BITS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/compiler.h"

typedef struct {
    uint8_t *bytes; /* null only counts */
    size_t size;
    uint64_t held;
    int held_count;
} tl_bit_writer;

/* Past its end it gives zeros, and `at` goes on counting. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
    uint64_t at; /* in bits */
} tl_bit_reader;

/* `value` has no more than `count` bits, 32 at most. */
static inline void tl_put_bits(tl_bit_writer *writer, uint32_t value, int count) {
    writer->held |= (uint64_t)value << writer->held_count;
    for (writer->held_count += count; writer->held_count >= 8; writer->held_count -= 8, writer->held >>= 8) {
        if (writer->bytes) writer->bytes[writer->size] = (uint8_t)writer->held;
        writer->size++;
    }
}

/* The next 32 bits. */
static inline uint32_t tl_peek_bits(const tl_bit_reader *reader) {
    const uint64_t first = reader->at / 8;
    uint64_t word = 0;
    TL_UNROLL
    for (unsigned i = 0; i < 5; i++)
        if (first + i < reader->size) word |= (uint64_t)reader->bytes[first + i] << 8 * i;
    return (uint32_t)(word >> reader->at % 8);
}

static inline uint32_t tl_take_bits(tl_bit_reader *reader, int count) {
    const uint64_t bits = tl_peek_bits(reader) & ((UINT64_C(1) << count) - 1);
    reader->at += (unsigned)count;
    return (uint32_t)bits;
}

/* Elias's gamma code for 1..511: as many zeros as the number has bits after its highest, a one, and those bits. */
static inline void tl_put_gamma(tl_bit_writer *writer, uint32_t number) {
    const int extra = tl_highest_bit(number);
    tl_put_bits(writer, ((number - (1U << extra)) << 1 | 1) << extra, 2 * extra + 1);
}

static inline uint32_t tl_take_gamma(tl_bit_reader *reader) {
    const uint32_t bits = tl_peek_bits(reader);
    const int extra = tl_lowest_bit(bits | 1U << 8);
    reader->at += 2 * (unsigned)extra + 1;
    return 1U << extra | (bits >> (extra + 1) & ((1U << extra) - 1));
}

#endif
