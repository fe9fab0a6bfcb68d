/* A swarm in which each fly is a dynamic light. */
#ifndef DEMO_FIREFLIES_H
#define DEMO_FIREFLIES_H

#include "play/lens.h"
#include "play/light_list.h"
#include "world/terrain.h"

enum { FIREFLY_COUNT = 1000 };

typedef struct {
    point at;
    float heading, brightness;
} firefly;

typedef struct {
    firefly flies[FIREFLY_COUNT];
    int count; /* 0 sends them away */
} swarm;

/* Scatters them through the open air in and about a view. */
void swarm_release(swarm *all, const terrain *land, camera view);

void swarm_fly(swarm *all, const terrain *land, double time, float seconds);
tl_result swarm_shine(const swarm *all, light_list *lights, tl_world *world);

/* After the light, with the sprites' camera in tiles. */
void swarm_draw(const swarm *all, sprite_batch *sprites, texture halo);

#endif
