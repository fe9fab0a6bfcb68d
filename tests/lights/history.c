/* The layer depends only on today's lights and tiles: not on edits, moves, budgets, threads or failures before. */
#include <stdlib.h>

#include "lights/stage.h"
#include "support/hooks.h"
#include "support/unit.h"

static void assert_fresh(stage *s) {
    assert_ok(tl_update(s->world));
    assert_int_equal(largest_difference(copy_levels(s), fresh_levels(s, s->desc.simd), level_count(s)), 0);
}

static void change_light(stage *s, rng *r, int index) {
    tl_light light = s->lights[index];
    switch (rng_below(r, 6)) {
    case 0: light.color.r = rng_one_in(r, 2) ? 0 : rng_unit(r); break;
    case 1: light.color = (tl_rgb){0, 0, light.color.b > 0 ? 0 : 1}; break;
    case 2: light.x += rng_unit(r) - 0.5; break;
    case 3: light.direction += 1; break;
    case 4: light.ignores_walls = !light.ignores_walls; break;
    default: light = random_light(s, r, rng_one_in(r, 20) ? 150 : 24);
    }
    stage_set(s, index, light);
}

static void change_something(stage *s, rng *r) {
    const int kind = rng_below(r, 20), index = rng_below(r, s->light_count);
    const int x = s->bounds.x + rng_below(r, s->bounds.width), y = s->bounds.y + rng_below(r, s->bounds.height);
    if (kind < 4 || s->light_count == 0) stage_add(s, random_light(s, r, 24));
    else if (kind < 6) stage_remove(s, index);
    else if (kind < 11) change_light(s, r, index);
    else if (kind < 18) stage_put(s, x, y, (tl_tile)rng_below(r, SCENE_TILES));
    else if (kind < 19) stage_material(s, LAVA, SCENE_MATERIALS[rng_below(r, SCENE_TILES)]);
    else {
        const int across = s->desc.wrap_x ? 0 : rng_between(r, -9, 9);
        stage_move(s, s->bounds.x + across, s->bounds.y + rng_between(r, -9, 9));
    }
}

static stage *random_stage(rng *r, int round, tl_jobs jobs) {
    static const int WIDTHS[] = {1, 5, 63, 64, 65, 150, 333};
    tl_world_desc desc = stage_desc(WIDTHS[round % 7], rng_between(r, 1, 100), round % 2 ? 3 : 1);
    desc.wrap_x = round % 3 == 0, desc.simd = (tl_simd)(round % 4), desc.jobs = jobs;
    stage *s = stage_open(desc);
    if (round % 5 < 2) stage_move(s, desc.wrap_x ? 0 : -999990000, round % 5 ? 999990000 : -70);
    for (int tile = ROCK; tile < SCENE_TILES; tile++) stage_sprinkle(s, r, 8 + 20 * (round % 4), (tl_tile)tile);
    for (int i = 0; i < 10 * (round % 6); i++) stage_add(s, random_light(s, r, 24));
    return s;
}

TEST(any_history_ends_as_a_fresh_world) {
    const tl_jobs threads = start_threads(3);
    for (int round = 0; round < 42; round++) {
        rng r = {(uint64_t)round};
        stage *s = random_stage(&r, round, round / 2 % 2 ? threads : (tl_jobs){0});
        for (int frame = 0; frame < 12; frame++) {
            for (int i = rng_below(&r, 12); i >= 0; i--) change_something(s, &r);
            int steps = rng_below(&r, 5);
            const tl_budget budget = budget_of_steps(&steps, s->bounds.x, s->bounds.y);
            if (frame % 3 == 2) assert_fresh(s);
            else assert_ok(frame % 3 ? tl_update_within(s->world, &budget, NULL) : tl_update(s->world));
        }
        while (s->light_count > 0) stage_remove(s, 0);
        assert_ok(tl_update(s->world));
        assert_int_equal(largest_difference(copy_levels(s), must_allocate(level_count(s), 1), level_count(s)), 0);
        stage_close(s);
    }
    stop_threads(threads);
}

