/* Sky and block light against the brute-force solver, on every instruction set that the machine has. */
#include <stdlib.h>

#include "core/play.h"
#include "support/hooks.h"
#include "support/scenes.h"
#include "support/unit.h"

static void play(uint64_t seed, dice *d, const tl_world_desc *desc, int rounds) {
    model *m = furnished_model(d, desc);
    for (int round = 0; round < rounds; round++)
        if (!play_round(d, m)) fail_msg("seed %d, round %d", (int)seed, round);
    if (!model_update_is_exact(m)) fail_msg("seed %d, at the end", (int)seed);
    model_destroy(m);
}

TEST(random_small_worlds) {
    for (uint64_t seed = 0; seed < 240; seed++) {
        dice d = {{seed}};
        const tl_world_desc desc = any_desc(&d, 80, 60);
        play(seed, &d, &desc, 12);
    }
}

TEST(random_worlds_of_several_districts) {
    for (uint64_t seed = 1000; seed < 1012; seed++) {
        dice d = {{seed}};
        tl_world_desc desc = any_desc(&d, 1, 1);
        desc.width = roll(&d, 260, 340), desc.height = roll(&d, 100, 280);
        play(seed, &d, &desc, 6);
    }
}

TEST(sizes_around_each_vector_window_and_block) {
    static const int SIDES[] = {1,  2,  13, 14, 15, 16,  17,  30,  31,  32,  33,  62,  63,  64,
                                65, 94, 95, 96, 97, 127, 128, 129, 255, 256, 257, 511, 512, 513};
    for (size_t i = 0; i < sizeof SIDES / sizeof *SIDES; i++) {
        for (int variant = 0; variant < 6; variant++) {
            dice d = {{i * 6 + (size_t)variant}};
            const int other = SIDES[i] == 1 && variant < 3 ? 1 : roll(&d, 2, 9);
            tl_world_desc desc = tl_world_preset((tl_preset)roll(&d, 0, 2), variant < 3 ? SIDES[i] : other,
                                                 variant < 3 ? other : SIDES[i]);
            desc.simd = (tl_simd)(TL_SIMD_128 + variant % 3), desc.wrap_x = roll(&d, 0, 3) == 0;
            play(d.random.state, &d, &desc, 3);
        }
    }
}

static model *scene_model(tl_world_desc desc) {
    desc.layers[TL_DYNAMIC].channels = 0;
    model *m = model_create(&desc, 1);
    for (int kind = 0; kind < SCENE_TILES; kind++) model_set_material(m, kind, SCENE_MATERIALS[kind]);
    return m;
}

/* Counts through all patterns, so that each is also reached by edits from the one before. */
static void try_every_pattern(tl_world_desc desc, const int *kinds, int kind_count) {
    model *m = scene_model(desc);
    int digits[9] = {0};
    for (size_t cell = 0; cell < m->cells;) {
        assert_true(model_update_is_exact(m));
        for (cell = 0; cell < m->cells; cell++) {
            digits[cell] = (digits[cell] + 1) % kind_count;
            model_set_tile(m, (int)cell % desc.width, (int)cell / desc.width, kinds[digits[cell]]);
            if (digits[cell] != 0) break;
        }
    }
    model_destroy(m);
}

TEST(every_pattern_on_tiny_grids) {
    static const int KINDS[] = {AIR, WALL, TORCH, LAVA, WATER};
    for (tl_preset preset = TL_PRESET_RETRO; preset <= TL_PRESET_COLOR; preset++) {
        for (int shape = 0; shape < 9; shape++) {
            tl_world_desc desc = tl_world_preset(preset, 1 + shape % 3, 1 + shape / 3);
            const int cells = desc.width * desc.height;
            desc.simd = (tl_simd)(TL_SIMD_128 + (shape + (int)preset) % 3);
            try_every_pattern(desc, KINDS, cells <= 4 ? 5 : cells <= 6 ? 4 : 3);
            desc.wrap_x = true;
            if (cells <= 6) try_every_pattern(desc, KINDS, cells <= 4 ? 5 : 3);
        }
    }
}

