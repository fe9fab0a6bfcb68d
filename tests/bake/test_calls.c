/* Arguments and limits, progress, showing a bake, the palette and the albedo helper. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "bake/levels.h"
#include "support/hooks.h"
#include "support/unit.h"

static const tl_rgb WHITE = {1, 1, 1};

static bool refuse_to_be_called(float done, void *user) {
    (void)user;
    fail_msg("work began, and reported %f", done);
    return false;
}

TEST(bad_descriptions_are_refused_at_once) {
    level l = empty_level(8, 8);
    heap_watch watch = {0};
    l.world.allocator = watched_allocator(&watch);
    tl_world *world = unbaked_world(&l);
    const size_t allocations = watch.calls;
#define REFUSED(change, result, words)                                                         \
    do {                                                                                       \
        tl_emitter emitters[2] = {{{0, 0, 1, 1}, {1, 1, 1}, 5}, {{0, 0, 1, 1}, {1, 1, 1}, 5}}; \
        tl_bake_desc desc = tl_bake_default();                                                 \
        desc.emitters = emitters, desc.emitter_count = 2;                                      \
        desc.progress.report = refuse_to_be_called;                                            \
        change;                                                                                \
        assert_result(tl_bake(world, &desc), result, words);                                   \
    } while (0)
    REFUSED(desc.emitter_count = TL_MAX_EMITTERS + 1, TL_ERROR_LIMIT, "emitter_count is 65537");
    REFUSED(desc.emitter_count = SIZE_MAX, TL_ERROR_LIMIT, "emitter_count");
    REFUSED(desc.emitters = NULL, TL_ERROR_ARGUMENT, "emitters is null");
    REFUSED(desc.decay = (tl_curve)2, TL_ERROR_ARGUMENT, "decay");
    REFUSED(desc = (tl_bake_desc){0}, TL_ERROR_ARGUMENT, "tl_bake_default");
    REFUSED(desc.penumbra = -1, TL_ERROR_ARGUMENT, "penumbra");
    REFUSED(desc.penumbra = TL_MAX_PENUMBRA + 1, TL_ERROR_LIMIT, "penumbra");
    REFUSED(desc.reflectivity = 1.5F, TL_ERROR_ARGUMENT, "reflectivity is 1.5");
    REFUSED(desc.bounce_reach = NAN, TL_ERROR_ARGUMENT, "bounce_reach");
    REFUSED(desc.bounce_reach = TL_MAX_RADIUS + 1, TL_ERROR_LIMIT, "bounce_reach");
    REFUSED(emitters[1].area.x = INT_MAX, TL_ERROR_LIMIT, "emitters[1].area.x");
    REFUSED(emitters[1].area.y = INT_MIN, TL_ERROR_LIMIT, "emitters[1].area.y");
    REFUSED(emitters[0].area.width = 0, TL_ERROR_ARGUMENT, "emitters[0].area.width is 0");
    REFUSED(emitters[1].area.height = TL_MAX_EMITTER_SIDE + 1, TL_ERROR_LIMIT, "emitters[1].area.height");
    REFUSED(emitters[1].color.g = -1, TL_ERROR_ARGUMENT, "emitters[1].color.g");
    REFUSED(emitters[1].color.b = INFINITY, TL_ERROR_ARGUMENT, "emitters[1].color.b");
    REFUSED(emitters[1].reach = -1, TL_ERROR_ARGUMENT, "emitters[1].reach");
    REFUSED(emitters[1].reach = TL_MAX_RADIUS + 1, TL_ERROR_LIMIT, "emitters[1].reach is 257");
    assert_int_equal(watch.calls, allocations);
    tl_world_destroy(world);
    free_level(&l);
}

TEST(calls_need_their_pointers_the_layer_and_a_bake) {
    level l = empty_level(8, 8);
    tl_world *world = unbaked_world(&l);
    l.world = tl_world_preset(TL_PRESET_CLASSIC, 8, 8);
    tl_world *off = unbaked_world(&l);
    uint8_t bytes[4] = {0};
    uint32_t cells[4];
    size_t size;
    const tl_rect area = {0, 0, 2, 2};
#define REFUSED_CALL(call, words) assert_result(call, TL_ERROR_ARGUMENT, words)
    REFUSED_CALL(tl_bake(NULL, &l.bake), "world is null");
    REFUSED_CALL(tl_bake(world, NULL), "desc is null");
    REFUSED_CALL(tl_bake(off, &l.bake), "off");
    REFUSED_CALL(tl_rebake(NULL, NULL), "world is null");
    REFUSED_CALL(tl_rebake(world, NULL), "no bake yet");
    REFUSED_CALL(tl_rebake(off, NULL), "off");
    REFUSED_CALL(tl_bake_save(NULL, NULL, 0, &size), "world is null");
    REFUSED_CALL(tl_bake_save(world, NULL, 0, NULL), "size is null");
    REFUSED_CALL(tl_bake_save(world, NULL, 0, &size), "no bake yet");
    REFUSED_CALL(tl_bake_load(NULL, bytes, 4), "world is null");
    REFUSED_CALL(tl_bake_load(world, NULL, 4), "bytes is null");
    REFUSED_CALL(tl_bake_load(off, bytes, 4), "off");
    REFUSED_CALL(tl_read_baked_palette(NULL, area, cells, 4, &size, cells, 2), "world is null");
    REFUSED_CALL(tl_read_baked_palette(world, area, NULL, 4, &size, cells, 2), "colors is null");
    REFUSED_CALL(tl_read_baked_palette(world, area, cells, 4, NULL, cells, 2), "color_count is null");
    REFUSED_CALL(tl_read_baked_palette(world, area, cells, 4, &size, NULL, 2), "indices is null");
    REFUSED_CALL(tl_read_baked_palette(off, area, cells, 4, &size, cells, 2), "off");
    REFUSED_CALL(tl_read_baked_palette(world, (tl_rect){7, 7, INT_MAX, 1}, cells, 4, &size, cells, 2), "area");
    REFUSED_CALL(tl_read_baked_palette(world, area, cells, 4, &size, cells, 1), "stride");
    tl_rgb albedo;
    REFUSED_CALL(tl_average_albedo(NULL, 1, 1, 1, &albedo), "rgba is null");
    REFUSED_CALL(tl_average_albedo(bytes, 1, 1, 1, NULL), "albedo is null");
    REFUSED_CALL(tl_average_albedo(bytes, -1, 1, 1, &albedo), "width");
    REFUSED_CALL(tl_average_albedo(bytes, 1, -1, 1, &albedo), "height");
    REFUSED_CALL(tl_average_albedo(bytes, 2, 1, 1, &albedo), "stride");
    tl_world_destroy(off);
    tl_world_destroy(world);
    free_level(&l);
}

TEST(values_at_the_limits_work) {
    level l = empty_level(30, 20);
    move_level(&l, NULL, TL_MAX_COORDINATE - 30, -TL_MAX_COORDINATE);
    fill(&l, (tl_rect){l.bounds.x, l.bounds.y + 19, 20, 1}, WALL);
    const tl_rect vast = {TL_MAX_COORDINATE, -TL_MAX_COORDINATE, TL_MAX_EMITTER_SIDE, TL_MAX_EMITTER_SIDE};
    add_emitter(&l, vast, WHITE, TL_MAX_RADIUS);
    while (l.bake.emitter_count < TL_MAX_EMITTERS) add_emitter(&l, (tl_rect){vast.y, vast.x, 1, 1}, WHITE, 1);
    l.bake.penumbra = 8;
    l.bake.bounce_reach = TL_MAX_RADIUS;
    tl_world *world = baked_world(&l);
    assert_in_range(level_at(world, TL_BAKED, 0, l.bounds.x + 29, l.bounds.y + 5), 254, 255);

    move_level(&l, world, -TL_MAX_COORDINATE, TL_MAX_COORDINATE - 20);
    l.bake.emitter_count = 2;
    l.bake.penumbra = TL_MAX_PENUMBRA;
    l.bake.bounce_reach = 0;
    assert_ok(tl_bake(world, &l.bake));
    assert_ok(tl_update(world));
    assert_int_equal(level_at(world, TL_BAKED, 0, l.bounds.x, l.bounds.y + 19), 128);
    tl_world_destroy(world);
    free_level(&l);
}

typedef struct {
    int calls, cancel_at;
    float done;
} progress_log;

static bool log_progress(float done, void *user) {
    progress_log *log = user;
    assert_true(log->calls ? done >= log->done && done <= 1 : done == 0);
    log->done = done;
    return ++log->calls != log->cancel_at;
}

TEST(a_cancelled_bake_leaves_the_old_layer) {
    rng r = {2};
    level l = empty_level(1200, 20);
    l.bake.penumbra = 1;
    l.bake.bounce_reach = 3;
    scatter_walls(&l, &r, 100);
    scatter_emitters(&l, &r, 300, 6);
    tl_world *world = baked_world(&l), *old = baked_world(&l);
    l.bake.reflectivity = 0.3F;
    int cancel_at = 0;
    for (tl_result result = TL_ERROR_CANCELLED; result != TL_OK;) {
        assert_ok(tl_rebake(world, NULL));
        assert_ok(tl_update(world));
        assert_true(have_same_bake(world, old));
        progress_log log = {.cancel_at = ++cancel_at};
        l.bake.progress = (tl_progress){log_progress, &log};
        result = tl_bake(world, &l.bake);
        if (log.calls == cancel_at) assert_result(result, TL_ERROR_CANCELLED, "cancelled");
        else assert_true(result == TL_OK && log.done == 1);
    }
    assert_true(cancel_at > 6);
    assert_ok(tl_update(world));
    assert_false(have_same_bake(world, old));
    tl_world_destroy(old);
    tl_world_destroy(world);
    free_level(&l);
}

TEST(a_budgeted_update_shows_a_bake_nearest_first) {
    for (int wraps = 0; wraps < 2; wraps++) {
        level l = empty_level(1280, 640);
        l.world.wrap_x = wraps;
        l.world.layers[TL_BAKED].channels = 1;
        l.bake.reflectivity = 0;
        add_emitter(&l, l.bounds, (tl_rgb){0.2F, 0, 0}, 0);
        tl_world *world = baked_world(&l);
        l.emitters[0].color.r = 1;
        assert_ok(tl_bake(world, &l.bake));
        int frames = 0, near_at = 0, across_at = 0, far_at = 0;
        for (bool caught_up = false; !caught_up; frames++) {
            int steps = 1;
            const tl_budget budget = budget_of_steps(&steps, 30, 300);
            assert_ok(tl_update_within(world, &budget, &caught_up));
            near_at += level_at(world, TL_BAKED, 0, 30, 300) == 51;
            across_at += level_at(world, TL_BAKED, 0, 1279, 300) == 51;
            far_at += level_at(world, TL_BAKED, 0, 600, 300) == 51;
            for (int x = 0; x < 1280; x += 64) assert_int_not_equal(level_at(world, TL_BAKED, 0, x, x / 2), 0);
        }
        assert_in_range(near_at, 0, 2);
        assert_in_range(far_at, 20, frames);
        assert_int_equal(across_at < far_at, wraps);
        tl_world *fresh = baked_world(&l);
        assert_true(have_same_bake(world, fresh));
        tl_world_destroy(fresh);
        tl_world_destroy(world);
        free_level(&l);
    }
}

TEST(the_change_feed_has_what_a_bake_changed) {
    level l = empty_level(200, 200);
    add_emitter(&l, (tl_rect){20, 20, 1, 1}, WHITE, 2);
    add_emitter(&l, (tl_rect){100, 150, 1, 1}, WHITE, 2);
    tl_world *world = baked_world(&l);
    const uint64_t revision = info_of(world).revision;
    l.bake.emitter_count = 1;
    assert_ok(tl_bake(world, &l.bake));
    assert_ok(tl_update(world));
    tl_rect region;
    size_t count;
    assert_ok(tl_changes_since(world, revision, TL_CHANGED_BAKED, l.bounds, &region, 1, &count));
    assert_int_equal(count, 1);
    assert_memory_equal(&region, (&(tl_rect){96, 144, 16, 16}), sizeof region);
    assert_int_equal(level_at(world, TL_BAKED, 0, 100, 150), 0);
    tl_world_destroy(world);
    free_level(&l);
}

TEST(memory_follows_the_lit_area) {
    size_t extra[2];
    for (int i = 0; i < 2; i++) {
        heap_watch watch = {0};
        level l = empty_level(i ? 3000 : 300, 300);
        l.world.allocator = watched_allocator(&watch);
        fill(&l, (tl_rect){0, 110, 200, 5}, WALL);
        add_emitter(&l, (tl_rect){100, 100, 2, 2}, WHITE, 30);
        tl_world *world = unbaked_world(&l);
        assert_ok(tl_update(world));
        const size_t before = watch.peak_bytes = watch.bytes;
        assert_ok(tl_bake(world, &l.bake));
        assert_ok(tl_update(world));
        extra[i] = watch.peak_bytes - before;
        assert_int_equal(info_of(world).bytes, watch.bytes);
        tl_world_destroy(world);
        free_level(&l);
    }
    assert_int_equal(extra[0], extra[1]);
}

/* Checks the palette of all but the world's first column, and gives its size. */
static size_t checked_palette(const level *l) {
    tl_world *world = baked_world(l);
    const tl_layer_desc layer = l->world.layers[TL_BAKED];
    const tl_rect area = {1, 0, l->bounds.width - 1, l->bounds.height};
    const size_t width = (size_t)l->bounds.width, cells = width * (size_t)area.height;
    uint32_t *colors = must_allocate(cells, sizeof *colors), *indices = must_allocate(cells, sizeof *indices);
    bool *is_used = must_allocate(cells, sizeof *is_used);
    uint8_t *levels = baked_levels(world);
    size_t count, again;
    assert_ok(tl_read_baked_palette(world, area, colors, cells, &count, indices + 1, width));
    assert_result(tl_read_baked_palette(world, area, colors, count - 1, &again, indices, width), TL_ERROR_LIMIT,
                  "capacity");
    assert_result(tl_read_baked_palette(world, area, colors, 0, &again, indices, width), TL_ERROR_LIMIT, "capacity");
    assert_ok(tl_read_baked_palette(world, area, colors, count, &again, indices + 1, width));
    for (size_t i = 0; i < cells; i++) {
        if (i % width == 0) continue;
        uint32_t color = 0;
        for (size_t c = 0; c < 3; c++)
            color = color << 8 |
                    (uint32_t)lround(levels[(layer.channels == 3 ? c * cells : 0) + i] * 255.0 / layer.max_level);
        assert_true(indices[i] < count && colors[indices[i]] == color);
        is_used[indices[i]] = true;
    }
    for (size_t i = 0; i < count; i++) assert_true(is_used[i] && (i == 0 || colors[i - 1] < colors[i]));
    assert_ok(tl_read_baked_palette(world, (tl_rect){0}, colors, 0, &again, indices, 0));
    assert_int_equal(again, 0);
    free(levels), free(is_used), free(indices), free(colors);
    tl_world_destroy(world);
    return count;
}

