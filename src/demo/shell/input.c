#include "shell/input.h"

#include <math.h>

#ifdef __EMSCRIPTEN__
#include <emscripten/html5.h>
#endif

#define DEAD_ZONE 0.25f

void button_set(button *target, bool down) {
    target->pressed |= down && !target->down;
    target->held |= down;
    target->down = down;
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    input *state = glfwGetWindowUserPointer(window);
    if (key >= 0 && key <= GLFW_KEY_LAST) button_set(&state->keys[key], action != GLFW_RELEASE);
}

static void on_mouse_button(GLFWwindow *window, int which, int action, int modifiers) {
    (void)modifiers;
    input *state = glfwGetWindowUserPointer(window);
    if (action == GLFW_PRESS) state->press_x = state->mouse_x, state->press_y = state->mouse_y;
    if (which >= 0 && which <= GLFW_MOUSE_BUTTON_LAST) button_set(&state->mouse[which], action != GLFW_RELEASE);
}

static void on_mouse_move(GLFWwindow *window, double x, double y) {
    input *state = glfwGetWindowUserPointer(window);
    /* On some dense screens a window unit is more than a pixel. */
    int width, height, pixel_width, pixel_height;
    glfwGetWindowSize(window, &width, &height);
    glfwGetFramebufferSize(window, &pixel_width, &pixel_height);
    if (width <= 0 || height <= 0) return;
    const float pixel_x = (float)(x * pixel_width / width), pixel_y = (float)(y * pixel_height / height);
    if (state->has_mouse) state->mouse_dx += pixel_x - state->mouse_x, state->mouse_dy += pixel_y - state->mouse_y;
    state->mouse_x = pixel_x, state->mouse_y = pixel_y, state->has_mouse = true;
}

static void on_wheel(GLFWwindow *window, double x, double y) {
    (void)x;
    input *state = glfwGetWindowUserPointer(window);
#ifdef __EMSCRIPTEN__
    y = fmax(-1, fmin(1, y)); /* browsers differ in what a notch counts */
#endif
    state->wheel += (float)y;
}

void input_attach(input *state, GLFWwindow *window) {
    glfwSetWindowUserPointer(window, state);
    glfwSetKeyCallback(window, on_key);
    glfwSetMouseButtonCallback(window, on_mouse_button);
    glfwSetCursorPosCallback(window, on_mouse_move);
    glfwSetScrollCallback(window, on_wheel);
}

#ifdef __EMSCRIPTEN__
/* Emscripten's GLFW has no gamepad calls; the browser's standard layout is put in GLFW's order. */
static void read_gamepad(GLFWgamepadstate *pad) {
    static const int browser_button[GLFW_GAMEPAD_BUTTON_LAST + 1] = {0,  1,  2,  3,  4,  5,  8, 9,
                                                                     16, 10, 11, 12, 15, 13, 14};
    if (emscripten_sample_gamepad_data() != EMSCRIPTEN_RESULT_SUCCESS) return;
    for (int id = 0; id < emscripten_get_num_gamepads(); id++) {
        EmscriptenGamepadEvent event = {0};
        if (emscripten_get_gamepad_status(id, &event) != EMSCRIPTEN_RESULT_SUCCESS) continue;
        for (int i = 0; i <= GLFW_GAMEPAD_BUTTON_LAST; i++)
            pad->buttons[i] = event.digitalButton[browser_button[i]] != 0;
        for (int i = 0; i < 2; i++) pad->axes[i] = (float)event.axis[i];
        return;
    }
}
#else
static void read_gamepad(GLFWgamepadstate *pad) {
    for (int id = GLFW_JOYSTICK_1; id <= GLFW_JOYSTICK_LAST; id++)
        if (glfwGetGamepadState(id, pad)) return;
}
#endif

static float pad_axis(const GLFWgamepadstate *pad, int axis, int less, int more) {
    return fabsf(pad->axes[axis]) > DEAD_ZONE ? pad->axes[axis] : (float)(pad->buttons[more] - pad->buttons[less]);
}

void input_set_gamepad(input *state, const GLFWgamepadstate *pad) {
    for (int i = 0; i <= GLFW_GAMEPAD_BUTTON_LAST; i++) button_set(&state->pad[i], pad->buttons[i]);
    state->pad_x =
        pad_axis(pad, GLFW_GAMEPAD_AXIS_LEFT_X, GLFW_GAMEPAD_BUTTON_DPAD_LEFT, GLFW_GAMEPAD_BUTTON_DPAD_RIGHT);
    state->pad_y = pad_axis(pad, GLFW_GAMEPAD_AXIS_LEFT_Y, GLFW_GAMEPAD_BUTTON_DPAD_UP, GLFW_GAMEPAD_BUTTON_DPAD_DOWN);
}

void input_poll(input *state) {
    glfwPollEvents();
    GLFWgamepadstate pad = {0};
    read_gamepad(&pad);
    input_set_gamepad(state, &pad);
}

static void settle(button *buttons, int last) {
    for (int i = 0; i <= last; i++) buttons[i].pressed = false, buttons[i].held = buttons[i].down;
}

void input_forget_frame(input *state) {
    settle(state->keys, GLFW_KEY_LAST);
    settle(state->mouse, GLFW_MOUSE_BUTTON_LAST);
    settle(state->pad, GLFW_GAMEPAD_BUTTON_LAST);
    state->mouse_dx = state->mouse_dy = state->wheel = 0;
}
