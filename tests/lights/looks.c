/* What players see: falloff, colour, cones, and the faults of other engines. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "lights/stage.h"
#include "support/unit.h"

static const float PI = 3.14159265F;

static stage *lit_stage(int width, int height, int channels, double x, double y, float radius) {
    stage *s = stage_open(stage_desc(width, height, channels));
    stage_add(s, (tl_light){.x = x, .y = y, .radius = radius, .color = WHITE});
    return s;
}

static int open_level(const tl_light *light, int x, int y) {
    return (int)lround(255 * fmax(0, 1 - hypot(x + 0.5 - light->x, y + 0.5 - light->y) / light->radius));
}

static void assert_unshadowed(stage *s, tl_rect area) {
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (abs(stage_level(s, 0, x, y) - open_level(&s->lights[0], x, y)) > 1)
                fail_msg("(%d, %d) is %d", x, y, stage_level(s, 0, x, y));
}

static void assert_dark(stage *s, int channel, tl_rect area) {
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (stage_level(s, channel, x, y)) fail_msg("(%d, %d) is %d", x, y, stage_level(s, channel, x, y));
}

static void assert_color(stage *s, int x, int y, int red, int green, int blue) {
    assert_int_equal(stage_level(s, 0, x, y), red);
    assert_int_equal(stage_level(s, 1, x, y), green);
    assert_int_equal(stage_level(s, 2, x, y), blue);
}

TEST(falloff_follows_true_distance) {
    stage *s = lit_stage(600, 90, 3, 30.5, 30.5, 20);
    assert_in_range(stage_level(s, 0, 40, 30), 127, 128);
    assert_in_range(stage_level(s, 2, 36, 38), 127, 128);
    assert_unshadowed(s, s->bounds);
    stage_set(s, 0, (tl_light){.x = 300.2, .y = 40.7, .radius = TL_MAX_RADIUS, .color = WHITE});
    assert_unshadowed(s, s->bounds);
    stage_close(s);
}

TEST(a_glow_ignores_walls_and_gives_rings) {
    stage *s = stage_open(stage_desc(12, 12, 1));
    stage_fill(s, s->bounds, WALL);
    stage_add(s, (tl_light){.x = 0.5, .y = 0.5, .radius = 5, .color = WHITE, .ignores_walls = true});
    for (int x = 0; x <= 5; x++) assert_int_equal(stage_level(s, 0, x, 0), 255 - 51 * x);
    assert_unshadowed(s, s->bounds);
    stage_close(s);
}

TEST(a_mono_layer_takes_the_largest_channel_and_its_own_top_level) {
    tl_world_desc desc = stage_desc(9, 9, 1);
    desc.layers[TL_DYNAMIC].max_level = 40;
    stage *s = stage_open(desc);
    stage_add(s, (tl_light){.x = 4.5, .y = 4.5, .radius = 4, .color = {0.1F, 0.5F, 0.2F}});
    assert_int_equal(stage_level(s, 0, 4, 4), 20);
    stage_add(s, (tl_light){.x = 4.5, .y = 4.5, .radius = 4, .color = {0, 0, 1}});
    assert_int_equal(stage_level(s, 0, 4, 4), 40);
    assert_int_equal(stage_level(s, 0, 6, 4), 30);
    stage_close(s);
}

TEST(mono_light_of_any_strength_equals_white_light) {
    static const float STRENGTHS[] = {1e-7F, 0.004F, 0.25F, 0.4999F, 0.5F, 0.99999F, 1, 1.7F, 2, 40.5F, 4e4F, FLT_MAX};
    for (size_t i = 0; i < sizeof STRENGTHS / sizeof *STRENGTHS; i++) {
        stage *mono = stage_open(stage_desc(40, 30, 1)), *white = stage_open(stage_desc(40, 30, 3));
        for (int count = 0; count < 3; count++) {
            const tl_light light = {12.3 + 5 * count, 14.6 - count, 11, {STRENGTHS[i], STRENGTHS[i], STRENGTHS[i]}};
            stage_add(mono, light), stage_add(white, light);
        }
        for (int cell = 0; cell < 40 * 30; cell++)
            assert_in_range(
                abs(stage_level(mono, 0, cell % 40, cell / 40) - stage_level(white, 0, cell % 40, cell / 40)), 0, 1);
        stage_close(mono), stage_close(white);
    }
}

TEST(orange_lights_stay_orange_however_many_and_bright) {
    static const float STRENGTHS[] = {1, 3000, 1e6F, FLT_MAX};
    for (int i = 0; i < 4; i++) {
        stage *s = stage_open(stage_desc(20, 20, 3));
        const float red = STRENGTHS[i];
        for (int count = 1; count <= 100; count++) {
            stage_add(s, (tl_light){.x = 9.5, .y = 9.5, .radius = 8, .color = {red, red * 0.6F, red * 0.2F}});
            if (count >= 10) assert_color(s, 9, 9, 255, 153, 51), assert_color(s, 12, 13, 255, 153, 51);
        }
        assert_color(s, 18, 9, 0, 0, 0);
        stage_close(s);
    }
}

TEST(a_blinding_light_leaves_a_faint_one_beside_it_as_it_was) {
    stage *s = stage_open(stage_desc(40, 20, 3));
    stage_add(s, (tl_light){.x = 30.5, .y = 9.5, .radius = 4, .color = {0.2F, 0.4F, 0}});
    for (int i = 0; i < 3; i++)
        stage_add(s, (tl_light){.x = 9.5, .y = 9.5, .radius = 4, .color = {i ? 0 : 3e4F, 0, i ? 2.5e4F : 0}});
    assert_color(s, 30, 9, 51, 102, 0);
    assert_color(s, 9, 9, 153, 0, 255);
    stage_close(s);
}

/* Each is just under two of the 65,535 steps that light is summed in. */
TEST(the_faintest_lights_round_to_the_nearest_step) {
    for (int channels = 1; channels <= 3; channels += 2) {
        stage *s = stage_open(stage_desc(9, 9, channels));
        for (int i = 0; i < 1000; i++)
            stage_add(s, (tl_light){.x = 4.5, .y = 4.5, .radius = 4, .color = {3e-5F, 0, 0}});
        assert_int_equal(stage_level(s, 0, 4, 4), 8);
        stage_close(s);
    }
}

