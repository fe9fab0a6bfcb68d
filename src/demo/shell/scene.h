/* What the shell needs of a scene. A failure ends the program with the text of tl_last_error. */
#ifndef DEMO_SCENE_H
#define DEMO_SCENE_H

#include "shell/stage.h"

typedef struct {
    const char *name; /* for --scene and the scene's tab */
    size_t size;      /* of the scene's state, which the shell allocates and zeroes */

    /* Called when the scene is first shown; it then stays open behind the others. */
    tl_result (*open)(void *state, stage *on);

    /* Once a frame. Before `draw`, the picture is transparent black; after it, the shell adds the HUD. */
    tl_result (*update)(void *state, stage *on);
    tl_result (*draw)(void *state, stage *on);

    /* Also called after `open` has failed. */
    void (*close)(void *state, stage *on);
} demo_scene;

#endif
