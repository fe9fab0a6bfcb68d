/* What each style shows, and how the layers mix. */
#include <math.h>

#include "gl/picture.h"
#include "gl/suites.h"

static const tl_mix EVENING = {
    {{1, 0.5F, 0.3F}, {0.9F, 1.2F, 0.8F}, {0.7F, 0.6F, 1}, {0.4F, 1, 0.9F}}, 0.35F, {0.02F, 0.01F, 0.05F}};

static tl_world *open_air(tl_preset preset, int width, int height) {
    const tl_world_desc desc = tl_world_preset(preset, width, height);
    return scene_world(&desc, NULL);
}

static double lit_share(const picture *drawn, int cell_x, int cell_y, int zoom) {
    int lit = 0;
    for (int i = 0; i < zoom * zoom; i++)
        lit += brightness_of(drawn->at[cell_y * zoom + i / zoom][cell_x * zoom + i % zoom]) > 0;
    return (double)lit / (zoom * zoom);
}

TEST(every_preset_equals_the_cpu_with_both_blends) {
    for (tl_preset preset = TL_PRESET_RETRO; preset <= TL_PRESET_COLOR; preset++) {
        tl_world *world = preset_caves(preset, 60, 50);
        tl_frame frame = frame_at(9.3, 8.6, 7.3F, TL_STYLE_SMOOTH);
        assert_draws_right(world, frame);
        frame.mix = EVENING;
        assert_draws_right(world, frame);
        frame.mix.blend = TL_BLEND_ADD;
        frame.fade = 0.3F;
        assert_draws_right(world, frame);
        tl_world_destroy(world);
    }
}

TEST(unusual_layers_equal_the_cpu) {
    tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 48, 40);
    desc.layers[TL_SKY] = (tl_layer_desc){1, 31, 2, TL_SPREAD_ROUND, TL_CURVE_GEOMETRIC};
    desc.layers[TL_BLOCK].channels = 0;
    desc.layers[TL_DYNAMIC] = (tl_layer_desc){3, 100, 1, TL_SPREAD_ROUND, TL_CURVE_GEOMETRIC};
    tl_world *world = lit_caves(&desc);
    tl_bake_desc bake = tl_bake_default();
    bake.emitters = &(tl_emitter){{10, 2, 4, 2}, {1, 0.8F, 0.9F}, 30};
    bake.emitter_count = 1;
    assert_ok(tl_bake(world, &bake));
    assert_ok(tl_update(world));
    assert_true(level_at(world, TL_BAKED, 1, 11, 3) > 0);
    tl_frame frame = frame_at(0, 0, 4, TL_STYLE_SMOOTH);
    frame.mix = EVENING;
    assert_draws_right(world, frame);
    frame.mix.sky_darkness = 1;
    frame.mix.tint[TL_DYNAMIC] = (tl_rgb){0};
    assert_draws_right(world, frame);
    tl_world_destroy(world);
}

TEST(channels_show_the_largest_of_their_layers) {
    tl_world *world = open_air(TL_PRESET_CLASSIC, 24, 16);
    assert_ok(tl_set_tile(world, 8, 8, TORCH));
    assert_ok(tl_light_add(world, &(tl_light){10.5, 8.5, 8, {1, 1, 1}}, &(tl_light_id){0}));
    assert_ok(tl_update(world));
    tl_frame frame = frame_at(0, 0, 8, TL_STYLE_TILES);
    frame.mix.tint[TL_BLOCK] = (tl_rgb){1, 0, 0};
    frame.mix.tint[TL_DYNAMIC] = (tl_rgb){0, 0, 1};
    frame.mix.sky_darkness = 0.6F;
    const picture drawn = draw(world, &frame);
    const struct { int x, rgb[3]; } cells[] = {{8, {255, 102, 191}}, {10, {221, 102, 255}}, {23, {102, 102, 102}}};
    for (int i = 0; i < 9; i++)
        assert_in_range(drawn.at[68][8 * cells[i / 3].x][i % 3], cells[i / 3].rgb[i % 3] - 1,
                        cells[i / 3].rgb[i % 3] + 1);
    tl_world_destroy(world);
}

