/* Budgets, moving windows, memory and the change feed. */
#include <stdlib.h>

#include "core/play.h"
#include "support/hooks.h"
#include "support/scenes.h"
#include "support/unit.h"

static bool update_steps(tl_world *world, int steps, int x, int y) {
    const tl_budget budget = budget_of_steps(&steps, x, y);
    bool caught_up;
    assert_ok(tl_update_within(world, &budget, &caught_up));
    return caught_up;
}

static void assert_same_light(const tl_world *a, const tl_world *b, tl_rect area) {
    const size_t cells = (size_t)area.width * (size_t)area.height;
    uint8_t *first = must_allocate(cells, 1), *second = must_allocate(cells, 1);
    for (tl_layer layer = TL_SKY; layer <= TL_BLOCK; layer++) {
        for (int channel = 0; channel < info_of(a).desc.layers[layer].channels; channel++) {
            assert_ok(tl_read_levels(a, layer, channel, area, first, (size_t)area.width));
            assert_ok(tl_read_levels(b, layer, channel, area, second, (size_t)area.width));
            assert_true(memcmp(first, second, cells) == 0);
        }
    }
    free(first), free(second);
}

TEST(digging_at_the_focus_is_lit_in_one_step_with_a_million_edits_pending) {
    enum { WIDTH = 1500, HEIGHT = 1000, X = 100, Y = 600 };
    const tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, WIDTH, HEIGHT);
    tl_tile *tiles = cave_tiles(WIDTH, HEIGHT, 5);
    tl_world *world = scene_world(&desc, tiles);
    rng r = {1};
    for (int i = 0; i < 1000000; i++) {
        const int x = rng_between(&r, 400, WIDTH - 1), y = rng_below(&r, HEIGHT);
        must(tl_set_tile(world, x, y, tiles[y * WIDTH + x] = (tl_tile)rng_below(&r, SCENE_TILES)));
    }
    for (int frame = 0; frame < 4; frame++) {
        assert_ok(tl_set_tile(world, X, Y, tiles[Y * WIDTH + X] = frame % 2 ? WALL : TORCH));
        assert_false(update_steps(world, 4, X, Y));
        assert_int_equal(level_at(world, TL_BLOCK, 0, X, Y) == 15, frame % 2 == 0);
    }
    while (!update_steps(world, 50, X, Y)) continue;
    tl_world *fresh = scene_world(&desc, tiles);
    assert_same_light(world, fresh, info_of(world).bounds);
    tl_world_destroy(world), tl_world_destroy(fresh), free(tiles);
}

TEST(a_budgeted_first_update_spreads_from_the_focus) {
    for (int wraps = 0; wraps < 2; wraps++) {
        tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, 1024, 512);
        desc.wrap_x = wraps;
        tl_world *world;
        assert_ok(tl_world_create(&desc, &world));
        assert_false(update_steps(world, 8, wraps ? -1 : 5000, 300));
        assert_int_equal(level_at(world, TL_SKY, 0, 1023, 300), 15);
        assert_int_equal(level_at(world, TL_SKY, 0, 0, 300), 15 * wraps);
        assert_int_equal(level_at(world, TL_SKY, 0, 512, 300), 0);
        int steps = 10000;
        const tl_budget budget = budget_of_steps(&steps, 0, 0);
        assert_ok(tl_update_within(world, &budget, NULL));
        assert_true(update_steps(world, 1, 0, 0));
        tl_world_destroy(world);
    }
}

TEST(a_material_that_changes_in_every_frame_does_not_hold_up_the_light) {
    const tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, 1024, 1024);
    tl_world *world = scene_world(&desc, NULL);
    assert_ok(tl_set_tile(world, 900, 900, LAVA));
    assert_ok(tl_update(world));
    assert_ok(tl_set_tile(world, 20, 20, TORCH));
    for (int frame = 0; frame < 12; frame++) {
        assert_ok(tl_set_material(world, LAVA, &(tl_material){.emission = {(float)frame / 15}}));
        assert_false(update_steps(world, 3, 20, 20));
    }
    assert_int_equal(level_at(world, TL_BLOCK, 0, 20, 20), 15);
    assert_ok(tl_update(world));
    assert_int_equal(level_at(world, TL_BLOCK, 0, 900, 900), 11);
    tl_world_destroy(world);
}

