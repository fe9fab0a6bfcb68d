#include "game/systems/spawning.h"

#include "level/meaning/links.h"

enum { SMALLEST_UNIT = 8, USUAL_UNIT = 16 };

/* One cell, but on a fine grid as tall as the project's spawns, which stand for its hero. */
static double unit_for(const layout *plan) {
    const project *game = plan->meaning->project;
    double unit = SMALLEST_UNIT;
    for (int i = 0; i < game->entity_def_count; i++)
        if (plan->meaning->guesses[SUBJECT_ENTITY][i].role == ROLE_SPAWN)
            unit = fmax(unit, fmin(game->entity_defs[i]->height, USUAL_UNIT));
    return fmax(unit, plan->cell_size);
}

/* How poor a place is to start in: 0 for dry footing, and most for one without room. */
typedef enum { SPOT_GOOD, SPOT_WET, SPOT_SHUT_IN, SPOT_IN_THE_AIR, SPOT_DEADLY, SPOT_BLOCKED } spot;

static spot rate(const body *who, const ground *land) {
    if (!ground_has_room(land, body_box(who))) return SPOT_BLOCKED;
    const role around = ground_role_at(land, who->x, body_middle_y(who));
    if (around == ROLE_LAVA) return SPOT_DEADLY;
    if (!land->top_down && ground_sweep_y(land, body_box(who), 1, true) == 1) return SPOT_IN_THE_AIR;
    return around == ROLE_WATER ? SPOT_WET : SPOT_GOOD;
}

/* Moves to the best cell, the nearest of equals. All that are no worse than `enough` are equal. */
static void move_to_best(body *who, const ground *land, spot enough) {
    const layout *plan = &land->plan;
    const body from = *who;
    spot best = SPOT_BLOCKED;
    double nearest = 0;
    for (int row = 0; row < plan->rows; row++)
        for (int column = 0; column < plan->columns; column++) {
            body ghost = from;
            ghost.x = plan->origin_x + (column + 0.5) * plan->cell_size;
            ghost.y = plan->origin_y + (row + 1) * plan->cell_size;
            const double distance = fabs(ghost.x - from.x) + fabs(ghost.y - from.y);
            if (best == enough && distance >= nearest) continue;
            spot rating = rate(&ghost, land);
            if (rating < SPOT_SHUT_IN && !land->in_main_space[row * plan->columns + column]) rating = SPOT_SHUT_IN;
            if (rating < enough) rating = enough;
            if (rating < best || (rating == best && distance < nearest))
                best = rating, nearest = distance, *who = ghost;
        }
}

void spawn_in_place(body *who, const ground *land) {
    who->unit = unit_for(&land->plan);
    if (rate(who, land) == SPOT_BLOCKED) move_to_best(who, land, SPOT_IN_THE_AIR);
}

void spawn_at(body *who, const ground *land, const entity *marker) {
    const level *place = land->plan.level;
    if (!marker) marker = level_spawn(land->plan.meaning, place);
    const tl_rect area = marker ? marker->area : (tl_rect){0, 0, place->width, place->height / 2};
    *who =
        (body){area.x + area.width / 2.0, area.y + area.height, unit_for(&land->plan), .faces_left = who->faces_left};
    if (marker) spawn_in_place(who, land);
    else move_to_best(who, land, SPOT_GOOD);
    if (rate(who, land) == SPOT_GOOD) who->stance = STANCE_GROUNDED;
}
