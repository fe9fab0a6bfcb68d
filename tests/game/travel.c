/* Exits, falls and edges. */
#include "rig.h"
#include "suites.h"

#define DOORWAY "P..E.. ###### "

static void leave_by_exit(const char *link) {
    SAVE({"A", DOORWAY, link}, {"B", ".P.... ###### ", .x = 20}, {"C", "..P.Q. ###### ", .x = 40});
    open_saved("side");
    play_until_trip(RIGHT);
}

TEST(an_exit_swaps_the_level_in_the_dark_and_leads_to_the_linked_spawn) {
    leave_by_exit(TO_ENTITY("QC"));
    const double x = rig.game.player.x / CELL;
    play(RIGHT, 1 - FRAME);
    assert_at("A", x, 1);
    assert_int_equal(rig.shown, 1);

    play(STILL, FRAME);
    assert_at("C", 4.5, 1);
    assert_true(rig.shown == 2 && rig.game.change.darkness == 1);
    assert_int_equal(finish_trip(), 60);
}

TEST(an_exit_may_name_a_level_or_lead_to_the_next) {
    leave_by_exit(TO_LEVEL("C"));
    finish_trip();
    assert_at("C", 2.5, 1);
    leave_by_exit(NULL);
    finish_trip();
    assert_at("B", 1.5, 1);
}

TEST(arriving_in_an_exit_does_not_lead_straight_back) {
    SAVE({"A", DOORWAY, TO_ENTITY("EB")}, {"B", ".E.... ###### ", TO_ENTITY("EA"), .x = 20});
    open_saved("side");
    play_until_trip(RIGHT);
    play(STILL, 5);
    assert_at("B", 1.5, 1);
    play(RIGHT, 0.5);
    play_until_trip(LEFT);
    finish_trip();
    assert_at("A", 3.5, 1);
}

static void check_dangles(const char *link, const char *message) {
    SAVE({"A", DOORWAY, link}, {"B", DOORWAY, .x = 20});
    open_saved("side");
    play(RIGHT, 3);
    assert_at("A", 6 - BODY_HALF_WIDTH, 1);
    assert_true(rig.reports == 1 && rig.shown == 1);
    assert_string_equal(rig.report, message);
}

TEST(a_dangling_link_is_reported_once_and_the_player_stays) {
    check_dangles(TO_ENTITY("gone"), "LEVEL_EXIT at 48, 0 in A leads nowhere: \"gone\" is not in the project");
    check_dangles(TO_LEVEL("Attic"), "LEVEL_EXIT at 48, 0 in A leads nowhere: \"Attic\" is not in the project");
    check_dangles("'__type':'Int','__value':7", "LEVEL_EXIT at 48, 0 in A leads nowhere: \"7\" is not in the project");
    check_dangles("'__type':'EntityRef','__value':null", "LEVEL_EXIT at 48, 0 in A leads nowhere: its link is empty");
}

TEST(a_level_that_cannot_be_shown_leaves_the_old_one_in_play) {
    leave_by_exit(TO_LEVEL("B"));
    rig.refuses_to_show = true;
    finish_trip();
    assert_string_equal(rig.report, "B is too large to show");
    play(LEFT, 2);
    assert_at("A", BODY_HALF_WIDTH, 1);
}

TEST(a_pit_and_lava_load_the_same_level_again) {
    SAVE({"A", "..P.. !!#.. ###.. "});
    open_saved("side");
    for (int falls = 1; falls <= 2; falls++) {
        play_until_trip(falls == 1 ? RIGHT : LEFT);
        assert_int_equal(finish_trip(), 60);
        assert_at("A", 2.5, 1);
        assert_int_equal(rig.shown, 1 + falls);
    }
}

TEST(an_edge_leads_to_the_same_place_in_the_neighbour) {
    SAVE({"A", ".P. ### "}, {"B", "...... ...... .....P ###..# ", .x = 3, .y = -2});
    open_saved("side");
    play_until_trip(RIGHT);
    const body before = rig.game.player;
    while (rig.shown == 1) play(RIGHT, FRAME);
    assert_at("B", before.x / CELL - 3, 3);
    assert_true(rig.game.player.speed_x == before.speed_x);

    /* A fall goes back to this side of the pit, not to the level's own spawn. */
    play_until_trip(RIGHT);
    finish_trip();
    assert_true(rig.game.player.x < CELL);
    play_until_trip(LEFT);
    finish_trip();
    assert_string_equal(journey_level(&rig.game)->name, "A");
}

TEST(a_neighbours_wall_stops_the_player) {
    SAVE({"A", ".P. ### "}, {"B", "#.. ### ", .x = 3});
    open_saved("side");
    play(RIGHT, 2);
    assert_at("A", 3 - BODY_HALF_WIDTH, 1);
}

TEST(a_pit_leads_to_the_level_below_unless_that_is_only_listed_there) {
    const sketch levels[] = {{"A", "P. #. "}, {"B", ".. .. ## ", .y = 2}, {0}};
    for (int listed = 0; listed < 2; listed++) {
        save_world(listed ? "LinearVertical" : "GridVania", levels);
        open_saved("side");
        play_until_trip(RIGHT);
        assert_int_equal(rig.game.change.trip.kind, listed ? TRIP_FALL : TRIP_EDGE);
        finish_trip();
        assert_string_equal(journey_level(&rig.game)->name, listed ? "A" : "B");
    }
}

TEST(from_above_every_edge_leads_on_or_is_a_wall) {
    SAVE({"A", "... .P. ... "}, {"North", "... ... ", .y = -2});
    open_saved("top-down");
    play(DOWN, 2);
    assert_at("A", 1.5, 3);
    play(UP, 3);
    assert_at("North", 1.5, BODY_HEIGHT);
}

int test_travel(void) {
    const struct CMUnitTest tests[] = {
        ON_RIG(an_exit_swaps_the_level_in_the_dark_and_leads_to_the_linked_spawn),
        ON_RIG(an_exit_may_name_a_level_or_lead_to_the_next),
        ON_RIG(arriving_in_an_exit_does_not_lead_straight_back),
        ON_RIG(a_dangling_link_is_reported_once_and_the_player_stays),
        ON_RIG(a_level_that_cannot_be_shown_leaves_the_old_one_in_play),
        ON_RIG(a_pit_and_lava_load_the_same_level_again),
        ON_RIG(an_edge_leads_to_the_same_place_in_the_neighbour),
        ON_RIG(a_neighbours_wall_stops_the_player),
        ON_RIG(a_pit_leads_to_the_level_below_unless_that_is_only_listed_there),
        ON_RIG(from_above_every_edge_leads_on_or_is_a_wall),
    };
    return cmocka_run_group_tests_name("travel", tests, NULL, NULL);
}
