/* Finds the game that comes with the program. */
#ifndef GAME_OWN_GAME_H
#define GAME_OWN_GAME_H

#include "level/io/paths.h"

/* `program` is argv[0], for systems that cannot say where the program lies. */
tl_result own_game_path(const char *program, char out[MAX_PATH_BYTES]);

#endif
