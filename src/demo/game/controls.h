/* Turns keys and the gamepad into an intent. */
#ifndef GAME_CONTROLS_H
#define GAME_CONTROLS_H

#include "game/systems/components.h"
#include "shell/input.h"

typedef struct {
    bool two_button;
    int direction; /* in two-button mode: the side that was held first, -1 or 1; 0 for none */
} controls;

/* Call once a frame. */
intent controls_read(controls *scheme, const input *state, bool top_down);

#endif