static void assert_dark_behind_wall(int slope, float zoom) {
    tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 200, 128);
    desc.layers[TL_SKY].channels = 0;
    tl_world *world = scene_world(&desc, NULL);
    for (int y = 0; y < 128; y++) {
        assert_ok(tl_set_tile(world, 4 + slope * y, y, TORCH));
        assert_ok(tl_set_tile(world, 5 + slope * y, y, WALL));
    }
    assert_ok(tl_update(world));
    for (tl_style style = 0; style < (tl_style)STYLES; style++) {
        const tl_frame frame = frame_at(0.013, 0.017, zoom, style);
        const picture drawn = draw(world, &frame);
        assert_true(mean_brightness(&drawn) > 0.02);
        for (int i = 0; i < PIXELS; i++) {
            double x, y;
            point_at(&frame, i % WIDTH, i / WIDTH, &x, &y);
            if (floor(x) > 5 + slope * floor(y)) assert_int_equal(brightness_of(drawn.at[i / WIDTH][i % WIDTH]), 0);
        }
    }
    tl_world_destroy(world);
}

TEST(no_pixel_is_lit_behind_a_straight_or_diagonal_wall) {
    for (int slope = 0; slope < 2; slope++) {
        assert_dark_behind_wall(slope, 16);
        assert_dark_behind_wall(slope, 2);
    }
}

TEST(smooth_has_no_bands_and_keeps_black_and_white) {
    tl_world *world = open_air(TL_PRESET_COLOR, 4, 4);
    tl_frame frame = frame_at(0, 0, 16, TL_STYLE_SMOOTH);
    for (int quarter = 0; quarter <= 12; quarter++) {
        const float level = (float)quarter / 4 / 255;
        frame.mix.tint[TL_SKY] = (tl_rgb){level, level, level};
        const picture drawn = draw(world, &frame);
        assert_near(mean_brightness(&drawn) * 255, quarter / 4.0, quarter ? 0.1 : 0);
    }
    frame.mix = tl_mix_default();
    const picture white = draw(world, &frame);
    assert_true(mean_brightness(&white) == 1);
    tl_world_destroy(world);
}

TEST(dither_mixes_neighbouring_shades_and_keeps_hue) {
    tl_world *world = open_air(TL_PRESET_COLOR, 4, 4);
    static const float LEVELS[] = {0.005F, 0.03F, 0.31F, 0.5F, 0.87F, 1};
    tl_frame frame = frame_at(0, 0, 16, TL_STYLE_DITHER);
    for (frame.shades = 2; frame.shades <= 8; frame.shades += 3)
        for (size_t i = 0; i < sizeof LEVELS / sizeof *LEVELS; i++) {
            const double steps = frame.shades - 1;
            frame.mix.tint[TL_SKY] = (tl_rgb){1, 0.7F, 0.35F};
            frame.fade = 1 - LEVELS[i];
            const picture drawn = draw(world, &frame);
            assert_near(mean_brightness(&drawn), LEVELS[i], 1 / 128.0 / steps + 1 / 255.0);
            for (int p = 0; p < 8 * WIDTH; p++) {
                const uint8_t *pixel = drawn.at[p / WIDTH][p % WIDTH];
                const double shade = round(pixel[0] / 255.0 * steps);
                assert_near(pixel[0], shade / steps * 255, 1);
                assert_true(fabs(shade - LEVELS[i] * steps) < 1);
                assert_near(pixel[1], pixel[0] * 0.7, 2);
                assert_near(pixel[2], pixel[0] * 0.35, 2);
            }
        }
    tl_world_destroy(world);
}

TEST(dither_follows_the_smooth_light) {
    tl_world *world = preset_caves(TL_PRESET_COLOR, 200, 130);
    static const float ZOOMS[] = {16, 8, 2, 1};
    for (int i = 0; i < 4; i++) {
        tl_frame frame = frame_at(3, 30, ZOOMS[i], TL_STYLE_SMOOTH);
        const picture smooth = draw(world, &frame);
        frame.style = TL_STYLE_DITHER;
        frame.shades = 65;
        const picture dithered = draw(world, &frame);
        assert_in_range(largest_difference(&smooth, &dithered), 1, 256 / 64 + 2);
    }
    tl_world_destroy(world);
}

