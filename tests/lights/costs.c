/* What lights cost, in cells relit and in memory. */
#include <math.h>

#include "lights/stage.h"
#include "support/hooks.h"
#include "support/unit.h"

static uint64_t cells_relit_by_update(stage *s) {
    const uint64_t before = info_of(s->world).cells_relit[TL_DYNAMIC];
    assert_ok(tl_update(s->world));
    return info_of(s->world).cells_relit[TL_DYNAMIC] - before;
}

TEST(a_thousand_still_lights_are_free) {
    stage *s = stage_open(stage_desc(800, 520, 1));
    for (int i = 0; i < 1000; i++) {
        const int row = i / 40;
        stage_add(s, (tl_light){.x = i % 40 * 20 + 10.5, .y = row * 20 + 10.5, .radius = 8, .color = WHITE});
    }
    assert_true(cells_relit_by_update(s) > 200000);
    const uint64_t revision = info_of(s->world).revision;
    for (int i = 0; i < 1000; i++) stage_set(s, i, s->lights[i]);
    assert_int_equal(cells_relit_by_update(s), 0);
    assert_int_equal(info_of(s->world).revision, revision);

    stage_fill(s, (tl_rect){0, 100, 800, 1}, WALL);
    stage_fill(s, (tl_rect){0, 500, 800, 20}, WATER);
    for (int y = 0; y < 500; y++) stage_put(s, 399, y, ROCK);
    assert_int_equal(cells_relit_by_update(s), 0);

    stage_put(s, 212, 210, WALL);
    assert_in_range(cells_relit_by_update(s), 15 * 15, 32 * 15);
    stage_move(s, 0, 1);
    assert_int_equal(cells_relit_by_update(s), 0);
    stage_close(s);
}

TEST(a_light_in_a_closed_room_costs_the_room) {
    stage *s = stage_open(stage_desc(400, 400, 1));
    stage_fill(s, (tl_rect){190, 190, 20, 20}, WALL);
    stage_fill(s, (tl_rect){191, 191, 18, 18}, AIR);
    stage_add(s, (tl_light){.x = 200.5, .y = 200.5, .radius = 150, .color = WHITE});
    assert_in_range(cells_relit_by_update(s), 20 * 20, 48 * 22);
    stage_put(s, 230, 200, WALL);
    assert_int_equal(cells_relit_by_update(s), 0);
    stage_close(s);
}

static size_t bytes_for_lights(int side) {
    stage *s = stage_open(stage_desc(side, side, 3));
    const size_t before = info_of(s->world).bytes;
    for (int i = 0; i < 20; i++) stage_add(s, (tl_light){.x = 20 + 8 * i, .y = 100, .radius = 10, .color = WHITE});
    assert_ok(tl_update(s->world));
    const size_t bytes = info_of(s->world).bytes - before;
    stage_close(s);
    return bytes;
}

TEST(memory_follows_the_light_and_not_the_world) {
    assert_int_equal(bytes_for_lights(200), bytes_for_lights(2000));
    assert_in_range(bytes_for_lights(200), 1, 512 * 1024);
}

TEST(memory_comes_back_when_lights_go) {
    rng r = {2};
    stage *s = stage_open(stage_desc(2000, 2000, 3));
    const size_t before = info_of(s->world).bytes;
    for (int i = 0; i < 1000; i++)
        stage_add(s, (tl_light){.x = rng_below(&r, 2000), .y = 2 * i, .radius = 20, .color = WHITE});
    assert_ok(tl_update(s->world));
    assert_true(info_of(s->world).bytes > before + 20000000);
    while (s->light_count > 0) stage_remove(s, 0);
    assert_ok(tl_update(s->world));
    assert_true(info_of(s->world).bytes < before + 2000000);
    stage_close(s);
}

/* Lights circle through walls and water, flicker, and come and go, while tiles change and the window scrolls. */
TEST(a_steady_frame_allocates_nothing) {
    heap_watch watch = {0};
    rng r = {4};
    tl_world_desc desc = stage_desc(400, 250, 3);
    desc.allocator = watched_allocator(&watch);
    stage *s = stage_open(desc);
    stage_fill(s, (tl_rect){150, 0, 40, 250}, WATER);
    stage_sprinkle(s, &r, 30, WALL);
    for (int i = 0; i < 100; i++) stage_add(s, (tl_light){0});
    for (int frame = 0; frame < 200; frame++) {
        if (frame == 10) watch.fail_at = watch.calls + 1;
        for (int i = 0; i < 100; i++) {
            const double angle = i + frame * 0.02;
            stage_set(s, i,
                      (tl_light){.x = 200 + (50 + i) * cos(angle),
                                 .y = 125 + i * sin(angle),
                                 .radius = 7 + rng_unit(&r),
                                 .color = WHITE});
        }
        stage_remove(s, 99), stage_add(s, s->lights[0]);
        stage_put(s, 200, 20 + frame, frame % 2 ? WALL : GLASS);
        stage_move(s, frame % 7, frame % 5);
        assert_ok(tl_update(s->world));
    }
    assert_int_equal(watch.calls + 1, watch.fail_at);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_still_lights_are_free),
        cmocka_unit_test(a_light_in_a_closed_room_costs_the_room),
        cmocka_unit_test(memory_follows_the_light_and_not_the_world),
        cmocka_unit_test(memory_comes_back_when_lights_go),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
