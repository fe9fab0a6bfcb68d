#include "art/tileset.h"

#define ROUNDING 2.3f /* pixels of blur */

/* The share of a blur about `at` that falls in the cell before (0), the cell itself (1) or the one after (2). */
static float blur_share(float at, int cell_index) {
    const float before = 0.5f * erfcf(at / ROUNDING / 1.4142f), after = 0.5f * erfcf((TILE - at) / ROUNDING / 1.4142f);
    return cell_index == 0 ? before : cell_index == 2 ? after : 1 - before - after;
}

/* Blurring the cells and cutting at one half rounds outer corners and fills inner ones. */
static void trace_contours(tileset *set) {
    float shares[TILE + 2][3];
    for (int i = 0; i < TILE + 2; i++)
        for (int part = 0; part < 3; part++) shares[i][part] = blur_share((float)i - 0.5f, part);

    for (int cells = 0; cells < NEIGHBOURHOODS; cells++) {
        float cover[TILE + 2][TILE + 2] = {0};
        for (int bit = 0; bit < 9; bit++)
            for (int y = 0; y < TILE + 2 && cells >> bit & 1; y++)
                for (int x = 0; x < TILE + 2; x++) cover[y][x] += shares[x][bit % 3] * shares[y][bit / 3];
        for (int y = 1; y <= TILE; y++)
            for (int x = 1; x <= TILE; x++) {
                const float share = fminf(fmaxf(cover[y][x], 0.006f), 0.994f);
                const float dx = cover[y][x + 1] - cover[y][x - 1], dy = cover[y + 1][x] - cover[y - 1][x];
                set->contours[cells][y - 1][x - 1] =
                    (contour){(int8_t)(DEPTH_UNIT * ROUNDING / 1.7f * logf(share / (1 - share))),
                              (int8_t)(100 * dy / (sqrtf(dx * dx + dy * dy) + 1e-4f))};
            }
    }
}

static void scatter_grain(tileset *set) {
    for (int y = 0; y < SURFACE_SIDE; y++)
        for (int x = 0; x < SURFACE_SIDE; x++)
            set->grains[y][x] = (grain){(int8_t)(4 + 15 * surface_noise(x, y, 18, 18, 20)),
                                        (int8_t)(4.4f * surface_noise(x, y, 16, 16, 21)),
                                        (int8_t)(4.4f * surface_noise(x, y, 16, 16, 22)),
                                        (uint8_t)(128 + 127 * surface_noise(x, y, 7, 12, 23))};
}

static pixel average(const pixel *pixels, int side) {
    tl_rgb mean = {0};
    tl_average_albedo((const uint8_t *)pixels, side, side, (size_t)side, &mean);
    return (pixel){(uint8_t)(mean.r * 255), (uint8_t)(mean.g * 255), (uint8_t)(mean.b * 255), 255};
}

static void choose_dots(tileset *set) {
    for (int id = WALL_DIRT; id < WALL_COUNT; id++) set->wall_dots[id] = average(set->walls[id][0], SURFACE_SIDE);
    for (int id = BLOCK_DIRT; id < BLOCK_WATER; id++) set->block_dots[id] = average(set->blocks[id][0], SURFACE_SIDE);
    for (int id = BLOCK_TORCH; id <= BLOCK_BERRIES; id++) set->block_dots[id] = COLOR(0xFFFFFF);
    set->block_dots[BLOCK_GRASS] = COLOR(0x62B444);
    set->block_dots[BLOCK_WATER] = COLOR(0x3C8CDC);
    set->block_dots[BLOCK_LAVA] = COLOR(0xFFC860);
    set->block_dots[BLOCK_TRUNK] = COLOR(0x7A4C2A);
    set->block_dots[BLOCK_CROWN] = set->block_dots[BLOCK_LEAVES] = COLOR(0x46963E);
}

const tileset *tileset_get(void) {
    static tileset set;
    static bool painted;
    if (painted) return &set;
    for (int id = 0; id < BLOCK_WATER; id++) surface_paint_block(id, set.blocks[id]);
    for (int id = 0; id < WALL_COUNT; id++) surface_paint_wall(id, set.walls[id]);
    for (int id = 0; id < BLOCK_COUNT; id++) prop_paint(&(canvas){TILE, TILE, set.props[id]}, 0, 0, id);
    for (int i = 0; i < PLANT_KINDS; i++) plant_paint(&(canvas){TILE, TILE, set.plants[i]}, 0, 0, i);
    for (int i = 0; i < CROWN_KINDS; i++) crown_paint(&(canvas){CROWN_WIDTH, CROWN_HEIGHT, set.crowns[i]}, i);
    trace_contours(&set);
    scatter_grain(&set);
    choose_dots(&set);
    painted = true;
    return &set;
}
