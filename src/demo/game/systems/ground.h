/* What a body collides with: a level's cells, and past its edges those of its neighbours. */
#ifndef GAME_GROUND_H
#define GAME_GROUND_H

#include "game/systems/components.h"
#include "level/meaning/layout.h"

typedef struct {
    layout plan;
    const bool *in_main_space; /* for each cell */
    layout *neighbours;
    int neighbour_count;
    bool top_down; /* also for a side view with nothing to stand on */
} ground;

/* On failure there is nothing to free. */
tl_result ground_create(const meaning *sense, const level *place, ground *out);
void ground_free(ground *land);

/* The neighbour that holds a point outside the level, or null. */
const layout *ground_neighbour_at(const ground *land, double x, double y);

/* An edge with no neighbour is a wall, but for the top and the bottom of a side view. */
role ground_role_at(const ground *land, double x, double y);

bool ground_has_room(const ground *land, box area);

/* How far a box can move sideways or up and down, up to `distance`. With `on_platforms`, one-way platforms and the
 * tops of ladders stop it from above. */
double ground_sweep_x(const ground *land, box area, double distance);
double ground_sweep_y(const ground *land, box area, double distance, bool on_platforms);

#endif
