#include "rays/terrain.h"

#include "base/compiler.h"

TL_INLINE uint64_t bits_at(const uint8_t *bytes, size_t skipped, bool is_wide) {
    uint64_t low;
    memcpy(&low, bytes, sizeof low);
    return low >> skipped | (is_wide ? (uint64_t)bytes[8] << 1 << (63 - skipped) : 0);
}

/* Up to 64 columns that lie side by side in the world. */
TL_INLINE uint64_t copy_strip(const tl_grid *grid, tl_bit_plane plane, tl_rect strip, int shift, uint64_t *out,
                              size_t words, bool is_wide) {
    const uint64_t mask = UINT64_MAX >> (64 - strip.width);
    const tl_descent ring = tl_descent_from(grid, strip.x, strip.y);
    const size_t stride = ring.stride / 8, ring_size = ring.ring_size / 8, skipped = ring.cell % 8;
    const size_t ring_end = (ring.ring_end + 7 - skipped) / 8;
    const uint8_t *bytes = grid->bits[plane];
    uint64_t any = 0;
    size_t at = ring.cell / 8, end = at + (size_t)strip.height * stride;
    for (size_t word = 0;; at -= ring_size, end -= ring_size) {
        for (const size_t stop = end < ring_end ? end : ring_end; at < stop; at += stride, word += words) {
            const uint64_t bits = bits_at(bytes + at, skipped, is_wide);
            any |= bits;
            if (out) out[word] = (bits & mask) << shift | (shift ? out[word] : 0);
            else if (is_wide && bits & mask) return bits & mask;
        }
        if (at == end) return any & mask;
    }
}

bool tl_copy_bits(const tl_grid *grid, tl_bit_plane plane, tl_rect area, uint64_t *out) {
    if (area.width <= TL_BITS_AT_ONCE && tl_contains(grid->bounds, area))
        return out ? copy_strip(grid, plane, area, 0, out, 1, false) : copy_strip(grid, plane, area, 0, NULL, 1, false);

    if (area.width <= 64 && tl_contains(grid->bounds, area))
        return out ? copy_strip(grid, plane, area, 0, out, 1, true) : copy_strip(grid, plane, area, 0, NULL, 1, true);

    const size_t words = (size_t)tl_ceil_div(area.width, 64);
    if (out) memset(out, 0, words * (size_t)area.height * sizeof *out);
    const int top = tl_max(area.y, grid->bounds.y), bottom = tl_min(tl_bottom(area), tl_bottom(grid->bounds));
    uint64_t any = 0;
    for (int done = 0; done < area.width && top < bottom;) {
        const tl_run run = tl_grid_run(grid, area.x + done, tl_min(area.width - done, 64 - done % 64));
        uint64_t *first = out ? out + (size_t)(top - area.y) * words + (size_t)done / 64 : NULL;
        if (run.inside)
            any |=
                copy_strip(grid, plane, (tl_rect){run.x, top, run.length, bottom - top}, done % 64, first, words, true);
        done += run.length;
    }
    return any;
}
