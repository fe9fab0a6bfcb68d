/* Saving the project while it is played. Each save has another size, so none depends on the clock's grain. */
#include <stdio.h>

#include "rig.h"
#include "suites.h"

#define AGAINST_WALL (4 - BODY_HALF_WIDTH)

static void walk_to_the_wall(void) {
    SAVE({"A", "..... P...# ##### "});
    open_saved("side");
    play(RIGHT, 1);
    assert_at("A", AGAINST_WALL, 2);
}

TEST(a_save_reloads_the_level_round_the_player) {
    walk_to_the_wall();
    assert_int_equal(rig.shown, 1);
    SAVE({"New", "P # ", .x = 20}, {"A", "...... P..... ###### "});
    play(STILL, 1);
    assert_at("A", AGAINST_WALL, 2);
    assert_int_equal(rig.shown, 2);
    play(RIGHT, 1);
    assert_at("A", 6 - BODY_HALF_WIDTH, 2);
}

TEST(a_level_that_grows_to_the_left_carries_the_player_along) {
    walk_to_the_wall();
    SAVE({"A", "....... ..P...# ####### ", .x = -2});
    play(STILL, 1);
    assert_at("A", 2 + AGAINST_WALL, 2);
}

TEST(a_player_who_is_walled_in_steps_out) {
    walk_to_the_wall();
    SAVE({"A", "...... P##### ###### "});
    play(STILL, 1);
    assert_at("A", 3.5, 1);
}

TEST(a_player_whose_level_is_deleted_starts_again) {
    walk_to_the_wall();
    SAVE({"B", ".P ## "});
    play(STILL, 1);
    assert_at("B", 1.5, 1);
}

TEST(a_broken_save_keeps_the_level_and_says_why_until_a_good_one) {
    walk_to_the_wall();
    write_text(PROJECT, "{\"levels\": [\n{");
    play(LEFT, 2);
    assert_at("A", BODY_HALF_WIDTH, 2);
    assert_true(rig.shown == 1 && rig.reports == 1);
    assert_non_null(strstr(rig.game.broken_save, PROJECT ":2:"));

    assert_int_equal(remove(PROJECT), 0);
    play(STILL, 1);
    assert_non_null(strstr(rig.game.broken_save, "cannot read"));

    SAVE({"A", ".. P. ## "});
    play(STILL, 1);
    assert_string_equal(rig.game.broken_save, "");
    assert_int_equal(journey_level(&rig.game)->width, 32);
}

TEST(the_rules_file_is_watched_too) {
    walk_to_the_wall();
    write_text("world.rules.json", "{\"veiw\": \"top-down\"}");
    play(STILL, 1);
    assert_non_null(strstr(rig.game.broken_save, "veiw"));
    write_text("world.rules.json", "{\"view\": \"top-down\"}\n");
    play(STILL, 1);
    assert_true(rig.game.land.top_down);
}

TEST(a_save_during_a_fade_is_taken_up_after_it) {
    SAVE({"A", "PE ## "}, {"B", "P ", .x = 20});
    open_saved("top-down");
    play_until_trip(RIGHT);
    SAVE({"A", "PE ## "}, {"B", "P.. ", .x = 20});
    finish_trip();
    assert_at("B", 0.5, 1);
    assert_int_equal(journey_level(&rig.game)->width, 48);
}

int test_reloading(void) {
    const struct CMUnitTest tests[] = {
        ON_RIG(a_save_reloads_the_level_round_the_player),
        ON_RIG(a_level_that_grows_to_the_left_carries_the_player_along),
        ON_RIG(a_player_who_is_walled_in_steps_out),
        ON_RIG(a_player_whose_level_is_deleted_starts_again),
        ON_RIG(a_broken_save_keeps_the_level_and_says_why_until_a_good_one),
        ON_RIG(the_rules_file_is_watched_too),
        ON_RIG(a_save_during_a_fade_is_taken_up_after_it),
    };
    return cmocka_run_group_tests_name("reloading", tests, NULL, NULL);
}
