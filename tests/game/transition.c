#include "rig.h"
#include "suites.h"

static void check_fades(trip_kind kind, double seconds) {
    transition change = {0};
    transition_start(&change, (trip){kind});
    transition_advance(&change, seconds / 4);
    assert_true(change.phase == PHASE_FADING_OUT && change.darkness == 0.25 && transition_holds_player(&change));
    transition_advance(&change, 3 * seconds / 4);
    assert_true(change.phase == PHASE_LOADING && change.darkness == 1);

    transition_advance(&change, 100);
    assert_true(change.phase == PHASE_LOADING && change.darkness == 1 && transition_holds_player(&change));
    transition_loaded(&change);

    transition_advance(&change, 3 * seconds / 4);
    assert_true(change.phase == PHASE_FADING_IN && change.darkness == 0.25 && !transition_holds_player(&change));
    transition_advance(&change, seconds / 4);
    assert_true(change.phase == PHASE_PLAYING && change.darkness == 0);
}

TEST(an_exit_takes_a_second_each_way) { check_fades(TRIP_EXIT, 1); }
TEST(a_fall_takes_half_a_second_each_way) { check_fades(TRIP_FALL, 0.5); }

TEST(nothing_happens_without_a_trip) {
    transition change = {0};
    transition_start(&change, (trip){TRIP_NONE});
    transition_advance(&change, 5);
    transition_loaded(&change);
    assert_true(change.phase == PHASE_PLAYING && change.darkness == 0);
}

TEST(a_second_trip_waits_until_the_level_shows_and_then_fades_from_there) {
    transition change = {0};
    transition_start(&change, (trip){TRIP_EXIT});
    transition_start(&change, (trip){TRIP_FALL});
    transition_advance(&change, 1);
    transition_start(&change, (trip){TRIP_FALL});
    assert_true(change.phase == PHASE_LOADING && change.trip.kind == TRIP_EXIT);

    transition_loaded(&change);
    transition_advance(&change, 0.5);
    transition_start(&change, (trip){TRIP_FALL});
    assert_true(change.phase == PHASE_FADING_OUT && change.trip.kind == TRIP_FALL && change.darkness == 0.5);
}

int test_transition(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exit_takes_a_second_each_way),
        cmocka_unit_test(a_fall_takes_half_a_second_each_way),
        cmocka_unit_test(nothing_happens_without_a_trip),
        cmocka_unit_test(a_second_trip_waits_until_the_level_shows_and_then_fades_from_there),
    };
    return cmocka_run_group_tests_name("transition", tests, NULL, NULL);
}