TEST(a_light_follows_each_tile_that_bears_on_it) {
    for (int round = 0; round < 4; round++) {
        rng r = {(uint64_t)round};
        stage *s = stage_open(stage_desc(26, 20, 1));
        stage_sprinkle(s, &r, 4, WALL);
        stage_sprinkle(s, &r, 5, WATER);
        stage_add(s,
                  (tl_light){.x = 12 + round / 4.0, .y = 10, .radius = 11, .color = {4, 4, 4}, .cone = (float)round});
        for (int i = 0; i < 26 * 20; i++) {
            stage_put(s, i * 7 % 26, i / 26, (tl_tile)rng_between(&r, AIR, WATER));
            assert_fresh(s);
        }
        stage_close(s);
    }
}

/* A sliver of a beam leaves the world's side, in a row whose only wall comes later and far from it. */
TEST(a_wall_out_of_sight_changes_no_beam) {
    for (int i = 0; i < 40; i++) {
        stage *s = stage_open(stage_desc(20, 256, 1));
        stage_fill(s, (tl_rect){9, 245, 1, 11}, WALL);
        stage_put(s, 10, 228, WALL), stage_put(s, 19, 16, WALL);
        stage_add(s, (tl_light){.x = 10.001, .y = 250.18 + i / 4000., .radius = 256, .color = {3000, 3000, 3000}});
        assert_ok(tl_update(s->world));
        stage_put(s, 0, 17, WALL);
        assert_fresh(s);
        stage_close(s);
    }
}

static bool same_cell(const stage *s, const uint8_t *first, const uint8_t *second, size_t cell) {
    bool same = true;
    for (size_t i = cell; i < level_count(s); i += (size_t)(s->bounds.width * s->bounds.height))
        same &= first[i] == second[i];
    return same;
}

static void assert_old_or_new(const stage *s, const uint8_t *old, const uint8_t *wanted) {
    uint8_t *now = copy_levels(s);
    if (memcmp(now, old, level_count(s)) != 0)
        for (size_t cell = 0; cell < (size_t)s->bounds.width * (size_t)s->bounds.height; cell++)
            if (!same_cell(s, now, old, cell) && !same_cell(s, now, wanted, cell))
                fail_msg("cell %d is neither", (int)cell);
    free(now);
}

static void catch_up_step_by_step(stage *s, rng *r) {
    uint8_t *old = copy_levels(s), *wanted = fresh_levels(s, s->desc.simd);
    const int focus_x = s->bounds.x + rng_below(r, s->bounds.width);
    for (bool caught_up = false; !caught_up;) {
        int steps = 1;
        const tl_budget budget = budget_of_steps(&steps, focus_x, s->bounds.y);
        assert_ok(tl_update_within(s->world, &budget, &caught_up));
        assert_old_or_new(s, old, wanted);
    }
    assert_int_equal(largest_difference(copy_levels(s), wanted, level_count(s)), 0);
    free(old);
}

TEST(under_a_budget_each_cell_is_old_or_new) {
    const tl_jobs threads = start_threads(2);
    for (int round = 0; round < 14; round++) {
        rng r = {(uint64_t)round + 50};
        stage *s = random_stage(&r, round, round / 2 % 2 ? threads : (tl_jobs){0});
        for (int frame = 0; frame < 2; frame++) {
            assert_ok(tl_update(s->world));
            for (int i = 0; i < s->light_count; i += 2) change_light(s, &r, i);
            for (int i = 0; i < 5; i++) stage_add(s, random_light(s, &r, 60));
            stage_remove(s, 0);
            stage_put(s, s->bounds.x, s->bounds.y, frame ? AIR : WALL);
            catch_up_step_by_step(s, &r);
        }
        stage_close(s);
    }
    stop_threads(threads);
}

