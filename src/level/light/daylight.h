/* Where daylight gets into a level. */
#ifndef LEVEL_LIGHT_DAYLIGHT_H
#define LEVEL_LIGHT_DAYLIGHT_H

#include "level/meaning/layout.h"

typedef struct {
    level_guess guess; /* the level's rules, with the rest guessed */
    bool *openings;    /* for each column: its top cell lets the sky in */
    bool own_light;    /* the level has lights or lava */
} daylight;

/* The result lasts as long as the layout. */
tl_result daylight_guess(layout *plan, daylight *out);

/* Sets, for each cell, whether the sky shines straight on it. `terrain` is the level's ART_TERRAIN. */
tl_result daylight_cells(const layout *plan, const daylight *day, const image *terrain, bool *sunny);

#endif
