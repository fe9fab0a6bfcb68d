/* The sums of an RGB layer, for blend_kernel.c. The ratio of the channels matters at any brightness. */
#ifndef TL_LIGHTS_RGB_SUMS_H
#define TL_LIGHTS_RGB_SUMS_H

#include "lights/lamps.h"
#include "rays/floats.h"

/* `at` is an index of `narrow`. A `plane_size` of 0 is for a footprint whose channels are alike. */
TL_INLINE void add_rgb_strip(tl_rgb_sums *sums, int at, const uint16_t *from, size_t plane_size, int rows,
                             const tl_floats color[3]) {
    for (int32_t *to = sums->narrow + at; rows > 0; rows--, from += TL_STRIP, to += TL_SUMS_STRIDE) {
        TL_UNROLL
        for (int i = 0; i < TL_STRIP; i += TL_LANES) {
            tl_floats light = tl_to_floats(tl_load_shorts(from + i));
            TL_UNROLL
            for (size_t channel = 0; channel < 3; channel++) {
                if (channel > 0 && plane_size) light = tl_to_floats(tl_load_shorts(from + i + channel * plane_size));
                int32_t *sum = to + i + channel * (sizeof *sums / sizeof *to);
                tl_store_ints(sum, tl_add_ints(tl_load_ints(sum), tl_nearest(tl_mul(light, color[channel]))));
            }
        }
    }
}

/* Adds `narrow` to `wide`, or with `is_first` puts it there. */
static inline void carry_to_wide(tl_rgb_sums *sums, tl_rect cells, bool is_first) {
    for (int channel = 0; channel < 3; channel++)
        for (int row = 0; row < cells.height; row++) {
            int64_t *wide = sums[channel].wide + row * TL_CHUNK_SIDE;
            int32_t *narrow = sums[channel].narrow + tl_sum_at(0, row);
            for (int column = 0; column < cells.width; column++)
                wide[column] = (is_first ? 0 : wide[column]) + narrow[column], narrow[column] = 0;
        }
}

/* Only the ratio of a cell's channels matters once it is this bright. */
static inline void shrink_to_narrow(tl_rgb_sums *sums, tl_rect cells) {
    for (int row = 0; row < cells.height; row++)
        for (int column = 0; column < cells.width; column++) {
            const int at = row * TL_CHUNK_SIDE + column;
            uint64_t all = INT32_MAX;
            for (int channel = 0; channel < 3; channel++) all |= (uint64_t)sums[channel].wide[at];
            for (int channel = 0; channel < 3; channel++)
                sums[channel].narrow[tl_sum_at(column, row)] =
                    (int32_t)(sums[channel].wide[at] >> (tl_highest_bit(all) - 30));
        }
}

/* Of one row of a block. */
TL_INLINE void rgb_levels(const tl_rgb_sums *sums, int at, int max_level, simde__m128i levels[3]) {
    tl_ints fresh[3][TL_BLOCK_SIDE / TL_LANES];
    TL_UNROLL
    for (int i = 0; i < TL_BLOCK_SIDE / TL_LANES; i++) {
        tl_floats light[3], largest = tl_splat(TL_FULL);
        TL_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            light[channel] = tl_to_floats(tl_load_ints(sums[channel].narrow + at + i * TL_LANES));
            largest = tl_larger(largest, light[channel]);
        }
        const tl_floats scale = tl_div(tl_splat((float)max_level), largest);
        TL_UNROLL
        for (int channel = 0; channel < 3; channel++) fresh[channel][i] = tl_nearest(tl_mul(light[channel], scale));
    }
    TL_UNROLL
    for (int channel = 0; channel < 3; channel++) levels[channel] = tl_sixteen_bytes(fresh[channel]);
}

#endif