TEST(single_edits_in_caves_and_under_the_sky) {
    for (int variant = 0; variant < 6; variant++) {
        tl_world_desc desc = tl_world_preset(variant < 3 ? TL_PRESET_CLASSIC : TL_PRESET_COLOR, 96, 90);
        desc.simd = (tl_simd)(TL_SIMD_128 + variant % 3);
        model *m = scene_model(desc);
        tl_tile *tiles = cave_tiles(desc.width, desc.height, (uint64_t)variant);
        model_set_tiles(m, m->bounds, tiles);
        rng r = {(uint64_t)variant};
        for (int i = 0; i < 30; i++) {
            const int x = rng_below(&r, desc.width), y = rng_below(&r, i % 2 ? 30 : desc.height);
            assert_true(model_update_is_exact(m));
            model_set_tile(m, x, y, rng_below(&r, SCENE_TILES));
            assert_true(model_update_is_exact(m));
            model_set_tile(m, x, y, tiles[y * desc.width + x]);
        }
        model_destroy(m);
        free(tiles);
    }
}

/* Diamond spread of short reach, away from the world's edges, where most edits are lone cells and short columns. */
TEST(few_edits_at_a_time_in_any_diamond_light) {
    enum { WIDTH = 72, HEIGHT = 84 };
    for (uint64_t seed = 0; seed < 36; seed++) {
        dice d = {{seed}};
        tl_world_desc desc = tl_world_preset(seed % 4 ? TL_PRESET_CLASSIC : TL_PRESET_RETRO, WIDTH, HEIGHT);
        desc.simd = (tl_simd)(TL_SIMD_128 + seed % 3), desc.wrap_x = seed % 5 == 0;
        for (tl_layer layer = TL_SKY; seed >= 12 && layer <= TL_BLOCK; layer++) {
            const int step = roll(&d, 1, 17), reach = seed % 2 ? 14 : roll(&d, 0, 14);
            desc.layers[layer] = (tl_layer_desc){roll(&d, 0, 1) ? 3 : 1, reach * step + step, step};
        }
        model *m = scene_model(desc);
        model_set_material(m, SCENE_TILES, (tl_material){.emission = {1, 1, 0.5F}});
        for (int kind = SCENE_TILES + 1; seed % 6 == 1 && kind < SCENE_TILES + 20; kind++)
            model_set_material(m, kind, (tl_material){.absorb = {(float)kind / 64, 0.5F, (float)kind / 32}});
        if (!desc.wrap_x && seed % 7 == 0) model_move(m, 3, 40);
        const tl_rect bounds = m->bounds;
        for (int i = 0; i < (int)seed % 3 * 400; i++)
            model_set_tile(m, bounds.x + roll(&d, 0, WIDTH - 1), bounds.y + roll(&d, 20, HEIGHT - 1),
                           roll(&d, ROCK, WATER));
        tl_rect spots[4] = {{bounds.x, bounds.y}, {bounds.x, bounds.y}, {bounds.x, bounds.y}, {bounds.x, bounds.y}};
        for (int round = 0; round < 60; round++) {
            if (round == 0 || roll(&d, 0, 3)) assert_true(model_update_is_exact(m));
            tl_rect *spot = &spots[roll(&d, 0, 3)];
            const int kind = spot->height ? AIR : roll(&d, 1, SCENE_TILES);
            if (kind != AIR)
                *spot = (tl_rect){bounds.x + roll(&d, 14, WIDTH - 14), bounds.y + roll(&d, 12, HEIGHT - 20), 1,
                                  roll(&d, 0, 2) ? 1 : roll(&d, 2, 6)};
            for (int y = spot->y; y < spot->y + spot->height; y++) model_set_tile(m, spot->x, y, kind);
            if (kind == AIR) spot->height = 0;
        }
        assert_true(model_update_is_exact(m));
        model_destroy(m);
    }
}

