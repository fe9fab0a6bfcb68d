#include "game/systems/movement.h"

/* In units and seconds. A full jump clears three units up or five across. */
#define RUN_SPEED 7.5
#define WALK_SPEED 6.5
#define CLIMB_SPEED 5.5
#define JUMP_SPEED 18.0
#define FALL_SPEED 22.0
#define SWIM_SPEED 4.5
#define SINK_SPEED 2.5
#define GRAVITY 48.0
#define CUT_GRAVITY 130.0
#define GROUND_GRIP 70.0
#define AIR_GRIP 45.0
#define WATER_GRIP 30.0
#define GRACE_SECONDS 0.1
#define LONGEST_STEP (1.0 / 120)

/* The highest kerb that is walked up, and the widest corner that is slipped round. */
#define KERB 0.3

/* Less than this is a slanted stick, not a wish to climb. */
#define FIRM_PUSH 0.5

static double approach(double from, double to, double most) { return from + fmax(-most, fmin(most, to - from)); }

/* These say whether it got all the way. */
static bool move_x(body *who, const ground *land, double units) {
    const double wanted = units * who->unit, moved = ground_sweep_x(land, body_box(who), wanted);
    who->x += moved;
    return moved == wanted;
}

static bool move_y(body *who, const ground *land, double units, bool on_platforms) {
    const double wanted = units * who->unit, moved = ground_sweep_y(land, body_box(who), wanted, on_platforms);
    who->y += moved;
    return moved == wanted;
}

/* For a blocked move along one axis: the side, -1 or 1, on which a small shift would clear it; or 0. */
static double way_round(const body *who, const ground *land, double dx, double dy) {
    for (int i = 0; i < 6; i++) {
        const double side = i % 2 ? 1 : -1, shift = side * KERB * (1 + floor(i / 2.0)) / 3;
        body ghost = *who;
        if (dy == 0 ? move_y(&ghost, land, shift, false) && move_x(&ghost, land, dx)
                    : move_x(&ghost, land, shift) && move_y(&ghost, land, dy, false))
            return side;
    }
    return 0;
}

static void walk(body *who, const ground *land, intent wish, double seconds) {
    const bool wades = ground_role_at(land, who->x, body_middle_y(who)) == ROLE_WATER;
    const double speed = (wades ? SWIM_SPEED : WALK_SPEED) / fmax(1, hypotf(wish.x, wish.y));
    who->speed_x = approach(who->speed_x, wish.x * speed, GROUND_GRIP * seconds);
    who->speed_y = approach(who->speed_y, wish.y * speed, GROUND_GRIP * seconds);
    const double dx = who->speed_x * seconds, dy = who->speed_y * seconds;
    if (!move_x(who, land, dx) && wish.y == 0) move_y(who, land, way_round(who, land, dx, 0) * fabs(dx), false);
    if (!move_y(who, land, dy, false) && wish.x == 0) move_x(who, land, way_round(who, land, 0, dy) * fabs(dy));
    who->stance = STANCE_GROUNDED;
}

static bool ladder_at(const body *who, const ground *land, double units_down) {
    return ground_role_at(land, who->x, who->y + units_down * who->unit) == ROLE_LADDER;
}

static bool holds_ladder(const body *who, const ground *land, intent wish) {
    const bool beside = ladder_at(who, land, -0.001) || ladder_at(who, land, -BODY_HEIGHT / 2);
    if (wish.y > FIRM_PUSH) return ladder_at(who, land, 0.001);
    if (wish.y < -FIRM_PUSH) return beside && !(who->jumping && who->speed_y < -CLIMB_SPEED);
    return beside && who->stance == STANCE_CLIMBING && who->jump_wish <= 0;
}

static void climb(body *who, const ground *land, intent wish, double seconds) {
    const layout *plan = &land->plan;
    const double middle = plan->origin_x + (floor(layout_cell_x(plan, who->x)) + 0.5) * plan->cell_size;
    const bool steps = fabsf(wish.y) > FIRM_PUSH;
    who->speed_x = steps ? 0 : wish.x * CLIMB_SPEED;
    who->speed_y = steps ? wish.y * CLIMB_SPEED : 0;
    move_x(who, land,
           steps ? approach(0, (middle - who->x) / who->unit, CLIMB_SPEED * seconds) : who->speed_x * seconds);
    move_y(who, land, who->speed_y * seconds, false);
    who->stance = STANCE_CLIMBING, who->jumping = false;
    who->ledge_grace = GRACE_SECONDS, who->jump_wish = 0;
}

