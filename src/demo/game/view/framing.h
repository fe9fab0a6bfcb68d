/* The camera: follows the player at a whole zoom, and stays within the level. */
#ifndef GAME_FRAMING_H
#define GAME_FRAMING_H

#include "game/systems/journey.h"
#include "shell/shell.h"

typedef struct {
    double x, y;  /* the point that it follows, in the level's pixels */
    double lead;  /* how far it looks ahead, in units */
    int closer;   /* steps of zoom that the player has asked for */
    bool settled; /* false makes it jump to the player */
} framing;

/* Gives the view in the level's pixels, with its corner on a whole pixel of the window. */
camera framing_update(framing *eye, const shell *host, const journey *game);

#endif
