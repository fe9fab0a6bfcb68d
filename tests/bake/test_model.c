/* The baked layer against its definition. */
#include <stdlib.h>

#include "bake/levels.h"
#include "bake/reference.h"
#include "support/unit.h"

static const tl_rgb WHITE = {1, 1, 1};

static int red_at(const tl_world *world, int x, int y) { return level_at(world, TL_BAKED, 0, x, y); }

static int color_at(const tl_world *world, int x, int y) {
    return red_at(world, x, y) << 16 | level_at(world, TL_BAKED, 1, x, y) << 8 | level_at(world, TL_BAKED, 2, x, y);
}

static int brightest_in(const tl_world *world, int channel, tl_rect cells) {
    int brightest = 0;
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            const int here = level_at(world, TL_BAKED, channel, x, y);
            brightest = here > brightest ? here : brightest;
        }
    return brightest;
}

static void finish(level *l, tl_world *world) {
    tl_world_destroy(world);
    free_level(l);
}

/* The mean difference from the reference, in 255ths. Half-shadows from few points show their soft edges. */
static double error_of(const level *l) {
    tl_world *world = baked_world(l);
    uint8_t *ours = baked_levels(world), *wanted = reference_bake(l, 256, l->bake.penumbra < 8 ? 3 : 1);
    const size_t count = baked_level_count(world);
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += abs(ours[i] - wanted[i]);
    free(ours);
    free(wanted);
    tl_world_destroy(world);
    return sum / (double)count * 255 / l->world.layers[TL_BAKED].max_level;
}

TEST(random_rooms_are_within_two_levels_of_the_reference) {
    for (uint64_t seed = 1; seed <= 16; seed++) {
        rng r = {seed};
        level l = empty_level(70, 40);
        l.world.wrap_x = seed % 4 == 1;
        l.world.layers[TL_BAKED].channels = seed % 5 == 0 ? 1 : 3;
        l.world.layers[TL_BAKED].max_level = seed % 7 == 0 ? 100 : 255;
        if (seed % 4 == 2) move_level(&l, NULL, -987654321, 123456789);
        l.bake.decay = seed % 3 ? TL_CURVE_LINEAR : TL_CURVE_GEOMETRIC;
        if (seed > 8) l.bake.penumbra = (int)seed - 8, l.bake.reflectivity = 0.7F, l.bake.bounce_reach = 20;
        scatter_walls(&l, &r, 30);
        scatter_filters(&l, &r, seed % 2 ? 4 : 0);
        scatter_emitters(&l, &r, 3, 40);
        if (seed % 8 < 2) add_emitter(&l, (tl_rect){-5, -1, 90, 1}, (tl_rgb){0.4F, 0.5F, 0.6F}, 25);
        const double error = error_of(&l);
        if (error > 2) fail_msg("seed %d: %.2f levels", (int)seed, error);
        free_level(&l);
    }
}

TEST(a_long_emitter_is_within_two_levels_of_the_reference) {
    rng r = {3};
    level l = empty_level(700, 8);
    l.bake.reflectivity = 0;
    l.bake.penumbra = 4;
    scatter_walls(&l, &r, 12);
    add_emitter(&l, (tl_rect){-2000, -2, TL_MAX_EMITTER_SIDE, 1}, WHITE, 30);
    assert_true(error_of(&l) < 2);
    free_level(&l);
}

TEST(a_long_emitter_is_seen_from_end_to_end) {
    /* Its two points are about a thousand cells to the left and to the right. */
    level l = empty_level(700, 8);
    l.bake.penumbra = 2;
    add_emitter(&l, (tl_rect){-2000, -1, TL_MAX_EMITTER_SIDE, 1}, WHITE, 22.5F);
    tl_world *open = baked_world(&l);
    fill(&l, (tl_rect){600, 0, 1, 8}, BLACK_WALL);
    tl_world *divided = baked_world(&l);
    assert_int_equal(red_at(open, 10, 4), 204);
    assert_int_equal(red_at(divided, 10, 4), 102);
    tl_world_destroy(open);
    finish(&l, divided);
}

