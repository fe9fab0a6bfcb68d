/* The layer against the slow ray reference, on every instruction set. */
#include <math.h>
#include <stdlib.h>

#include "lights/stage.h"
#include "support/unit.h"

static const tl_simd SETS[] = {TL_SIMD_128, TL_SIMD_AVX2, TL_SIMD_AVX512};

static double channel_of(tl_rgb color, int channel) {
    return channel == 0 ? color.r : channel == 1 ? color.g : color.b;
}

static double falloff(const tl_light *light, int x, int y) {
    return fmax(0, 1 - hypot(x + 0.5 - light->x, y + 0.5 - light->y) / light->radius);
}

/* The share of the rays through an open cell that reach it, from points along the diagonal that faces the light. */
static double share_seen(const ray_map *map, const tl_light *light, int x, int y) {
    enum { RAYS = 32 };
    const bool rises = (x + 0.5 > light->x) == (y + 0.5 > light->y);
    double sum = 0;
    for (int i = 0; i < RAYS; i++) {
        const double along = (i + 0.5) / RAYS;
        sum += ray_passed_to_point(map, light->x, light->y, x + along, y + (rises ? 1 - along : along)).r;
    }
    return sum / RAYS;
}

static double soft_passed(const ray_map *map, const tl_light *light, int x, int y) {
    if (x == (int)floor(light->x) && y == (int)floor(light->y)) return 1;
    if (!ray_is_opaque(map, x, y)) return share_seen(map, light, x, y);
    const int sides[][2] = {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}};
    double most = 0;
    for (int i = 0; i < 4; i++) {
        const bool holds_light = sides[i][0] == (int)floor(light->x) && sides[i][1] == (int)floor(light->y);
        if (holds_light) most = 1;
        else if (!ray_is_opaque(map, sides[i][0], sides[i][1]))
            most = fmax(most, share_seen(map, light, sides[i][0], sides[i][1]));
    }
    return most;
}

static tl_light white_light_in(const stage *s, rng *r, float radius) {
    const double x = (s->bounds.width + 4) * (double)rng_unit(r) - 2,
                 y = (s->bounds.height + 4) * (double)rng_unit(r) - 2;
    return (tl_light){.x = x, .y = y, .radius = radius, .color = WHITE};
}

/* Every cell within 9 levels, which is the reference's own step of 1/32. Radii cover each width of the kernels. */
TEST(shadows_match_the_share_of_rays_that_arrive) {
    static const float RADII[] = {0.7F, 2, 3.9F, 8, 8.5F, 15.7F, 16, 23, 32, 33, 70};
    for (int round = 0; round < 44; round++) {
        rng r = {(uint64_t)round};
        const float radius = RADII[round % 11];
        tl_world_desc desc = stage_desc((int)radius + rng_between(&r, 3, 30), rng_between(&r, 3, 24), 1);
        desc.wrap_x = radius > 9 && radius < 24 && round % 2;
        if (desc.wrap_x) desc.width = 2 * (int)radius + 3;
        stage *s = stage_open(desc);
        stage_sprinkle(s, &r, 4 + round, round % 2 ? WALL : ROCK);
        const tl_light light = white_light_in(s, &r, radius);
        stage_add(s, light);
        uint8_t *wanted = must_allocate(level_count(s), 1);
        const ray_map map = stage_map(s);
        for (int y = 0; y < desc.height; y++)
            for (int x = desc.wrap_x ? -desc.width : 0; x < desc.width * (desc.wrap_x ? 2 : 1); x++)
                if (falloff(&light, x, y) > 0)
                    wanted[y * desc.width + (x + desc.width) % desc.width] =
                        (uint8_t)lround(255 * falloff(&light, x, y) * soft_passed(&map, &light, x, y));
        for (int set = 0; set < 3; set++) {
            uint8_t *levels = fresh_levels(s, SETS[set]);
            for (size_t i = 0; i < level_count(s); i++) assert_in_range(abs(levels[i] - wanted[i]), 0, 9);
            free(levels);
        }
        free(wanted);
        stage_close(s);
    }
}

typedef struct {
    double error_sum;
    int cells, far_off;
} score;

