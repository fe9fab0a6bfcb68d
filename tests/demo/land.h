/* A lit piece of the overworld, measured in chunks from the one that holds the start. */
#ifndef DEMO_TEST_LAND_H
#define DEMO_TEST_LAND_H

#include "support/unit.h"
#include "world/home.h"
#include "world/overworld.h"
#include "world/terrain.h"

static inline int chunk_x(int column) { return (HOME_X / CHUNK_SIDE + column) * CHUNK_SIDE; }
static inline int chunk_y(int row) { return (HOME_Y / CHUNK_SIDE + row) * CHUNK_SIDE; }

static inline void load_all(terrain *land) {
    assert_ok(terrain_load(land, land->bounds.x, land->bounds.x + land->bounds.width));
}

static inline void move_land(terrain *land, int column, int row) {
    assert_ok(terrain_move(land, chunk_x(column), chunk_y(row)));
    load_all(land);
}

static inline terrain open_land(tl_rect chunks, tl_sky_source sky_source) {
    const tl_rect bounds = {chunk_x(chunks.x), chunk_y(chunks.y), chunks.width * CHUNK_SIDE,
                            chunks.height * CHUNK_SIDE};
    terrain land = {overworld_generate, OVERWORLD_TOP, bounds};
    tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 1, 1);
    desc.sky_source = sky_source;
    assert_ok(terrain_open(&land));
    assert_ok(terrain_light(&land, desc));
    load_all(&land);
    return land;
}

static inline int count_blocks(const terrain *land, block id) {
    int count = 0;
    for (int y = land->bounds.y; y < land->bounds.y + land->bounds.height; y++)
        for (int x = land->bounds.x; x < land->bounds.x + land->bounds.width; x++)
            count += terrain_at(land, x, y).block == id;
    return count;
}

#endif