TEST(decay_follows_the_distance_to_the_nearest_point) {
    level l = empty_level(100, 60);
    add_emitter(&l, (tl_rect){10, 10, 4, 6}, WHITE, 52.5F);
    tl_world *world = baked_world(&l);
    assert_int_equal(red_at(world, 11, 12), 255);
    assert_int_equal(red_at(world, 24, 12), 204);
    assert_int_equal(red_at(world, 11, 26), 204);
    assert_int_equal(red_at(world, 24, 26), 183);
    assert_int_equal(red_at(world, 66, 12), 0);

    l.bake.decay = TL_CURVE_GEOMETRIC;
    assert_ok(tl_bake(world, &l.bake));
    assert_ok(tl_update(world));
    assert_int_equal(red_at(world, 24, 12), 123); /* 15/31 */
    assert_int_equal(red_at(world, 45, 12), 25);  /* 3/31 */
    finish(&l, world);
}

TEST(full_light_half_shadow_and_full_shadow) {
    level l = empty_level(60, 101);
    add_emitter(&l, (tl_rect){0, 41, 1, 20}, WHITE, 256);
    fill(&l, (tl_rect){20, 51, 1, 50}, BLACK_WALL);
    tl_world *world = baked_world(&l);
    const int full = 216; /* at a distance of 39.5 */
    assert_int_equal(red_at(world, 40, 38), full);
    assert_in_range(red_at(world, 40, 50) + red_at(world, 40, 51), full - 6, full + 6);
    assert_int_equal(red_at(world, 40, 64), 0);
    for (int y = 38; y < 64; y++) assert_in_range(red_at(world, 40, y) - red_at(world, 40, y + 1), 0, 16);

    l.bake.penumbra = 1;
    assert_ok(tl_bake(world, &l.bake));
    assert_ok(tl_update(world));
    assert_int_equal(red_at(world, 40, 49), full);
    assert_int_equal(red_at(world, 40, 52), 0);
    finish(&l, world);
}

TEST(emitters_add_and_keep_their_hue) {
    level l = empty_level(8, 1);
    for (int i = 0; i < 2; i++) add_emitter(&l, (tl_rect){0, 0, 1, 1}, (tl_rgb){0.2F, 0.1F, 0}, 0);
    for (int i = 0; i < 10; i++) add_emitter(&l, (tl_rect){2, 0, 1, 1}, (tl_rgb){1, 0.4F, 0}, 0);
    for (int i = 0; i < 300; i++) add_emitter(&l, (tl_rect){5, 0, 1, 1}, (tl_rgb){0, 1.2e38F, 3e38F}, 1);
    tl_world *world = baked_world(&l);
    assert_int_equal(color_at(world, 0, 0), 0x663300);
    assert_int_equal(color_at(world, 1, 0), 0);
    assert_int_equal(color_at(world, 2, 0), 0xFF6600);
    assert_int_equal(color_at(world, 6, 0), 0x0066FF);
    assert_int_equal(color_at(world, 7, 0), 0);
    finish(&l, world);
}

TEST(the_order_of_emitters_does_not_matter) {
    rng r = {5};
    level l = empty_level(90, 70);
    l.bake.penumbra = 2;
    scatter_walls(&l, &r, 60);
    scatter_emitters(&l, &r, 100, 20);
    for (int i = 0; i < 128; i++) {
        const tl_rgb color = {0.01F * (float)(i & 1), 0.01F * (float)(i & 2), 0.001F * (float)(i & 4)};
        add_emitter(&l, (tl_rect){40, 30, 1 + (i >> 3 & 1), 1 + (i >> 4 & 1)}, color, (float)(9 + (i >> 5)));
    }
    tl_world *first = baked_world(&l);
    for (int i = (int)l.bake.emitter_count; i-- > 1;) {
        const tl_emitter last = l.emitters[i];
        tl_emitter *other = &l.emitters[rng_below(&r, i)];
        l.emitters[i] = *other, *other = last;
    }
    tl_world *second = baked_world(&l);
    assert_true(have_same_bake(first, second));
    tl_world_destroy(first);
    finish(&l, second);
}

/* A wall with a gap on the left, where light enters, and a shelf that shades the cells below it. */
static level shaded_room(tl_tile wall) {
    level l = empty_level(50, 40);
    fill(&l, l.bounds, wall);
    fill(&l, (tl_rect){1, 1, 48, 38}, AIR);
    fill(&l, (tl_rect){0, 12, 25, 2}, wall);
    add_emitter(&l, (tl_rect){1, 3, 1, 6}, WHITE, 120);
    return l;
}

