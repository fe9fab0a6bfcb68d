/* Mixing layers into colour, at cells and between them. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "support/random.h"
#include "support/scenes.h"
#include "support/unit.h"

static void assert_color(tl_rgb got, float r, float g, float b) {
    if (fabsf(got.r - r) < 1e-5F && fabsf(got.g - g) < 1e-5F && fabsf(got.b - b) < 1e-5F) return;
    fail_msg("(%g, %g, %g), wanted (%g, %g, %g)", got.r, got.g, got.b, r, g, b);
}

static tl_world *torch_under_sky(tl_preset preset) {
    const tl_world_desc desc = tl_world_preset(preset, 12, 1);
    return scene_world(&desc, (const tl_tile[12]){TORCH});
}

TEST(channels_take_the_largest_layer_or_the_sum) {
    tl_world *world = torch_under_sky(TL_PRESET_CLASSIC);
    assert_ok(tl_light_add(world, &(tl_light){.x = 3.5, .y = 0.5, .radius = 4, .color = {0.6F}}, &(tl_light_id){0}));
    assert_ok(tl_update(world));
    tl_mix mix = tl_mix_default();
    mix.tint[TL_BLOCK] = (tl_rgb){1, 0, 0}, mix.tint[TL_DYNAMIC] = (tl_rgb){0, 0, 1}, mix.sky_darkness = 0.7F;
    assert_color(tl_light_at(world, &mix, 3, 0), 0.8F, 0.3F, 0.6F);
    mix.blend = TL_BLEND_ADD;
    assert_color(tl_light_at(world, &mix, 3, 0), 1, 0.3F, 0.9F);
    mix.ambient = (tl_rgb){0.5F, 0.5F, 0.5F};
    assert_color(tl_light_at(world, &mix, 3, 0), 1, 0.5F, 0.9F);
    tl_world_destroy(world);
}

TEST(sky_darkness_lowers_every_level_by_one_offset) {
    const tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 40, 2);
    tl_tile tiles[80] = {0};
    for (int x = 1; x < 40; x++) tiles[x] = WALL;
    tl_world *world = scene_world(&desc, tiles);
    tl_mix mix = tl_mix_default();
    mix.sky_darkness = 0.6F;
    const double offset = 1 - log2(1 + 31 * 0.4) / 5;
    for (int x = 0; x < 40; x++) {
        const float wanted = (float)fmax(0, (pow(32, (255 - 8 * x) / 255. - offset) - 1) / 31);
        assert_color(tl_light_at(world, &mix, x, 1), wanted, wanted, wanted);
    }
    tl_world_destroy(world);
}

TEST(outside_the_world_is_the_nearest_cell_or_the_wrapped_one) {
    tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, 12, 1);
    desc.layers[TL_SKY].channels = 0;
    const tl_mix mix = tl_mix_default();
    for (int wraps = 0; wraps < 2; wraps++) {
        desc.wrap_x = wraps;
        tl_world *world = scene_world(&desc, (const tl_tile[12]){TORCH});
        const float left = wraps ? 13 / 15.F : 1, right = wraps ? 1 : 4 / 15.F;
        assert_color(tl_light_at(world, &mix, -2, INT_MIN), left, left, left);
        assert_color(tl_light_at(world, &mix, 1200000000, INT_MAX), right, right, right);
        assert_color(tl_sample(world, &mix, -1.5, -1e300), left, left, left);
        assert_color(tl_sample(world, &mix, 12e12 + 0.5, 1e300), right, right, right);
        tl_world_destroy(world);
    }
}

TEST(noon_is_white_dusk_red_and_night_dark_blue) {
    tl_world *world = torch_under_sky(TL_PRESET_COLOR);
    const tl_info before = info_of(world);
    tl_rgb last = {0};
    for (int minute = 0; minute <= 24 * 60; minute++) {
        tl_mix mix = tl_mix_for_hour((float)minute / 60), day_before = tl_mix_for_hour((float)minute / 60 - 24);
        mix.tint[TL_BLOCK] = day_before.tint[TL_BLOCK] = (tl_rgb){0};
        const tl_rgb sky = tl_light_at(world, &mix, 5, 0);
        assert_color(tl_light_at(world, &day_before, 5, 0), sky.r, sky.g, sky.b);
        if (minute == 12 * 60) assert_color(sky, 1, 1, 1);
        if (minute == 6 * 60 || minute == 18 * 60) assert_true(sky.r > 0.8F && sky.r > 1.8F * sky.g && sky.g > sky.b);
        if (minute == 0) assert_color(sky, 0.14F, 0.18F, 0.34F);
        else assert_true(fabsf(sky.r - last.r) + fabsf(sky.g - last.g) + fabsf(sky.b - last.b) < 0.03F);
        last = sky;
    }
    assert_ok(tl_update(world));
    assert_int_equal(info_of(world).revision, before.revision);
    tl_world_destroy(world);
}

/* A point of the half-cell grid, straight from its definition; (i, j) counts half cells. */
static float half_cell(const tl_world *world, const tl_tile *tiles, int side, int i, int j) {
    const tl_mix mix = tl_mix_default();
    float all = 0, open = 0, darkest = 1;
    int all_count = 0, open_count = 0, open_x = 0, open_y = 0;
    for (int y = (j - 1) / 2; y <= j / 2; y++) {
        for (int x = (i - 1) / 2; x <= i / 2; x++) {
            const float light = tl_light_at(world, &mix, x, y).g;
            all += light, all_count++;
            if (tiles[y * side + x] == WALL) continue;
            open += light, open_count++, darkest = fminf(darkest, light), open_x ^= x, open_y ^= y;
        }
    }
    if (open_count == 2 && open_x != 0 && open_y != 0) return darkest;
    return open_count ? open / (float)open_count : all / (float)all_count;
}

TEST(samples_are_bilinear_over_half_cells) {
    enum { SIDE = 24 };
    rng r = {3};
    tl_tile tiles[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) tiles[i] = rng_one_in(&r, 25) ? TORCH : rng_below(&r, 5) < 2 ? WALL : AIR;
    const tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, SIDE, SIDE);
    tl_world *world = scene_world(&desc, tiles);
    const tl_mix mix = tl_mix_default();
    for (int n = 0; n < 5000; n++) {
        const int i = rng_between(&r, 1, 2 * SIDE - 2), j = rng_between(&r, 1, 2 * SIDE - 2);
        const float u = rng_unit(&r), v = rng_unit(&r);
        const float top = half_cell(world, tiles, SIDE, i, j) * (1 - u) + half_cell(world, tiles, SIDE, i + 1, j) * u;
        const float bottom =
            half_cell(world, tiles, SIDE, i, j + 1) * (1 - u) + half_cell(world, tiles, SIDE, i + 1, j + 1) * u;
        assert_true(fabsf(tl_sample(world, &mix, (i + (double)u) / 2, (j + (double)v) / 2).g -
                          (top * (1 - v) + bottom * v)) < 1e-5F);
    }
    tl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(channels_take_the_largest_layer_or_the_sum),
        cmocka_unit_test(sky_darkness_lowers_every_level_by_one_offset),
        cmocka_unit_test(outside_the_world_is_the_nearest_cell_or_the_wrapped_one),
        cmocka_unit_test(noon_is_white_dusk_red_and_night_dark_blue),
        cmocka_unit_test(samples_are_bilinear_over_half_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
