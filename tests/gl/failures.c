/* Misuse, failing allocations and drivers, and a lost context. */
#include <math.h>

#include "gl/picture.h"
#include "gl/spy.h"
#include "gl/suites.h"
#include "scene/headless.h"
#include "support/hooks.h"

static tl_world *world;
static tl_frame good;
static picture expected;

static int set_up(void **state) {
    (void)state;
    world = preset_caves(TL_PRESET_COLOR, 50, 40);
    good = frame_at(5, 9, 8, TL_STYLE_SMOOTH);
    expected = draw(world, &good);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    tl_world_destroy(world);
    return 0;
}

static void assert_recovers(tl_renderer *renderer) {
    const picture drawn = draw_with(renderer, world, &good);
    assert_int_equal(largest_difference(&drawn, &expected), 0);
}

TEST(null_arguments_are_named) {
    tl_renderer *renderer = shared_renderer;
    assert_result(tl_renderer_create(NULL, &renderer), TL_ERROR_ARGUMENT, "desc");
    assert_null(renderer);
    assert_result(tl_renderer_create(&(tl_renderer_desc){0}, &renderer), TL_ERROR_ARGUMENT, "load");
    tl_renderer_desc desc = {headless_load, watched_allocator(NULL)};
    assert_result(tl_renderer_create(&desc, NULL), TL_ERROR_ARGUMENT, "renderer");
    desc.allocator.release = NULL;
    assert_result(tl_renderer_create(&desc, &renderer), TL_ERROR_ARGUMENT, "allocator");
    assert_result(tl_draw(NULL, world, &good), TL_ERROR_ARGUMENT, "renderer");
    assert_result(tl_draw(shared_renderer, NULL, &good), TL_ERROR_ARGUMENT, "world");
    assert_result(tl_prepare(shared_renderer, world, NULL, NULL), TL_ERROR_ARGUMENT, "frame");
    assert_result(tl_apply(NULL), TL_ERROR_ARGUMENT, "renderer");
    assert_result(tl_renderer_uploads(NULL, &(tl_uploads){0}), TL_ERROR_ARGUMENT, "renderer");
    assert_result(tl_renderer_uploads(shared_renderer, NULL), TL_ERROR_ARGUMENT, "uploads");
    tl_renderer_destroy(NULL);
    tl_renderer_abandon(NULL);
}

#define ASSERT_REFUSED(change, result, words)                                  \
    do {                                                                       \
        tl_frame frame = good;                                                 \
        (change);                                                              \
        assert_result(tl_draw(shared_renderer, world, &frame), result, words); \
    } while (0)

TEST(bad_frames_are_refused_by_name_and_change_nothing) {
    assert_recovers(shared_renderer);
    ASSERT_REFUSED(frame = (tl_frame){0}, TL_ERROR_ARGUMENT, "tl_frame_for_view");
    ASSERT_REFUSED(frame = tl_frame_for_view(0, 0, 0, 10), TL_ERROR_ARGUMENT, "size");
    ASSERT_REFUSED(frame = tl_frame_for_view(NAN, 0, 10, 10), TL_ERROR_ARGUMENT, "corner");
    ASSERT_REFUSED(frame = tl_frame_for_view(0, 3e9, 10, 10), TL_ERROR_ARGUMENT, "corner");
    ASSERT_REFUSED(frame = tl_frame_for_view(0, 0, NAN, 10), TL_ERROR_ARGUMENT, "finite");
    ASSERT_REFUSED(frame = tl_frame_for_view(0, 0, 10, INFINITY), TL_ERROR_ARGUMENT, "tile_to_clip");
    ASSERT_REFUSED(memcpy(frame.tile_to_clip, (float[]){1, 2, 0, 0, 2, 4}, 6 * sizeof(float)), TL_ERROR_ARGUMENT,
                   "singular");
    ASSERT_REFUSED(frame.tile_to_clip[3] = 0.1F, TL_ERROR_ARGUMENT, "perspective");
    ASSERT_REFUSED(frame.tile_to_clip[7] = 0.1F, TL_ERROR_ARGUMENT, "perspective");
    ASSERT_REFUSED(frame.tile_to_clip[11] = -1, TL_ERROR_ARGUMENT, "perspective");
    ASSERT_REFUSED(frame.tile_to_clip[15] = 0, TL_ERROR_ARGUMENT, "perspective");
    ASSERT_REFUSED(frame.origin_x = TL_MAX_COORDINATE + 1, TL_ERROR_LIMIT, "origin_x");
    ASSERT_REFUSED(frame.origin_y = -TL_MAX_COORDINATE - 1, TL_ERROR_LIMIT, "origin_y");
    ASSERT_REFUSED(frame.style = (tl_style)4, TL_ERROR_ARGUMENT, "style");
    ASSERT_REFUSED(frame.shades = 1, TL_ERROR_ARGUMENT, "shades is 1; it must be from 2 to 256");
    ASSERT_REFUSED(frame.shades = TL_MAX_SHADES + 1, TL_ERROR_LIMIT, "shades");
    ASSERT_REFUSED(frame.pixels_per_tile_x = -5000, TL_ERROR_ARGUMENT, "pixels_per_tile_x");
    ASSERT_REFUSED(frame.pixels_per_tile_y = TL_MAX_PIXELS_PER_TILE + 1, TL_ERROR_LIMIT, "pixels_per_tile_y");
    ASSERT_REFUSED(frame.fade = NAN, TL_ERROR_ARGUMENT, "fade");
    ASSERT_REFUSED(frame.fade = 1.5F, TL_ERROR_ARGUMENT, "fade");
    ASSERT_REFUSED(frame.mix.sky_darkness = 2, TL_ERROR_ARGUMENT, "sky_darkness");
    const picture untouched = read_picture();
    assert_int_equal(largest_difference(&untouched, &expected), 0);
    fill_canvas(1, 1, 1, 1);
    assert_ok(tl_apply(shared_renderer));
    const picture applied = read_picture();
    assert_int_equal(largest_difference(&applied, &expected), 0);
}

