#include "game/systems/triggers.h"

const entity *triggers_exit(const body *who, const ground *land) {
    const level *place = land->plan.level;
    const box own = body_box(who);
    for (int i = 0; i < place->entity_count; i++) {
        const entity *thing = &place->entities[i];
        const tl_rect area = thing->area;
        /* Meeting edges count, for an exit that is set into a wall or a floor. */
        const double reach = who->unit / 64;
        if (meaning_of_entity(land->plan.meaning, thing)->role == ROLE_EXIT && own.right + reach > area.x &&
            own.left - reach < area.x + area.width && own.bottom + reach > area.y &&
            own.top - reach < area.y + area.height)
            return thing;
    }
    return NULL;
}

trip triggers_bounds(const body *who, const ground *land) {
    const level *place = land->plan.level;
    const double x = who->x, y = body_middle_y(who);
    const bool inside = x >= 0 && y >= 0 && x < place->width && y < place->height;
    const layout *next = inside ? NULL : ground_neighbour_at(land, x, y);
    if (next) return (trip){TRIP_EDGE, next->level};
    const bool lost = body_box(who).top > place->height || ground_role_at(land, x, y) == ROLE_LAVA;
    return (trip){lost ? TRIP_FALL : TRIP_NONE, place};
}