TEST(a_thousand_faint_lights_add_up) {
    stage *s = stage_open(stage_desc(9, 9, 1));
    for (int i = 0; i < 1000; i++) stage_add(s, (tl_light){.x = 4.5, .y = 4.5, .radius = 4, .color = {0.0008F, 0, 0}});
    assert_in_range(stage_level(s, 0, 4, 4), 202, 206);
    assert_in_range(stage_level(s, 0, 6, 4), 100, 104);
    stage_close(s);
}

/* Carries the light in steps of 1/16 tile, and gives the most that any level changed in one. */
static int largest_step(stage *s, double across, double down, int steps) {
    int largest = 0;
    assert_ok(tl_update(s->world));
    for (int i = 0; i < steps; i++) {
        uint8_t *before = copy_levels(s);
        tl_light light = s->lights[0];
        light.x += across / 16, light.y += down / 16;
        stage_set(s, 0, light);
        assert_ok(tl_update(s->world));
        const int change = largest_difference(before, copy_levels(s), level_count(s));
        if (change > largest) largest = change;
    }
    return largest;
}

TEST(a_carried_light_does_not_pop) {
    stage *s = lit_stage(40, 40, 3, 12, 12, 8);
    assert_in_range(largest_step(s, 1, 0, 64), 1, 3);
    assert_in_range(largest_step(s, 0.6, 0.8, 64), 1, 3);
    /* A pillar's shadow sweeps faster than the light moves; a pop would be 150 levels at once. */
    for (int tile = WALL; tile <= GLASS; tile++) {
        stage_fill(s, (tl_rect){20, 19, 2, 2}, (tl_tile)tile);
        stage_set(s, 0, (tl_light){.x = 16.3, .y = 14, .radius = 16, .color = WHITE});
        assert_in_range(largest_step(s, 0, 1, 160), 1, tile == GLASS ? 28 : 20);
        assert_in_range(largest_step(s, 1, 0, 160), 1, tile == GLASS ? 28 : 20);
    }
    stage_close(s);
}

TEST(nothing_passes_a_diagonal_wall_or_a_closed_corner) {
    stage *s = lit_stage(30, 30, 1, 0, 0, 0);
    for (int i = 0; i < 30; i++) stage_put(s, i, 29 - i, i % 2 ? ROCK : WALL);
    for (int i = 0; i < 200; i++) {
        const int column = i % 20, row = i / 20;
        stage_set(s, 0, (tl_light){.x = 10 + column / 4.0, .y = 12.5 + row / 4.0, .radius = 14, .color = {1000, 0, 0}});
        for (int y = 1; y < 30; y++) assert_dark(s, 0, (tl_rect){30 - y, y, y, 1});
        assert_int_equal(stage_level(s, 0, 14, 15), 255);
    }
    stage_close(s);
}

