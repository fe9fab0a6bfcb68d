#include "game/controls.h"

#include <string.h>

static void join(button *sum, button part) { sum->held |= part.held, sum->pressed |= part.pressed; }

static button either(const input *state, int key, int other) {
    button sum = state->keys[key];
    join(&sum, state->keys[other]);
    return sum;
}

static intent read_arrows(const input *state) {
    const button left = either(state, GLFW_KEY_LEFT, GLFW_KEY_A), right = either(state, GLFW_KEY_RIGHT, GLFW_KEY_D);
    const button up = either(state, GLFW_KEY_UP, GLFW_KEY_W), down = either(state, GLFW_KEY_DOWN, GLFW_KEY_S);
    return (intent){(float)(right.held - left.held), (float)(down.held - up.held), up.pressed, up.held};
}

/* -1 for the left half, 1 for the right, and 0 for the shell's keys and for Space, which lies on both. */
static int side_of(int key) {
    if (key == GLFW_KEY_SPACE || key == GLFW_KEY_ESCAPE) return 0;
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F25) return 0;
    if (key < GLFW_KEY_WORLD_1) return strchr("`12345QWERTASDFGZXCVB", key) ? -1 : 1;
    const bool left_modifier = key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_LEFT_SUPER;
    return left_modifier || key == GLFW_KEY_TAB || key == GLFW_KEY_CAPS_LOCK || key <= GLFW_KEY_WORLD_2 ? -1 : 1;
}

static intent read_halves(controls *scheme, const input *state, bool top_down) {
    button left = {0}, right = {0};
    for (int key = GLFW_KEY_SPACE; key <= GLFW_KEY_LAST; key++)
        if (side_of(key)) join(side_of(key) < 0 ? &left : &right, state->keys[key]);
    const bool goes_on = scheme->direction && (scheme->direction < 0 ? left : right).held;
    if (!goes_on) scheme->direction = right.held ? 1 : left.held ? -1 : 0;
    const float direction = (float)scheme->direction;
    const button other = direction < 0 ? right : left;
    if (top_down) return other.held ? (intent){0, direction} : (intent){direction, 0};
    /* With no keys for up and down, both sides climb a ladder, and neither climbs down. */
    return (intent){direction, other.held ? -1.0f : direction == 0 ? 1.0f : 0.0f, other.pressed, other.held};
}

intent controls_read(controls *scheme, const input *state, bool top_down) {
    intent wish = scheme->two_button ? read_halves(scheme, state, top_down) : read_arrows(state);
    if (state->pad_x != 0 || state->pad_y != 0) wish.x = state->pad_x, wish.y = state->pad_y;
    button jump = state->keys[GLFW_KEY_SPACE];
    join(&jump, state->pad[GLFW_GAMEPAD_BUTTON_A]);
    join(&jump, state->pad[GLFW_GAMEPAD_BUTTON_B]);
    wish.jump_pressed |= jump.pressed, wish.jump_held |= jump.held;
    return wish;
}
