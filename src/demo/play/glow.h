/* What the glowing blocks near the view add to their steady light: flicker, flames, halos and embers. */
#ifndef DEMO_GLOW_H
#define DEMO_GLOW_H

#include "play/light_list.h"
#include "scene/sprites.h"
#include "world/terrain.h"

enum { MAX_GLOWING = 2048 };

typedef struct {
    int x, y, id;
} glowing_block;

typedef struct {
    glowing_block blocks[MAX_GLOWING];
    int count;
    texture flames, halo;
} glow;

tl_result glow_create(glow *near, sprite_batch *sprites);
void glow_free(glow *near, sprite_batch *sprites);

/* Finds the blocks whose light reaches a view. */
void glow_find(glow *near, const terrain *land, camera view);

tl_result glow_shine(const glow *near, light_list *lights, tl_world *world, double time);

/* After the light, with the sprites' camera in tiles. */
void glow_draw_halos(const glow *near, sprite_batch *sprites, double time);
void glow_draw_flames(const glow *near, sprite_batch *sprites, double time);

#endif