TEST(a_floor_is_lit_at_a_grazing_angle_and_no_deeper) {
    static const double HEIGHTS[] = {0, 1e-9, 0.05, 0.5, 1};
    for (int i = 0; i < 10; i++) {
        stage *s = lit_stage(70, 20, 1, i < 5 ? 35 : 35.3, 10 - HEIGHTS[i % 5], 30);
        stage_fill(s, (tl_rect){0, 10, 70, 10}, ROCK);
        assert_unshadowed(s, (tl_rect){0, 0, 70, 11});
        assert_dark(s, 0, (tl_rect){0, 11, 70, 9});
        stage_close(s);
    }
}

TEST(a_light_on_a_face_or_a_corner_is_outside_the_wall) {
    static const struct {
        double x, y;
        tl_rect lit;
    } CASES[] = {{10, 11.5, {0, 0, 10, 23}},  {13, 11.5, {13, 0, 10, 23}}, {11.5, 10, {0, 0, 23, 10}},
                 {11.5, 13, {0, 13, 23, 10}}, {10, 10, {0, 0, 23, 10}},    {10, 10, {0, 0, 10, 23}},
                 {13, 10, {0, 0, 23, 10}},    {13, 10, {13, 0, 10, 23}},   {10, 13, {0, 0, 10, 23}},
                 {13, 13, {0, 13, 23, 10}}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        stage *s = lit_stage(23, 23, 1, CASES[i].x, CASES[i].y, 12);
        stage_fill(s, (tl_rect){10, 10, 3, 3}, WALL);
        assert_unshadowed(s, CASES[i].lit);
        assert_int_equal(stage_level(s, 0, 11, 11), 0);
        stage_close(s);
    }
}

TEST(a_torch_in_a_wall_shines_out_and_not_through) {
    stage *s = lit_stage(30, 30, 1, 10.5, 15.5, 12);
    stage_fill(s, (tl_rect){9, 0, 2, 30}, ROCK);
    assert_unshadowed(s, (tl_rect){9, 15, 14, 1});
    assert_unshadowed(s, (tl_rect){14, 13, 8, 5});
    assert_dark(s, 0, (tl_rect){0, 0, 9, 30});
    stage_close(s);
}

TEST(a_shadow_is_straight_and_leaves_the_rest_alone) {
    stage *s = lit_stage(70, 70, 1, 5.5, 5.5, 90);
    stage_fill(s, (tl_rect){12, 9, 2, 2}, WALL);
    for (int y = 0; y < 70; y++)
        for (int x = 15; x < 70; x++) {
            const double upper = (y - 5) - (x - 5) * 3.5 / 8.5, lower = (y - 5) - (x - 5) * 5.5 / 6.5;
            if (upper < -1 || lower > 1) assert_unshadowed(s, (tl_rect){x, y, 1, 1});
            if (upper > 1 && lower < -1) assert_dark(s, 0, (tl_rect){x, y, 1, 1});
        }
    stage_close(s);
}

TEST(a_pane_tints_evenly) {
    for (int turned = 0; turned < 2; turned++) {
        stage *s = lit_stage(60, 60, 3, turned ? 30.3 : 8.6, turned ? 8.6 : 30.3, 28);
        stage_material(s, GLASS, (tl_material){.absorb = {0, 0.4F, 1}});
        stage_fill(s, turned ? (tl_rect){0, 12, 60, 1} : (tl_rect){12, 0, 1, 60}, GLASS);
        assert_unshadowed(s, s->bounds);
        for (int along = 14; along < 36; along++)
            for (int aside = 20; aside < 40; aside++) {
                const int x = turned ? aside : along, y = turned ? along : aside;
                const double crossed = hypot(along + 0.5 - 8.6, aside + 0.5 - 30.3) / (along + 0.5 - 8.6);
                assert_true(
                    fabs(stage_level(s, 1, x, y) - open_level(&s->lights[0], x, y) * fmax(0, 1 - 0.4 * crossed)) <= 3);
                assert_int_equal(stage_level(s, 2, x, y), 0);
            }
        stage_close(s);
    }
}

TEST(a_stained_window_has_no_white_fringe) {
    stage *s = lit_stage(50, 50, 3, 0, 0, 0);
    stage_material(s, GLASS, (tl_material){.absorb = {0, 1, 1}});
    stage_fill(s, (tl_rect){12, 0, 1, 50}, WALL);
    stage_fill(s, (tl_rect){12, 22, 1, 4}, GLASS);
    for (int i = 0; i < 40; i++) {
        stage_set(s, 0, (tl_light){.x = 4.2 + i % 5, .y = 16 + 0.4 * i, .radius = 30, .color = WHITE});
        for (int cell = 0; cell < 50 * 36; cell++) assert_in_range(stage_level(s, 1, 14 + cell % 36, cell / 36), 0, 2);
        assert_true(stage_level(s, 0, 13, 23) + stage_level(s, 0, 13, 25) + stage_level(s, 0, 13, 22) > 100);
    }
    stage_close(s);
}

