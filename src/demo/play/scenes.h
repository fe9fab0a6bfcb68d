/* The scenes to dig in. */
#ifndef DEMO_SCENES_H
#define DEMO_SCENES_H

#include "shell/scene.h"

extern const demo_scene sandbox_scene, endless_scene, bake_scene;

#endif
