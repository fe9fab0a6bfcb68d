/* macOS and Windows have no EGL, and always a display. The handle is the hidden window. */
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "scene/headless.h"

static tl_result no_context(void) {
    const char *cause = NULL;
    glfwGetError(&cause);
    return tl_fail(TL_ERROR_GL, "cannot start OpenGL: %s", cause ? cause : "no driver offers it");
}

tl_result headless_create(headless_api api, headless **context) {
    *context = NULL;
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    glfwInitHint(GLFW_COCOA_MENUBAR, GLFW_FALSE);
    if (!glfwInit()) return no_context();
    const bool desktop = api == HEADLESS_GL_3_3;
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CLIENT_API, desktop ? GLFW_OPENGL_API : GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    if (desktop) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    }
    *context = (headless *)glfwCreateWindow(1, 1, "tilelight", NULL, NULL);
    return *context ? headless_make_current(*context) : no_context();
}

tl_result headless_make_current(headless *context) {
    glfwMakeContextCurrent((GLFWwindow *)context);
    return glfwGetCurrentContext() == (GLFWwindow *)context ? TL_OK : no_context();
}

void headless_destroy(headless *context) {
    if (context) glfwDestroyWindow((GLFWwindow *)context);
}

headless_proc headless_load(const char *name) { return glfwGetProcAddress(name); }
