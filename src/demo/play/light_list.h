/* Dynamic lights, named afresh each frame. The nth of one frame moves the nth of the last, so one that stays as it
 * was costs nothing. */
#ifndef DEMO_LIGHT_LIST_H
#define DEMO_LIGHT_LIST_H

#include <tilelight/tilelight.h>

enum { MAX_LISTED_LIGHTS = 1536 };

/* All zero is empty. */
typedef struct {
    tl_light_id ids[MAX_LISTED_LIGHTS];
    int in_world, named;
} light_list;

/* Lights past the limit are left out. */
tl_result light_list_put(light_list *list, tl_world *world, const tl_light *light);

/* Ends the frame: removes the lights that it did not name. */
tl_result light_list_finish(light_list *list, tl_world *world);

#endif