/* Says whether it stood on a platform, which it has now dropped into. */
static bool drop_through(body *who, const ground *land) {
    body ghost = *who;
    if (who->stance != STANCE_GROUNDED || !move_y(&ghost, land, 0.01, false)) return false;
    who->y = ghost.y;
    return true;
}

static void leave_ground(body *who, const ground *land, intent wish) {
    if (wish.y <= FIRM_PUSH || !drop_through(who, land)) who->speed_y = -JUMP_SPEED, who->jumping = true;
    who->jump_wish = who->ledge_grace = 0;
}

static void swim(body *who, const ground *land, intent wish, double seconds) {
    const bool rises = wish.jump_held || wish.y < -FIRM_PUSH;
    const double wanted = rises ? -SWIM_SPEED : wish.y > FIRM_PUSH ? SWIM_SPEED : SINK_SPEED;
    who->speed_y = approach(who->speed_y, wanted, (who->speed_y > SWIM_SPEED ? 4 : 1) * WATER_GRIP * seconds);
    const bool head_is_out = ground_role_at(land, who->x, body_box(who).top) != ROLE_WATER;
    if (rises && head_is_out && who->speed_y <= 0) who->speed_y = -0.8 * JUMP_SPEED;
    who->jumping = false;
}

static void run_across(body *who, const ground *land, double units) {
    if (move_x(who, land, units)) return;
    body ghost = *who;
    if (who->stance == STANCE_GROUNDED && move_y(&ghost, land, -KERB, false) && move_x(&ghost, land, units)) {
        move_y(&ghost, land, KERB, true);
        *who = ghost;
    } else {
        who->speed_x = 0;
    }
}

static void run(body *who, const ground *land, intent wish, double seconds) {
    const bool swims = ground_role_at(land, who->x, body_middle_y(who)) == ROLE_WATER;
    if (who->stance == STANCE_CLIMBING) who->speed_y = 0;
    if (who->jump_wish > 0 && who->ledge_grace > 0) leave_ground(who, land, wish);

    const double grip = swims ? WATER_GRIP : who->stance == STANCE_GROUNDED ? GROUND_GRIP : AIR_GRIP;
    who->speed_x = approach(who->speed_x, wish.x * (swims ? SWIM_SPEED : RUN_SPEED), grip * seconds);
    run_across(who, land, who->speed_x * seconds);

    const double gravity = who->jumping && !wish.jump_held ? CUT_GRAVITY : GRAVITY;
    if (swims) swim(who, land, wish, seconds);
    else who->speed_y = fmin(who->speed_y + gravity * seconds, FALL_SPEED);
    const double dy = who->speed_y * seconds;
    const bool stopped = !move_y(who, land, dy, true);
    const double side = stopped && dy < 0 ? way_round(who, land, 0, dy) : 0;
    if (side != 0) move_x(who, land, side * KERB / 3);
    else if (stopped) who->speed_y = 0;

    who->jumping &= who->speed_y < 0;
    who->stance = stopped && dy > 0 ? STANCE_GROUNDED : swims ? STANCE_SWIMMING : STANCE_AIRBORNE;
    if (who->stance == STANCE_GROUNDED) who->ledge_grace = GRACE_SECONDS;
}

void movement_update(body *who, const ground *land, intent wish, double seconds) {
    const int steps = (int)ceil(seconds / LONGEST_STEP);
    if (steps <= 0) return;
    const double step = seconds / steps, from_x = who->x, from_y = who->y;
    if (wish.jump_pressed) who->jump_wish = GRACE_SECONDS;
    for (int i = 0; i < steps; i++) {
        if (land->top_down) walk(who, land, wish, step);
        else if (holds_ladder(who, land, wish)) climb(who, land, wish, step);
        else run(who, land, wish, step);
        who->jump_wish -= step, who->ledge_grace -= step;
    }
    if (wish.x != 0) who->faces_left = wish.x < 0;
    const double moved = hypot(who->x - from_x, who->y - from_y) / who->unit;
    who->stride = moved > 0.5 * seconds ? who->stride + moved : 0;
}

void movement_boost(body *who) {
    if (who->stance != STANCE_AIRBORNE || who->speed_y >= 0) return;
    who->speed_y = fmin(who->speed_y, -0.85 * JUMP_SPEED);
    who->jumping = false;
}
