/* Draws a whole lit level into an image. */
#ifndef SCENE_SNAPSHOT_H
#define SCENE_SNAPSHOT_H

#include "scene/stage.h"

typedef struct {
    lighting_options lighting;
    tl_style style;
    int scale;
    bool light_only;
} snapshot_options;

/* Needs a current GL context, and leaves nothing in it. */
tl_result snapshot_take(tl_gl_proc (*load)(const char *name), const meaning *sense, const level *place,
                        const snapshot_options *options, image *out);

#endif