/* Too far apart to be one edit, but not always out of each other's reach. */
TEST(two_torches_come_and_go_together_in_a_shaft) {
    model *m = scene_model(tl_world_preset(TL_PRESET_CLASSIC, 48, 72));
    for (int y = 0; y < 72; y++) model_set_tile(m, 23, y, WALL), model_set_tile(m, 25, y, WALL);
    for (int i = 0; i < 12; i++) {
        assert_true(model_update_is_exact(m));
        model_set_tile(m, 24, 30, i % 2 ? AIR : TORCH);
        model_set_tile(m, 24, 42 + i / 2, i % 2 ? AIR : TORCH);
    }
    assert_true(model_update_is_exact(m));
    model_destroy(m);
}

/* A maze, with lamps in corridors and in walls. With `loops`, some other walls are missing too, and it has a hall. */
static void build_maze(model *m, rng *r, int loops) {
    const int width = m->bounds.width, height = m->bounds.height;
    uint16_t *kinds = must_allocate(m->cells, sizeof *kinds);
    for (size_t i = 0; i < m->cells; i++)
        kinds[i] = rng_one_in(r, 3000) ? LAVA : rng_below(r, 100) < loops ? AIR : WALL;
    for (int y = 1; y < height; y += 2)
        for (int x = 1; x < width; x += 2) {
            kinds[y * width + x] = rng_one_in(r, 1000) ? TORCH : AIR;
            kinds[y * width + x - (rng_one_in(r, 2) ? 1 : width)] = rng_one_in(r, 50) ? GLASS : AIR;
        }
    for (int i = 0; loops && i < 30 * 30; i++) kinds[(20 + i / 30) * width + 20 + i % 30] = AIR;
    kinds[(height / 2 | 1) * width + (width / 2 | 1)] = TORCH;
    model_set_tiles(m, m->bounds, kinds);
    free(kinds);
}

TEST(doors_in_mazes_where_light_goes_far) {
    enum { SIDE = 121 };
    for (uint64_t seed = 0; seed < 12; seed++) {
        rng r = {seed};
        tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, SIDE, SIDE);
        desc.layers[TL_SKY].channels = 0, desc.wrap_x = seed % 5 == 4;
        desc.layers[TL_BLOCK] = (tl_layer_desc){seed % 6 == 5 ? 3 : 1, 255, seed % 4 == 3 ? 5 : 1};
        model *m = scene_model(desc);
        build_maze(m, &r, (int)seed % 3 * 4);
        int doors[3][3] = {{0}};
        for (int round = 0; round < 40; round++) {
            if (round == 0 || !rng_one_in(&r, 4)) assert_true(model_update_is_exact(m));
            int *door = doors[rng_below(&r, 3)];
            const int spread = round % 3 ? 8 : SIDE / 2;
            model_set_tile(m, door[0], door[1], door[2]);
            door[0] = SIDE / 2 + rng_between(&r, -spread, spread),
            door[1] = SIDE / 2 + rng_between(&r, -spread, spread);
            door[2] = m->kinds[door[1] * SIDE + door[0]];
            if (rng_one_in(&r, 2)) assert_true(model_update_is_exact(m));
            model_set_tile(m, door[0], door[1], door[2] != AIR ? AIR : rng_between(&r, ROCK, GLASS));
        }
        assert_true(model_update_is_exact(m));
        model_destroy(m);
    }
}

