/* Placing tiles and backdrops. */
#include "api/cells.h"
#include "base/check.h"
#include "base/compiler.h"
#include "flood/flood.h"

/* Up to this many cells are set one by one, which finds the layers that they bear on. */
enum { FEW_CELLS = 64, CHUNK = 32 };

tl_result tl_check_rows(const tl_world *world, tl_rect area, size_t stride) {
    TL_REQUIRE(world);
    TL_TRY(tl_check_area("area", area, world->grid.bounds));
    return tl_check_stride(stride, area.width, area.height);
}

static TL_NOINLINE tl_result refuse_cell(const tl_world *world, int x, int y) {
    TL_REQUIRE(world);
    const tl_rect bounds = world->grid.bounds;
    TL_TRY(tl_check_range("x", x, bounds.x, tl_right(bounds) - 1));
    return tl_check_range("y", y, bounds.y, tl_bottom(bounds) - 1);
}

void tl_cells_refresh(tl_world *world, tl_rect cells, unsigned planes) {
    const tl_row_kernel *rows = world->flood->rows;
    /* A few rows at a time, while they are in the cache. */
    const int band = tl_max(1, 16384 / cells.width);
    for (int y = cells.y; y < tl_bottom(cells); y += band) {
        const tl_rect part = tl_intersect(cells, (tl_rect){cells.x, y, cells.width, band});
        world->highest_tile =
            (tl_tile)tl_max(world->highest_tile, rows->classify(&world->grid, &world->materials, part));
        rows->copy_flag(&world->grid, &world->materials, part, TL_BLOCKERS, TL_BLOCKS);
        rows->copy_flag(&world->grid, &world->materials, part, TL_FILTERS, TL_FILTER);
    }
    tl_flood_note_area(world, cells, planes);
    tl_flood_note_shade(world, cells);
    tl_note_tiles(world, cells);
}

TL_INLINE void note_change(tl_world *world, int x, int y, size_t cell, const tl_traits *was, const tl_traits *now,
                           int shade_end) {
    tl_grid *grid = &world->grid;
    tl_difference difference = tl_difference_between(was, now);
    /* Under a backdrop only the block layer has sources. */
    const tl_traits block_sources = {.source = {0, 0, 0, 255, 255, 255}};
    if (grid->classes[cell] & TL_COVERED)
        difference.sources &= tl_difference_between(&block_sources, &(tl_traits){0}).sources;
    const int flags = now->flags, changed = was->flags ^ flags;
    if (changed & TL_BLOCKS) grid->bits[TL_BLOCKERS][cell / 8] ^= (uint8_t)(1 << cell % 8);
    if (changed & TL_FILTER) grid->bits[TL_FILTERS][cell / 8] ^= (uint8_t)(1 << cell % 8);
    if (difference.costs_and_flags | difference.sources) tl_flood_note_cell(world, x, y, difference, shade_end);
}

/* What most edits need not do: a cell without a class of its own, a new first shade, or layers to tell. */
static TL_NOINLINE tl_result finish_placing(tl_world *world, int x, int y, size_t cell, tl_tile old_tile,
                                            int old_class) {
    const tl_materials *materials = &world->materials;
    const tl_kind *old_kind = tl_kind_of(materials, old_tile);
    if (old_class == TL_CLASS_OTHER && old_kind->is_new) {
        /* What the cell was lit as is no longer known. */
        tl_cells_refresh(world, (tl_rect){x, y, 1, 1}, TL_ALL_PLANES);
        return TL_OK;
    }
    const tl_traits *was = old_class == TL_CLASS_OTHER ? &old_kind->traits : &materials->traits[old_class];
    const tl_traits *now = tl_traits_at(materials, &world->grid, cell);
    int shade_end = TL_SAME_SHADE;
    if ((was->flags ^ now->flags) & TL_SHADES && world->flood->sky.first_shade) {
        const tl_rect changed = tl_sky_follow_cell(&world->flood->sky, world, x, y, now->flags & TL_SHADES);
        if (!tl_is_empty(changed)) shade_end = tl_bottom(changed);
    }
    note_change(world, x, y, cell, was, now, shade_end);
    tl_note_tiles(world, (tl_rect){x, y, 1, 1});
    return TL_OK;
}

tl_result tl_set_tile(tl_world *world, int x, int y, tl_tile tile) {
    if (!world || !tl_has_cell(world->grid.bounds, x, y)) return refuse_cell(world, x, y);
    const tl_grid *grid = &world->grid;
    const tl_materials *materials = &world->materials;
    const size_t cell = tl_grid_cell(grid, x, y);
    /* The update will want these, and a batch the rows below. */
    TL_PREFETCH(grid->bits[TL_SHOWN_OPAQUE] + cell / 8);
    if (world->flood->edit_count == 0) {
        for (int plane = 0; plane < TL_FLOOD_PLANES; plane += 3)
            if (grid->levels[plane]) TL_PREFETCH(grid->levels[plane] + cell);
    } else if (cell + 3 * grid->stride < grid->ring_size) {
        const size_t below = cell + 3 * grid->stride;
        TL_PREFETCH(grid->tiles + below), TL_PREFETCH(grid->classes + below),
            TL_PREFETCH(grid->bits[TL_FILTERS] + below / 8);
    }
    const tl_tile old_tile = grid->tiles[cell];
    if (old_tile == tile) return TL_OK;
    const int old_class = grid->classes[cell] & TL_CLASS_MASK, class = tl_class_of(materials, tile);
    const int *first_shade = world->flood->sky.first_shade;
    const bool is_plain = materials->class_count < TL_CLASSES && !world->ray_layers[TL_DYNAMIC] &&
                          !world->ray_layers[TL_BAKED] && (!first_shade || y > first_shade[x - grid->bounds.x]);
    if (tile > world->highest_tile) world->highest_tile = tile;
    grid->tiles[cell] = tile;
    grid->classes[cell] ^= (uint8_t)(old_class ^ class);
    if (!is_plain) return finish_placing(world, x, y, cell, old_tile, old_class);
    note_change(world, x, y, cell, &materials->traits[old_class], &materials->traits[class], TL_SAME_SHADE);
    return TL_OK;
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
    tl_rect changed = {0};
    for (int y = 0; y < area.height; y++) {
        const tl_tile *row = tiles + (size_t)y * stride;
        if (tl_area(area) <= FEW_CELLS) {
            for (int x = 0; x < area.width; x++) tl_set_tile(world, area.x + x, area.y + y, row[x]);
            continue;
        }
        const tl_rect span = copy_row(&world->grid, (tl_rect){area.x, area.y + y, area.width, 1}, row);
        changed = tl_unite(changed, span);
        if (tl_is_empty(changed) || (!tl_is_empty(span) && y + 1 < area.height)) continue;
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
    if (!world || !tl_has_cell(world->grid.bounds, x, y)) return refuse_cell(world, x, y);
    const size_t cell = tl_grid_cell(&world->grid, x, y);
    if ((world->grid.classes[cell] >= TL_COVERED) == covered) return TL_OK;
    world->grid.classes[cell] ^= TL_COVERED;
    const bool shades = tl_traits_at(&world->materials, &world->grid, cell)->flags & TL_SHADES;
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
    tl_sky *sky = &world->flood->sky;
    for (int i = 0; sky->first_shade && i < count; i++)
        tl_flood_note_area(world, tl_sky_block(sky, world, x + i, blocked[i]), TL_SKY_PLANES);
    return TL_OK;
}
