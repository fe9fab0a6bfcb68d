/* Sky and block light in scenes whose answers are known, and the faults that other engines have had. */
#include <math.h>
#include <stdlib.h>

#include "support/scenes.h"
#include "support/unit.h"

enum { BRIGHT = SCENE_TILES, DIM, CLEAR_ROCK };

static void set_lamp(tl_world *world, tl_tile tile, float brightness) {
    assert_ok(tl_set_material(world, tile, &(tl_material){.emission = {brightness, brightness, brightness}}));
}

static tl_world *world_of(tl_preset preset, int width, int height, tl_tile tile) {
    const tl_world_desc desc = tl_world_preset(preset, width, height);
    tl_tile *tiles = must_allocate((size_t)width * (size_t)height, sizeof *tiles);
    for (int i = 0; i < width * height; i++) tiles[i] = tile;
    tl_world *world = scene_world(&desc, tiles);
    free(tiles);
    set_lamp(world, BRIGHT, 1), set_lamp(world, DIM, 7 / 15.F);
    assert_ok(tl_set_material(world, CLEAR_ROCK, &(tl_material){.blocks_sky = true}));
    return world;
}

static void place(tl_world *world, int x, int y, tl_tile tile) {
    assert_ok(tl_set_tile(world, x, y, tile));
    assert_ok(tl_update(world));
}

static int diamond(int level, int dx, int dy) { return level > abs(dx) + abs(dy) ? level - abs(dx) - abs(dy) : 0; }

TEST(a_retro_torch_gives_a_diamond_and_leaves_other_light) {
    tl_world *world = world_of(TL_PRESET_RETRO, 40, 30, CLEAR_ROCK);
    place(world, 15, 15, TORCH);
    for (int i = 0; i < 40 * 30; i++)
        assert_int_equal(level_at(world, TL_BLOCK, 0, i % 40, i / 40), diamond(6, i % 40 - 15, i / 40 - 15));
    place(world, 19, 16, TORCH), place(world, 15, 15, CLEAR_ROCK);
    for (int i = 0; i < 40 * 30; i++)
        assert_int_equal(level_at(world, TL_BLOCK, 0, i % 40, i / 40), diamond(6, i % 40 - 19, i / 40 - 16));
    tl_world_destroy(world);
}

TEST(edits_relight_only_the_layers_that_they_can_change) {
    for (tl_preset preset = TL_PRESET_CLASSIC; preset <= TL_PRESET_COLOR; preset++) {
        tl_world *world = world_of(preset, 200, 200, WALL);
        place(world, 100, 150, AIR);
        const tl_info before = info_of(world);
        place(world, 100, 150, TORCH), place(world, 101, 150, AIR);
        assert_ok(tl_set_tiles(world, (tl_rect){99, 151, 3, 1}, (const tl_tile[]){AIR, TORCH, AIR}, 3));
        assert_ok(tl_update(world));
        const tl_info after = info_of(world);
        assert_int_equal(after.cells_relit[TL_SKY], before.cells_relit[TL_SKY]);
        assert_in_range(after.cells_relit[TL_BLOCK] - before.cells_relit[TL_BLOCK], 1, 15000);
        place(world, 20, 0, AIR);
        assert_int_equal(info_of(world).cells_relit[TL_BLOCK], after.cells_relit[TL_BLOCK]);
        assert_true(info_of(world).cells_relit[TL_SKY] > after.cells_relit[TL_SKY]);
        tl_world_destroy(world);
    }
}

TEST(setting_what_is_already_there_changes_nothing) {
    const tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 150, 120);
    tl_tile *tiles = cave_tiles(150, 120, 1);
    tl_world *world = scene_world(&desc, tiles);
    const tl_info before = info_of(world);
    assert_ok(tl_set_tiles(world, before.bounds, tiles, 150));
    assert_ok(tl_set_material(world, ROCK, &SCENE_MATERIALS[ROCK]));
    assert_ok(tl_world_move(world, 0, 0));
    place(world, 7, 100, tiles[100 * 150 + 7]);
    assert_int_equal(info_of(world).revision, before.revision);
    assert_memory_equal(info_of(world).cells_relit, before.cells_relit, sizeof before.cells_relit);
    tl_world_destroy(world), free(tiles);
}

TEST(a_dim_lamp_outlives_a_bright_one) {
    tl_world *world = world_of(TL_PRESET_CLASSIC, 64, 64, AIR);
    place(world, 30, 30, BRIGHT), place(world, 33, 30, DIM);
    assert_int_equal(level_at(world, TL_BLOCK, 0, 33, 30), 12);
    place(world, 30, 30, AIR);
    assert_int_equal(level_at(world, TL_BLOCK, 0, 30, 30), 4);
    assert_int_equal(level_at(world, TL_BLOCK, 0, 33, 30), 7);
    tl_world_destroy(world);
}

TEST(a_lamp_that_goes_out_as_a_door_shuts_leaves_nothing_behind_it) {
    for (int door = 41; door < 71; door++) {
        tl_world *world = world_of(TL_PRESET_COLOR, 120, 70, WALL);
        for (int x = 40; x <= door; x++) place(world, x, 35, x == 40 ? BRIGHT : AIR);
        assert_int_equal(level_at(world, TL_BLOCK, 0, door + 1, 35), 255 - 8 * (door + 1 - 40));
        assert_ok(tl_set_tile(world, door, 35, WALL));
        place(world, 40, 35, AIR);
        assert_int_equal(level_at(world, TL_BLOCK, 0, door + 1, 35), 0);
        tl_world_destroy(world);
    }
}

