/* Repeatable randomness for terrain and art: every value follows from its position and a seed. */
#ifndef DEMO_NOISE_H
#define DEMO_NOISE_H

#include <math.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define TAU 6.2831853f

static inline int min_int(int a, int b) { return a < b ? a : b; }
static inline int max_int(int a, int b) { return a > b ? a : b; }
static inline int clamp_int(int value, int low, int high) { return min_int(max_int(value, low), high); }
static inline int floor_mod(int value, int period) { return (value % period + period) % period; }
static inline int floor_div(int value, int period) { return (value - floor_mod(value, period)) / period; }
static inline int floor_int(double value) { return (int)value - (value < (int)value); }
static inline float blend(float from, float to, float share) { return from + (to - from) * share; }

/* Eases from 0 at `from` to 1 at `to`. */
static inline float ease(float from, float to, float value) {
    const float t = (value - from) / (to - from);
    return t < 0 ? 0 : t > 1 ? 1 : t * t * (3 - 2 * t);
}

static inline uint32_t hash_at(int x, int y, uint32_t seed) {
    uint32_t h = (uint32_t)x * 0x9E3779B1u ^ (uint32_t)y * 0x85EBCA77u ^ seed * 0xC2B2AE3Du;
    h = (h ^ h >> 15) * 0x2C1B3C6Du;
    h = (h ^ h >> 12) * 0x297A2D39u;
    return h ^ h >> 15;
}

/* 0..1 */
static inline float chance_at(int x, int y, uint32_t seed) { return (float)(hash_at(x, y, seed) >> 8) / (1 << 24); }

/* Smooth, -1..1, with about one feature a unit. */
float noise_line(double x, uint32_t seed);

/* The same in two dimensions, repeating after `columns` and `rows` units. */
float noise_tiled(float x, float y, int columns, int rows, uint32_t seed);

#endif