TEST(patterns_move_with_the_camera_by_whole_pixels) {
    tl_world *world = preset_caves(TL_PRESET_COLOR, 80, 60);
    static const struct {
        float zoom;
        int art;
        double start; /* pixels */
    } CASES[] = {{16, 0, 0}, {16, 8, 0.5}, {12, 0, 0.5}, {12, 4, 0.27}, {3, 0, 0}};
    for (tl_style style = TL_STYLE_DITHER; style <= TL_STYLE_STIPPLE; style++)
        for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
            const float zoom = CASES[i].zoom;
            picture first;
            for (int shift = 0; shift < 60; shift += 13) {
                tl_frame frame = frame_at(7 + (CASES[i].start + shift) / zoom, 15 + (CASES[i].start + 2 * shift) / zoom,
                                          zoom, style);
                frame.pixels_per_tile_x = frame.pixels_per_tile_y = CASES[i].art;
                const picture moved = draw(world, &frame);
                if (shift == 0) first = moved;
                for (int y = 2 * shift; y < HEIGHT; y++)
                    assert_memory_equal(first.at[y][shift], moved.at[y - 2 * shift], 4 * (size_t)(WIDTH - shift));
            }
        }
    tl_world_destroy(world);
}

TEST(patterns_fill_whole_pixels_of_the_art) {
    tl_world *world = preset_caves(TL_PRESET_COLOR, 80, 60);
    for (tl_style style = TL_STYLE_DITHER; style <= TL_STYLE_STIPPLE; style++) {
        tl_frame frame = frame_at(7, 40, 24, style);
        frame.mix.ambient = (tl_rgb){0.3F, 0.3F, 0.3F};
        frame.pixels_per_tile_x = 8;
        frame.pixels_per_tile_y = 6;
        const picture drawn = draw(world, &frame);
        int edges = 0;
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 3; x < WIDTH; x++) {
                assert_memory_equal(drawn.at[y][x], drawn.at[y / 4 * 4][x / 3 * 3], 4);
                edges += memcmp(drawn.at[y][x], drawn.at[y][x - 3], 4) != 0;
            }
        assert_true(edges > PIXELS / 8);
    }
    tl_world_destroy(world);
}

TEST(art_finer_than_the_screen_keeps_its_brightness) {
    tl_world *world = open_air(TL_PRESET_COLOR, 4, 4);
    for (tl_style style = TL_STYLE_DITHER; style <= TL_STYLE_STIPPLE; style++) {
        tl_frame frame = frame_at(0, 0, 4, style);
        frame.pixels_per_tile_x = frame.pixels_per_tile_y = 16;
        frame.shades = style == TL_STYLE_DITHER ? 2 : 5;
        frame.fade = 0.75F;
        const picture drawn = draw(world, &frame);
        assert_near(mean_brightness(&drawn), 0.25, 0.001);
    }
    tl_world_destroy(world);
}

TEST(stipple_lights_quarters_of_a_cell_in_its_hue) {
    tl_world *world = open_air(TL_PRESET_COLOR, 4, 4);
    static const float LEVELS[] = {0, 0.12F, 0.13F, 0.25F, 0.37F, 0.38F, 0.5F, 0.63F, 0.75F, 0.87F, 0.88F, 1};
    for (size_t i = 0; i < sizeof LEVELS / sizeof *LEVELS; i++) {
        const int zoom = i % 2 ? 16 : 6;
        tl_frame frame = frame_at(-1, -1, (float)zoom, TL_STYLE_STIPPLE);
        frame.mix.tint[TL_SKY] = (tl_rgb){0.2F * LEVELS[i], LEVELS[i], 0.6F * LEVELS[i]};
        const picture drawn = draw(world, &frame);
        for (int cell = 0; cell < 49; cell++)
            assert_true(lit_share(&drawn, cell % 7, cell / 7, zoom) == roundf(4 * LEVELS[i]) / 4);
        for (int x = 0; x < WIDTH; x++)
            if (drawn.at[0][x][1]) assert_memory_equal(drawn.at[0][x], ((uint8_t[]){51, 255, 153, 255}), 4);
    }
    tl_world_destroy(world);
}

