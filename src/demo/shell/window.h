/* The window and its GL context. */
#ifndef DEMO_WINDOW_H
#define DEMO_WINDOW_H

#include "shell/input.h"
#include "shell/options.h"

/* Starts GLFW too. */
tl_result window_open(const options *chosen, GLFWwindow **out);

void window_toggle_full_screen(GLFWwindow *window);

#endif
