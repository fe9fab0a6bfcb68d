#include "world/blocks.h"

/* Flood light soaks a few tiles into rock, which shows its texture; a lantern stops at the face. */
#define ROCK(r, g, b) \
    { .absorb = {0.12f, 0.12f, 0.12f}, .albedo = {r, g, b}, .casts_shadow = true }

static const tl_material materials[BLOCK_COUNT] = {
    [BLOCK_DIRT] = ROCK(0.62f, 0.40f, 0.22f),
    [BLOCK_GRASS] = ROCK(0.40f, 0.52f, 0.20f),
    [BLOCK_STONE] = ROCK(0.55f, 0.54f, 0.56f),
    [BLOCK_SLATE] = ROCK(0.42f, 0.40f, 0.50f),
    [BLOCK_CLAY] = ROCK(0.72f, 0.44f, 0.24f),
    [BLOCK_COPPER] = ROCK(0.66f, 0.48f, 0.38f),
    [BLOCK_GOLD] = ROCK(0.70f, 0.62f, 0.36f),
    [BLOCK_OBSIDIAN] = ROCK(0.20f, 0.15f, 0.30f),
    [BLOCK_BRICK] = ROCK(0.60f, 0.58f, 0.56f),
    [BLOCK_PLANK] = ROCK(0.70f, 0.48f, 0.26f),
    [BLOCK_ROOF] = ROCK(0.70f, 0.25f, 0.20f),
    [BLOCK_GLASS_RED] = {.absorb = {0, 0.78f, 0.74f}},
    [BLOCK_GLASS_GREEN] = {.absorb = {0.8f, 0, 0.52f}},
    [BLOCK_GLASS_BLUE] = {.absorb = {0.82f, 0.48f, 0}},
    [BLOCK_WATER] = {.absorb = {0.07f, 0.018f, 0.002f}},
    [BLOCK_LAVA] = {.emission = {1, 0.42f, 0.13f}, .absorb = {0.05f, 0.05f, 0.05f}},
    [BLOCK_TORCH] = {.emission = {0.92f, 0.64f, 0.33f}},
    [BLOCK_LAMP] = {.emission = {1, 0.86f, 0.58f}},
    [BLOCK_LAMP_RED] = {.emission = {1, 0.14f, 0.16f}},
    [BLOCK_LAMP_GREEN] = {.emission = {0.18f, 1, 0.28f}},
    [BLOCK_LAMP_BLUE] = {.emission = {0.18f, 0.40f, 1}},
    [BLOCK_AMETHYST] = {.emission = {0.66f, 0.26f, 0.95f}},
    [BLOCK_AQUAMARINE] = {.emission = {0.18f, 0.74f, 0.92f}},
    [BLOCK_MUSHROOM] = {.emission = {0.16f, 0.62f, 0.46f}},
    [BLOCK_BERRIES] = {.emission = {0.48f, 0.33f, 0.13f}},
    [BLOCK_CROWN] = {.blocks_sky = true},
    [BLOCK_LEAVES] = {.blocks_sky = true},
};

const tl_material *block_material(int id) { return &materials[id]; }

bool block_shades(int id) {
    const tl_material *material = &materials[id];
    return material->blocks_sky || material->absorb.r + material->absorb.g + material->absorb.b > 0;
}
