/* Worlds that tests and benchmarks share. These helpers abort on failure. */
#ifndef SUPPORT_SCENES_H
#define SUPPORT_SCENES_H

#include <tilelight/tilelight.h>

enum { AIR, ROCK, WALL, WATER, GLASS, TORCH, LAVA, SCENE_TILES };

/* ROCK soaks up flood light and casts shadows; WALL is opaque; GLASS is red. */
extern const tl_material SCENE_MATERIALS[SCENE_TILES];

void must(tl_result result);
void *must_allocate(size_t count, size_t size); /* zeroed; free it */

/* Sky over the top fifth, then hills, and caves with torches, pools and lava. Free the result. */
tl_tile *cave_tiles(int width, int height, uint64_t seed);

/* An updated world with SCENE_MATERIALS; null tiles leave it all air. */
tl_world *scene_world(const tl_world_desc *desc, const tl_tile *tiles);

int level_at(const tl_world *world, tl_layer layer, int channel, int x, int y);
tl_info info_of(const tl_world *world);

#endif
