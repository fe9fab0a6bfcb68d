#include "play/light_list.h"

#include "level/io/memory.h"

tl_result light_list_put(light_list *list, tl_world *world, const tl_light *light) {
    if (list->named == MAX_LISTED_LIGHTS) return TL_OK;
    if (list->named < list->in_world) return tl_light_set(world, list->ids[list->named++], light);
    TRY(tl_light_add(world, light, &list->ids[list->named]));
    list->in_world = ++list->named;
    return TL_OK;
}

tl_result light_list_finish(light_list *list, tl_world *world) {
    while (list->in_world > list->named) TRY(tl_light_remove(world, list->ids[--list->in_world]));
    list->named = 0;
    return TL_OK;
}
