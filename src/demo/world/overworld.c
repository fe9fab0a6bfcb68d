#include "world/overworld.h"

#include <string.h>

#include "world/decorate.h"
#include "world/home.h"
#include "world/noise.h"
#include "world/sculpt.h"

enum { LAKE_LEVEL = HOME_Y + 12, SLATE_DEPTH = 230, LAVA_ROW = HOME_Y + 50, FIELD_SIDE = 320, TREE_SPACING = 7 };

/* Noise is worked out once, in tiles of unrelated sizes; their sums do not repeat in any distance a player covers. */
typedef struct {
    int width, height;
    float feature_width, feature_height;
} field_shape;

enum { CAVERN_A, CAVERN_B, TUNNEL_A, TUNNEL_B, VEIN, FIELD_COUNT };

static const field_shape shapes[FIELD_COUNT] = {
    {251, 149, 30, 17}, {313, 181, 47, 25}, {283, 167, 44, 27}, {317, 193, 71, 43}, {139, 113, 6, 5}};
static int8_t fields[FIELD_COUNT][FIELD_SIDE][FIELD_SIDE + CHUNK_SIDE];

static void prepare_fields(void) {
    static bool ready;
    for (int i = 0; i < FIELD_COUNT && !ready; i++) {
        const field_shape shape = shapes[i];
        const int columns = (int)((float)shape.width / shape.feature_width);
        const int rows = (int)((float)shape.height / shape.feature_height);
        for (int y = 0; y < shape.height; y++) {
            for (int x = 0; x < shape.width; x++) {
                const float u = (float)(x * columns) / (float)shape.width, v = (float)(y * rows) / (float)shape.height;
                fields[i][y][x] = (int8_t)(48 * noise_tiled(u, v, columns, rows, (uint32_t)i) +
                                           14 * noise_tiled(u * 4, v * 4, columns * 4, rows * 4, (uint32_t)i + 9));
            }
            memcpy(&fields[i][y][shape.width], fields[i][y], CHUNK_SIDE);
        }
    }
    ready = true;
}

static const int8_t *field_row(int field, int x, int y) {
    return &fields[field][floor_mod(y, shapes[field].height)][floor_mod(x, shapes[field].width)];
}

static float wildness(int x) { return ease(HOME_REACH + 10, HOME_REACH + 90, fabsf((float)(x - HOME_X))); }

/* The row of a column's top ground cell. */
static int surface_at(int x) {
    const float peaks = ease(0.2f, 1, noise_line(x / 420.0, 1)) * (70 + 24 * noise_line(x / 47.0, 2));
    const float wild = 24 * noise_line(x / 110.0, 3) + 8 * noise_line(x / 31.0, 4) + 2 * noise_line(x / 9.0, 5) - peaks;
    return HOME_Y + (int)lroundf(blend(home_ground((float)(x - HOME_X)), wild, wildness(x)));
}

/* Whether caves may break through the surface here. */
static bool has_cave_mouths(int x, int surface) {
    return surface < LAKE_LEVEL - 6 && wildness(x) > 0.5f && noise_line(x / 70.0, 6) > 0.35f;
}

/* What each column of a chunk needs, in types narrow enough to vectorise. */
typedef struct {
    int16_t depth[CHUNK_SIDE]; /* of the chunk's top row, below the surface */
    int16_t soil[CHUNK_SIDE], crust[CHUNK_SIDE], near_home[CHUNK_SIDE];
} columns;

static void measure_columns(const chunk *part, columns *out) {
    const bool deep = part->y > HOME_Y + 2 * SLATE_DEPTH;
    for (int i = 0; i < CHUNK_SIDE; i++) {
        const int x = part->x + i, surface = deep ? HOME_Y : surface_at(x);
        out->depth[i] = (int16_t)clamp_int(part->y - surface, -1000, 1000);
        out->soil[i] = (int16_t)(deep ? 0 : 7 + 3 * noise_line(x / 13.0, 7));
        out->crust[i] = (int16_t)(deep || has_cave_mouths(x, surface) ? 0 : 14);
        out->near_home[i] = (int16_t)clamp_int(HOME_REACH + 20 - max_int(x - HOME_X, HOME_X - x), 0, 20);
    }
}

static inline int16_t min_short(int16_t a, int16_t b) { return (int16_t)(a < b ? a : b); }
static inline int16_t max_short(int16_t a, int16_t b) { return (int16_t)(a > b ? a : b); }

