/* Any camera, on any world. */
#include <limits.h>
#include <math.h>

#include "gl/picture.h"
#include "gl/suites.h"

/* A tile's x and y sides are these vectors on screen, in pixels with y down. */
static tl_frame camera(int centre_x, int centre_y, const float sides[4]) {
    tl_frame frame = {.origin_x = centre_x, .origin_y = centre_y, .mix = tl_mix_default()};
    float *m = frame.tile_to_clip;
    m[0] = 2 * sides[0] / WIDTH, m[1] = -2 * sides[1] / HEIGHT;
    m[4] = 2 * sides[2] / WIDTH, m[5] = -2 * sides[3] / HEIGHT;
    m[12] = 0.031F, m[13] = -0.017F, m[15] = 1;
    return frame;
}

TEST(flipped_turned_and_sheared_cameras) {
    static const float SIDES[][4] = {{8, 0, 0, -8},       {-8, 0, 0, 8}, {0, 8, -8, 0},
                                     {6.9F, 4, -4, 6.9F}, {8, 4, -8, 4}, {1.3F, -0.9F, 0.9F, 1.3F},
                                     {20, 0, 0, 5},       {9, 0, 5, 7}};
    tl_world *world = preset_caves(TL_PRESET_COLOR, 90, 70);
    for (size_t i = 0; i < sizeof SIDES / sizeof *SIDES; i++) assert_draws_right(world, camera(40, 28, SIDES[i]));
    tl_world_destroy(world);
}

/* White rows are left out of the draw, so the row where they end matters. */
TEST(the_edge_of_the_open_sky_is_exact_from_any_side) {
    static const float SIDES[][4] = {{8, 0, 0, 8}, {8, 0, 0, -8}, {8, 0, 3, 5.3F}, {8, 1, 0, 8}, {1, 0, 0, 1}};
    const tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 30, 20);
    tl_world *world = scene_world(&desc, NULL);
    for (int x = 0; x < 30; x++) assert_ok(tl_set_tile(world, x, 9, x % 3 ? WALL : GLASS));
    assert_ok(tl_update(world));
    for (size_t i = 0; i < sizeof SIDES / sizeof *SIDES; i++)
        for (int y = -1; y < 20; y += 6) assert_draws_right(world, camera(15, y, SIDES[i]));
    tl_frame frame = camera(15, 9, SIDES[0]);
    frame.mix.tint[TL_SKY].g = 0.9F;
    assert_draws_right(world, frame);
    frame.mix.tint[TL_SKY] = (tl_rgb){1.2F, 1.2F, 1.2F};
    frame.fade = 0.1F;
    assert_draws_right(world, frame);
    tl_world_destroy(world);
}

TEST(z_and_a_common_factor_change_nothing) {
    tl_world *world = preset_caves(TL_PRESET_COLOR, 90, 70);
    tl_frame frame = frame_at(20, 20, 8, TL_STYLE_SMOOTH);
    const picture plain = draw(world, &frame);
    float *m = frame.tile_to_clip;
    m[2] = 3, m[6] = -5, m[8] = 2, m[9] = 1, m[10] = 0, m[14] = 40;
    for (int i = 0; i < 16; i++) m[i] *= 4;
    const picture changed = draw(world, &frame);
    assert_int_equal(largest_difference(&plain, &changed), 0);
    tl_world_destroy(world);
}

TEST(every_zoom_down_to_a_pixel_a_cell_is_exact) {
    static const float ZOOMS[] = {5000, 192, 33.3F, 4, 2.7F, 1.4F, 1};
    tl_world *world = preset_caves(TL_PRESET_COLOR, 260, 150);
    for (size_t i = 0; i < sizeof ZOOMS / sizeof *ZOOMS; i++)
        assert_draws_right(world, frame_at(20.99, 39.99, ZOOMS[i], TL_STYLE_SMOOTH));
    tl_world_destroy(world);
}

TEST(outside_the_world_the_nearest_cell_applies) {
    tl_world *world = preset_caves(TL_PRESET_COLOR, 13, 9), *cell = preset_caves(TL_PRESET_CLASSIC, 1, 1);
    static const double CORNERS[][2] = {{-5.2, -3.4}, {-300, 0.3}, {2.5, 700}, {999999000, -1}, {-1, -999999000}};
    for (size_t i = 0; i < sizeof CORNERS / sizeof *CORNERS; i++)
        assert_draws_right(world, frame_at(CORNERS[i][0], CORNERS[i][1], 8, TL_STYLE_SMOOTH));
    assert_draws_right(cell, frame_at(-3, -3, 8, TL_STYLE_SMOOTH));
    tl_world_destroy(world);
    tl_world_destroy(cell);
}

/* Each pixel shows some cell at most two pixels' widths from its centre. */
static void assert_samples_nearby(const tl_world *world, tl_frame frame, int cells_a_pixel) {
    const picture drawn = draw(world, &frame);
    const tl_info info = info_of(world);
    for (int i = 0; i < PIXELS; i += 7) {
        double x, y;
        point_at(&frame, i % WIDTH, i / WIDTH, &x, &y);
        y = fmin(fmax(y, info.bounds.y), info.bounds.y + info.bounds.height);
        if (!info.desc.wrap_x) x = fmin(fmax(x, info.bounds.x), info.bounds.x + info.bounds.width);
        const uint8_t *pixel = drawn.at[i / WIDTH][i % WIDTH];
        const int reach = 2 * cells_a_pixel, side = 2 * reach + 1;
        bool found = false;
        for (int j = 0; j < side * side && !found; j++) {
            const tl_rgb light =
                tl_light_at(world, &frame.mix, (int)floor(x) - reach + j % side, (int)floor(y) - reach + j / side);
            found = fabsf(light.r * 255 - (float)pixel[0]) <= 1 && fabsf(light.b * 255 - (float)pixel[2]) <= 1;
        }
        assert_true(found);
    }
}

