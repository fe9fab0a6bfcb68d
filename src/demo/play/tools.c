#include "play/tools.h"

enum { CROWN_REACH = 2 };

static void clear(terrain *land, debris *chips, int x, int y, int chip_count) {
    debris_scatter(chips, x, y, terrain_at(land, x, y).block, chip_count);
    terrain_set_block(land, x, y, BLOCK_AIR);
}

/* Takes the tree from (x, y) up. */
static void fell(terrain *land, debris *chips, int x, int y) {
    while (terrain_at(land, x, y).block == BLOCK_TRUNK) clear(land, chips, x, y--, 4);
    if (terrain_at(land, x, y).block != BLOCK_CROWN) return;
    clear(land, chips, x, y, 4);
    for (int dy = -CROWN_REACH; dy <= CROWN_REACH; dy++)
        for (int dx = -CROWN_REACH; dx <= CROWN_REACH; dx++)
            if (terrain_at(land, x + dx, y + dy).block == BLOCK_LEAVES) clear(land, chips, x + dx, y + dy, 3);
}

static bool needs_ground(int id) { return id >= BLOCK_AMETHYST && id <= BLOCK_RUBBLE; }

static void dig(terrain *land, debris *chips, int x, int y, int chip_count) {
    const int id = terrain_at(land, x, y).block;
    if (id == BLOCK_AIR || id == BLOCK_LEAVES) return;
    if (is_tree(id)) fell(land, chips, x, y);
    else clear(land, chips, x, y, chip_count);
    if (!is_solid(id) && id != BLOCK_VINE) return;

    /* What stood on it or hung from it goes too. */
    fell(land, chips, x, y - 1);
    if (needs_ground(terrain_at(land, x, y - 1).block) && !is_solid(terrain_at(land, x, y - 2).block))
        clear(land, chips, x, y - 1, 2);
    for (y++; needs_ground(terrain_at(land, x, y).block) && !is_solid(terrain_at(land, x, y + 1).block); y++)
        clear(land, chips, x, y, 2);
}

void tool_dig(terrain *land, debris *chips, int x, int y) { dig(land, chips, x, y, 7); }

void tool_blast(terrain *land, debris *chips, int x, int y, int radius) {
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            if (hypotf((float)dx, (float)dy) < (float)radius - chance_at(x + dx, y + dy, 130))
                dig(land, chips, x + dx, y + dy, 2);
}

void tool_place(terrain *land, const hero *player, cell item, int x, int y) {
    const int there = terrain_at(land, x, y).block;
    const bool has_room = !is_solid(there) && there != BLOCK_TRUNK && there != BLOCK_CROWN;
    if (item.block == BLOCK_AIR) terrain_set_wall(land, x, y, item.wall);
    else if (has_room && !(is_solid(item.block) && hero_touches(player, x, y)))
        terrain_set_block(land, x, y, item.block);
}