TEST(a_moving_window_has_the_light_of_one_large_world) {
    enum { WIDTH = 500, HEIGHT = 300, SIDE = 120, REACH = 32, FAR = -999000000 };
    tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, WIDTH, HEIGHT);
    tl_tile *tiles = cave_tiles(WIDTH, HEIGHT, 9);
    tl_world *large = scene_world(&desc, NULL);
    assert_ok(tl_world_move(large, FAR, FAR));
    assert_ok(tl_set_tiles(large, info_of(large).bounds, tiles, WIDTH));
    assert_ok(tl_update(large));
    desc.width = desc.height = SIDE;
    tl_world *window = scene_world(&desc, NULL);
    rng r = {2};
    for (int step = 0, x = 0, y = 0; step < 60; step++) {
        x = abs(x + rng_between(&r, -20, 30)) % (WIDTH - SIDE), y = abs(y + rng_between(&r, -20, 22)) % (HEIGHT - SIDE);
        bool blocked[SIDE] = {false};
        for (int i = 0; i < SIDE * y; i++) {
            const tl_tile above = tiles[i / SIDE * WIDTH + x + i % SIDE];
            blocked[i % SIDE] |= above != AIR && above != TORCH;
        }
        assert_ok(tl_world_move(window, FAR + x, FAR + y));
        assert_ok(tl_set_tiles(window, info_of(window).bounds, tiles + y * WIDTH + x, WIDTH));
        assert_ok(tl_set_sky_blocked(window, FAR + x, SIDE, blocked));
        assert_ok(tl_update(window));
        assert_same_light(window, large,
                          (tl_rect){FAR + x + REACH, FAR + y + REACH, SIDE - 2 * REACH, SIDE - 2 * REACH});
    }
    tl_world_destroy(window), tl_world_destroy(large), free(tiles);
}

TEST(a_move_relights_only_near_the_edges) {
    const tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, 2000, 300);
    tl_world *world = scene_world(&desc, NULL);
    const uint64_t before = info_of(world).cells_relit[TL_BLOCK];
    assert_ok(tl_world_move(world, 8, 0));
    assert_ok(tl_update(world));
    assert_in_range(info_of(world).cells_relit[TL_BLOCK] - before, 8 * 300, (8 + 2 * 16) * 300);
    tl_world_destroy(world);
}

TEST(a_million_cells_stay_within_their_bytes) {
    const tl_jobs jobs = start_threads(8);
    static const int SHAPES[][2] = {{1000, 1000}, {1024, 1024}, {4096, 256}, {256, 4096}};
    for (int i = 0; i < 8; i++) {
        heap_watch watch = {0};
        tl_world_desc desc =
            tl_world_preset(i % 2 ? TL_PRESET_COLOR : TL_PRESET_CLASSIC, SHAPES[i / 2][0], SHAPES[i / 2][1]);
        desc.allocator = watched_allocator(&watch), desc.jobs = jobs;
        tl_world *world = scene_world(&desc, NULL);
        assert_int_equal(info_of(world).bytes, watch.bytes);
        assert_in_range(watch.peak_bytes, 1, (size_t)(desc.width * desc.height * (i % 2 ? 12 : 6)));
        tl_world_destroy(world);
        assert_int_equal(watch.bytes, 0);
    }
    stop_threads(jobs);
}

TEST(edits_moves_and_updates_allocate_nothing) {
    heap_watch watch = {0};
    tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 150, 100);
    desc.allocator = watched_allocator(&watch);
    dice d = {{4}};
    model *m = furnished_model(&d, &desc);
    const size_t calls = watch.calls;
    for (int frame = 0; frame < 40; frame++) {
        for (int i = 0; i < frame * frame; i++) edit_one_tile(&d, m);
        move_and_refill(&d, m);
        if (frame % 2) assert_ok(tl_update(m->world));
        else update_steps(m->world, 3, 0, 0);
    }
    assert_int_equal(watch.calls, calls);
    model_destroy(m);
}

/* Repeats the call after a failure, which must be for memory and may happen once. */
#define assert_ok_at_last(call)                                    \
    do {                                                           \
        if ((call) == TL_OK) break;                                \
        assert_non_null(strstr(tl_last_error(), "out of memory")); \
        assert_int_equal(watch.calls, watch.fail_at);              \
        assert_ok(call);                                           \
    } while (0)

