/* The shell's part of the HUD: scene tabs, figures, keys and notices. */
#ifndef DEMO_OVERLAY_H
#define DEMO_OVERLAY_H

#include "shell/scene.h"

typedef struct {
    const demo_scene *const *scenes;
    int count, current;
} scene_tabs;

/* The tab clicked in this frame, or else the current one. */
int overlay_clicked_tab(shell *host, scene_tabs tabs);

void overlay_draw(shell *host, scene_tabs tabs);

#endif
