/* Only what changed is uploaded, and the caches never show stale light. */
#include "gl/picture.h"
#include "gl/spy.h"
#include "gl/suites.h"
#include "support/hooks.h"
#include "support/random.h"

enum { COLOR_PLANES = 13, COLUMNS = WIDTH / 2 + 4, ROWS = HEIGHT / 2 + 4 /* at most, at 2 pixels a tile */ };

static size_t bytes_to_draw(const tl_world *world, const tl_frame *frame) {
    draw(world, frame);
    return uploads_of(shared_renderer).bytes;
}

static bool has_cell(tl_rect area, int x, int y) {
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

TEST(a_still_scene_and_a_sunset_upload_nothing) {
    tl_world *world = preset_caves(TL_PRESET_COLOR, 400, 300);
    tl_frame frame = frame_at(100, 50, 2, TL_STYLE_SMOOTH);
    assert_in_range(bytes_to_draw(world, &frame), PIXELS / 4, COLUMNS * ROWS * COLOR_PLANES);
    assert_int_equal(bytes_to_draw(world, &frame), 0);
    assert_int_equal(uploads_of(shared_renderer).region_count, 0);
    const uint64_t total = uploads_of(shared_renderer).total_bytes;
    for (int hour = 16; hour < 20; hour++) {
        frame.mix = tl_mix_for_hour((float)hour);
        frame.style = (tl_style)(hour % STYLES);
        assert_ok(tl_update(world));
        assert_int_equal(bytes_to_draw(world, &frame), 0);
    }
    assert_draws_right(world, frame);
    assert_int_equal(uploads_of(shared_renderer).total_bytes, total);
    tl_world_destroy(world);
}

TEST(scrolling_uploads_only_the_new_strip) {
    tl_world *world = preset_caves(TL_PRESET_COLOR, 400, 300);
    tl_frame frame = frame_at(100.2, 50.2, 2, TL_STYLE_SMOOTH);
    draw(world, &frame);
    frame = frame_at(100.7, 50.7, 2, TL_STYLE_SMOOTH);
    assert_int_equal(bytes_to_draw(world, &frame), 0);
    frame = frame_at(103.7, 50.7, 2, TL_STYLE_SMOOTH);
    assert_in_range(bytes_to_draw(world, &frame), 3 * HEIGHT / 2, 3 * ROWS * COLOR_PLANES);
    const tl_uploads uploads = uploads_of(shared_renderer);
    assert_int_equal(uploads.region_count, 1);
    assert_int_equal(uploads.regions[0].width, 3);
    assert_true(has_cell(uploads.regions[0], 103 + WIDTH / 2, 60));
    frame = frame_at(103.7, 49.7, 2, TL_STYLE_SMOOTH);
    assert_in_range(bytes_to_draw(world, &frame), WIDTH / 2, COLUMNS * COLOR_PLANES);
    assert_draws_right(world, frame);
    tl_world_destroy(world);
}

TEST(an_edit_uploads_its_own_layer_and_place_and_the_counter_is_true) {
    const tl_world_desc desc = tl_world_preset(TL_PRESET_RETRO, 400, 300);
    tl_world *world = scene_world(&desc, NULL);
    tl_renderer *renderer = new_spied_renderer((tl_allocator){0});
    const tl_frame frame = frame_at(100, 50, 2, TL_STYLE_SMOOTH);
    draw_with(renderer, world, &frame);
    assert_ok(tl_set_tile(world, 350, 250, TORCH));
    assert_ok(tl_update(world));
    draw_with(renderer, world, &frame);
    assert_int_equal(uploads_of(renderer).bytes, 0);

    assert_ok(tl_set_tile(world, 136, 72, TORCH));
    assert_ok(tl_update(world));
    draw_with(renderer, world, &frame);
    const tl_uploads uploads = uploads_of(renderer);
    assert_in_range(uploads.bytes, 11 * 11, (11 + 2 * 15) * (11 + 2 * 15));
    assert_int_equal(uploads.region_count, 1);
    assert_true(has_cell(uploads.regions[0], 131, 72) && has_cell(uploads.regions[0], 136, 77));
    assert_int_equal(uploads.total_bytes, spy.bytes_uploaded);
    tl_renderer_destroy(renderer);
    tl_world_destroy(world);
}

TEST(uploads_of_odd_width_and_offset_are_not_sheared) {
    tl_world *world = preset_caves(TL_PRESET_COLOR, 37, 29);
    for (int x = -23; x < 20; x += 7) assert_draws_right(world, frame_at(x, 11 + x % 3, 8, TL_STYLE_TILES));
    tl_world_destroy(world);
}

static void edit_at_random(tl_world *world, rng *r, tl_light_id lantern) {
    const tl_rect bounds = info_of(world).bounds;
    const int edits = rng_one_in(r, 6) ? 300 : rng_below(r, 4);
    for (int i = 0; i < edits; i++)
        assert_ok(tl_set_tile(world, bounds.x + rng_below(r, bounds.width), bounds.y + rng_below(r, bounds.height),
                              (tl_tile)rng_below(r, SCENE_TILES)));
    const tl_light light = {
        bounds.x + rng_below(r, bounds.width), bounds.y + rng_below(r, bounds.height), 12, {1, 1, 0}};
    if (rng_one_in(r, 2)) assert_ok(tl_light_set(world, lantern, &light));
    if (rng_one_in(r, 8))
        assert_ok(tl_world_move(world, bounds.x + (info_of(world).desc.wrap_x ? 0 : rng_between(r, -9, 9)),
                                bounds.y + rng_between(r, -5, 5)));
    int steps = rng_one_in(r, 4) ? 2 : 1 << 30;
    const tl_budget budget = budget_of_steps(&steps, bounds.x, bounds.y);
    if (!rng_one_in(r, 8)) assert_ok(tl_update_within(world, &budget, NULL));
}

TEST(any_history_draws_as_a_fresh_cache_does) {
    static const float ZOOMS[] = {8, 8, 13.7F, 5, 2.5F, 0.6F, 0.3F};
    tl_renderer *fresh = new_renderer();
    tl_world *other = preset_caves(TL_PRESET_COLOR, 2, 2);
    for (int wraps = 0; wraps < 2; wraps++) {
        tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 83, 61);
        desc.wrap_x = wraps;
        tl_world *world = lit_caves(&desc);
        tl_light_id lantern;
        assert_ok(tl_light_add(world, &(tl_light){0}, &lantern));
        rng r = {7};
        double x = 20, y = 20;
        float zoom = 8, hour = 12;
        tl_style style = TL_STYLE_SMOOTH;
        for (int step = 0; step < 150; step++) {
            edit_at_random(world, &r, lantern);
            if (!rng_one_in(&r, 4)) x += 9 * rng_unit(&r) - x / 40 - 4, y += 7 * rng_unit(&r) - y / 40 - 3;
            if (rng_one_in(&r, 12)) zoom = ZOOMS[rng_below(&r, sizeof ZOOMS / sizeof *ZOOMS)];
            if (rng_one_in(&r, 12)) style = (tl_style)rng_below(&r, STYLES);
            if (rng_one_in(&r, 12)) hour = 24 * rng_unit(&r);
            tl_frame frame = frame_at(x, y, zoom, style);
            frame.mix = tl_mix_for_hour(hour);
            assert_ok(tl_prepare(fresh, other, &frame, NULL));
            const picture expected = draw_with(fresh, world, &frame), drawn = draw(world, &frame);
            if (largest_difference(&expected, &drawn) != 0) fail_msg("step %d shows stale light", step);
        }
        tl_world_destroy(world);
    }
    tl_world_destroy(other);
    tl_renderer_destroy(fresh);
}

