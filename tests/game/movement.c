/* Spawning and moving within one level. */
#include "rig.h"
#include "suites.h"
#include "support/random.h"

static const body *const player = &rig.game.player;

static void open_room(const char *view, const char *rows) {
    SAVE({"Room", rows});
    open_saved(view);
}

/* In cells. */
static double height_of_jump(double seconds_held) {
    const double floor_y = player->y;
    double top = floor_y;
    for (int frame = 0; frame < 90; frame++) {
        play((intent){.jump_pressed = frame == 0, .jump_held = frame * FRAME < seconds_held}, FRAME);
        top = fmin(top, player->y);
    }
    assert_near(player->y, floor_y);
    return (floor_y - top) / CELL;
}

TEST(the_player_starts_on_the_spawn_of_the_first_level_that_has_one) {
    SAVE({"Title", "... ### "}, {"Room", "..... ...P. ##### ", .x = 10});
    open_saved("side");
    assert_at("Room", 3.5, 2);
    play(STILL, 1);
    assert_at("Room", 3.5, 2);
}

TEST(with_no_spawn_the_player_starts_on_dry_ground) {
    open_room("side", "....... ....... #!!!~~. ####### ");
    play(STILL, 1);
    assert_at("Room", 0.5, 2);
    assert_int_equal(rig.shown, 1);
}

TEST(with_no_spawn_the_player_is_not_shut_in) {
    open_room("side", "......... ...###... ...#.#... ...###... ......... ......... ");
    assert_at("Room", 4.5, 1);
}

TEST(walls_glass_and_bare_edges_stop_a_run) {
    open_room("side", "......G. ...P..G. ######## ");
    play(RIGHT, 2);
    assert_at("Room", 6 - BODY_HALF_WIDTH, 2);
    play(LEFT, 2);
    assert_at("Room", BODY_HALF_WIDTH, 2);
}

TEST(a_jump_clears_three_cells_and_less_if_let_go) {
    open_room("side", ". . . . . P # ");
    play(STILL, FRAME);
    const double full = height_of_jump(1), short_hop = height_of_jump(0.05);
    assert_true(full > 3 && full < 4);
    assert_true(short_hop > 1 && short_hop < 2);
}

TEST(there_is_no_jumping_in_the_air) {
    open_room("side", "P . . . . . . . . # ");
    play(STILL, 0.25);
    play(JUMP, 0.1);
    assert_true(player->speed_y > 0);
}

TEST(a_platform_is_passed_from_below_and_dropped_through) {
    open_room("side", ". . . - P # ");
    play(STILL, FRAME);
    play(JUMP, 1);
    assert_at("Room", 0.5, 3);
    play((intent){.y = 1, .jump_pressed = true}, 1);
    assert_at("Room", 0.5, 5);
}

TEST(a_ladder_is_climbed_to_its_top_and_back) {
    open_room("side", "... #H# .H. .H. .H. .HP ### ");
    play(LEFT, 0.15);
    play(UP, 2);
    play(STILL, 0.5);
    assert_at("Room", 1.5, 1);
    play(DOWN, 2);
    assert_at("Room", 1.5, 6);
}

TEST(a_swimmer_sinks_slowly_and_can_leap_out) {
    open_room("side", "... ... P.. ~~# ~~# ~~# ~~# ~~# ### ");
    play(STILL, 1);
    assert_int_equal(player->stance, STANCE_SWIMMING);
    play((intent){.x = 1, .jump_held = true}, 3);
    assert_at("Room", 3 - BODY_HALF_WIDTH, 3);
}

TEST(from_above_the_player_walks_every_way_at_one_speed) {
    open_room("top-down", "P....... ........ ........ ........ ........ ........ ........ ######## ");
    play(JUMP, 0.5);
    assert_at("Room", 0.5, 1);
    play((intent){1, 1}, 0.5);
    const double slanting = hypot(player->speed_x, player->speed_y);
    play(DOWN, 0.25);
    assert_near(player->speed_y, slanting);
    play((intent){-1, 1}, 3);
    assert_at("Room", BODY_HALF_WIDTH, 7);
}

TEST(no_play_at_any_frame_rate_ends_in_a_wall) {
    static const char *const views[] = {"side", "top-down"};
    rng luck = {1};
    for (int view = 0; view < 2; view++) {
        open_room(views[view], "########## #...H..#.# #.#-H-...# #...H.#..# ##P.H#.~~# #..#..G~~# ########## ");
        intent wish = STILL;
        for (int frame = 0; frame < 20000; frame++) {
            if (rng_one_in(&luck, 8)) wish.x = (float)rng_between(&luck, -1, 1);
            if (rng_one_in(&luck, 8)) wish.y = (float)rng_between(&luck, -1, 1);
            wish.jump_pressed = rng_one_in(&luck, 8);
            wish.jump_held = !rng_one_in(&luck, 8);
            journey_update(&rig.game, wish, rng_unit(&luck) / 10);
            assert_true(ground_has_room(&rig.game.land, body_box(player)));
        }
        assert_int_equal(rig.shown, 1);
    }
}

int test_movement(void) {
    const struct CMUnitTest tests[] = {
        ON_RIG(the_player_starts_on_the_spawn_of_the_first_level_that_has_one),
        ON_RIG(with_no_spawn_the_player_starts_on_dry_ground),
        ON_RIG(with_no_spawn_the_player_is_not_shut_in),
        ON_RIG(walls_glass_and_bare_edges_stop_a_run),
        ON_RIG(a_jump_clears_three_cells_and_less_if_let_go),
        ON_RIG(there_is_no_jumping_in_the_air),
        ON_RIG(a_platform_is_passed_from_below_and_dropped_through),
        ON_RIG(a_ladder_is_climbed_to_its_top_and_back),
        ON_RIG(a_swimmer_sinks_slowly_and_can_leap_out),
        ON_RIG(from_above_the_player_walks_every_way_at_one_speed),
        ON_RIG(no_play_at_any_frame_rate_ends_in_a_wall),
    };
    return cmocka_run_group_tests_name("movement", tests, NULL, NULL);
}
