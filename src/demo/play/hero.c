#include "play/hero.h"

#include "world/noise.h"

#define HALF_WIDTH 0.38
#define HEIGHT 1.85
#define SKIN 1e-4 /* keeps the body off the faces that it rests against */
#define RUN_SPEED 11.0f
#define JUMP_SPEED 23.0f
#define FALL_SPEED 45.0f
#define GRAVITY 60.0f
#define LONGEST_STEP 0.008f /* seconds; no step crosses a whole tile */

static tl_rect cells_under(point feet) {
    const int left = floor_int(feet.x - HALF_WIDTH), top = floor_int(feet.y - HEIGHT);
    return (tl_rect){left, top, floor_int(feet.x + HALF_WIDTH) + 1 - left, floor_int(feet.y - SKIN) + 1 - top};
}

bool hero_touches(const hero *body, int x, int y) {
    const tl_rect cells = cells_under(body->feet);
    return x >= cells.x && x < cells.x + cells.width && y >= cells.y && y < cells.y + cells.height;
}

static bool fits(const terrain *land, point feet) {
    const tl_rect cells = cells_under(feet);
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            if (!terrain_holds(land, x, y) || is_solid(terrain_at(land, x, y).block)) return false;
    return true;
}

void hero_place(hero *body, const terrain *land, point feet) {
    while (!fits(land, feet) && terrain_holds(land, floor_int(feet.x), floor_int(feet.y) - 3))
        feet.y = ceil(feet.y) - 1;
    *body = (hero){feet, .grounded = !fits(land, (point){feet.x, feet.y + 0.1}), .faces_left = body->faces_left};
}

static void move_across(hero *body, const terrain *land, bool may_climb, float seconds) {
    const point ahead = {body->feet.x + body->speed_x * seconds, body->feet.y}, raised = {ahead.x, ceil(ahead.y) - 1};
    if (fits(land, ahead)) {
        body->feet = ahead;
    } else if (may_climb && fits(land, raised)) {
        body->step_lag += (float)(ahead.y - raised.y);
        body->feet = raised;
    } else {
        body->speed_x = 0;
    }
}

static void move_down(hero *body, const terrain *land, float seconds) {
    const point next = {body->feet.x, body->feet.y + body->speed_y * seconds};
    const bool free = fits(land, next);
    body->grounded = !free && body->speed_y > 0;
    if (free) body->feet = next;
    else body->speed_y = 0;
    if (body->grounded) body->feet.y = floor(next.y);
}

static void step(hero *body, const terrain *land, float run, bool jump, float seconds) {
    const bool swims = is_liquid(terrain_at(land, floor_int(body->feet.x), floor_int(body->feet.y - 0.5)).block);
    body->speed_x = blend(body->speed_x, run * RUN_SPEED * (swims ? 0.55f : 1), 14 * seconds);
    /* Letting go of the key cuts a jump short. */
    body->speed_y += GRAVITY * (body->speed_y < 0 && !jump ? 2.2f : 1) * seconds;
    body->speed_y = fminf(body->speed_y, swims ? FALL_SPEED / 9 : FALL_SPEED);
    if (jump && (body->grounded || swims)) body->speed_y = swims ? -JUMP_SPEED / 2 : -JUMP_SPEED;
    move_across(body, land, body->grounded || swims, seconds);
    move_down(body, land, seconds);
}

void hero_move(hero *body, const terrain *land, float run, bool jump, float seconds) {
    if (!fits(land, body->feet)) {
        if (terrain_holds(land, floor_int(body->feet.x), floor_int(body->feet.y))) hero_place(body, land, body->feet);
        return;
    }
    const int steps = (int)ceilf(seconds / LONGEST_STEP);
    for (int i = 0; i < steps; i++) step(body, land, run, jump, seconds / (float)steps);
    if (run != 0) body->faces_left = run < 0;
    if (fabsf(body->speed_x) < 0.05f) body->speed_x = 0;
    body->stride = fabsf(body->speed_x) > 1 ? body->stride + fabsf(body->speed_x) * seconds : 0;
    body->step_lag = fmaxf(0, fminf(body->step_lag, 1.2f) - 12 * seconds);
}
