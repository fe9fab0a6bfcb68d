/* Makes up worlds and what a game might do to them, from a seed or from a fuzzer's bytes. */
#ifndef CORE_PLAY_H
#define CORE_PLAY_H

#include "core/model.h"
#include "support/random.h"

/* Choices come from the bytes while they last, and then from the generator. */
typedef struct {
    rng random;
    const uint8_t *bytes;
    size_t left;
} dice;

int roll(dice *d, int low, int high);

/* Any description, with sides up to those given. */
tl_world_desc any_desc(dice *d, int max_width, int max_height);

/* A model with materials and tiles, not yet updated. */
model *furnished_model(dice *d, const tl_world_desc *desc);

void edit_one_tile(dice *d, model *m);
void move_one_light(dice *d, model *m);
void move_and_refill(dice *d, model *m);

/* Edits of any kind, then a whole or a partial update. Gives whether the light was right. */
bool play_round(dice *d, model *m);

#endif