TEST(each_allocation_may_fail) {
    tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 60, 50);
    tl_tile *tiles = cave_tiles(60, 50, 3);
    tl_world *wanted = scene_world(&desc, tiles);
    for (int i = 0; i < 60 * 50; i++) tiles[i] *= 1000;
    for (size_t fail_at = 1, calls = 1; fail_at <= calls; fail_at++) {
        heap_watch watch = {.fail_at = fail_at};
        desc.allocator = watched_allocator(&watch);
        tl_world *world;
        assert_ok_at_last(tl_world_create(&desc, &world));
        assert_ok(tl_set_tiles(world, info_of(world).bounds, tiles, 60));
        for (int tile = 0; tile < SCENE_TILES; tile++)
            assert_ok_at_last(tl_set_material(world, (tl_tile)(tile * 1000), &SCENE_MATERIALS[tile]));
        assert_ok_at_last(tl_update(world));
        assert_same_light(world, wanted, info_of(world).bounds);
        tl_world_destroy(world);
        assert_int_equal(watch.bytes, 0);
        calls = watch.calls;
        assert_true(calls > 15);
    }
    tl_world_destroy(wanted), free(tiles);
}

TEST(classes_are_reused_however_often_materials_change) {
    const tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 20, 20);
    model *m = model_create(&desc, 1);
    model_set_tile(m, 10, 10, 1);
    for (int i = 0; i < 600; i++) {
        const tl_rgb color = {(float)i / 600, 1 - (float)i / 600, 0.5F};
        model_set_material(m, i < 300 ? 2 : 1, (tl_material){.emission = color, .absorb = color});
        if (i % 150 == 149) assert_true(model_update_is_exact(m));
    }
    model_destroy(m);
}

TEST(spaced_reads_pick_every_nth_cell) {
    const tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 90, 70);
    tl_tile *tiles = cave_tiles(90, 70, 2);
    tl_world *world = scene_world(&desc, tiles);
    for (tl_layer layer = 0; layer < TL_LAYER_COUNT; layer++) {
        for (int spacing = 2; spacing < 1000000000; spacing = spacing * 5 / 2) {
            uint8_t levels[70][50];
            memset(levels, 77, sizeof levels);
            assert_ok(tl_read_levels_spaced(world, layer, 2, (tl_rect){3, 5, 87, 65}, spacing, levels[0], 50));
            for (int64_t y = 0; y < 70; y++)
                for (int64_t x = 0; x < 50; x++)
                    assert_int_equal(levels[y][x],
                                     x * spacing < 87 && y * spacing < 65
                                         ? level_at(world, layer, 2, 3 + (int)x * spacing, 5 + (int)y * spacing)
                                         : 77);
            if (spacing > 400000000) break;
        }
    }
    tl_world_destroy(world), free(tiles);
}

TEST(the_feed_keeps_layers_and_places_apart) {
    const tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, 400, 400);
    tl_world *world = scene_world(&desc, NULL), *other = scene_world(&desc, NULL);
    const tl_info start = info_of(world);
    assert_true(start.id != 0 && start.id != info_of(other).id);
    assert_ok(tl_set_tile(world, 56, 56, TORCH));
    assert_ok(tl_set_tile(world, 312, 312, TORCH));
    assert_ok(tl_update(world));
    tl_rect regions[4];
    size_t count;
    assert_ok(tl_changes_since(world, start.revision, TL_CHANGED_ANY, start.bounds, regions, 4, &count));
    assert_int_equal(count, 2);
    assert_memory_equal(regions, ((tl_rect[]){{32, 32, 48, 48}, {288, 288, 48, 48}}), 2 * sizeof *regions);
    assert_ok(
        tl_changes_since(world, start.revision, TL_CHANGED_BLOCK, (tl_rect){40, 41, 360, 259}, regions, 1, &count));
    assert_memory_equal(regions, &((tl_rect){40, 41, 296, 259}), sizeof *regions);
    assert_ok(
        tl_changes_since(world, start.revision, TL_CHANGED_SKY | TL_CHANGED_OPACITY, start.bounds, regions, 4, &count));
    assert_int_equal(count, 0);
    assert_ok(tl_changes_since(world, info_of(world).revision, TL_CHANGED_ANY, start.bounds, regions, 4, &count));
    assert_int_equal(count, 0);
    tl_world_destroy(world), tl_world_destroy(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digging_at_the_focus_is_lit_in_one_step_with_a_million_edits_pending),
        cmocka_unit_test(a_budgeted_first_update_spreads_from_the_focus),
        cmocka_unit_test(a_material_that_changes_in_every_frame_does_not_hold_up_the_light),
        cmocka_unit_test(a_moving_window_has_the_light_of_one_large_world),
        cmocka_unit_test(a_move_relights_only_near_the_edges),
        cmocka_unit_test(a_million_cells_stay_within_their_bytes),
        cmocka_unit_test(edits_moves_and_updates_allocate_nothing),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(classes_are_reused_however_often_materials_change),
        cmocka_unit_test(spaced_reads_pick_every_nth_cell),
        cmocka_unit_test(the_feed_keeps_layers_and_places_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