TEST(the_palette_gives_each_cell_its_colour) {
    rng r = {6};
    level l = empty_level(300, 60);
    l.bake.penumbra = 2;
    scatter_walls(&l, &r, 60);
    scatter_emitters(&l, &r, 12, 60);
    assert_true(checked_palette(&l) > 4096);
    l.bake.twelve_bit = true;
    assert_in_range(checked_palette(&l), 50, 4096);
    l.world.layers[TL_BAKED] = (tl_layer_desc){.channels = 1, .max_level = 6};
    assert_int_equal(checked_palette(&l), 7);
    free_level(&l);
}

TEST(an_albedo_is_the_mean_of_the_visible_pixels) {
    static const uint8_t PIXELS[] = {255, 0, 0, 255, 9, 9, 9, 0, 7, 7, 7, 7, 0, 0, 255, 85, 1, 2, 3, 0};
    tl_rgb albedo;
    assert_ok(tl_average_albedo(PIXELS, 2, 2, 3, &albedo));
    assert_true(albedo.r == 0.75F && albedo.g == 0 && albedo.b == 0.25F);
    assert_ok(tl_average_albedo(PIXELS + 4, 1, 2, 3, &albedo));
    assert_true(albedo.r == 0 && albedo.g == 0 && albedo.b == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_descriptions_are_refused_at_once),
        cmocka_unit_test(calls_need_their_pointers_the_layer_and_a_bake),
        cmocka_unit_test(values_at_the_limits_work),
        cmocka_unit_test(a_cancelled_bake_leaves_the_old_layer),
        cmocka_unit_test(a_budgeted_update_shows_a_bake_nearest_first),
        cmocka_unit_test(the_change_feed_has_what_a_bake_changed),
        cmocka_unit_test(memory_follows_the_lit_area),
        cmocka_unit_test(the_palette_gives_each_cell_its_colour),
        cmocka_unit_test(an_albedo_is_the_mean_of_the_visible_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
