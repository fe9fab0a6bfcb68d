/* Changing a material. The cells that hold it are found later, by one search for all changes. */
#include "api/cells.h"
#include "base/check.h"
#include "flood/flood.h"

enum { CHUNK = 64, STEP_CELLS = 32768 };

static bool same_color(tl_rgb a, tl_rgb b) { return a.r == b.r && a.g == b.g && a.b == b.b; }

static bool same_material(const tl_material *a, const tl_material *b) {
    return same_color(a->emission, b->emission) && same_color(a->absorb, b->absorb) &&
           same_color(a->albedo, b->albedo) && a->blocks_sky == b->blocks_sky && a->casts_shadow == b->casts_shadow;
}

void tl_restart_scan(tl_world *world) {
    tl_material_scan *scan = &world->scan;
    if (scan->rows_left > 0 && scan->rows_left < world->grid.bounds.height && scan->restarts < TL_PATIENCE)
        scan->restarts++;
    scan->rows_left = world->grid.bounds.height;
}

tl_result tl_set_material(tl_world *world, tl_tile tile, const tl_material *material) {
    TL_REQUIRE(world);
    TL_REQUIRE(material);
    TL_TRY(tl_check_color("material.emission", material->emission, 1));
    TL_TRY(tl_check_color("material.absorb", material->absorb, 1));
    TL_TRY(tl_check_color("material.albedo", material->albedo, 1));
    tl_apply_any_set_tiles(world);
    tl_materials *materials = &world->materials;
    const tl_kind old = *tl_kind_of(materials, tile);
    if (same_material(&old.material, material)) return TL_OK;
    if (!tl_materials_set(materials, &world->heap, &world->desc, tile, material)) return TL_ERROR_MEMORY;

    tl_material_scan *scan = &world->scan;
    if (tile > world->highest_tile) {
        materials->kinds[materials->kind_of[tile]].is_new = false;
        if (scan->rows_left == 0 && materials->class_count >= TL_CLASS_OTHER - 1 && old.tile == tile)
            tl_materials_tidy(materials);
        return TL_OK;
    }
    if (scan->rows_left == 0) *scan = (tl_material_scan){.lowest = tile, .highest = tile};
    tl_restart_scan(world);
    scan->lowest = (tl_tile)tl_min(scan->lowest, tile), scan->highest = (tl_tile)tl_max(scan->highest, tile);
    scan->planes |= tl_planes_of(tl_difference_between(&old.traits, &tl_kind_of(materials, tile)->traits, false));
    return TL_OK;
}

static bool holds_new_material(const tl_world *world, const tl_tile *tiles, int count) {
    const tl_tile lowest = world->scan.lowest, span = (tl_tile)(world->scan.highest - lowest);
    tl_tile in_range = 0;
    for (int x = 0; x < count; x++) in_range |= (tl_tile)(tiles[x] - lowest) <= span ? 0xFFFF : 0;
    if (!in_range || span == 0) return in_range;
    for (int x = 0; x < count; x++)
        if (tl_kind_of(&world->materials, tiles[x])->is_new) return true;
    return false;
}

static bool is_new_at(const tl_world *world, int x, int y) {
    return tl_kind_of(&world->materials, world->grid.tiles[tl_grid_cell(&world->grid, x, y)])->is_new;
}

/* The box around a chunk's cells that hold a changed material. */
static tl_rect cells_with_new_material(const tl_world *world, tl_rect chunk) {
    const tl_grid *grid = &world->grid;
    int top = chunk.y, bottom = tl_bottom(chunk), left = chunk.x, right = tl_right(chunk);
    while (top < bottom && !holds_new_material(world, grid->tiles + tl_grid_cell(grid, left, top), chunk.width)) top++;
    while (top < bottom - 1 &&
           !holds_new_material(world, grid->tiles + tl_grid_cell(grid, left, bottom - 1), chunk.width))
        bottom--;
    /* A lone tile is worth finding exactly. */
    while (bottom - top == 1 && right - left > 1 && !is_new_at(world, left, top)) left++;
    while (bottom - top == 1 && right - left > 1 && !is_new_at(world, right - 1, top)) right--;
    return tl_between(left, top, right, bottom);
}

static void scan_band(tl_world *world, tl_rect band) {
    tl_rect run = {0};
    for (int x = band.x; x < tl_right(band); x += CHUNK) {
        const tl_rect found =
            cells_with_new_material(world, tl_intersect(band, (tl_rect){x, band.y, CHUNK, band.height}));
        if (found.height == 1) tl_cells_refresh(world, found, world->scan.planes);
        else run = tl_unite(run, found);
        if (tl_is_empty(run) || (found.height > 1 && x + CHUNK < tl_right(band))) continue;
        tl_cells_refresh(world, run, world->scan.planes);
        run = (tl_rect){0};
    }
}

void tl_scan_materials(tl_world *world, tl_pace *pace) {
    tl_material_scan *scan = &world->scan;
    const tl_rect bounds = world->grid.bounds;
    while (scan->rows_left > 0 && tl_pace_allows(pace)) {
        const int rows = tl_min(tl_clamp(STEP_CELLS / bounds.width, 1, CHUNK), bounds.height - scan->next_row);
        scan_band(world, (tl_rect){bounds.x, bounds.y + scan->next_row, bounds.width, rows});
        scan->next_row = (scan->next_row + rows) % bounds.height;
        scan->rows_left = tl_max(scan->rows_left - rows, 0);
        if (scan->rows_left == 0) tl_materials_tidy(&world->materials);
    }
}

void tl_settle_materials(tl_world *world) {
    tl_apply_any_set_tiles(world);
    tl_scan_materials(world, &(tl_pace){0});
}