TEST(a_view_larger_than_the_staging_area_arrives_whole) {
    enum { SIDE = 400 };
    tl_world *world = preset_caves(TL_PRESET_COLOR, SIDE, SIDE);
    const canvas target = open_canvas(SIDE, SIDE, GL_RGBA8, 0);
    tl_frame frame = tl_frame_for_view(0, 0, SIDE, SIDE);
    fill_canvas(1, 1, 1, 1);
    assert_ok(tl_draw(shared_renderer, world, &frame));
    uint8_t *pixels = read_canvas(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_near(pixels[4 * i + 2], 255 * tl_light_at(world, &frame.mix, i % SIDE, i / SIDE).b, 1.5);
    free(pixels);
    close_canvas(&target);
    tl_world_destroy(world);
}

/* Hands out the same addresses again once it is reset. */
typedef struct {
    uint8_t *memory;
    size_t used;
} arena;

enum { ARENA_BYTES = 16 << 20 };

static void *arena_allocate(size_t size, void *user) {
    arena *pool = user;
    const size_t start = pool->used;
    pool->used += (size + 15) / 16 * 16;
    return pool->used <= ARENA_BYTES ? pool->memory + start : NULL;
}

static void arena_release(void *memory, size_t size, void *user) { (void)memory, (void)size, (void)user; }

TEST(another_world_at_the_same_address_shows_its_own_light) {
    arena pool = {must_allocate(ARENA_BYTES, 1), 0};
    tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, 40, 30);
    desc.allocator = (tl_allocator){arena_allocate, arena_release, &pool};
    const tl_frame frame = frame_at(5, 5, 8, TL_STYLE_SMOOTH);
    uintptr_t addresses[2];
    for (int i = 0; i < 2; i++) {
        pool.used = 0;
        tl_tile *tiles = cave_tiles(40, 30, (uint64_t)i);
        tl_world *world = scene_world(&desc, tiles);
        addresses[i] = (uintptr_t)world;
        const picture drawn = draw(world, &frame);
        assert_shows(&drawn, world, &frame);
        tl_world_destroy(world);
        free(tiles);
    }
    assert_int_equal(addresses[0], addresses[1]);
    free(pool.memory);
}