/* Among grey tiles each channel starts from the one before it, whether the lamps are of one colour or of many. */
TEST(coloured_lamps_come_and_go_among_grey_walls) {
    enum { LAMP = SCENE_TILES, SIDE = 70 };
    for (uint64_t seed = 0; seed < 9; seed++) {
        dice d = {{seed}};
        tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, SIDE, SIDE);
        desc.simd = (tl_simd)(TL_SIMD_128 + seed % 3), desc.layers[TL_SKY].channels = 0;
        model *m = scene_model(desc);
        const int colours = 1 + (int)seed / 3;
        for (int i = 0; i < colours; i++) {
            const float red = (float)roll(&d, 0, 8) / 8, green = (float)roll(&d, 0, 8) / 8,
                        absorb = (float)(seed % 2) / 4;
            model_set_material(m, LAMP + i, (tl_material){{red, green, 0.6F}, {absorb, absorb, absorb}});
        }
        for (int i = 0; i < 900; i++)
            model_set_tile(m, roll(&d, 0, SIDE - 1), roll(&d, 0, SIDE - 1), i % 2 ? ROCK : WALL);
        int spots[6][2] = {{0}};
        for (int round = 0; round < 40; round++) {
            int *spot = spots[roll(&d, 0, 5)];
            assert_true(model_update_is_exact(m));
            model_set_tile(m, spot[0], spot[1], AIR);
            spot[0] = roll(&d, 0, SIDE - 1), spot[1] = roll(&d, 0, SIDE - 1);
            model_set_tile(m, spot[0], spot[1], round % 3 ? LAMP + roll(&d, 0, colours - 1) : WALL);
        }
        model_destroy(m);
    }
}

/* Columns are few, so that roofs often come and go beside and above each other, and some in one update. */
TEST(roofs_come_and_go_over_each_other) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        rng r = {seed};
        tl_world_desc desc = tl_world_preset(seed % 4 ? TL_PRESET_CLASSIC : TL_PRESET_COLOR, seed % 2 ? 9 : 20, 20);
        desc.layers[TL_BLOCK].channels = 0;
        model *m = scene_model(desc);
        int roofs[8][2] = {{0}};
        for (int round = 0; round < 400; round++) {
            int *roof = roofs[rng_below(&r, 8)];
            const tl_rect old = {roof[0], roof[1], 1 + rng_one_in(&r, 10), 1};
            model_set_tiles(m, old, (const uint16_t[]){AIR, AIR});
            if (rng_one_in(&r, 2)) assert_true(model_update_is_exact(m));
            roof[0] = desc.width / 2 - 3 + rng_below(&r, 6), roof[1] = rng_below(&r, desc.height);
            model_set_tile(m, roof[0], roof[1], rng_between(&r, ROCK, GLASS));
            if (rng_one_in(&r, 2)) assert_true(model_update_is_exact(m));
        }
        model_destroy(m);
    }
}

/* With these seeds, two windows lie over a torch that is not yet lit, and only one of them has lava. */
TEST(windows_agree_about_a_torch_beside_them) {
    enum { SIDE = 100 };
    for (int variant = 0; variant < 2; variant++) {
        rng r = {variant ? 10511 : 266219};
        static uint16_t kinds[SIDE * SIDE];
        for (int i = 0; i < SIDE * SIDE; i++) kinds[i] = rng_one_in(&r, 3) ? WALL : AIR;
        for (int i = 0; i < 12; i++) kinds[SIDE * 30 + rng_below(&r, SIDE * 22)] = i % 3 ? TORCH : LAVA;
        tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, SIDE, SIDE);
        desc.layers[TL_SKY].channels = 0, desc.layers[TL_BLOCK].channels = 1,
        desc.layers[TL_BLOCK].step = variant ? 2 : 8;
        model *m = scene_model(desc);
        model_set_tiles(m, m->bounds, kinds);
        assert_true(model_update_is_exact(m));
        model_destroy(m);
    }
}

/* Narrow new strips are edits, so not all of such a world is stale. */
TEST(a_world_that_moves_before_its_first_update) {
    model *m = scene_model(tl_world_preset(TL_PRESET_RETRO, 120, 60));
    model_set_tile(m, 119, 59, WALL);
    model_move(m, 2, 0), model_move(m, 20, 0);
    model_set_tile(m, 127, 59, WALL);
    assert_true(model_update_is_exact(m));
    model_destroy(m);
}