TEST(stipple_draws_rings_by_true_distance_and_one_pattern_for_a_sum) {
    tl_world *world = open_air(TL_PRESET_RETRO, 24, 16);
    static const double CENTRES[][2] = {{0.5, 0.5}, {10.5, 8.5}, {16.5, 8.5}};
    for (int i = 0; i < 3; i++)
        assert_ok(tl_light_add(world, &(tl_light){CENTRES[i][0], CENTRES[i][1], 5, {1, 1, 1}, .ignores_walls = true},
                               &(tl_light_id){0}));
    assert_ok(tl_update(world));
    tl_frame frame = frame_at(0, 0, 8, TL_STYLE_STIPPLE);
    frame.mix.sky_darkness = 1;
    const picture drawn = draw(world, &frame);
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 24; x++) {
            double sum = 0;
            for (int i = 0; i < 3; i++) sum += fmax(0, 1 - hypot(x + 0.5 - CENTRES[i][0], y + 0.5 - CENTRES[i][1]) / 5);
            const double share = lit_share(&drawn, x, y, 8);
            assert_true(share * 4 == round(share * 4));
            assert_near(share, fmin(sum, 1), 0.125 + 1.0 / 255);
        }
    tl_world_destroy(world);
}

TEST(a_sprite_shader_gets_the_same_light) {
    const GLuint program =
        link_program("uniform mat4 tile_to_clip; out vec2 tile; void main() {"
                     "    vec2 clip = vec2(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 2 - 1);"
                     "    tile = (inverse(tile_to_clip) * vec4(clip, 0, 1)).xy; gl_Position = vec4(clip, 0, 1); }",
                     tl_light_glsl(), "in vec2 tile; out vec4 color; void main() { color = vec4(tl_light(tile), 1); }");
    GLuint vertices;
    gl.GenVertexArrays(1, &vertices);
    gl.BindVertexArray(vertices);
    gl.UseProgram(program);
    gl.ActiveTexture(GL_TEXTURE2);
    gl.Uniform1i(gl.GetUniformLocation(program, "tl_light_texture"), 2);
    tl_world *world = preset_caves(TL_PRESET_COLOR, 300, 130);
    static const float ZOOMS[] = {16, 2, 0.5F};
    for (int i = 0; i < 3 * STYLES; i++) {
        tl_frame frame = frame_at(-2.25, 30.125, ZOOMS[i / STYLES], (tl_style)(i % STYLES));
        frame.mix = EVENING;
        tl_prepared prepared;
        fill_canvas(1, 1, 1, 1);
        assert_ok(tl_prepare(shared_renderer, world, &frame, &prepared));
        const picture untouched = read_picture();
        assert_true(mean_brightness(&untouched) == 1);
        assert_ok(tl_apply(shared_renderer));
        const picture applied = read_picture();

        gl.BindTexture(GL_TEXTURE_2D, prepared.texture);
        gl.Uniform4fv(gl.GetUniformLocation(program, "tl_light_view"), TL_LIGHT_VIEW_VECTORS, prepared.view);
        gl.UniformMatrix4fv(gl.GetUniformLocation(program, "tile_to_clip"), 1, GL_FALSE, frame.tile_to_clip);
        gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        const picture sprite = read_picture(), drawn = draw(world, &frame);
        assert_in_range(largest_difference(&sprite, &applied), 0, 1);
        assert_int_equal(largest_difference(&drawn, &applied), 0);
    }
    gl.ActiveTexture(GL_TEXTURE0);
    gl.UseProgram(0);
    gl.DeleteProgram(program);
    gl.DeleteVertexArrays(1, &vertices);
    tl_world_destroy(world);
}

int run_style_tests(void) {
    const struct CMUnitTest styles[] = {
        cmocka_unit_test(every_preset_equals_the_cpu_with_both_blends),
        cmocka_unit_test(unusual_layers_equal_the_cpu),
        cmocka_unit_test(channels_show_the_largest_of_their_layers),
        cmocka_unit_test(no_pixel_is_lit_behind_a_straight_or_diagonal_wall),
        cmocka_unit_test(smooth_has_no_bands_and_keeps_black_and_white),
        cmocka_unit_test(dither_mixes_neighbouring_shades_and_keeps_hue),
        cmocka_unit_test(dither_follows_the_smooth_light),
        cmocka_unit_test(patterns_move_with_the_camera_by_whole_pixels),
        cmocka_unit_test(patterns_fill_whole_pixels_of_the_art),
        cmocka_unit_test(art_finer_than_the_screen_keeps_its_brightness),
        cmocka_unit_test(stipple_lights_quarters_of_a_cell_in_its_hue),
        cmocka_unit_test(stipple_draws_rings_by_true_distance_and_one_pattern_for_a_sum),
        cmocka_unit_test(a_sprite_shader_gets_the_same_light),
    };
    return cmocka_run_group_tests(styles, NULL, NULL);
}