TEST(steady_frames_allocate_nothing) {
    heap_watch watch = {0};
    tl_renderer *renderer = new_spied_renderer(watched_allocator(&watch));
    tl_world *world = preset_caves(TL_PRESET_COLOR, 100, 60);
    const size_t calls = watch.calls;
    int storage_calls = 0;
    for (int i = 0; i < 40; i++) {
        assert_ok(tl_set_tile(world, 2 * i, 30, TORCH));
        assert_ok(tl_update(world));
        tl_frame frame = frame_at(2.9 * i - 20, 1.3 * i - 9, 6.6F, TL_STYLE_SMOOTH);
        frame.mix = tl_mix_for_hour((float)i);
        draw_with(renderer, world, &frame);
        if (i == 0) storage_calls = spy.storage_calls;
    }
    assert_true(calls > 0 && watch.calls == calls);
    assert_true(storage_calls > 0 && spy.storage_calls == storage_calls);
    tl_renderer_destroy(renderer);
    assert_int_equal(watch.bytes, 0);
    assert_int_equal(spy.objects, 0);
    tl_world_destroy(world);
}

int run_upload_tests(void) {
    const struct CMUnitTest uploads[] = {
        cmocka_unit_test(a_still_scene_and_a_sunset_upload_nothing),
        cmocka_unit_test(scrolling_uploads_only_the_new_strip),
        cmocka_unit_test(an_edit_uploads_its_own_layer_and_place_and_the_counter_is_true),
        cmocka_unit_test(uploads_of_odd_width_and_offset_are_not_sheared),
        cmocka_unit_test(any_history_draws_as_a_fresh_cache_does),
        cmocka_unit_test(a_view_larger_than_the_staging_area_arrives_whole),
        cmocka_unit_test(another_world_at_the_same_address_shows_its_own_light),
        cmocka_unit_test(steady_frames_allocate_nothing),
    };
    return cmocka_run_group_tests(uploads, NULL, NULL);
}
