/* What shines in a level's bake: its openings to the sky, its lava and its lights. */
#ifndef LEVEL_LIGHT_EMITTERS_H
#define LEVEL_LIGHT_EMITTERS_H

#include "level/light/daylight.h"

typedef struct {
    tl_emitter *items; /* the sky's first, in white, then the lava's */
    int count, sky_count, lava_count;
} emitter_list;

/* `sunny` is from daylight_cells. The list lasts as long as the layout. */
tl_result emitters_find(layout *plan, const daylight *day, const bool *sunny, emitter_list *out);

#endif