/* The least and the most that the hard reference gives within a cell of this one. */
static void score_cell(const ray_map *map, const tl_light *light, int x, int y, const int levels[3], score *total) {
    double least[3] = {1, 1, 1}, most[3] = {0, 0, 0};
    for (int i = 0; i < 9; i++) {
        const tl_rgb passed = ray_passed(map, light->x, light->y, x + i % 3 - 1, y + i / 3 - 1);
        for (int c = 0; c < 3; c++)
            least[c] = fmin(least[c], channel_of(passed, c)), most[c] = fmax(most[c], channel_of(passed, c));
    }
    const tl_rgb passed = ray_passed(map, light->x, light->y, x, y);
    const double full = 255 * falloff(light, x, y);
    for (int c = 0; c < 3; c++) {
        total->cells++;
        total->error_sum += fabs(levels[c] - full * channel_of(passed, c));
        total->far_off += levels[c] < full * least[c] - 8 || levels[c] > full * most[c] + 8;
    }
}

/* Against one hard ray a cell: 3 levels on average, and 99 cells in 100 within 8 levels of what some cell beside them
 * gets. */
TEST(walls_glass_and_water_match_hard_rays_but_for_soft_edges) {
    for (int round = 0; round < 12; round++) {
        rng r = {(uint64_t)round + 100};
        tl_world_desc desc = stage_desc(60, 44, 3);
        desc.simd = SETS[round % 3];
        stage *s = stage_open(desc);
        for (int i = 0; i < 20; i++) {
            tl_rect box = {rng_below(&r, 52), 0, 0, 0};
            box.y = rng_below(&r, 36), box.width = rng_between(&r, 1, 8), box.height = rng_between(&r, 1, 8);
            stage_fill(s, box, i % 4 == 0 ? WALL : i % 4 == 1 ? GLASS : WATER);
        }
        const tl_light light = white_light_in(s, &r, 12 + 3.0F * (float)round);
        stage_add(s, light);
        const ray_map map = stage_map(s);
        score total = {0};
        for (int y = 0; y < desc.height; y++)
            for (int x = 0; x < desc.width; x++) {
                const int levels[] = {stage_level(s, 0, x, y), stage_level(s, 1, x, y), stage_level(s, 2, x, y)};
                if (falloff(&light, x, y) > 0) score_cell(&map, &light, x, y, levels, &total);
                else assert_int_equal(levels[0] + levels[1] + levels[2], 0);
            }
        assert_true(total.error_sum <= 3.0 * total.cells);
        assert_true(total.far_off * 100 <= total.cells);
        stage_close(s);
    }
}

/* No edge is near, so every cell is within 1 level. A mono layer takes the smallest channel of absorb. */
TEST(water_dims_by_the_distance_until_a_cell) {
    for (int round = 0; round < 12; round++) {
        rng r = {(uint64_t)round};
        const int channels = round % 2 ? 3 : 1;
        tl_world_desc desc = stage_desc(70, 70, channels);
        desc.simd = SETS[round % 3];
        stage *s = stage_open(desc);
        stage_fill(s, s->bounds, WATER);
        assert_ok(tl_set_backdrop(s->world, 36, 36, true));
        tl_light light = {.x = 35 + rng_unit(&r), .radius = 5 + 2.5F * (float)round, .color = WHITE};
        light.y = 35 + rng_unit(&r);
        stage_add(s, light);
        const ray_map map = stage_map(s);
        for (int i = 0; i < 70 * 70; i++) {
            const tl_rgb passed = ray_passed(&map, light.x, light.y, i % 70, i / 70);
            for (int c = 0; c < channels; c++)
                assert_true(fabs(stage_level(s, c, i % 70, i / 70) -
                                 255 * falloff(&light, i % 70, i / 70) * channel_of(passed, channels == 1 ? 2 : c)) <=
                            1);
        }
        stage_close(s);
    }
}