TEST(two_lamps_in_one_batch_shine_across_any_edge) {
    tl_world *world = world_of(TL_PRESET_CLASSIC, 300, 40, AIR);
    for (int edge = 2; edge < 300; edge++) {
        for (int lit = 1; lit >= 0; lit--) {
            assert_ok(tl_set_tile(world, edge - 2, 20, lit ? BRIGHT : AIR));
            place(world, edge - 1, 20, lit ? BRIGHT : AIR);
            assert_int_equal(level_at(world, TL_BLOCK, 0, edge, 20), 14 * lit);
        }
    }
    tl_world_destroy(world);
}

TEST(a_shaft_is_lit_to_its_foot_until_it_is_capped) {
    tl_world *world = world_of(TL_PRESET_CLASSIC, 50, 400, WALL);
    for (int y = 0; y <= 350; y++) assert_ok(tl_set_tile(world, 25, y, AIR));
    assert_ok(tl_update(world));
    assert_int_equal(level_at(world, TL_SKY, 0, 25, 350), 15);
    place(world, 25, 0, WALL);
    assert_int_equal(level_at(world, TL_SKY, 0, 25, 350), 0);
    place(world, 25, 0, AIR);
    assert_int_equal(level_at(world, TL_SKY, 0, 25, 350), 15);
    tl_world_destroy(world);
}

TEST(light_crosses_the_side_edges_only_with_wrap_x) {
    for (int wraps = 0; wraps < 2; wraps++) {
        tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, 64, 20);
        desc.wrap_x = wraps;
        tl_world *world = scene_world(&desc, NULL);
        place(world, 63, 10, TORCH);
        for (int y = 0; y < 20; y++)
            assert_int_equal(level_at(world, TL_BLOCK, 0, 0, y), wraps * diamond(15, 1, y - 10));
        tl_world_destroy(world);
    }
}

TEST(a_white_lamp_is_round) {
    tl_world *world = world_of(TL_PRESET_COLOR, 101, 101, AIR);
    place(world, 50, 50, BRIGHT);
    double nearest_dark = 100, farthest_lit = 0;
    for (int y = 0; y < 101; y++) {
        for (int x = 0; x < 101; x++) {
            if (level_at(world, TL_BLOCK, 1, x, y)) farthest_lit = fmax(farthest_lit, hypot(x - 50, y - 50));
            else nearest_dark = fmin(nearest_dark, hypot(x - 50, y - 50));
        }
    }
    assert_true(farthest_lit > 30 && nearest_dark >= 0.9 * farthest_lit);
    tl_world_destroy(world);
}

static double hue_degrees(tl_rgb c) { return atan2(sqrt(3) * (c.g - c.b), 2 * c.r - c.g - c.b) * 45 / atan(1); }

TEST(a_torch_keeps_its_hue_as_it_fades) {
    tl_world *world = world_of(TL_PRESET_COLOR, 81, 81, CLEAR_ROCK);
    place(world, 40, 40, TORCH);
    tl_mix mix = tl_mix_default();
    mix.sky_darkness = 1;
    int bright_cells = 0;
    for (int i = 0; i < 81 * 81; i++) {
        const tl_rgb light = tl_light_at(world, &mix, i % 81, i / 81);
        if (light.r <= 0.05F) continue;
        bright_cells++;
        assert_true(fabs(hue_degrees(light) - hue_degrees(SCENE_MATERIALS[TORCH].emission)) <= 3);
    }
    assert_true(bright_cells > 1000);
    tl_world_destroy(world);
}

TEST(water_turns_daylight_blue_and_glass_tints_a_lamp) {
    tl_world *world = world_of(TL_PRESET_COLOR, 20, 20, WATER);
    const tl_mix mix = tl_mix_default();
    for (int x = 0; x < 20; x++) place(world, x, 0, AIR);
    const tl_rgb deep = tl_light_at(world, &mix, 10, 6);
    assert_true(deep.b > deep.g && deep.g > deep.r && deep.b > 2 * deep.r);
    tl_world_destroy(world);
    world = world_of(TL_PRESET_COLOR, 20, 1, AIR);
    place(world, 0, 0, BRIGHT), place(world, 2, 0, GLASS);
    assert_int_equal(level_at(world, TL_BLOCK, 0, 3, 0), 255 - 3 * 8);
    assert_int_equal(level_at(world, TL_BLOCK, 1, 3, 0), 255 - 3 * 8 - 153);
    tl_world_destroy(world);
}

TEST(nothing_slips_through_a_diagonal_wall) {
    tl_world *world = world_of(TL_PRESET_COLOR, 20, 20, AIR);
    for (int i = 0; i < 20; i++) assert_ok(tl_set_tile(world, i, i, WALL));
    place(world, 11, 9, BRIGHT);
    for (int y = 0; y < 20; y++)
        for (int x = 0; x < 20; x++) assert_int_equal(level_at(world, TL_BLOCK, 0, x, y) > 0, x >= y);
    tl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_retro_torch_gives_a_diamond_and_leaves_other_light),
        cmocka_unit_test(edits_relight_only_the_layers_that_they_can_change),
        cmocka_unit_test(setting_what_is_already_there_changes_nothing),
        cmocka_unit_test(a_dim_lamp_outlives_a_bright_one),
        cmocka_unit_test(a_lamp_that_goes_out_as_a_door_shuts_leaves_nothing_behind_it),
        cmocka_unit_test(two_lamps_in_one_batch_shine_across_any_edge),
        cmocka_unit_test(a_shaft_is_lit_to_its_foot_until_it_is_capped),
        cmocka_unit_test(light_crosses_the_side_edges_only_with_wrap_x),
        cmocka_unit_test(a_white_lamp_is_round),
        cmocka_unit_test(a_torch_keeps_its_hue_as_it_fades),
        cmocka_unit_test(water_turns_daylight_blue_and_glass_tints_a_lamp),
        cmocka_unit_test(nothing_slips_through_a_diagonal_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