static const tl_rect SHADE = {2, 18, 15, 18};

TEST(a_red_wall_bleeds_red_and_nothing_else) {
    level l = shaded_room(RED_WALL);
    tl_world *world = baked_world(&l);
    assert_in_range(red_at(world, 10, 25), 20, 128);
    assert_int_equal(brightest_in(world, 1, SHADE) + brightest_in(world, 2, SHADE), 0);

    l.bake.reflectivity = 0;
    assert_ok(tl_bake(world, &l.bake));
    assert_ok(tl_update(world));
    assert_int_equal(brightest_in(world, 0, SHADE), 0);
    finish(&l, world);
}

TEST(shadows_in_a_brown_cave_are_brown) {
    level l = shaded_room(ROCK);
    tl_world *world = baked_world(&l);
    const int color = color_at(world, 12, 25), red = color >> 16;
    assert_true(red >= 16);
    assert_in_range(color >> 8 & 255, red * 6 / 10 - 1, red * 6 / 10 + 1);
    assert_in_range(color & 255, red * 3 / 10 - 1, red * 3 / 10 + 1);
    finish(&l, world);
}

TEST(a_face_gives_back_its_albedo_times_the_reflectivity) {
    /* The middle cell of a small room is unlit and sees only faces in full light, at under 1% of the bounce's reach. */
    static const uint8_t PIXELS[] = {0x90, 0x40, 0x0A, 255, 0x80, 0x48, 0x0A, 255, 9, 99, 255, 0};
    level l = empty_level(5, 5);
    assert_ok(tl_average_albedo(PIXELS, 3, 1, 3, &l.materials[WALL].albedo));
    fill(&l, l.bounds, WALL);
    fill(&l, (tl_rect){1, 1, 3, 3}, AIR);
    for (int i = 0; i < 9; i++)
        if (i != 4) add_emitter(&l, (tl_rect){1 + i % 3, 1 + i / 3, 1, 1}, WHITE, 0);
    l.bake.reflectivity = 0.5F;
    l.bake.bounce_reach = TL_MAX_RADIUS;
    tl_world *world = baked_world(&l);
    assert_int_equal(color_at(world, 2, 2), 0x442205);
    finish(&l, world);
}

TEST(a_sealed_room_stays_black) {
    for (int is_diamond = 0; is_diamond < 2; is_diamond++) {
        level l = empty_level(41, 41);
        for (int i = 0; i < 41 * 41; i++) {
            const int x = abs(i % 41 - 20), y = abs(i / 41 - 20), ring = is_diamond ? x + y : x > y ? x : y;
            if (ring == 10 || x == 20 || y == 20) l.tiles[i] = WHITE_WALL;
        }
        add_emitter(&l, (tl_rect){8, 12, 2, 16}, (tl_rgb){1e6F, 1e6F, 1e6F}, 200);
        add_emitter(&l, is_diamond ? (tl_rect){26, 25, 2, 2} : (tl_rect){31, 31, 2, 2}, WHITE, 200);
        tl_world *world = baked_world(&l);
        assert_int_equal(red_at(world, 10, 20), 255);
        for (int y = -9; y <= 9; y++) {
            const int half = is_diamond ? 9 - abs(y) : 9;
            assert_int_equal(brightest_in(world, 0, (tl_rect){20 - half, 20 + y, 2 * half + 1, 1}), 0);
        }
        finish(&l, world);
    }
}

TEST(light_bounces_once) {
    /* Three corridors in a U: the first is lit, the second sees its walls, and the third sees only the second. */
    level l = empty_level(40, 40);
    fill(&l, l.bounds, WHITE_WALL);
    fill(&l, (tl_rect){2, 2, 33, 3}, AIR);
    fill(&l, (tl_rect){32, 2, 3, 30}, AIR);
    fill(&l, (tl_rect){2, 29, 33, 3}, AIR);
    add_emitter(&l, (tl_rect){2, 2, 1, 3}, WHITE, 256);
    tl_world *world = baked_world(&l);
    assert_true(red_at(world, 33, 30) > 20);
    assert_int_equal(brightest_in(world, 0, (tl_rect){1, 28, 28, 5}), 0);
    finish(&l, world);
}