TEST(grey_smoke_dims_all_channels_until_it_is_tinted) {
    tl_world_desc desc = stage_desc(70, 70, 3);
    tl_world *world;
    tl_light_id id;
    assert_ok(tl_world_create(&desc, &world));
    assert_ok(tl_light_add(world, &(tl_light){.x = 30.5, .y = 30.5, .radius = 30, .color = WHITE}, &id));
    for (int y = 0; y < 70; y++) assert_ok(tl_set_tile(world, 33, y, 1));
    for (int tinted = 0; tinted < 2; tinted++) {
        assert_ok(tl_set_material(world, 1, &(tl_material){.absorb = {0.5F, 0.5F, tinted ? 0 : 0.5F}}));
        assert_ok(tl_update(world));
        assert_int_equal(level_at(world, TL_DYNAMIC, 0, 36, 30), 102);
        assert_int_equal(level_at(world, TL_DYNAMIC, 2, 36, 30), tinted ? 204 : 102);
    }
    tl_world_destroy(world);
}

TEST(every_material_filters_even_once_the_classes_run_out) {
    for (int set = 0; set < 3; set++) {
        tl_world_desc desc = stage_desc(9, 9, 3);
        desc.simd = SETS[set];
        stage *s = stage_open(desc);
        for (int tile = 10; tile < MOST_MATERIALS; tile++)
            stage_material(s, (tl_tile)tile, (tl_material){.absorb = {(float)tile / MOST_MATERIALS, 0, 0.5F}});
        stage_add(s, (tl_light){.x = 1.5, .y = 4.5, .radius = 20, .color = WHITE});
        for (int tile = 10; tile < MOST_MATERIALS; tile++) {
            stage_fill(s, (tl_rect){3, 0, 1, 9}, (tl_tile)tile);
            assert_true(fabs(stage_level(s, 0, 5, 4) - 204 * (1 - (double)tile / MOST_MATERIALS)) <= 1);
            assert_int_equal(stage_level(s, 1, 5, 4), 204);
            assert_int_equal(stage_level(s, 2, 5, 4), 102);
        }
        stage_close(s);
    }
}

/* Light never reaches an open cell that no chain of open side neighbours joins to the light's. */
TEST(no_pattern_on_a_tiny_grid_leaks) {
    enum { SIDE = 4, CELLS = SIDE * SIDE };
    stage *s = stage_open(stage_desc(SIDE, SIDE, 1));
    stage_add(s, (tl_light){0});
    for (unsigned walls = 0; walls < 1U << CELLS; walls += 2) {
        for (int i = 0; i < CELLS; i++) stage_put(s, i % SIDE, i / SIDE, walls >> i & 1 ? WALL : AIR);
        const double inset = walls / 2 % 3 * 0.49 + 0.01;
        stage_set(s, 0, (tl_light){.x = inset, .y = inset, .radius = 9, .color = {100, 100, 100}});
        unsigned joined = 1;
        for (int step = 0; step < 2 * SIDE; step++) joined |= ((joined << 1 & 0xEEEEU) | joined << SIDE) & ~walls;
        assert_ok(tl_update(s->world));
        uint8_t levels[CELLS];
        assert_ok(tl_read_levels(s->world, TL_DYNAMIC, 0, s->bounds, levels, SIDE));
        for (int i = 0; i < CELLS; i++)
            if (!((walls | joined) >> i & 1) && levels[i]) fail_msg("walls %04x: cell %d is lit", walls, i);
    }
    stage_close(s);
}

TEST(instruction_sets_agree) {
    for (int round = 0; round < 10; round++) {
        rng r = {(uint64_t)round};
        stage *s = stage_open(stage_desc(150, 90, round % 2 ? 3 : 1));
        for (int tile = ROCK; tile <= GLASS; tile++) stage_sprinkle(s, &r, 60, (tl_tile)tile);
        for (int i = 0; i < 30; i++) stage_add(s, random_light(s, &r, i < 3 ? 120 : 35));
        for (int set = 1; set < 3; set++)
            assert_int_equal(largest_difference(fresh_levels(s, SETS[0]), fresh_levels(s, SETS[set]), level_count(s)),
                             0);
        stage_close(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadows_match_the_share_of_rays_that_arrive),
        cmocka_unit_test(walls_glass_and_water_match_hard_rays_but_for_soft_edges),
        cmocka_unit_test(water_dims_by_the_distance_until_a_cell),
        cmocka_unit_test(grey_smoke_dims_all_channels_until_it_is_tinted),
        cmocka_unit_test(every_material_filters_even_once_the_classes_run_out),
        cmocka_unit_test(no_pattern_on_a_tiny_grid_leaks),
        cmocka_unit_test(instruction_sets_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
