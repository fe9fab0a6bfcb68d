/* The small level that several examples share. */
#ifndef LEVEL_H
#define LEVEL_H

#include <stdio.h>
#include <stdlib.h>
#include <tilelight/tilelight.h>

enum { COLUMNS = 32, ROWS = 18, TILE_PIXELS = 30 };

/* A tile's id is its character. */
enum { AIR = ' ', ROCK = '#', WATER = '~', TORCH = '*' };

/* clang-format off */
static const char MAP[ROWS][COLUMNS + 1] = {
    "                                ",
    "                                ",
    "                                ",
    "                   ######       ",
    "               #############    ",
    "###~~~~~~##  ###################",
    "####~~~~###  ###################",
    "#####~~####  ###################",
    "##########    ##################",
    "####          ##################",
    "##           ###################",
    "## *      ######################",
    "################################",
    "##################        ######",
    "################             ###",
    "###############               ##",
    "################################",
    "################################",
};
/* clang-format on */

static inline void check(tl_result result) {
    if (result != TL_OK) {
        (void)fprintf(stderr, "tilelight: %s\n", tl_last_error());
        exit(EXIT_FAILURE);
    }
}

static inline tl_world *create_level(tl_preset preset) {
    tl_world *world;
    const tl_world_desc desc = tl_world_preset(preset, COLUMNS, ROWS);
    check(tl_world_create(&desc, &world));
    check(tl_set_material(world, ROCK, &(tl_material){.absorb = {0.3F, 0.3F, 0.3F}, .casts_shadow = true}));
    check(tl_set_material(world, WATER, &(tl_material){.absorb = {0.12F, 0.05F, 0.01F}}));
    check(tl_set_material(world, TORCH, &(tl_material){.emission = {1, 0.7F, 0.35F}}));
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) check(tl_set_tile(world, x, y, (tl_tile)MAP[y][x]));
    return world;
}

/* A click at a pixel of the window. */
static inline void place_torch(tl_world *world, int pixel_x, int pixel_y) {
    const int x = pixel_x / TILE_PIXELS, y = pixel_y / TILE_PIXELS;
    if (x >= 0 && x < COLUMNS && y >= 0 && y < ROWS) check(tl_set_tile(world, x, y, TORCH));
}

/* The art: one flat colour a tile. */
static inline tl_rgb color_at(const tl_world *world, int x, int y) {
    tl_tile tile;
    check(tl_read_tiles(world, (tl_rect){x, y, 1, 1}, &tile, 1));
    switch (tile) {
    case ROCK: return (tl_rgb){0.6F, 0.45F, 0.3F};
    case WATER: return (tl_rgb){0.3F, 0.6F, 0.9F};
    case TORCH: return (tl_rgb){1, 1, 0.6F};
    default: return (tl_rgb){0.75F, 0.8F, 0.9F};
    }
}

#endif
