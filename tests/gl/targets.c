/* Any target, and any part of one. */
#include <math.h>

#include "gl/picture.h"
#include "gl/suites.h"

static tl_world *world;
static tl_frame frame;
static picture light;

static int set_up(void **state) {
    (void)state;
    world = preset_caves(TL_PRESET_COLOR, 80, 60);
    frame = frame_at(10, 12, 8, TL_STYLE_SMOOTH);
    light = draw(world, &frame);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    tl_world_destroy(world);
    return 0;
}

/* Draws over what the bound framebuffer holds, which is one colour. */
static void assert_multiplies(GLuint resolved, int tolerance, bool encodes_srgb) {
    picture seen[2];
    for (int i = 0; i < 2; i++) {
        if (encodes_srgb) gl.Enable(GL_FRAMEBUFFER_SRGB);
        if (i) assert_ok(tl_draw(shared_renderer, world, &frame));
        if (encodes_srgb) gl.Disable(GL_FRAMEBUFFER_SRGB);
        GLint bound;
        gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
        if (resolved) {
            gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
            gl.BlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
            gl.BindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
        }
        seen[i] = read_picture();
        gl.BindFramebuffer(GL_FRAMEBUFFER, (GLuint)bound);
    }
    for (int i = 0; i < PIXELS; i++) {
        const int x = i % WIDTH, y = i / WIDTH;
        for (int c = 0; c < 3; c++)
            assert_near(seen[1].at[y][x][c], seen[0].at[y][x][c] * light.at[y][x][c] / 255.0, tolerance + 0.5);
        assert_int_equal(seen[1].at[y][x][3], seen[0].at[y][x][3]);
    }
}

TEST(colour_is_multiplied_and_alpha_kept) {
    fill_canvas(0.8F, 0.5F, 0.25F, 0.4F);
    assert_multiplies(0, 1, false);
}

TEST(a_texture_target) {
    const canvas target = open_canvas(WIDTH, HEIGHT, GL_RGBA8, 0);
    GLuint texture;
    gl.GenTextures(1, &texture);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, WIDTH, HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    fill_canvas(1, 0.6F, 0.9F, 0);
    assert_multiplies(0, 1, false);
    close_canvas(&target);
    gl.DeleteTextures(1, &texture);
}

TEST(a_multisampled_target) {
    const canvas target = open_canvas(WIDTH, HEIGHT, GL_RGBA8, 4);
    fill_canvas(1, 0.6F, 0.9F, 0.6F);
    gl.Enable(GL_SAMPLE_COVERAGE);
    gl.SampleCoverage(0.25F, GL_FALSE);
    if (!is_es) gl.Enable(GL_SAMPLE_MASK), gl.SampleMaski(0, 1);
    assert_multiplies(screen.framebuffer, 1, false);
    gl.Disable(GL_SAMPLE_COVERAGE);
    if (!is_es) gl.Disable(GL_SAMPLE_MASK);
    close_canvas(&target);
}

TEST(an_srgb_target_looks_like_a_plain_one) {
    const canvas target = open_canvas(WIDTH, HEIGHT, GL_SRGB8_ALPHA8, 0);
    const bool is_exact = !is_es || has_extension("GL_EXT_sRGB_write_control");
    static const float LINEAR[][3] = {{1, 0.5F, 0.2F}, {0.1F, 0.05F, 0.03F}, {0.02F, 0.01F, 0.003F}};
    for (int i = 0; i < 3; i++) {
        if (!is_es) gl.Enable(GL_FRAMEBUFFER_SRGB);
        fill_canvas(LINEAR[i][0], LINEAR[i][1], LINEAR[i][2], 0.6F);
        assert_multiplies(0, is_exact ? 1 : 7, !is_es);
    }
    close_canvas(&target);
}

TEST(a_floating_point_target_keeps_its_range_and_gets_no_noise) {
    if (is_es && !has_extension("GL_EXT_color_buffer_float")) skip();
    const canvas target = open_canvas(WIDTH, HEIGHT, GL_RGBA16F, 0);
    fill_canvas(8, 8, 8, 3);
    assert_ok(tl_draw(shared_renderer, world, &frame));
    float(*pixels)[4] = must_allocate(PIXELS, sizeof *pixels);
    gl.ReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_FLOAT, pixels);
    for (int i = 0; i < PIXELS; i++) {
        double x, y;
        point_at(&frame, i % WIDTH, HEIGHT - 1 - i / WIDTH, &x, &y);
        const float red = tl_sample(world, &frame.mix, x, y).r;
        assert_near(pixels[i][0] / 8, red, red > 0 ? 1 / 255.0 : 1e-4);
        assert_true(pixels[i][0] >= 0 && pixels[i][3] == 3);
    }
    free(pixels);
    close_canvas(&target);
}