TEST(cells_smaller_than_pixels_are_sampled) {
    tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 301, 203);
    for (int wraps = 0; wraps < 2; wraps++) {
        desc.wrap_x = wraps;
        tl_world *world = lit_caves(&desc);
        assert_samples_nearby(world, frame_at(-40, -20, 0.5F, TL_STYLE_SMOOTH), 2);
        assert_samples_nearby(world, frame_at(-171, -33, 1 / 3.0F, TL_STYLE_TILES), 3);
        assert_ok(tl_world_move(world, wraps ? 0 : -7, 13));
        assert_ok(tl_update(world));
        assert_samples_nearby(world, frame_at(-171, -33, 1 / 3.0F, TL_STYLE_TILES), 3);
        tl_world_destroy(world);
    }
}

TEST(a_world_wider_than_any_texture_draws_whole_in_every_style) {
    enum { SIDE = 70000 };
    const tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, SIDE, 3);
    tl_world *world = scene_world(&desc, NULL);
    for (int x = SIDE / 2; x < SIDE; x++) assert_ok(tl_set_tile(world, x, 0, WALL));
    assert_ok(tl_update(world));
    assert_draws_right(world, frame_at(SIDE / 2.0 - 3, -2, 8, TL_STYLE_SMOOTH));
    for (tl_style style = 0; style < (tl_style)STYLES; style++) {
        tl_frame frame = tl_frame_for_view(0, 0, SIDE, 3);
        frame.style = style;
        const picture drawn = draw(world, &frame);
        assert_near(mean_brightness(&drawn), 0.5, 0.01);
        assert_true(drawn.at[100][90][0] == 255 && drawn.at[100][102][0] == 0);
    }
    tl_world_destroy(world);
}

TEST(absurd_zooms_draw) {
    static const float SIZES[] = {1e-30F, 1e-6F, 1e9F, 1e15F, 1e30F};
    tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, 40, 30);
    for (int i = 0; i < 10; i++) {
        desc.wrap_x = i % 2;
        tl_world *world = scene_world(&desc, NULL);
        tl_frame frame = tl_frame_for_view(-3, 5, SIZES[i / 2], SIZES[i / 2]);
        frame.mix.sky_darkness = 0.6F;
        const picture drawn = draw(world, &frame);
        assert_near(mean_brightness(&drawn), 0.4, 0.005);
        tl_world_destroy(world);
    }
}

TEST(a_world_far_from_the_origin_draws_the_same) {
    const tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 64, 48);
    tl_tile *tiles = cave_tiles(64, 48, 2);
    tl_world *near = scene_world(&desc, tiles), *far = scene_world(&desc, NULL);
    static const int PLACES[][2] = {{-999999000, 999999000}, {8000008, -16}};
    for (int i = 0; i < 2 * STYLES; i++) {
        const int x = PLACES[i / STYLES][0], y = PLACES[i / STYLES][1];
        assert_ok(tl_world_move(far, x, y));
        assert_ok(tl_set_tiles(far, (tl_rect){x, y, 64, 48}, tiles, 64));
        assert_ok(tl_update(far));
        const tl_frame here = frame_at(3.4375, 6.8125, 8, (tl_style)(i % STYLES));
        const tl_frame there = frame_at(x + 3.4375, y + 6.8125, 8, here.style);
        const picture expected = draw(near, &here), drawn = draw(far, &there);
        assert_int_equal(largest_difference(&expected, &drawn), 0);
    }
    free(tiles);
    tl_world_destroy(near);
    tl_world_destroy(far);
}

TEST(a_wrapped_world_has_no_seam) {
    static const int WIDTHS[] = {1, 7, 50};
    for (int i = 0; i < 3; i++) {
        tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, WIDTHS[i], 40);
        desc.wrap_x = true;
        tl_world *world = lit_caves(&desc);
        assert_draws_right(world, frame_at(-11.3, 14, 8, TL_STYLE_SMOOTH));
        const tl_frame frame = frame_at(999999950 - 9.6, 14, 8, TL_STYLE_SMOOTH);
        draw(world, &frame);
        assert_ok(tl_set_tile(world, 0, 20, TORCH));
        assert_ok(tl_set_tile(world, WIDTHS[i] - 1, 25, LAVA));
        assert_ok(tl_update(world));
        assert_draws_right(world, frame);
        tl_world_destroy(world);
    }
}

int run_camera_tests(void) {
    const struct CMUnitTest cameras[] = {
        cmocka_unit_test(flipped_turned_and_sheared_cameras),
        cmocka_unit_test(the_edge_of_the_open_sky_is_exact_from_any_side),
        cmocka_unit_test(z_and_a_common_factor_change_nothing),
        cmocka_unit_test(every_zoom_down_to_a_pixel_a_cell_is_exact),
        cmocka_unit_test(outside_the_world_the_nearest_cell_applies),
        cmocka_unit_test(cells_smaller_than_pixels_are_sampled),
        cmocka_unit_test(a_world_wider_than_any_texture_draws_whole_in_every_style),
        cmocka_unit_test(absurd_zooms_draw),
        cmocka_unit_test(a_world_far_from_the_origin_draws_the_same),
        cmocka_unit_test(a_wrapped_world_has_no_seam),
    };
    return cmocka_run_group_tests(cameras, NULL, NULL);
}