TEST(a_large_light_gives_the_same_in_several_steps) {
    for (int round = 0; round < 24; round++) {
        rng r = {(uint64_t)round};
        tl_world_desc desc = stage_desc(200, 130, round % 2 ? 3 : 1);
        desc.wrap_x = round % 5 == 0, desc.simd = (tl_simd)(round / 2 % 4);
        stage *s = stage_open(desc);
        for (int tile = ROCK; tile <= GLASS && round > 3; tile++) stage_sprinkle(s, &r, 20 * round, (tl_tile)tile);
        for (int i = 0; i < 3; i++) {
            tl_light light = random_light(s, &r, 150);
            light.radius += 105, light.color = (tl_rgb){0.5F, 0.4F, 0.3F};
            if (i == 2) light.y -= 90;
            stage_add(s, light);
        }
        int steps = 2;
        const tl_budget budget = budget_of_steps(&steps, 0, 0);
        if (round % 3 == 0) assert_ok(tl_update_within(s->world, &budget, NULL));
        stage_put(s, 100, 60, WALL);
        catch_up_step_by_step(s, &r);
        stage_close(s);
    }
}

TEST(a_crowded_chunk_is_added_up_over_several_steps) {
    rng r = {1};
    stage *s = stage_open(stage_desc(64, 64, 3));
    for (int i = 0; i < 300; i++) {
        tl_light light = random_light(s, &r, 60);
        light.color = (tl_rgb){0.01F, 0.005F, 0.02F};
        stage_add(s, light);
    }
    catch_up_step_by_step(s, &r);
    stage_close(s);
}

TEST(lights_near_the_focus_come_first) {
    for (int wraps = 0; wraps < 2; wraps++) {
        tl_world_desc desc = stage_desc(4000, 20, 1);
        desc.wrap_x = wraps;
        stage *s = stage_open(desc);
        for (int i = 0; i < 1000; i++)
            stage_add(s, (tl_light){.x = i * 37 % 1000 * 4 + 0.5, .y = 9.5, .radius = 9, .color = WHITE});
        const int nearest_first[] = {3900, 3700, wraps ? 300 : 3400, 2000};
        int lit = 0, updates = 0;
        for (bool caught_up = false; !caught_up; updates++) {
            int steps = 1;
            const tl_budget budget = budget_of_steps(&steps, 3900, 9);
            assert_ok(tl_update_within(s->world, &budget, &caught_up));
            if (lit < 4 && level_at(s->world, TL_DYNAMIC, 0, nearest_first[lit], 9)) lit++;
            for (int i = lit; i < 4; i++) assert_int_equal(level_at(s->world, TL_DYNAMIC, 0, nearest_first[i], 9), 0);
            assert_true(updates < 3 || lit > 0);
        }
        assert_int_equal(lit, 4);
        stage_close(s);
    }
}

static void assert_same_area(const stage *first, tl_rect area, const stage *second, int second_x) {
    const size_t count = (size_t)area.width * (size_t)area.height;
    for (int channel = 0; channel < 3; channel++) {
        uint8_t *a = must_allocate(count, 1), *b = must_allocate(count, 1);
        assert_ok(tl_read_levels(first->world, TL_DYNAMIC, channel, area, a, (size_t)area.width));
        assert_ok(tl_read_levels(second->world, TL_DYNAMIC, channel,
                                 (tl_rect){second_x, area.y, area.width, area.height}, b, (size_t)area.width));
        assert_int_equal(largest_difference(a, b, count), 0);
    }
}

TEST(a_moving_window_shows_the_light_of_one_large_world) {
    rng r = {3};
    stage *large = stage_open(stage_desc(500, 300, 3)), *window = stage_open(stage_desc(120, 100, 3));
    stage_move(large, -999999000, -250);
    for (int tile = ROCK; tile <= GLASS; tile++) stage_sprinkle(large, &r, 50, (tl_tile)tile);
    for (int i = 0; i < 400; i++) stage_add(window, large->lights[stage_add(large, random_light(large, &r, 12))]);
    assert_ok(tl_update(large->world));
    for (int step = 0; step < 30; step++) {
        const int x = step % 10 * 41, y = step * 29 % 200;
        stage_move(window, large->bounds.x + x, large->bounds.y + y);
        assert_ok(tl_set_tiles(window->world, window->bounds, large->tiles + y * 500 + x, 500));
        assert_ok(tl_update(window->world));
        const tl_rect inner = {window->bounds.x + 25, window->bounds.y + 25, 70, 50};
        assert_same_area(window, inner, large, inner.x);
    }
    stage_close(large), stage_close(window);
}