TEST(only_the_first_draw_buffer_changes) {
    const canvas second = open_canvas(WIDTH, HEIGHT, GL_RGBA8, 0);
    fill_canvas(0.2F, 0.4F, 0.6F, 0.8F);
    const picture before = read_picture();
    const canvas target = open_canvas(WIDTH, HEIGHT, GL_RGBA8, 0);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT2, GL_RENDERBUFFER, second.color);
    gl.DrawBuffers(3, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_NONE, GL_COLOR_ATTACHMENT2});
    fill_canvas(1, 1, 1, 1);
    assert_multiplies(0, 0, false);
    GLint third;
    gl.GetIntegerv(GL_DRAW_BUFFER2, &third);
    assert_int_equal(third, GL_COLOR_ATTACHMENT2);
    gl.DrawBuffers(3, (const GLenum[]){GL_NONE, GL_NONE, GL_COLOR_ATTACHMENT2});
    assert_ok(tl_draw(shared_renderer, world, &frame));
    gl.ReadBuffer(GL_COLOR_ATTACHMENT2);
    const picture after = read_picture();
    assert_int_equal(largest_difference(&before, &after), 0);
    close_canvas(&target);
    close_canvas(&second);
}

TEST(split_screen_draws_each_viewport_alone) {
    enum { GAP = 5, ALL_X = 2 * WIDTH + 3 * GAP, ALL_Y = HEIGHT + 3 * GAP };
    tl_renderer *renderers[] = {shared_renderer, new_renderer()};
    const tl_frame frames[] = {frame, frame_at(40, 25, 6, TL_STYLE_DITHER)};
    const picture views[] = {light, draw(world, &frames[1])};
    const canvas target = open_canvas(ALL_X, ALL_Y, GL_RGBA8, 0);
    for (int i = 0; i < 4; i++) {
        if (i % 2 == 0) fill_canvas(1, 1, 1, 1);
        gl.Viewport(GAP + i % 2 * (WIDTH + GAP), 2 * GAP, WIDTH, HEIGHT);
        assert_ok(tl_draw(renderers[i % 2], world, &frames[i % 2]));
        assert_int_equal(uploads_of(renderers[i % 2]).bytes > 0, i < 2);
    }
    uint8_t *pixels = read_canvas(ALL_X, ALL_Y);
    for (int i = 0; i < ALL_X * ALL_Y; i++) {
        const int view = i % ALL_X >= WIDTH + 2 * GAP, x = i % ALL_X - GAP - view * (WIDTH + GAP), y = i / ALL_X - GAP;
        const bool inside = x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT;
        for (int c = 0; c < 3; c++) assert_near(pixels[4 * i + c], inside ? views[view].at[y][x][c] : 255, inside);
    }
    free(pixels);
    close_canvas(&target);
    tl_renderer_destroy(renderers[1]);
}

TEST(an_empty_viewport_is_no_error) {
    draw(world, &frame);
    gl.Viewport(0, 0, 0, 0);
    assert_ok(tl_draw(shared_renderer, world, &frame));
    const picture after = read_picture(), again = draw(world, &frame);
    assert_int_equal(largest_difference(&after, &light), 0);
    assert_int_equal(largest_difference(&again, &light), 0);
}

int run_target_tests(void) {
    const struct CMUnitTest targets[] = {
        cmocka_unit_test(colour_is_multiplied_and_alpha_kept),
        cmocka_unit_test(a_texture_target),
        cmocka_unit_test(a_multisampled_target),
        cmocka_unit_test(an_srgb_target_looks_like_a_plain_one),
        cmocka_unit_test(a_floating_point_target_keeps_its_range_and_gets_no_noise),
        cmocka_unit_test(only_the_first_draw_buffer_changes),
        cmocka_unit_test(split_screen_draws_each_viewport_alone),
        cmocka_unit_test(an_empty_viewport_is_no_error),
    };
    return cmocka_run_group_tests(targets, set_up, tear_down);
}
