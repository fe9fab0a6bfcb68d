/* Plays the command line's LDtk project, or else our own. */
#ifndef GAME_GAME_SCENE_H
#define GAME_GAME_SCENE_H

#include "shell/scene.h"

extern const demo_scene game_scene;

#endif
