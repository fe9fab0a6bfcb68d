#include "world/decorate.h"

#include <string.h>

#include "world/noise.h"

/* How deep a pool would be with the run filled, or 0 if it would drain. */
static int depth_if_filled(const uint8_t *below, const uint8_t *depth_below, int from, int to) {
    int depth = 0;
    for (int x = from; x < to; x++) {
        if (below[x] == BLOCK_AIR) return 0;
        if (is_liquid(below[x])) depth = max_int(depth, depth_below[x]);
    }
    return depth + 1;
}

void decorate_pools(chunk *part, int top, int depth, block liquid) {
    uint8_t depths[CHUNK_SIDE] = {0};
    for (int y = CHUNK_SIDE - 2; y >= max_int(0, top - part->y); y--) {
        uint8_t *row = part->block[y];
        for (const uint8_t *air = memchr(row, BLOCK_AIR, CHUNK_SIDE); air;) {
            const int from = (int)(air - row);
            int to = from;
            while (to < CHUNK_SIDE && row[to] == BLOCK_AIR) to++;
            const int filled = from && to < CHUNK_SIDE ? depth_if_filled(part->block[y + 1], depths, from, to) : 0;
            /* Most hollows stay dry. */
            const bool wet = filled > 1 || (filled && hash_at(part->x + from, part->y + y, 3) % 5 < 3);
            if (wet && filled <= depth) {
                memset(row + from, (int)liquid, (size_t)(to - from));
                memset(depths + from, filled, (size_t)(to - from));
            }
            air = memchr(row + to, BLOCK_AIR, (size_t)(CHUNK_SIDE - to));
        }
    }
}

typedef enum { CAVE_MINED, CAVE_AMETHYST, CAVE_AQUAMARINE, CAVE_LUSH, CAVE_BARE, CAVE_KINDS } cave_kind;

static block glowing_block(cave_kind kind, bool on_floor) {
    switch (kind) {
    case CAVE_MINED: return on_floor ? BLOCK_TORCH : BLOCK_AIR;
    case CAVE_AMETHYST: return BLOCK_AMETHYST;
    case CAVE_AQUAMARINE: return BLOCK_AQUAMARINE;
    case CAVE_LUSH: return on_floor ? BLOCK_MUSHROOM : BLOCK_BERRIES;
    default: return BLOCK_AIR;
    }
}

static void hang_vine(chunk *part, int x, int y, int length, block tip) {
    for (; length > 1 && chunk_holds(part, x, y + 2) && !chunk_block(part, x, y + 1); length--)
        chunk_put(part, x, y++, BLOCK_VINE);
    chunk_put(part, x, y, (int)tip);
}

static void grow(chunk *part, int x, int y, bool on_floor, tl_rect unlit) {
    const uint32_t roll = hash_at(x, y, 11), percent = roll % 100;
    if (percent >= 30) return;
    const bool may_glow = x < unlit.x || x >= unlit.x + unlit.width || y < unlit.y || y >= unlit.y + unlit.height;
    const cave_kind kind = (cave_kind)(hash_at(floor_div(x, 56), floor_div(y, 36), 12) % CAVE_KINDS);
    const bool lush = kind == CAVE_LUSH || part->wall[y - part->y][x - part->x] == WALL_DIRT;
    block id = BLOCK_AIR;
    if (may_glow && percent < (kind == CAVE_LUSH ? 12u : 6u)) id = glowing_block(kind, on_floor);
    else if (lush && !on_floor) id = BLOCK_VINE;
    else if (percent >= 12) id = on_floor && percent >= 18 ? BLOCK_RUBBLE : BLOCK_SPIKE;

    if (id == BLOCK_VINE || id == BLOCK_BERRIES) hang_vine(part, x, y, 1 + (int)(roll >> 12 & 3), id);
    else chunk_put(part, x, y, (int)id);
}

void decorate_caves(chunk *part, tl_rect unlit) {
    for (int y = 1; y < CHUNK_SIDE - 1; y++) {
        const uint8_t *above = part->block[y - 1], *row = part->block[y], *below = part->block[y + 1];
        uint8_t on_edge[CHUNK_SIDE];
        for (int x = 0; x < CHUNK_SIDE; x++)
            on_edge[x] =
                (row[x] == BLOCK_AIR) & (int)hides_sky(part->wall[y][x]) & (is_ground(above[x]) != is_ground(below[x]));
        for (const uint8_t *edge = memchr(on_edge, 1, CHUNK_SIDE); edge;) {
            const int x = (int)(edge - on_edge);
            grow(part, part->x + x, part->y + y, is_ground(below[x]), unlit);
            edge = memchr(edge + 1, 1, (size_t)(CHUNK_SIDE - x - 1));
        }
    }
}
