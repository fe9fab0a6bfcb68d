/* A world with only a dynamic layer, and a record of its tiles and lights from which to make it afresh.
 * These helpers abort on failure. */
#ifndef LIGHTS_STAGE_H
#define LIGHTS_STAGE_H

#include "lights/ray_reference.h"
#include "support/random.h"
#include "support/scenes.h"

enum { MOST_LIGHTS = 1200, MOST_MATERIALS = 300 };

static const tl_rgb WHITE = {1, 1, 1};

typedef struct {
    tl_world_desc desc;
    tl_world *world;
    tl_rect bounds;
    tl_tile *tiles;
    tl_material materials[MOST_MATERIALS];
    tl_light lights[MOST_LIGHTS];
    tl_light_id ids[MOST_LIGHTS];
    int light_count;
} stage;

tl_world_desc stage_desc(int width, int height, int channels);

/* All air, with SCENE_MATERIALS. */
stage *stage_open(tl_world_desc desc);
void stage_close(stage *s);

void stage_material(stage *s, tl_tile tile, tl_material material);
void stage_fill(stage *s, tl_rect area, tl_tile tile);
void stage_put(stage *s, int x, int y, tl_tile tile);
/* Sets one cell in `odds` to the tile. */
void stage_sprinkle(stage *s, rng *r, int odds, tl_tile tile);
void stage_move(stage *s, int x, int y);

/* Lights are known by their place in `lights`; a removal moves the last one into the gap. */
int stage_add(stage *s, tl_light light);
void stage_set(stage *s, int index, tl_light light);
void stage_remove(stage *s, int index);

/* A light of any kind, in or near the world. */
tl_light random_light(const stage *s, rng *r, float largest_radius);

/* Updates, then reads. */
int stage_level(stage *s, int channel, int x, int y);

/* All levels as they are now, [channel][row][column]. Free the result. */
size_t level_count(const stage *s);
uint8_t *copy_levels(const stage *s);

/* The levels of a new world on this instruction set, given the same tiles and the lights in reverse order. */
uint8_t *fresh_levels(const stage *s, tl_simd simd);

/* Frees both. */
int largest_difference(uint8_t *first, uint8_t *second, size_t count);

ray_map stage_map(const stage *s);

#endif