TEST(cells_that_a_move_brings_in_are_dark_until_an_update) {
    stage *s = stage_open(stage_desc(20, 20, 1));
    stage_add(s, (tl_light){.x = 5.5, .y = 5.5, .radius = 50, .color = WHITE});
    assert_int_equal(stage_level(s, 0, 5, 5), 255);
    const int kept = stage_level(s, 0, 12, 12);
    stage_move(s, 10, 10), stage_move(s, 0, 0);
    assert_int_equal(level_at(s->world, TL_DYNAMIC, 0, 5, 5), 0);
    assert_int_equal(level_at(s->world, TL_DYNAMIC, 0, 12, 12), kept);
    assert_int_equal(stage_level(s, 0, 5, 5), 255);
    stage_close(s);
}

TEST(a_wrapped_world_equals_a_repeated_one) {
    static const int WIDTHS[] = {1, 2, 7, 40, 64, 100};
    for (int round = 0; round < 6; round++) {
        rng r = {(uint64_t)round};
        const int width = WIDTHS[round], side_turns = 70 / width + 1;
        tl_world_desc desc = stage_desc(width, 30, 3);
        desc.wrap_x = true;
        stage *ring = stage_open(desc), *strip = stage_open(stage_desc(width * (2 * side_turns + 1), 30, 3));
        for (int tile = ROCK; tile <= GLASS; tile++) stage_sprinkle(ring, &r, 40, (tl_tile)tile);
        for (int turn = 0; turn <= 2 * side_turns; turn++)
            assert_ok(tl_set_tiles(strip->world, (tl_rect){turn * width, 0, width, 30}, ring->tiles, (size_t)width));
        for (int i = 0; i < 6; i++) {
            tl_light light = random_light(ring, &r, 28);
            const double x = light.x;
            light.color = (tl_rgb){0.1F, 0.07F, 0.2F};
            light.x += (i - 3) * 1e9 * width;
            stage_add(ring, light);
            for (int turn = 0; turn <= 2 * side_turns; turn++) light.x = x + turn * width, stage_add(strip, light);
        }
        assert_ok(tl_update(ring->world));
        assert_ok(tl_update(strip->world));
        assert_same_area(ring, ring->bounds, strip, side_turns * width);
        stage_close(ring), stage_close(strip);
    }
}

TEST(the_change_feed_covers_what_changed_and_little_else) {
    for (int round = 0; round < 14; round++) {
        rng r = {(uint64_t)round + 9};
        stage *s = random_stage(&r, round, (tl_jobs){0});
        const int index = stage_add(s, random_light(s, &r, 20));
        assert_ok(tl_update(s->world));
        const uint64_t revision = info_of(s->world).revision;
        uint8_t *old = copy_levels(s);
        stage_set(s, index, random_light(s, &r, 40));
        assert_ok(tl_update(s->world));
        uint8_t *now = copy_levels(s);
        for (int top = s->bounds.y & -16; top < s->bounds.y + s->bounds.height; top += 16)
            for (int left = s->bounds.x & -16; left < s->bounds.x + s->bounds.width; left += 16) {
                bool changed = false;
                tl_rect cell = {0}, region;
                for (int i = 0; i < 256; i++) {
                    const int x = left + i % 16 - s->bounds.x, y = top + i / 16 - s->bounds.y;
                    if (x < 0 || y < 0 || x >= s->bounds.width || y >= s->bounds.height) continue;
                    changed |= !same_cell(s, old, now, (size_t)y * (size_t)s->bounds.width + (size_t)x);
                    cell = (tl_rect){left + i % 16, top + i / 16, 1, 1};
                }
                size_t count;
                assert_ok(tl_changes_since(s->world, revision, TL_CHANGED_DYNAMIC, cell, &region, 1, &count));
                assert_int_equal(count, changed);
            }
        free(old), free(now);
        stage_close(s);
    }
}