TEST(more_scattered_edits_than_the_log_holds) {
    tl_world_desc desc = tl_world_preset(TL_PRESET_RETRO, 700, 500);
    desc.layers[TL_DYNAMIC].channels = 0;
    dice d = {{7}};
    model *m = furnished_model(&d, &desc);
    for (int edits = 300; edits < 3000; edits *= 3) {
        assert_true(model_update_is_exact(m));
        for (int i = 0; i < edits; i++) edit_one_tile(&d, m);
        if (edits == 900) assert_true(model_steps_show_old_or_new(m, 20, 350, 250));
    }
    assert_true(model_update_is_exact(m));
    model_destroy(m);
}

/* From a few tiles to several full lists of them; some are set twice, and some lie far from the rest. */
TEST(tiles_sprinkled_at_any_density) {
    for (uint64_t seed = 0; seed < 9; seed++) {
        rng r = {seed};
        model *m = scene_model(tl_world_preset(seed % 3 ? (tl_preset)(seed % 2) : TL_PRESET_COLOR, 200, 110));
        for (int count = 2; count < 6000; count *= 3) {
            assert_true(model_update_is_exact(m));
            const int side = rng_between(&r, 3, 110), strays = rng_one_in(&r, 2) ? 500 : 100000;
            for (int i = 0; i < count; i++) {
                const int x = rng_below(&r, rng_one_in(&r, strays) ? 200 : side), y = rng_below(&r, side);
                model_set_tile(m, x, y, rng_one_in(&r, 2) ? AIR : rng_below(&r, SCENE_TILES));
            }
            if (seed % 2) assert_true(model_steps_show_old_or_new(m, 4, 20, 20));
        }
        assert_true(model_update_is_exact(m));
        model_destroy(m);
    }
}

/* A canopy differs from air in its source alone, which a backdrop hides. */
TEST(shades_and_backdrops_come_and_go_in_daylight_from_behind) {
    enum { CANOPY = SCENE_TILES, SIDE = 7 };
    for (uint64_t seed = 0; seed < 6; seed++) {
        rng r = {seed};
        tl_world_desc desc = tl_world_preset((tl_preset)(seed % 3), SIDE * 5, SIDE);
        desc.sky_source = TL_SKY_FROM_BEHIND;
        model *m = scene_model(desc);
        model_set_material(m, CANOPY, (tl_material){.blocks_sky = true});
        int spots[5][2] = {{0}};
        for (int round = 0; round < 600; round++) {
            int *spot = spots[rng_below(&r, 5)];
            model_set_tile(m, spot[0], spot[1], AIR);
            model_set_backdrops(m, (tl_rect){spot[0], spot[1], 1, 1}, &(bool){false});
            spot[0] = rng_below(&r, desc.width), spot[1] = rng_below(&r, SIDE);
            model_set_tile(m, spot[0], spot[1], rng_one_in(&r, 2) ? CANOPY : rng_below(&r, SCENE_TILES));
            if (rng_one_in(&r, 3)) model_set_backdrops(m, (tl_rect){spot[0], spot[1], 1, 1}, &(bool){true});
            if (rng_one_in(&r, 2)) assert_true(model_update_is_exact(m));
        }
        model_destroy(m);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_small_worlds),
        cmocka_unit_test(random_worlds_of_several_districts),
        cmocka_unit_test(sizes_around_each_vector_window_and_block),
        cmocka_unit_test(every_pattern_on_tiny_grids),
        cmocka_unit_test(single_edits_in_caves_and_under_the_sky),
        cmocka_unit_test(few_edits_at_a_time_in_any_diamond_light),
        cmocka_unit_test(doors_in_mazes_where_light_goes_far),
        cmocka_unit_test(two_torches_come_and_go_together_in_a_shaft),
        cmocka_unit_test(coloured_lamps_come_and_go_among_grey_walls),
        cmocka_unit_test(roofs_come_and_go_over_each_other),
        cmocka_unit_test(windows_agree_about_a_torch_beside_them),
        cmocka_unit_test(a_world_that_moves_before_its_first_update),
        cmocka_unit_test(more_scattered_edits_than_the_log_holds),
        cmocka_unit_test(tiles_sprinkled_at_any_density),
        cmocka_unit_test(shades_and_backdrops_come_and_go_in_daylight_from_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
