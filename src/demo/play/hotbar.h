/* The row of things to place. */
#ifndef DEMO_HOTBAR_H
#define DEMO_HOTBAR_H

#include "shell/shell.h"
#include "world/blocks.h"

typedef struct {
    int chosen;
    texture icons;
} hotbar;

tl_result hotbar_create(hotbar *bar, sprite_batch *sprites);
void hotbar_free(hotbar *bar, sprite_batch *sprites);
void hotbar_update(hotbar *bar, shell *host);
void hotbar_draw(const hotbar *bar, shell *host);

/* A block, or else a wall. */
cell hotbar_item(const hotbar *bar);

#endif
