/* Seeded random numbers that are the same on every platform. */
#ifndef SUPPORT_RANDOM_H
#define SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state; /* any seed */
} rng;

/* SplitMix64. */
static inline uint32_t rng_next(rng *r) {
    uint64_t z = r->state += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    return (uint32_t)(z >> 32);
}

static inline int rng_below(rng *r, int limit) { return (int)((uint64_t)rng_next(r) * (uint64_t)limit >> 32); }
static inline int rng_between(rng *r, int low, int high) { return low + rng_below(r, high - low + 1); }
static inline bool rng_one_in(rng *r, int odds) { return rng_below(r, odds) == 0; }
static inline float rng_unit(rng *r) { return (float)(rng_next(r) >> 8) / (1 << 24); }

#endif
