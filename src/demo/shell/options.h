/* The command line. */
#ifndef DEMO_OPTIONS_H
#define DEMO_OPTIONS_H

#include <stdio.h>

#include "shell/look.h"

typedef struct {
    double x, y;
    bool given;
} point_option;

typedef struct {
    const char *project, *level, *rules; /* null unless given */
    const char *scene, *screenshot;
    int frames; /* 0 runs until the window closes */
    int width, height;
    look look;
    bool hour_given; /* otherwise each scene may start at an hour of its own */
    point_option camera, player, aim;
    float zoom; /* pixels a tile; 0 suits the window */
    int penumbra;
    float reflectivity;
    bool twelve_bit, fireflies, flashlight, two_button, paused, no_hud, help, version;
} options;

/* The strings stay those of `arguments`, which holds no program name and ends in null. */
tl_result options_parse(char *const *arguments, options *out);

void options_help(FILE *to);

#endif
