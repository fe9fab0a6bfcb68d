/* Copying levels, opacity and changes out. */
#include <limits.h>

#include "api/cells.h"
#include "base/check.h"

tl_result tl_read_levels_spaced(const tl_world *world, tl_layer layer, int channel, tl_rect area, int spacing,
                                uint8_t *out, size_t stride) {
    TL_REQUIRE(world);
    TL_REQUIRE(out);
    TL_TRY(tl_check_channel(world, layer, channel));
    TL_TRY(tl_check_area("area", area, world->grid.bounds));
    TL_TRY(tl_check_range("spacing", spacing, 1, INT_MAX));
    spacing = tl_min(spacing, TL_MAX_SIDE);
    const int columns = tl_ceil_div(area.width, spacing), rows = tl_ceil_div(area.height, spacing);
    TL_TRY(tl_check_stride(stride, columns, rows));
    if (tl_is_empty(area)) return TL_OK;
    if (world->ray_layers[layer]) {
        world->ray_layers[layer]->read(world, channel, area, spacing, out, stride);
        return TL_OK;
    }
    const uint8_t *levels = layer <= TL_BLOCK ? world->grid.levels[(int)layer * 3 + channel] : NULL;
    for (int y = 0; y < rows; y++) {
        uint8_t *to = out + (size_t)y * stride;
        const size_t cell = tl_grid_cell(&world->grid, area.x, area.y + y * spacing);
        if (!levels) memset(to, 0, (size_t)columns);
        else if (spacing == 1) memcpy(to, levels + cell, (size_t)columns);
        else
            for (int x = 0; x < columns; x++) to[x] = levels[cell + (size_t)(x * spacing)];
    }
    return TL_OK;
}

tl_result tl_read_levels(const tl_world *world, tl_layer layer, int channel, tl_rect area, uint8_t *out,
                         size_t stride) {
    return tl_read_levels_spaced(world, layer, channel, area, 1, out, stride);
}

/* 255 in byte i where bit i is set. */
static uint64_t spread_bits(uint8_t bits) {
    const uint64_t own_bit = bits * UINT64_C(0x0101010101010101) & UINT64_C(0x8040201008040201);
    return ((own_bit + UINT64_C(0x7F7F7F7F7F7F7F7F)) >> 7 & UINT64_C(0x0101010101010101)) * 255;
}

tl_result tl_read_opacity(const tl_world *world, tl_rect area, uint8_t *out, size_t stride) {
    TL_TRY(tl_check_rows(world, area, stride));
    TL_REQUIRE(out);
    const size_t width = (size_t)area.width;
    for (int y = 0; width > 0 && y < area.height; y++) {
        const size_t cell = tl_grid_cell(&world->grid, area.x, area.y + y);
        uint8_t *to = out + (size_t)y * stride;
        for (size_t x = 0; x < width; x += 8) {
            const uint64_t bytes = spread_bits((uint8_t)tl_grid_bits(&world->grid, TL_SHOWN_OPAQUE, cell + x));
            if (x + 8 <= width) memcpy(to + x, &bytes, 8);
            else memcpy(to + x, &bytes, width - x);
        }
    }
    return TL_OK;
}

tl_result tl_changes_since(const tl_world *world, uint64_t revision, unsigned what, tl_rect within, tl_rect *regions,
                           size_t capacity, size_t *count) {
    TL_REQUIRE(world);
    TL_REQUIRE(regions);
    TL_REQUIRE(count);
    TL_TRY(tl_check_range("revision", (double)revision, 0, (double)world->changes.revision));
    TL_TRY(tl_check_range("what", what, 0, TL_CHANGED_ANY));
    TL_TRY(tl_check_area("within", within, world->grid.bounds));
    if (capacity == 0) return tl_fail(TL_ERROR_ARGUMENT, "capacity is 0; it must be 1 or more");
    *count = tl_changes_list(&world->changes, revision, what, within, regions, capacity);
    return TL_OK;
}
