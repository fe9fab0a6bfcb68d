/* What the demo's worlds are made of.  */
#ifndef DEMO_BLOCKS_H
#define DEMO_BLOCKS_H

#include <tilelight/tilelight.h>

typedef enum {
    BLOCK_AIR,
    /* Ground */
    BLOCK_DIRT,
    BLOCK_GRASS,
    BLOCK_STONE,
    BLOCK_SLATE,
    BLOCK_CLAY,
    BLOCK_COPPER,
    BLOCK_GOLD,
    BLOCK_OBSIDIAN,
    /* Masonry */
    BLOCK_BRICK,
    BLOCK_PLANK,
    BLOCK_ROOF,
    BLOCK_GLASS_RED,
    BLOCK_GLASS_GREEN,
    BLOCK_GLASS_BLUE,
    /* Liquids */
    BLOCK_WATER,
    BLOCK_LAVA,
    /* Props */
    BLOCK_TORCH,
    BLOCK_LAMP,
    BLOCK_LAMP_RED,
    BLOCK_LAMP_GREEN,
    BLOCK_LAMP_BLUE,
    BLOCK_ORB,
    BLOCK_AMETHYST,
    BLOCK_AQUAMARINE,
    BLOCK_MUSHROOM,
    BLOCK_BERRIES,
    BLOCK_VINE,
    BLOCK_SPIKE,
    BLOCK_RUBBLE,
    BLOCK_POST,
    BLOCK_BEAM,
    BLOCK_CHAIN,
    BLOCK_FENCE,
    BLOCK_BARREL,
    BLOCK_BOOKS,
    BLOCK_TABLE,
    BLOCK_TRUNK,
    BLOCK_CROWN,
    BLOCK_LEAVES,
    BLOCK_COUNT
} block;

/* Back walls. The first two let the sky in. */
typedef enum {
    WALL_NONE,
    WALL_WINDOW,
    WALL_DIRT,
    WALL_ROCK,
    WALL_SLATE,
    WALL_CHALK,
    WALL_PLANK,
    WALL_BRICK,
    WALL_COUNT
} wall;

typedef struct {
    uint8_t block, wall;
} cell;

static inline bool is_ground(int id) { return (uint8_t)(id - BLOCK_DIRT) <= BLOCK_OBSIDIAN - BLOCK_DIRT; }
static inline bool is_solid(int id) { return (uint8_t)(id - BLOCK_DIRT) <= BLOCK_GLASS_BLUE - BLOCK_DIRT; }
static inline bool is_glass(int id) { return id >= BLOCK_GLASS_RED && id <= BLOCK_GLASS_BLUE; }
static inline bool is_liquid(int id) { return id == BLOCK_WATER || id == BLOCK_LAVA; }
static inline bool is_prop(int id) { return id >= BLOCK_TORCH; }
static inline bool is_tree(int id) { return id >= BLOCK_TRUNK; }
static inline bool hides_sky(int wall_id) { return wall_id > WALL_WINDOW; }

const tl_material *block_material(int id);

/* Whether direct sky light ends at this block. */
bool block_shades(int id);

#endif