TEST(the_bounce_never_outshines_its_cause) {
    level l = empty_level(120, 6);
    fill(&l, l.bounds, WHITE_WALL);
    fill(&l, (tl_rect){1, 1, 118, 4}, AIR);
    add_emitter(&l, (tl_rect){1, 1, 30, 4}, (tl_rgb){0.5F, 0.5F, 0.5F}, 60);
    tl_world *with = baked_world(&l);
    l.bake.reflectivity = 0;
    tl_world *without = baked_world(&l);
    for (int i = 0; i < 120 * 6; i++) {
        const int direct = red_at(without, i % 120, i / 120);
        assert_in_range(2 * (red_at(with, i % 120, i / 120) - direct), 0, 255 - direct);
    }
    assert_true(red_at(with, 15, 2) > 180);
    tl_world_destroy(with);
    finish(&l, without);
}

TEST(twelve_bit_snaps_each_channel) {
    level l = empty_level(257, 1);
    l.bake.twelve_bit = true;
    add_emitter(&l, (tl_rect){256, 0, 1, 1}, (tl_rgb){0x14 / 255.F, 0xB3 / 255.F, 0xC9 / 255.F}, 0);
    for (int v = 0; v < 256; v++) add_emitter(&l, (tl_rect){v, 0, 1, 1}, (tl_rgb){(float)v / 255, 0, 0}, 0);
    tl_world *world = baked_world(&l);
    assert_int_equal(color_at(world, 256, 0), 0x11BBDD);
    for (int v = 0; v < 256; v++) assert_int_equal(red_at(world, v, 0), v >= 248 ? 255 : 17 * ((v + 8) / 16));
    finish(&l, world);
}

TEST(a_wrapped_world_has_no_seam) {
    level l = empty_level(100, 30);
    l.world.wrap_x = true;
    l.bake.reflectivity = 0;
    add_emitter(&l, (tl_rect){0, -1, 100, 1}, (tl_rgb){0.5F, 0, 0}, 20);
    add_emitter(&l, (tl_rect){-701, 20, 2, 2}, (tl_rgb){0, 0.5F, 0}, 200);
    tl_world *world = baked_world(&l);
    for (int x = 0; x < 100; x++) {
        assert_int_equal(red_at(world, x, 3), 105);
        assert_int_equal(level_at(world, TL_BAKED, 1, x, 25), level_at(world, TL_BAKED, 1, 99 - x, 25));
    }
    assert_int_equal(level_at(world, TL_BAKED, 1, 99, 20), 128);
    finish(&l, world);
}

TEST(the_layer_mixes_with_the_live_ones) {
    level l = empty_level(20, 20);
    l.world = tl_world_preset(TL_PRESET_COLOR, 20, 20);
    fill(&l, (tl_rect){0, 0, 20, 1}, WALL);
    fill(&l, (tl_rect){5, 5, 1, 1}, TORCH);
    add_emitter(&l, (tl_rect){5, 5, 1, 1}, (tl_rgb){0, 0, 1}, 3);
    tl_world *world = baked_world(&l);
    const tl_mix mix = tl_mix_default();
    const tl_rgb light = tl_light_at(world, &mix, 5, 5), far = tl_light_at(world, &mix, 19, 19);
    assert_true(light.r == 1 && light.b == 1 && far.b < 0.1F);
    finish(&l, world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_rooms_are_within_two_levels_of_the_reference),
        cmocka_unit_test(a_long_emitter_is_within_two_levels_of_the_reference),
        cmocka_unit_test(a_long_emitter_is_seen_from_end_to_end),
        cmocka_unit_test(decay_follows_the_distance_to_the_nearest_point),
        cmocka_unit_test(full_light_half_shadow_and_full_shadow),
        cmocka_unit_test(emitters_add_and_keep_their_hue),
        cmocka_unit_test(the_order_of_emitters_does_not_matter),
        cmocka_unit_test(a_red_wall_bleeds_red_and_nothing_else),
        cmocka_unit_test(shadows_in_a_brown_cave_are_brown),
        cmocka_unit_test(a_face_gives_back_its_albedo_times_the_reflectivity),
        cmocka_unit_test(a_sealed_room_stays_black),
        cmocka_unit_test(light_bounces_once),
        cmocka_unit_test(the_bounce_never_outshines_its_cause),
        cmocka_unit_test(twelve_bit_snaps_each_channel),
        cmocka_unit_test(a_wrapped_world_has_no_seam),
        cmocka_unit_test(the_layer_mixes_with_the_live_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
