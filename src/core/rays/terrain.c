#include "rays/terrain.h"

#include "base/compiler.h"

/* Up to 64 cells that lie side by side in the world, on each of `rows` rows. */
TL_INLINE uint64_t copy_strip(const tl_grid *grid, tl_bit_plane plane, tl_rect strip, int shift, uint64_t *out,
                              size_t words) {
    const uint64_t mask = UINT64_MAX >> (64 - strip.width);
    const size_t stride = grid->stride, ring_size = grid->ring_size;
    const uint8_t *bytes = grid->bits[plane];
    uint64_t any = 0;
    size_t cell = tl_grid_cell(grid, strip.x, strip.y);
    for (size_t row = 0; row < (size_t)strip.height; row++) {
        uint64_t low;
        memcpy(&low, bytes + cell / 8, sizeof low);
        const uint64_t bits = (low >> cell % 8 | (uint64_t)bytes[cell / 8 + 8] << 1 << (63 - cell % 8)) & mask;
        any |= bits;
        if (out) out[row * words] = bits << shift | (shift ? out[row * words] : 0);
        cell += stride;
        if (cell - (size_t)(strip.x - grid->bounds.x) >= ring_size) cell -= ring_size;
    }
    return any;
}

bool tl_copy_bits(const tl_grid *grid, tl_bit_plane plane, tl_rect area, uint64_t *out) {
    if (area.width <= 64 && tl_contains(grid->bounds, area))
        return out ? copy_strip(grid, plane, area, 0, out, 1) : copy_strip(grid, plane, area, 0, NULL, 1);

    const size_t words = (size_t)tl_ceil_div(area.width, 64);
    if (out) memset(out, 0, words * (size_t)area.height * sizeof *out);
    const int top = tl_max(area.y, grid->bounds.y), bottom = tl_min(tl_bottom(area), tl_bottom(grid->bounds));
    uint64_t any = 0;
    for (int done = 0; done < area.width && top < bottom;) {
        const tl_run run = tl_grid_run(grid, area.x + done, tl_min(area.width - done, 64 - done % 64));
        uint64_t *first = out ? out + (size_t)(top - area.y) * words + (size_t)done / 64 : NULL;
        if (run.inside)
            any |= copy_strip(grid, plane, (tl_rect){run.x, top, run.length, bottom - top}, done % 64, first, words);
        done += run.length;
    }
    return any;
}
