/* Levels for the baker's tests, benchmark and fuzzer. These helpers abort on failure. */
#ifndef BAKE_LEVELS_H
#define BAKE_LEVELS_H

#include "support/random.h"
#include "support/scenes.h"

enum { RED_WALL = SCENE_TILES, WHITE_WALL, BLACK_WALL, LEVEL_TILES };

typedef struct {
    tl_world_desc world;
    tl_rect bounds;
    tl_tile *tiles;
    tl_material materials[LEVEL_TILES];
    tl_bake_desc bake; /* its emitters are the level's own */
    tl_emitter *emitters;
} level;

/* All air, with only an RGB baked layer, and the default bake with no emitters. */
level empty_level(int width, int height);
void free_level(level *l);

/* `cells` is cut to the level. */
void fill(level *l, tl_rect cells, tl_tile tile);
void add_emitter(level *l, tl_rect area, tl_rgb color, float reach);

/* Scatters blocks of every kind of wall, or of glass and water; and emitters, some partly outside. */
void scatter_walls(level *l, rng *r, int count);
void scatter_filters(level *l, rng *r, int count);
void scatter_emitters(level *l, rng *r, int count, float most_reach);

/* A level with walls and emitters, and any size, place, wrapping, layer and settings. */
level any_level(rng *r, int most_side);

/* Moves the level and, unless it is null, its world. New cells are air. */
void move_level(level *l, tl_world *world, int x, int y);

void set_all_tiles(const level *l, tl_world *world);
tl_world *unbaked_world(const level *l);
tl_world *baked_world(const level *l);

/* The whole baked layer, as [channel][row][column]. Free the result. */
uint8_t *baked_levels(const tl_world *world);
size_t baked_level_count(const tl_world *world);
bool have_same_bake(const tl_world *a, const tl_world *b);

/* Offsets in a stored bake. */
enum {
    STORED_VERSION = 4,
    STORED_BOUNDS = 16,
    STORED_CHANNELS = 32,
    STORED_MAX_LEVEL = 33,
    STORED_FLAGS = 34,
    STORED_DECAY = 35,
    STORED_PENUMBRA = 36,
    STORED_EMITTER_COUNT = 48,
    STORED_EMITTERS = 52
};

/* Free the result. */
uint8_t *stored_bake(const tl_world *world, size_t *size);

/* Makes a stored bake's size and checksum fit its other bytes. It has 20 at least. */
void seal(uint8_t *bytes, size_t size);

#endif
