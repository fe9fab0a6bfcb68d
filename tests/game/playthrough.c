/* Plays our own game from start to end, with nothing but what a player can ask for. Places are in cells. */
#include "game/own_game.h"
#include "rig.h"
#include "suites.h"

enum { PATIENCE_FRAMES = 900, MAX_EXITS = 16 };

static const body *const player = &rig.game.player;
static const entity *arrivals[MAX_EXITS];
static int exits_taken;

static void step(intent wish, int *frames) {
    if (++*frames > PATIENCE_FRAMES || transition_holds_player(&rig.game.change))
        fail_msg("lost at %.1f, %.1f in %s", player->x / CELL, player->y / CELL, journey_level(&rig.game)->name);
    play(wish, FRAME);
}

/* Steers until the player stands in a column. */
static void go(double column, bool jumps) {
    int frames = 0;
    for (double way; fabs(way = column + 0.5 - player->x / CELL) > 0.1 || player->stance != STANCE_GROUNDED;) {
        const bool swims = player->stance == STANCE_SWIMMING;
        step((intent){(float)fmax(-1, fmin(1, 1.5 * way)), 0, jumps && frames == 0, jumps || swims}, &frames);
    }
}

static void run_to(double column) { go(column, false); }

static void jump(double from, double to) {
    run_to(from);
    go(to, true);
}

static void climb(double column, int to_row) {
    run_to(column);
    for (int frames = 0; player->y > to_row * CELL;) step(UP, &frames);
}

static void travel(intent way, trip_kind kind, const char *to) {
    play_until_trip(way);
    const trip taken = rig.game.change.trip;
    assert_int_equal(taken.kind, kind);
    finish_trip();
    assert_string_equal(journey_level(&rig.game)->name, to);
    if (kind != TRIP_EXIT) return;
    assert_near(player->x, taken.arrival->area.x + taken.arrival->area.width / 2.0);
    int known = 0;
    while (known < exits_taken && arrivals[known] != taken.arrival) known++;
    if (known == exits_taken) arrivals[exits_taken++] = taken.arrival;
}

static int exit_count(void) {
    const project *game = rig.game.project;
    int count = 0;
    for (int i = 0; i < game->entity_def_count; i++)
        if (rig.game.land.plan.meaning->guesses[SUBJECT_ENTITY][i].role == ROLE_EXIT)
            count += game->entity_defs[i]->instance_count;
    return count;
}

static void reach_the_chasm(void) {
    jump(11, 14);
    jump(15, 22);
    run_to(34);
}

TEST(the_game_is_played_through_every_exit_and_one_fall) {
    static char path[MAX_PATH_BYTES];
    assert_ok(own_game_path("", path));
    open_project(path);
    assert_at("Meadow", 7.5, 14);
    reach_the_chasm();
    run_to(34.5);
    travel((intent){.x = 0.3f}, TRIP_FALL, "Meadow");
    assert_at("Meadow", 7.5, 14);
    reach_the_chasm();
    jump(34, 38), jump(38, 41);
    travel(RIGHT, TRIP_EDGE, "Hollow");

    jump(14, 18), jump(19, 23), run_to(29);
    jump(29, 32), jump(37, 40);
    travel(RIGHT, TRIP_EXIT, "Forge");
    travel(LEFT, TRIP_EXIT, "Hollow");
    travel(RIGHT, TRIP_EXIT, "Forge");

    jump(10, 14), jump(18, 22), jump(24, 28), jump(29, 32), jump(33, 37);
    climb(41, 9);
    travel(RIGHT, TRIP_EXIT, "Chapel");
    travel(LEFT, TRIP_EXIT, "Forge");
    travel(RIGHT, TRIP_EXIT, "Chapel");

    jump(18, 21);
    travel(RIGHT, TRIP_EXIT, "Meadow");
    assert_int_equal(exits_taken, exit_count());
    assert_int_equal(rig.reports, 0);
}

int test_playthrough(void) {
    const struct CMUnitTest tests[] = {
        ON_RIG(the_game_is_played_through_every_exit_and_one_fall),
    };
    return cmocka_run_group_tests_name("playthrough", tests, NULL, NULL);
}
