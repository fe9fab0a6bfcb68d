#include "art/surfaces.h"

enum { SHADES = 5 };

typedef enum { COBBLES, SOIL, BRICKS, BOARDS, PANELS, SHINGLES, PANE, LATTICE } pattern;

typedef struct {
    pattern kind;
    pixel ramp[SHADES]; /* from dark to light */
    int columns, rows;  /* of cobbles */
    pixel ore;
} recipe;

#define RAMP(a, b, c, d, e) \
    { HEX(a), HEX(b), HEX(c), HEX(d), HEX(e) }
#define DIRT RAMP(0x6A4030, 0x8A5838, 0xA06A42, 0xB47E4E, 0xCFA070)
#define STONE RAMP(0x68647C, 0x9490A0, 0xB2AFB8, 0xC8C5C8, 0xE4E0DA)

static const recipe block_recipes[BLOCK_WATER] = {
    [BLOCK_DIRT] = {SOIL, DIRT, 9, 10},
    [BLOCK_GRASS] = {SOIL, DIRT, 9, 10},
    [BLOCK_STONE] = {COBBLES, STONE, 7, 9},
    [BLOCK_SLATE] = {COBBLES, RAMP(0x4A4664, 0x666282, 0x7C789A, 0x928EAC, 0xAEA8C2), 5, 12},
    [BLOCK_CLAY] = {COBBLES, RAMP(0x7E4A30, 0xA2663C, 0xBA7C48, 0xCE935A, 0xE2B078), 5, 10},
    [BLOCK_COPPER] = {COBBLES, STONE, 7, 9, HEX(0xF08648)},
    [BLOCK_GOLD] = {COBBLES, STONE, 7, 9, HEX(0xFFD640)},
    [BLOCK_OBSIDIAN] = {COBBLES, RAMP(0x221A34, 0x342850, 0x463668, 0x5C4886, 0x9078BC), 8, 8},
    [BLOCK_BRICK] = {BRICKS, RAMP(0x585466, 0x8E8A92, 0xA6A2A4, 0xBAB6B2, 0xD8D4CA)},
    [BLOCK_PLANK] = {BOARDS, RAMP(0x5E3822, 0x9C6432, 0xB4783C, 0xC68C48, 0xE0AC64)},
    [BLOCK_ROOF] = {SHINGLES, RAMP(0x6A2430, 0xA03834, 0xBE4A3A, 0xD66046, 0xEE8860)},
    [BLOCK_GLASS_RED] = {PANE, RAMP(0x7A2434, 0xE03A4C, 0xF85864, 0xFF8C90, 0xFFE0DC)},
    [BLOCK_GLASS_GREEN] = {PANE, RAMP(0x1E6238, 0x34C058, 0x54DE70, 0x94F2A0, 0xE4FFE0)},
    [BLOCK_GLASS_BLUE] = {PANE, RAMP(0x24387E, 0x3C6CE8, 0x5890FA, 0x94BEFF, 0xE0F0FF)},
};

static const recipe wall_recipes[WALL_COUNT] = {
    [WALL_WINDOW] = {LATTICE, RAMP(0x54341E, 0, 0, 0, 0)},
    [WALL_DIRT] = {SOIL, RAMP(0x563C32, 0x634638, 0x6E4F3E, 0x785844, 0x846450), 6, 7},
    [WALL_ROCK] = {COBBLES, RAMP(0x66626A, 0x726E75, 0x7A767C, 0x817D82, 0x8B878A), 4, 5},
    [WALL_SLATE] = {COBBLES, RAMP(0x504C60, 0x5C586E, 0x656178, 0x6D6981, 0x79748C), 3, 7},
    [WALL_CHALK] = {COBBLES, RAMP(0xA89C8C, 0xB8AC9A, 0xC2B6A4, 0xC9BEAC, 0xD4CAB8), 3, 6},
    [WALL_PLANK] = {PANELS, RAMP(0x9C8468, 0xBCA684, 0xC6B08E, 0xCCB896, 0xD4C2A0)},
    [WALL_BRICK] = {BRICKS, RAMP(0x504C58, 0x6A6670, 0x747078, 0x7C787E, 0x8A868A)},
};

float surface_noise(int x, int y, int columns, int rows, uint32_t seed) {
    return noise_tiled((float)(x * columns) / SURFACE_SIDE, (float)(y * rows) / SURFACE_SIDE, columns, rows, seed);
}

/* Where a pixel lies in the nearest of some scattered stones, in units of their spacing. */
typedef struct {
    float dx, dy, distance, gap;
    uint32_t roll;
} stone;

