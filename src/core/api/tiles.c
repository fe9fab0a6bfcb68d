/* Placing areas of tiles, and backdrops. */
#include "api/cells.h"
#include "base/check.h"
#include "flood/flood.h"

enum { CHUNK = 32, BAND_CELLS = 131072 /* are dealt with while they are still in the cache */ };

tl_result tl_check_rows(const tl_world *world, tl_rect area, size_t stride) {
    TL_REQUIRE(world);
    TL_TRY(tl_check_area("area", area, world->grid.bounds));
    return tl_check_stride(stride, area.width, area.height);
}

tl_result tl_refuse_cell(const tl_world *world, int x, int y) {
    TL_REQUIRE(world);
    const tl_rect bounds = world->grid.bounds;
    TL_TRY(tl_check_range("x", x, bounds.x, tl_right(bounds) - 1));
    return tl_check_range("y", y, bounds.y, tl_bottom(bounds) - 1);
}

/* Copies a row, and gives a span that takes in the tiles that differed. */
static tl_rect copy_row(tl_grid *grid, tl_rect row, const tl_tile *from) {
    tl_tile *to = grid->tiles + tl_grid_cell(grid, row.x, row.y);
    int first = 0, end = row.width;
    if (memcmp(to, from, (size_t)end * sizeof *to) == 0) return (tl_rect){0};
    while (end - first > CHUNK && memcmp(to + first, from + first, CHUNK * sizeof *to) == 0) first += CHUNK;
    while (end - first > CHUNK && memcmp(to + end - CHUNK, from + end - CHUNK, CHUNK * sizeof *to) == 0) end -= CHUNK;
    while (to[first] == from[first]) first++;
    while (to[end - 1] == from[end - 1]) end--;
    memcpy(to + first, from + first, (size_t)(end - first) * sizeof *to);
    return (tl_rect){row.x + first, row.y, end - first, 1};
}

tl_result tl_set_tiles(tl_world *world, tl_rect area, const tl_tile *tiles, size_t stride) {
    TL_TRY(tl_check_rows(world, area, stride));
    TL_REQUIRE(tiles);
    if (tl_is_empty(area)) return TL_OK;
    if (tl_area(area) == 1) return tl_set_tile(world, area.x, area.y, *tiles);
    tl_apply_any_set_tiles(world);
    tl_rect changed = {0};
    for (int y = 0; y < area.height; y++) {
        const tl_tile *row = tiles + (size_t)y * stride;
        const tl_rect span = copy_row(&world->grid, (tl_rect){area.x, area.y + y, area.width, 1}, row);
        changed = tl_unite(changed, span);
        const bool grows = !tl_is_empty(span) && y + 1 < area.height && tl_area(changed) < BAND_CELLS;
        if (grows || tl_is_empty(changed)) continue;
        tl_cells_refresh(world, changed, TL_ALL_PLANES);
        changed = (tl_rect){0};
    }
    return TL_OK;
}

tl_result tl_read_tiles(const tl_world *world, tl_rect area, tl_tile *out, size_t stride) {
    TL_TRY(tl_check_rows(world, area, stride));
    TL_REQUIRE(out);
    for (int y = 0; area.width > 0 && y < area.height; y++)
        memcpy(out + (size_t)y * stride, world->grid.tiles + tl_grid_cell(&world->grid, area.x, area.y + y),
               (size_t)area.width * sizeof *out);
    return TL_OK;
}

tl_result tl_set_backdrop(tl_world *world, int x, int y, bool covered) {
    if (!world || !tl_has_cell(world->grid.bounds, x, y)) return tl_refuse_cell(world, x, y);
    const size_t cell = tl_grid_cell(&world->grid, x, y);
    if ((world->grid.classes[cell] >= TL_COVERED) == covered) return TL_OK;
    tl_apply_any_set_tiles(world);
    world->grid.classes[cell] ^= TL_COVERED;
    const bool shades = tl_flags_at(&world->materials, &world->grid, cell) & TL_SHADES;
    if (world->desc.sky_source == TL_SKY_FROM_BEHIND && !shades)
        tl_flood_note_area(world, (tl_rect){x, y, 1, 1}, TL_SKY_PLANES);
    return TL_OK;
}

/* Says whether any cell's cover changed. */
static bool cover_row(uint8_t *restrict classes, const bool *restrict covered, int count) {
    const uint8_t *bytes = (const uint8_t *)covered;
    uint8_t flips = 0;
    for (int x = 0; x < count; x++) {
        const uint8_t flip = (classes[x] ^ (bytes[x] ? TL_COVERED : 0)) & TL_COVERED;
        classes[x] ^= flip, flips |= flip;
    }
    return flips;
}

tl_result tl_set_backdrops(tl_world *world, tl_rect area, const bool *covered, size_t stride) {
    TL_TRY(tl_check_rows(world, area, stride));
    TL_REQUIRE(covered);
    tl_rect changed = {0};
    for (int y = 0; area.width > 0 && y < area.height; y++)
        if (cover_row(world->grid.classes + tl_grid_cell(&world->grid, area.x, area.y + y),
                      covered + (size_t)y * stride, area.width))
            changed = tl_unite(changed, (tl_rect){area.x, area.y + y, area.width, 1});
    if (world->desc.sky_source == TL_SKY_FROM_BEHIND) tl_flood_note_area(world, changed, TL_SKY_PLANES);
    return TL_OK;
}

tl_result tl_set_sky_blocked(tl_world *world, int x, int count, const bool *blocked) {
    TL_REQUIRE(world);
    TL_REQUIRE(blocked);
    const tl_rect bounds = world->grid.bounds;
    TL_TRY(tl_check_range("x", x, bounds.x, tl_right(bounds)));
    TL_TRY(tl_check_range("count", count, 0, tl_right(bounds) - x));
    tl_apply_any_set_tiles(world);
    tl_sky *sky = &world->flood->sky;
    for (int i = 0; sky->first_shade && i < count; i++)
        tl_flood_note_area(world, tl_sky_block(sky, world, x + i, blocked[i]), TL_SKY_PLANES);
    return TL_OK;
}
