#include "shell/window.h"

#include <stdio.h>

static char glfw_error[256];

static void on_error(int code, const char *text) {
    (void)code;
    snprintf(glfw_error, sizeof glfw_error, "%s", text);
}

static void ask_for_context(const options *chosen) {
    glfwWindowHint(GLFW_ALPHA_BITS, 8); /* the sky is drawn behind the lit picture */
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
#ifdef __EMSCRIPTEN__
    (void)chosen;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 0);
#else
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, !chosen->screenshot);
#endif
}

tl_result window_open(const options *chosen, GLFWwindow **out) {
    glfwSetErrorCallback(on_error);
#ifdef __APPLE__
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
#endif
    if (!glfwInit())
        return tl_fail(TL_ERROR_GL, "there is no display to open a window on (%s); without one, run it under xvfb-run",
                       glfw_error);
    ask_for_context(chosen);
    *out = glfwCreateWindow(chosen->width, chosen->height, "tilelight", NULL, NULL);
    if (!*out) return tl_fail(TL_ERROR_GL, "this needs OpenGL 3.3, which the graphics driver refuses (%s)", glfw_error);
    glfwMakeContextCurrent(*out);
#ifndef __EMSCRIPTEN__
    glfwSwapInterval(!chosen->frames);
#endif
    return TL_OK;
}

void window_toggle_full_screen(GLFWwindow *window) {
#ifdef __EMSCRIPTEN__
    (void)window; /* the browser has its own */
#else
    static tl_rect windowed;
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (glfwGetWindowMonitor(window)) {
        glfwSetWindowMonitor(window, NULL, windowed.x, windowed.y, windowed.width, windowed.height, GLFW_DONT_CARE);
    } else if (mode) {
        glfwGetWindowPos(window, &windowed.x, &windowed.y);
        glfwGetWindowSize(window, &windowed.width, &windowed.height);
        glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
#endif
}