static stone nearest_stone(int x, int y, int columns, int rows) {
    const float u = ((float)x + 0.5f) * (float)columns / SURFACE_SIDE,
                v = ((float)y + 0.5f) * (float)rows / SURFACE_SIDE;
    stone best = {.distance = 9};
    float second = 9;
    for (int row = (int)v - 1; row <= (int)v + 1; row++)
        for (int column = (int)u - 1; column <= (int)u + 1; column++) {
            const uint32_t roll = hash_at(floor_mod(column, columns), floor_mod(row, rows), (uint32_t)columns);
            const float dx = u - (float)column - 0.1f - (float)(roll & 255) / 320;
            const float dy = v - (float)row - 0.1f - (float)(roll >> 8 & 255) / 320,
                        distance = sqrtf(dx * dx + dy * dy);
            second = fminf(second, fmaxf(distance, best.distance));
            if (distance < best.distance) best = (stone){dx, dy, distance, 0, roll >> 16};
        }
    best.gap = (second - best.distance) * SURFACE_SIDE / (float)max_int(columns, rows);
    return best;
}

static int cobble_shade(const recipe *how, int x, int y) {
    const stone at = nearest_stone(x, y, how->columns, how->rows);
    if (at.gap < 0.8f) return surface_noise(x, y, 8, 8, 1) > -0.35f ? 0 : 1;
    const float facing = -(at.dy + 0.5f * at.dx) / (at.distance + 0.01f);
    const int bevel = at.gap > 2.3f ? 0 : facing > 0.45f ? 1 : facing < -0.3f ? -1 : 0;
    return max_int(1, 2 + (at.roll % 3 == 0) + bevel - (hash_at(x, y, 2) % 23 == 0));
}

static int soil_shade(const recipe *how, int x, int y) {
    const stone at = nearest_stone(x, y, how->columns, how->rows);
    const float radius = at.roll % 3 ? 0 : 0.16f + (float)(at.roll >> 4 & 3) * 0.04f;
    if (at.distance < radius) return at.dy < 0.03f ? 4 : 3;
    if (radius > 0 && at.distance < radius + 0.15f && at.dy > 0.08f) return 0;
    return (int)(2.5f + surface_noise(x, y, 12, 20, 3) * 0.8f + surface_noise(x, y, 32, 32, 4) * 0.45f);
}

/* Courses of `length` by 4 pixels, each shifted along from the last. */
static int course_shade(int along, int across, int length, int shift) {
    const int course = across / 4, place = (along + course * shift) % SURFACE_SIDE;
    if (across % 4 == 3 || place % length == 0) return 0;
    const int base = 2 + (int)(hash_at(place / length, course, 5) & 1);
    return across % 4 == 0 ? base + 1 : base - (hash_at(place / 3, across, 6) % 6 == 0);
}

static int shingle_shade(int x, int y) {
    const int column = (x + y / 4 * 2) % 4, row = y % 4;
    if (row == 3) return column ? 1 : 0;
    return column == 0 ? 1 : row == 0 ? 2 : 3 + (hash_at((x + y / 4 * 2) / 4, y / 4, 7) % 4 == 0);
}

static int pane_shade(int x, int y) {
    if (x == TILE - 1 || y == TILE - 1) return 0;
    return x + y == 3 || x + y == 4 ? 4 : x == 0 || y == 0 || x + y == 7 ? 3 : x + y > 8 ? 1 : 2;
}

static pixel color_at(const recipe *how, int x, int y) {
    switch (how->kind) {
    case SOIL: return how->ramp[soil_shade(how, x, y)];
    case BRICKS: return how->ramp[course_shade(x, y, 8, 4)];
    case BOARDS: return how->ramp[course_shade(x, y, 32, 11)];
    case PANELS: return how->ramp[course_shade(y, x, 64, 27)];
    case SHINGLES: return how->ramp[shingle_shade(x, y)];
    case PANE: return how->ramp[pane_shade(x % TILE, y % TILE)];
    case LATTICE: return x % TILE == 0 || y % TILE == 0 ? how->ramp[0] : (pixel){30, 36, 40, 44};
    case COBBLES: break;
    }
    const stone nugget = nearest_stone(x, y, 12, 12);
    if (!how->ore.a || nugget.distance > 0.36f) return how->ramp[cobble_shade(how, x, y)];
    return nugget.dy > 0.12f ? pixel_darken(how->ore, 90) : nugget.dx < 0 ? pixel_lighten(how->ore, 110) : how->ore;
}

static void paint(const recipe *how, surface out) {
    for (int y = 0; y < SURFACE_SIDE; y++)
        for (int x = 0; x < SURFACE_SIDE; x++) out[y][x] = how->ramp[0].a ? color_at(how, x, y) : (pixel){0};
}

void surface_paint_block(int id, surface out) { paint(&block_recipes[id], out); }
void surface_paint_wall(int id, surface out) { paint(&wall_recipes[id], out); }
