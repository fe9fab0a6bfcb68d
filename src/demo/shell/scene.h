/* What the shell needs of a scene. A failure ends the program with the text of tl_last_error. */
#ifndef DEMO_SCENE_H
#define DEMO_SCENE_H

#include "shell/shell.h"

typedef struct {
    const char *name; /* for --scene and the scene's tab */
    size_t size;      /* of the scene's state, which the shell allocates and zeroes */

    /* Called when the scene is first shown; it then stays open behind the others. */
    tl_result (*open)(void *state, shell *host);

    /* Once a frame. Before `draw`, the picture is transparent black; after it, the shell adds the HUD. */
    tl_result (*update)(void *state, shell *host);
    tl_result (*draw)(void *state, shell *host);

    /* Also called after `open` has failed. */
    void (*close)(void *state, shell *host);
} demo_scene;

#endif
