/* An OpenGL context with no window: through EGL, or on macOS and Windows through a hidden GLFW window. */
#ifndef SCENE_HEADLESS_H
#define SCENE_HEADLESS_H

#include <tilelight/tilelight.h>

typedef enum { HEADLESS_GL_3_3, HEADLESS_ES_3_0 } headless_api;
typedef struct headless headless;
typedef void (*headless_proc)(void);

/* Makes a context and makes it current. Draw into a framebuffer object: there may be no default one.
 * tl_last_error says why it failed. */
tl_result headless_create(headless_api api, headless **context);
tl_result headless_make_current(headless *context);

/* Null is ignored. */
void headless_destroy(headless *context);

/* The GL loader, once a context is made. */
headless_proc headless_load(const char *name);

#endif
