/* Shows a journey: the level, the player, their light, and the sky and the fires over them. */
#ifndef GAME_PICTURE_H
#define GAME_PICTURE_H

#include "art/sky.h"
#include "game/systems/journey.h"
#include "play/glow.h"
#include "scene/stage.h"
#include "shell/shell.h"

typedef struct {
    stage set;
    tl_preset preset; /* of the stage */
    light_list lights;
    texture figure;
    sky heavens;
    glow fires; /* in half cells, which gives the sandbox's flames the size of a torch */
    camera view;
    bool lantern_lit;
} picture;

/* `shown` starts zeroed, and needs picture_free even after a failure. */
tl_result picture_create(picture *shown, shell *host);
void picture_free(picture *shown, shell *host);

/* Paints and lights a level in place of the last, which a failure leaves as it was. */
tl_result picture_load(picture *shown, shell *host, const meaning *sense, const level *place);

/* Brings the light up to date for a view in the level's pixels. */
tl_result picture_update(picture *shown, shell *host, const body *player, camera view);

tl_result picture_draw(picture *shown, shell *host, const journey *game);

#endif
