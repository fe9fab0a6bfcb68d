/* The frame loop, as steps, so that a browser can drive it too. */
#ifndef DEMO_APP_H
#define DEMO_APP_H

#include "shell/overlay.h"

enum { MAX_SCENES = 8 };

typedef struct {
    shell shell;
    scene_tabs tabs;
    void *states[MAX_SCENES]; /* null until shown */
    GLFWwindow *window;
    double last_time;
    int frames_drawn;
    bool finished;
} app;

/* `run` starts zeroed but for its tabs, and its shell's options and program. Close it even after a failure. */
tl_result app_open(app *run);
tl_result app_step(app *run);
void app_close(app *run);

#endif
