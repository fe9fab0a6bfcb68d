#include "support/scenes.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/random.h"

const tl_material SCENE_MATERIALS[SCENE_TILES] = {
    [ROCK] = {.absorb = {0.12F, 0.12F, 0.12F}, .albedo = {0.5F, 0.3F, 0.15F}, .casts_shadow = true},
    [WALL] = {.absorb = {1, 1, 1}, .albedo = {0.6F, 0.6F, 0.6F}},
    [WATER] = {.absorb = {0.1F, 0.06F, 0.04F}},
    [GLASS] = {.absorb = {0, 0.6F, 0.6F}},
    [TORCH] = {.emission = {1, 0.7F, 0.35F}},
    [LAVA] = {.emission = {0.8F, 0.3F, 0.1F}, .absorb = {0.25F, 0.25F, 0.25F}},
};

void must(tl_result result) {
    if (result == TL_OK) return;
    (void)fprintf(stderr, "tilelight refused: %s\n", tl_last_error());
    abort();
}

void *must_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) abort();
    return memory;
}

static int lattice(uint64_t seed, int x, int y) {
    rng r = {seed * 7919 + ((uint64_t)x << 32) + (uint64_t)y * 104729};
    return rng_below(&r, 256);
}

/* Value noise, 0..255, in integers so that every platform builds the same world. */
static int noise(uint64_t seed, int x, int y, int scale) {
    const int i = x / scale, j = y / scale, u = x % scale, v = y % scale;
    const int top = lattice(seed, i, j) * (scale - u) + lattice(seed, i + 1, j) * u;
    const int bottom = lattice(seed, i, j + 1) * (scale - u) + lattice(seed, i + 1, j + 1) * u;
    return (top * (scale - v) + bottom * v) / (scale * scale);
}

static tl_tile underground(uint64_t seed, rng *r, int x, int y) {
    const int district = lattice(seed + 2, x / 40, y / 24) % 12;
    if (2 * noise(seed, x, y, 9) + noise(seed + 1, x, y, 4) > 384) return district < 2 ? WALL : ROCK;
    if (rng_one_in(r, 350)) return TORCH;
    if (district == 2) return WATER;
    return district == 3 && y % 24 > 20 ? LAVA : AIR;
}

tl_tile *cave_tiles(int width, int height, uint64_t seed) {
    tl_tile *tiles = must_allocate((size_t)width * (size_t)height, sizeof *tiles);
    int *ground = must_allocate((size_t)width, sizeof *ground);
    for (int x = 0; x < width; x++) ground[x] = height / 5 + noise(seed + 3, x, 0, 24) / 16;
    rng r = {seed};
    tl_tile *tile = tiles;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, tile++)
            if (y >= ground[x]) *tile = y < ground[x] + 2 ? ROCK : underground(seed, &r, x, y);
    free(ground);
    return tiles;
}

tl_world *scene_world(const tl_world_desc *desc, const tl_tile *tiles) {
    tl_world *world;
    must(tl_world_create(desc, &world));
    for (int tile = 0; tile < SCENE_TILES; tile++) must(tl_set_material(world, (tl_tile)tile, &SCENE_MATERIALS[tile]));
    if (tiles) must(tl_set_tiles(world, (tl_rect){0, 0, desc->width, desc->height}, tiles, (size_t)desc->width));
    must(tl_update(world));
    return world;
}

int level_at(const tl_world *world, tl_layer layer, int channel, int x, int y) {
    uint8_t level;
    must(tl_read_levels(world, layer, channel, (tl_rect){x, y, 1, 1}, &level, 1));
    return level;
}

tl_info info_of(const tl_world *world) {
    tl_info info;
    must(tl_world_info(world, &info));
    return info;
}