TEST(a_cone_lights_its_opening_and_fades_over_a_cell) {
    static const float CONES[] = {0.05F, 0.6F, 1.6F, 3.14159265F, 4.5F, 6.2F};
    stage *s = lit_stage(41, 41, 1, 0, 0, 0);
    stage_put(s, 0, 0, WALL);
    for (int i = 0; i < 54; i++) {
        const tl_light light = {20.4, 20.7, 20, WHITE, (float)(i % 9) * 0.77F - 2, CONES[i / 9], i % 2};
        stage_set(s, 0, light);
        for (int cell = 0; cell < 41 * 41; cell++) {
            const int x = cell % 41, y = cell / 41;
            const double distance = hypot(x + 0.5 - light.x, y + 0.5 - light.y);
            const double off = fabs(remainder(atan2(y + 0.5 - light.y, x + 0.5 - light.x) - light.direction, 2 * PI));
            const double outside = distance * sin(fmax(fmin(off - light.cone / 2, PI / 2), -PI / 2));
            if (outside < -0.51) assert_unshadowed(s, (tl_rect){x, y, 1, 1});
            if (outside > 0.51 && distance > 1) assert_dark(s, 0, (tl_rect){x, y, 1, 1});
            if (outside < 0) assert_true(2 * stage_level(s, 0, x, y) >= open_level(&light, x, y) - 2);
        }
    }
    stage_set(s, 0, (tl_light){20.4, 20.7, 20, WHITE, 1, 2 * PI, false});
    assert_unshadowed(s, s->bounds);
    stage_close(s);
}

TEST(a_light_outside_the_world_lights_what_it_reaches) {
    stage *s = lit_stage(20, 20, 1, -3, 9.5, 10);
    assert_unshadowed(s, s->bounds);
    stage_fill(s, (tl_rect){0, 0, 1, 20}, WALL);
    assert_unshadowed(s, (tl_rect){0, 0, 1, 20});
    assert_dark(s, 0, (tl_rect){1, 0, 19, 20});
    static const double FAR[][2] = {{-11, 5}, {5, 1e9}, {-1e300, 5}, {5, DBL_MAX}};
    for (int i = 0; i < 4; i++) {
        stage_set(s, 0, (tl_light){.x = FAR[i][0], .y = FAR[i][1], .radius = 10, .color = WHITE});
        assert_dark(s, 0, s->bounds);
    }
    stage_close(s);
}

TEST(the_smallest_lights_reach_their_own_cell_or_nothing) {
    stage *s = lit_stage(3, 3, 1, 1.5, 1.5, 0);
    assert_dark(s, 0, s->bounds);
    stage_set(s, 0, (tl_light){.x = 1.5, .y = 1.5, .radius = 1e-6F, .color = WHITE});
    assert_unshadowed(s, s->bounds);
    stage_put(s, 1, 1, WATER);
    stage_set(s, 0, (tl_light){.x = 1.25, .y = 1.5, .radius = 0.5F, .color = WHITE});
    assert_unshadowed(s, s->bounds);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(falloff_follows_true_distance),
        cmocka_unit_test(a_glow_ignores_walls_and_gives_rings),
        cmocka_unit_test(a_mono_layer_takes_the_largest_channel_and_its_own_top_level),
        cmocka_unit_test(mono_light_of_any_strength_equals_white_light),
        cmocka_unit_test(orange_lights_stay_orange_however_many_and_bright),
        cmocka_unit_test(a_blinding_light_leaves_a_faint_one_beside_it_as_it_was),
        cmocka_unit_test(the_faintest_lights_round_to_the_nearest_step),
        cmocka_unit_test(a_thousand_faint_lights_add_up),
        cmocka_unit_test(a_carried_light_does_not_pop),
        cmocka_unit_test(nothing_passes_a_diagonal_wall_or_a_closed_corner),
        cmocka_unit_test(a_floor_is_lit_at_a_grazing_angle_and_no_deeper),
        cmocka_unit_test(a_light_on_a_face_or_a_corner_is_outside_the_wall),
        cmocka_unit_test(a_torch_in_a_wall_shines_out_and_not_through),
        cmocka_unit_test(a_shadow_is_straight_and_leaves_the_rest_alone),
        cmocka_unit_test(a_pane_tints_evenly),
        cmocka_unit_test(a_stained_window_has_no_white_fringe),
        cmocka_unit_test(a_cone_lights_its_opening_and_fades_over_a_cell),
        cmocka_unit_test(a_light_outside_the_world_lights_what_it_reaches),
        cmocka_unit_test(the_smallest_lights_reach_their_own_cell_or_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