TEST(every_way_of_reading_agrees) {
    rng r = {5};
    stage *s = stage_open(stage_desc(300, 200, 3));
    stage_move(s, -77, -130);
    for (int i = 0; i < 12; i++) stage_add(s, random_light(s, &r, 50));
    assert_ok(tl_update(s->world));
    uint8_t *all = copy_levels(s), *spaced = must_allocate(300, 200);
    for (int spacing = 1; spacing < 400; spacing += 1 + spacing / 2) {
        assert_ok(tl_read_levels_spaced(s->world, TL_DYNAMIC, 1, s->bounds, spacing, spaced, 300));
        for (int y = 0; y < 200; y += spacing)
            for (int x = 0; x < 300; x += spacing)
                assert_int_equal(spaced[y / spacing * 300 + x / spacing], all[(200 + y) * 300 + x]);
    }
    const tl_mix mix = tl_mix_default();
    for (int i = 0; i < 300 * 200; i += 7)
        assert_int_equal((int)(255 * tl_light_at(s->world, &mix, i % 300 - 77, i / 300 - 130).b + 0.5F),
                         all[2 * 300 * 200 + i]);
    free(all), free(spaced);
    stage_close(s);
}

/* Says whether the allocation that was to fail came about. */
static bool survive_failure(size_t failing_call, tl_jobs jobs) {
    heap_watch watch = {0};
    rng r = {8};
    tl_world_desc desc = stage_desc(jobs.run ? 4500 : 130, jobs.run ? 20 : 30, jobs.run ? 1 : 3);
    desc.allocator = watched_allocator(&watch), desc.jobs = jobs, desc.wrap_x = !jobs.run;
    stage *s = stage_open(desc);
    stage_fill(s, (tl_rect){20, 10, 60, 2}, GLASS);
    stage_fill(s, (tl_rect){50, 0, 1, 20}, WALL);
    assert_ok(tl_update(s->world));
    watch.fail_at = watch.calls + failing_call;
    for (int frame = 0; frame < 2; frame++) {
        uint8_t *old = copy_levels(s);
        for (int i = 0; i < 12; i++) {
            const int index = s->light_count;
            s->lights[index] = (tl_light){.x = desc.width * (double)rng_unit(&r),
                                          .y = 8,
                                          .radius = (float)(jobs.run ? 250 : 6 + 9 * frame),
                                          .color = WHITE};
            const tl_result added = tl_light_add(s->world, &s->lights[index], &s->ids[index]);
            if (added == TL_OK) s->light_count++;
            else assert_result(added, TL_ERROR_MEMORY, "out of memory");
        }
        int steps = 1000;
        const tl_budget budget = budget_of_steps(&steps, 0, 0);
        const tl_result updated = frame ? tl_update_within(s->world, &budget, NULL) : tl_update(s->world);
        if (updated != TL_OK) {
            assert_result(updated, TL_ERROR_MEMORY, "out of memory");
            uint8_t *wanted = fresh_levels(s, desc.simd);
            assert_old_or_new(s, old, wanted);
            free(wanted);
            assert_fresh(s);
        }
        free(old);
    }
    assert_fresh(s);
    stage_close(s);
    assert_int_equal(watch.bytes, 0);
    return watch.calls >= watch.fail_at;
}

TEST(each_allocation_may_fail) {
    const tl_jobs threads = start_threads(2);
    for (int shared = 0; shared < 2; shared++) {
        size_t call = 1;
        while (survive_failure(call, shared ? threads : (tl_jobs){0})) call++;
        assert_true(call > 20);
    }
    stop_threads(threads);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_history_ends_as_a_fresh_world),
        cmocka_unit_test(a_light_follows_each_tile_that_bears_on_it),
        cmocka_unit_test(a_wall_out_of_sight_changes_no_beam),
        cmocka_unit_test(under_a_budget_each_cell_is_old_or_new),
        cmocka_unit_test(a_large_light_gives_the_same_in_several_steps),
        cmocka_unit_test(a_crowded_chunk_is_added_up_over_several_steps),
        cmocka_unit_test(lights_near_the_focus_come_first),
        cmocka_unit_test(a_moving_window_shows_the_light_of_one_large_world),
        cmocka_unit_test(cells_that_a_move_brings_in_are_dark_until_an_update),
        cmocka_unit_test(a_wrapped_world_equals_a_repeated_one),
        cmocka_unit_test(the_change_feed_covers_what_changed_and_little_else),
        cmocka_unit_test(every_way_of_reading_agrees),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