static void fill_row(chunk *part, const columns *column, int row) {
    const int y = part->y + row;
    const int8_t *cavern_a = field_row(CAVERN_A, part->x, y), *cavern_b = field_row(CAVERN_B, part->x, y);
    const int8_t *tunnel_a = field_row(TUNNEL_A, part->x, y), *tunnel_b = field_row(TUNNEL_B, part->x, y);
    const int8_t *vein = field_row(VEIN, part->x, y);
    const int16_t row_near_home = (int16_t)clamp_int(HOME_Y + HOME_DEPTH + 16 - y, 0, 20);
    const bool under_lake_level = y >= LAKE_LEVEL;
    uint8_t blocks[CHUNK_SIDE], walls[CHUNK_SIDE];
    for (int x = 0; x < CHUNK_SIDE; x++) {
        const int16_t depth = (int16_t)(column->depth[x] + (int16_t)row);
        const int16_t rough_depth = (int16_t)(depth + (vein[x] >> 4));
        const int16_t calm =
            max_short(min_short(column->near_home[x], row_near_home), (int16_t)(column->crust[x] - depth));
        const int16_t cavern = (int16_t)(cavern_a[x] + cavern_b[x]), tunnel = (int16_t)(tunnel_a[x] + tunnel_b[x]);
        const bool open = (cavern > (int16_t)(17 + calm * 12)) | (max_short(tunnel, (int16_t)-tunnel) < 8 - calm);
        const bool soil = rough_depth<column->soil[x], slate = (int16_t)(depth + tunnel_a[x])> SLATE_DEPTH;

        uint8_t id = slate ? BLOCK_SLATE : BLOCK_STONE;
        id = (int16_t)(tunnel_b[x] - cavern_a[x]) > 48 ? BLOCK_CLAY : id;
        id = vein[x] > 47 ? BLOCK_COPPER : id;
        id = vein[x] < -49 ? BLOCK_GOLD : id;
        id = soil ? BLOCK_DIRT : id;
        id = depth < 2 ? BLOCK_GRASS : id;
        id = open ? BLOCK_AIR : id;
        const uint8_t outside = under_lake_level ? BLOCK_WATER : BLOCK_AIR;
        blocks[x] = depth < 0 ? outside : id;

        uint8_t behind = slate ? WALL_SLATE : WALL_ROCK;
        behind = soil ? WALL_DIRT : behind;
        walls[x] = depth < 1 ? WALL_NONE : behind;
    }
    memcpy(part->block[row], blocks, CHUNK_SIDE);
    memcpy(part->wall[row], walls, CHUNK_SIDE);
}

/* Open water has a bank behind it, and no grass below. */
static void dress_lakes(chunk *part) {
    for (int y = 0; y < CHUNK_SIDE; y++)
        for (int x = 0; x < CHUNK_SIDE; x++) {
            if (part->block[y][x] != BLOCK_WATER || part->wall[y][x] != WALL_NONE) continue;
            part->wall[y][x] = WALL_DIRT;
            for (int below = y + 1; below <= y + 2 && below < CHUNK_SIDE; below++)
                if (part->block[below][x] == BLOCK_GRASS)
                    part->block[below][x] = BLOCK_DIRT, part->wall[below][x] = WALL_DIRT;
        }
}

static void plant_trees(chunk *part) {
    const int last = floor_div(part->x + CHUNK_SIDE + 2, TREE_SPACING);
    for (int plot = floor_div(part->x - 2, TREE_SPACING); plot <= last; plot++) {
        const uint32_t roll = hash_at(plot, 0, 8);
        const int x = plot * TREE_SPACING + (int)(roll % 3), surface = surface_at(x);
        const bool wooded = chance_at(plot, 1, 8) < 0.6f + 0.4f * noise_line(x / 60.0, 9);
        if (wooded && wildness(x) > 0 && surface < LAKE_LEVEL && !has_cave_mouths(x, surface))
            sculpt_tree((site){part, 0, 0}, x, surface - 1, 4 + (int)(roll >> 8 & 3));
    }
}

void overworld_generate(chunk *out) {
    prepare_fields();
    columns column;
    measure_columns(out, &column);
    for (int row = 0; row < CHUNK_SIDE; row++) fill_row(out, &column, row);
    if (out->y < OVERWORLD_TOP) return;

    const uint32_t roll = hash_at(out->x, out->y, 10);
    const bool molten = out->y > LAVA_ROW && (int)(roll % 1200) < out->y - LAVA_ROW + 200;
    decorate_pools(out, HOME_Y + HOME_DEPTH + 20, 3 + (int)(roll >> 16 & 7), molten ? BLOCK_LAVA : BLOCK_WATER);

    const bool at_surface = out->y < LAKE_LEVEL + CHUNK_SIDE;
    const bool at_home = at_surface && out->x > HOME_X - 2 * CHUNK_SIDE && out->x < HOME_X + CHUNK_SIDE;
    if (at_home) home_carve(out);
    if (at_surface) dress_lakes(out);
    decorate_caves(out, (tl_rect){HOME_X - HOME_REACH, 0, 2 * HOME_REACH, HOME_Y + HOME_DEPTH});
    if (at_surface) plant_trees(out);
    if (at_home) home_furnish(out);
}
