#include "world/liquids.h"

enum { LOOKOUT = 24 /* tiles that a liquid looks along its row for a way down */ };

static int block_at(const terrain *land, int x, int y) {
    return terrain_holds(land, x, y) ? terrain_at(land, x, y).block : BLOCK_STONE;
}

/* Liquids wash away small plants and stones, and run round the rest. */
static bool gives_way(int id) {
    return id == BLOCK_AIR || id == BLOCK_VINE || id == BLOCK_SPIKE || id == BLOCK_RUBBLE || id == BLOCK_LEAVES;
}

static int distance_to_drop(const terrain *land, int x, int y, int side) {
    for (int distance = 1; distance < LOOKOUT && gives_way(block_at(land, x + side * distance, y)); distance++)
        if (gives_way(block_at(land, x + side * distance, y + 1))) return distance;
    return LOOKOUT;
}

static bool touches_water(const terrain *land, int x, int y) {
    return block_at(land, x, y - 1) == BLOCK_WATER || block_at(land, x, y + 1) == BLOCK_WATER ||
           block_at(land, x - 1, y) == BLOCK_WATER || block_at(land, x + 1, y) == BLOCK_WATER;
}

/* Returns the columns that the cell moved. */
static int flow_cell(terrain *land, int x, int y, int id) {
    int dx = 0, dy = 1;
    if (!gives_way(block_at(land, x, y + 1))) {
        const int left = distance_to_drop(land, x, y, -1), right = distance_to_drop(land, x, y, 1);
        dy = 0;
        /* With no way down in sight, only the weight of more above makes it spread. */
        if (left < LOOKOUT || right < LOOKOUT) dx = left < right ? -1 : 1;
        else if (block_at(land, x, y - 1) == id) dx = gives_way(block_at(land, x - 1, y)) ? -1 : 1;
        if (!dx || !gives_way(block_at(land, x + dx, y))) return 0;
    }
    terrain_set_block(land, x, y, BLOCK_AIR);
    terrain_set_block(land, x + dx, y + dy, id);
    return dx;
}

void liquids_flow(terrain *land, tl_rect area, int tick) {
    for (int y = area.y + area.height - 1; y >= area.y; y--)
        for (int x = area.x; x < area.x + area.width; x++) {
            const int id = block_at(land, x, y);
            if (id == BLOCK_LAVA && touches_water(land, x, y)) terrain_set_block(land, x, y, BLOCK_OBSIDIAN);
            else if (id == BLOCK_WATER || (id == BLOCK_LAVA && tick % 3 == 0)) x += flow_cell(land, x, y, id) > 0;
        }
}