TEST(an_incomplete_target_is_refused_without_a_gl_error) {
    GLuint empty;
    gl.GenFramebuffers(1, &empty);
    gl.BindFramebuffer(GL_FRAMEBUFFER, empty);
    assert_result(tl_draw(shared_renderer, world, &good), TL_ERROR_GL, "not complete");
    assert_ok(tl_prepare(shared_renderer, world, &good, NULL));
    gl.DeleteFramebuffers(1, &empty);
    assert_recovers(shared_renderer);
}

TEST(a_deleted_program_in_use_survives) {
    const GLuint program = link_program("void main() { gl_Position = vec4(0); }", "", "void main() {}");
    gl.UseProgram(program);
    gl.DeleteProgram(program);
    assert_result(tl_draw(shared_renderer, world, &good), TL_ERROR_GL, "deleted");
    assert_true(gl.IsProgram(program));
    gl.UseProgram(0);
    assert_recovers(shared_renderer);
}

static tl_gl_proc load_nothing(const char *name) {
    (void)name;
    return NULL;
}

TEST(a_missing_old_or_broken_driver_is_named) {
    tl_renderer *renderer;
    const tl_renderer_desc spied = {.load = spy_load};
    assert_result(tl_renderer_create(&(tl_renderer_desc){.load = load_nothing}, &renderer), TL_ERROR_GL,
                  "no GL context");
    spy = (spy_record){.version = is_es ? "OpenGL ES 2.0 old" : "3.2 old"};
    assert_result(tl_renderer_create(&spied, &renderer), TL_ERROR_GL, spy.version);
    spy = (spy_record){.spoils_shaders = true};
    assert_result(tl_renderer_create(&spied, &renderer), TL_ERROR_GL, "shaders");
    assert_null(renderer);
    assert_int_equal(spy.objects, 0);
    assert_int_equal(gl.GetError(), GL_NO_ERROR);
}

TEST(each_allocation_may_fail) {
    heap_watch watch = {0};
    tl_renderer *renderer = NULL;
    for (size_t fail_at = 1; !renderer; fail_at++) {
        watch = (heap_watch){.fail_at = fail_at};
        spy = (spy_record){0};
        const tl_result result =
            tl_renderer_create(&(tl_renderer_desc){spy_load, watched_allocator(&watch)}, &renderer);
        if (renderer) break;
        assert_result(result, TL_ERROR_MEMORY, "out of memory");
        assert_true(watch.bytes == 0 && spy.objects == 0);
    }
    assert_true(watch.fail_at > 1);
    assert_result(tl_apply(renderer), TL_ERROR_ARGUMENT, "tl_prepare");

    /* The driver's own: three textures, which another zoom needs anew. */
    const tl_frame closer = frame_at(5, 9, 40, TL_STYLE_SMOOTH);
    for (int fail_at = 1; fail_at <= 3; fail_at++) {
        assert_recovers(renderer);
        spy.fail_storage_at = spy.storage_calls + fail_at;
        assert_result(tl_draw(renderer, world, &closer), TL_ERROR_GL, "out of memory");
        assert_result(tl_apply(renderer), TL_ERROR_ARGUMENT, "tl_prepare");
        const picture drawn = draw_with(renderer, world, &closer);
        assert_shows(&drawn, world, &closer);
    }
    tl_renderer_destroy(renderer);
    assert_true(watch.bytes == 0 && spy.objects == 0);
}

TEST(after_a_lost_context_a_new_renderer_draws_the_same) {
    heap_watch watch = {0};
    tl_renderer *lost = new_spied_renderer(watched_allocator(&watch));
    assert_recovers(lost);
    close_context();
    assert_result(tl_renderer_create(&(tl_renderer_desc){.load = headless_load}, &(tl_renderer *){0}), TL_ERROR_GL,
                  "no GL context");
    const int objects = spy.objects;
    tl_renderer_abandon(lost);
    tl_renderer_abandon(shared_renderer);
    assert_true(watch.bytes == 0 && spy.objects == objects);

    open_context(is_es);
    screen = open_canvas(WIDTH, HEIGHT, GL_RGBA8, 0);
    shared_renderer = new_renderer();
    assert_recovers(shared_renderer);
}

int run_failure_tests(void) {
    const struct CMUnitTest failures[] = {
        cmocka_unit_test(null_arguments_are_named),
        cmocka_unit_test(bad_frames_are_refused_by_name_and_change_nothing),
        cmocka_unit_test(an_incomplete_target_is_refused_without_a_gl_error),
        cmocka_unit_test(a_deleted_program_in_use_survives),
        cmocka_unit_test(a_missing_old_or_broken_driver_is_named),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(after_a_lost_context_a_new_renderer_draws_the_same),
    };
    return cmocka_run_group_tests(failures, set_up, tear_down);
}
