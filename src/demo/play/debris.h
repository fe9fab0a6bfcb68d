/* Chips that fly from what is dug. */
#ifndef DEMO_DEBRIS_H
#define DEMO_DEBRIS_H

#include "art/pixels.h"
#include "play/lens.h"

enum { MAX_CHIPS = 512 };

typedef struct {
    point at;
    float speed_x, speed_y, life;
    pixel color;
} chip;

/* All zero is none. New chips replace the oldest. */
typedef struct {
    chip chips[MAX_CHIPS];
    int next;
} debris;

void debris_scatter(debris *all, int x, int y, int block_id, int count);
void debris_fall(debris *all, float seconds);

/* With the sprites' camera in tiles. */
void debris_draw(const debris *all, sprite_batch *sprites);

#endif
