/* Tells a level's main space from the pockets that are walled off from it. */
#ifndef GAME_SPACES_H
#define GAME_SPACES_H

#include "level/meaning/layout.h"

/* Gives, for each cell, whether it is in the largest connected open space. That lasts as long as the layout. */
tl_result spaces_find_main(layout *plan, const bool **in_main);

#endif
