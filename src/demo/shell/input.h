/* The keyboard, the mouse and the first gamepad, as of this frame. */
#ifndef DEMO_INPUT_H
#define DEMO_INPUT_H

#include <stdbool.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct {
    bool held;    /* was down at some time in this frame */
    bool pressed; /* went down in this frame */
    bool down;    /* the latest event's state */
} button;

typedef struct {
    button keys[GLFW_KEY_LAST + 1]; /* by place, as on a US keyboard */
    button mouse[GLFW_MOUSE_BUTTON_LAST + 1];
    float mouse_x, mouse_y, mouse_dx, mouse_dy; /* framebuffer pixels */
    float press_x, press_y;                     /* where a mouse button last went down */
    float wheel;                                /* notches away from the user */
    bool has_mouse;                             /* false until it first moves over the window */
    button pad[GLFW_GAMEPAD_BUTTON_LAST + 1];
    float pad_x, pad_y; /* the left stick or the cross, -1..1 with y down; 0 in the dead zone */
} input;

/* `state` must last as long as the window. */
void input_attach(input *state, GLFWwindow *window);

/* Call before and after each frame. */
void input_poll(input *state);
void input_forget_frame(input *state);

/* What input_poll does with each event, and with the gamepad's state. */
void button_set(button *target, bool down);
void input_set_gamepad(input *state, const GLFWgamepadstate *pad);

static inline bool input_shift(const input *state) {
    return state->keys[GLFW_KEY_LEFT_SHIFT].held || state->keys[GLFW_KEY_RIGHT_SHIFT].held;
}

#endif
