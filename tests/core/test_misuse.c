/* Each bad argument is refused by name, and changes nothing. */
#include <limits.h>
#include <math.h>

#include "support/hooks.h"
#include "support/scenes.h"
#include "support/unit.h"

#define assert_refused(call, words) assert_result(call, TL_ERROR_ARGUMENT, words)
#define assert_too_large(call, words) assert_result(call, TL_ERROR_LIMIT, words)
#define assert_desc(change, result, words)                           \
    do {                                                             \
        tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 8, 8); \
        (change);                                                    \
        tl_world *made = (tl_world *)&desc;                          \
        assert_result(tl_world_create(&desc, &made), result, words); \
        assert_null(made);                                           \
    } while (0)

enum { WIDTH = 20, HEIGHT = 10 };
static const tl_rect CELL = {1, 1, 1, 1};
static const tl_rect BAD_AREAS[] = {{-1, 0, 2, 2},
                                    {0, -1, 2, 2},
                                    {19, 0, 2, 2},
                                    {0, 9, 2, 2},
                                    {5, 5, -1, 2},
                                    {5, 5, 2, -1},
                                    {5, 5, INT_MAX, 1},
                                    {5, 5, 1, INT_MAX},
                                    {INT_MAX, INT_MAX, INT_MAX, INT_MAX},
                                    {INT_MIN, INT_MIN, INT_MIN, INT_MIN}};

static tl_world *small_world(void) {
    const tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, WIDTH, HEIGHT);
    return scene_world(&desc, NULL);
}

static void assert_untouched(tl_world *world) {
    const tl_info before = info_of(world);
    assert_ok(tl_update(world));
    assert_int_equal(info_of(world).revision, before.revision);
    assert_memory_equal(&before.bounds, &((tl_rect){0, 0, WIDTH, HEIGHT}), sizeof(tl_rect));
    tl_tile tiles[WIDTH * HEIGHT] = {1};
    assert_ok(tl_read_tiles(world, before.bounds, tiles, WIDTH));
    assert_memory_equal(tiles, (const tl_tile[WIDTH * HEIGHT]){0}, sizeof tiles);
    tl_world_destroy(world);
}

static void run_nothing(tl_job job, void *context, int count, void *user) {
    (void)job, (void)context, (void)count, (void)user;
}

TEST(descriptions) {
    const tl_result bad = TL_ERROR_ARGUMENT;
    assert_desc(desc.width = 0, bad, "desc.width is 0; it must be from 1 to 1048576");
    assert_desc(desc.height = INT_MIN, bad, "desc.height");
    assert_desc(desc.width = TL_MAX_SIDE + 1, TL_ERROR_LIMIT, "desc.width");
    assert_desc(desc.width = desc.height = TL_MAX_SIDE, TL_ERROR_LIMIT, "desc.width * desc.height");
    assert_desc(desc.layers[TL_BLOCK].channels = 2, bad, "desc.layers[TL_BLOCK].channels is 2; it must be 0, 1 or 3");
    assert_desc(desc.layers[TL_BAKED].max_level = 256, bad, "desc.layers[TL_BAKED].max_level");
    assert_desc(desc.layers[TL_SKY].step = 0, bad, "desc.layers[TL_SKY].step");
    assert_desc(desc.layers[TL_SKY].max_level = 7, bad, "step is 8; it must be from 1 to 7");
    assert_desc(desc.layers[TL_SKY].spread = (tl_spread)2, bad, "spread");
    assert_desc(desc.layers[TL_SKY].curve = (tl_curve)2, bad, "curve");
    assert_desc(desc.sky_source = (tl_sky_source)2, bad, "desc.sky_source");
    assert_desc(desc.simd = (tl_simd)4, bad, "desc.simd");
    assert_desc(desc.allocator.release = watched_allocator(NULL).release, bad, "desc.allocator");
    assert_desc(desc.jobs.run = run_nothing, bad, "desc.jobs.workers");
    assert_desc(desc.jobs = ((tl_jobs){run_nothing, TL_MAX_WORKERS + 1}), TL_ERROR_LIMIT, "desc.jobs.workers");
    assert_desc(desc = tl_world_preset((tl_preset)3, 8, 8), bad, "unknown preset");
    tl_world *world;
    assert_refused(tl_world_create(NULL, &world), "desc is null");
    assert_refused(tl_world_create(&(tl_world_desc){0}, NULL), "world is null");
    tl_world_destroy(NULL);
}

TEST(a_null_world) {
    const char *words = "world is null";
    uint8_t level;
    tl_tile tile = 0;
    const bool flag = true;
    int steps = 1;
    const tl_budget budget = budget_of_steps(&steps, 0, 0);
    assert_refused(tl_world_move(NULL, 0, 0), words);
    assert_refused(tl_set_material(NULL, 0, SCENE_MATERIALS), words);
    assert_refused(tl_set_tile(NULL, 0, 0, 0), words);
    assert_refused(tl_set_tiles(NULL, CELL, &tile, 1), words);
    assert_refused(tl_read_tiles(NULL, CELL, &tile, 1), words);
    assert_refused(tl_set_backdrop(NULL, 0, 0, true), words);
    assert_refused(tl_set_backdrops(NULL, CELL, &flag, 1), words);
    assert_refused(tl_set_sky_blocked(NULL, 0, 1, &flag), words);
    assert_refused(tl_update(NULL), words);
    assert_refused(tl_update_within(NULL, &budget, NULL), words);
    assert_refused(tl_read_levels(NULL, TL_SKY, 0, CELL, &level, 1), words);
    assert_refused(tl_read_opacity(NULL, CELL, &level, 1), words);
    assert_refused(tl_world_info(NULL, &(tl_info){0}), words);
    assert_refused(tl_changes_since(NULL, 0, TL_CHANGED_ANY, CELL, &(tl_rect){0}, 1, &(size_t){0}), words);
}

TEST(other_null_pointers) {
    tl_world *world = small_world();
    assert_refused(tl_set_material(world, 0, NULL), "material is null");
    assert_refused(tl_set_tiles(world, CELL, NULL, 1), "tiles is null");
    assert_refused(tl_read_tiles(world, CELL, NULL, 1), "out is null");
    assert_refused(tl_set_backdrops(world, CELL, NULL, 1), "covered is null");
    assert_refused(tl_set_sky_blocked(world, 0, 1, NULL), "blocked is null");
    assert_refused(tl_update_within(world, NULL, NULL), "budget is null");
    assert_refused(tl_update_within(world, &(tl_budget){0}, NULL), "should_stop is null");
    assert_refused(tl_read_levels(world, TL_SKY, 0, CELL, NULL, 1), "out is null");
    assert_refused(tl_read_opacity(world, CELL, NULL, 1), "out is null");
    assert_refused(tl_world_info(world, NULL), "info is null");
    assert_refused(tl_changes_since(world, 0, 1, CELL, NULL, 1, &(size_t){0}), "regions is null");
    assert_refused(tl_changes_since(world, 0, 1, CELL, &(tl_rect){0}, 1, NULL), "count is null");
    assert_untouched(world);
}

TEST(cells_areas_and_strides) {
    tl_world *world = small_world();
    tl_tile tiles[4] = {WALL, WALL, WALL, WALL};
    const bool flags[4] = {true, true, true, true};
    uint8_t levels[4];
    assert_refused(tl_set_tile(world, WIDTH, 0, WALL), "x is 20; it must be from 0 to 19");
    assert_refused(tl_set_tile(world, 0, INT_MIN, WALL), "y is -2147483648; it must be from 0 to 9");
    assert_refused(tl_set_backdrop(world, -1, 0, true), "x is -1");
    assert_refused(tl_set_sky_blocked(world, -1, 1, flags), "x is -1");
    assert_refused(tl_set_sky_blocked(world, 18, 3, flags), "count is 3; it must be from 0 to 2");
    for (size_t i = 0; i < sizeof BAD_AREAS / sizeof *BAD_AREAS; i++) {
        const char *words = "must lie within the world, 20 x 10 at (0, 0)";
        assert_refused(tl_set_tiles(world, BAD_AREAS[i], tiles, 2), words);
        assert_refused(tl_read_tiles(world, BAD_AREAS[i], tiles, 2), words);
        assert_refused(tl_set_backdrops(world, BAD_AREAS[i], flags, 2), words);
        assert_refused(tl_read_levels(world, TL_SKY, 0, BAD_AREAS[i], levels, 2), words);
        assert_refused(tl_read_opacity(world, BAD_AREAS[i], levels, 2), words);
        assert_refused(tl_changes_since(world, 0, 1, BAD_AREAS[i], &(tl_rect){0}, 1, &(size_t){0}), words);
    }
    assert_refused(tl_set_tiles(world, (tl_rect){0, 0, 2, 2}, tiles, 1),
                   "stride is 1; it must be at least the width, 2");
    assert_refused(tl_read_levels(world, TL_SKY, 0, (tl_rect){0, 0, 2, 2}, levels, SIZE_MAX), "stride");
    assert_untouched(world);
}

TEST(empty_areas_are_fine) {
    tl_world *world = small_world();
    static const tl_rect EMPTY[] = {{WIDTH, HEIGHT, 0, 0}, {3, 0, 0, 5}, {0, 3, 5, 0}};
    for (int i = 0; i < 3; i++) {
        tl_tile tile = WALL;
        uint8_t level = 99;
        size_t count = 1;
        assert_ok(tl_set_tiles(world, EMPTY[i], &tile, 5));
        assert_ok(tl_read_tiles(world, EMPTY[i], &tile, 5));
        assert_ok(tl_set_backdrops(world, EMPTY[i], &(bool){true}, 5));
        assert_ok(tl_read_levels(world, TL_SKY, 0, EMPTY[i], &level, 5));
        assert_ok(tl_read_opacity(world, EMPTY[i], &level, 5));
        assert_ok(tl_changes_since(world, 0, TL_CHANGED_ANY, EMPTY[i], &(tl_rect){0}, 1, &count));
        assert_true(tile == WALL && level == 99 && count == 0);
    }
    assert_untouched(world);
}

TEST(layers_materials_and_the_feed) {
    tl_world *world = small_world();
    uint8_t level;
    tl_rect region;
    size_t count;
    assert_refused(tl_read_levels(world, TL_LAYER_COUNT, 0, CELL, &level, 1), "layer is 4");
    assert_refused(tl_read_levels(world, TL_BAKED, 0, CELL, &level, 1), "the baked layer is off");
    assert_refused(tl_read_levels(world, TL_SKY, 1, CELL, &level, 1), "channel is 1; it must be from 0 to 0");
    assert_refused(tl_read_levels_spaced(world, TL_SKY, 0, CELL, 0, &level, 1), "spacing is 0");
    assert_refused(tl_set_material(world, 0, &(tl_material){.emission = {1, NAN}}), "material.emission.g is");
    assert_refused(tl_set_material(world, 0, &(tl_material){.absorb = {1, 1, 1.5F}}),
                   "material.absorb.b is 1.5; it must be from 0 to 1");
    assert_refused(tl_set_material(world, 0, &(tl_material){.absorb = {1}, .albedo = {-1}}), "material.albedo.r is -1");
    assert_refused(tl_changes_since(world, info_of(world).revision + 1, 1, CELL, &region, 1, &count), "revision");
    assert_refused(tl_changes_since(world, 0, 32, CELL, &region, 1, &count), "what is 32");
    assert_refused(tl_changes_since(world, 0, 1, CELL, &region, 0, &count), "capacity is 0");
    assert_untouched(world);
}

TEST(moves) {
    tl_world *world = small_world();
    assert_too_large(tl_world_move(world, INT_MAX, 0), "within 1000000000 of 0");
    assert_too_large(tl_world_move(world, INT_MIN, 0), "(x, y)");
    assert_too_large(tl_world_move(world, 0, TL_MAX_COORDINATE - HEIGHT + 1), "(x, y)");
    assert_too_large(tl_world_move(world, 0, -TL_MAX_COORDINATE - 1), "(x, y)");
    assert_untouched(world);
    tl_world_desc desc = tl_world_preset(TL_PRESET_RETRO, WIDTH, HEIGHT);
    desc.wrap_x = true;
    world = scene_world(&desc, NULL);
    assert_refused(tl_world_move(world, 1, 0), "cannot move sideways");
    assert_untouched(world);
}

static void assert_black(tl_rgb light, const char *words) {
    assert_true(light.r == 0 && light.g == 0 && light.b == 0);
    assert_non_null(strstr(tl_last_error(), words));
}

static void assert_bad_mix(const tl_world *world, const tl_mix *mix, const char *words) {
    assert_refused(tl_mix_check(mix), words);
    tl_fail(TL_OK, "%s", "");
    assert_black(tl_light_at(world, mix, 1, 1), words);
    tl_fail(TL_OK, "%s", "");
    assert_black(tl_sample(world, mix, 1, 1), words);
}

TEST(mixes) {
    tl_world *world = small_world();
    const tl_mix good = tl_mix_default();
    tl_mix mixes[] = {good, good, good, good, good, tl_mix_for_hour(INFINITY), good};
    mixes[0].tint[TL_BAKED].b = INFINITY, mixes[1].tint[TL_SKY].r = -0.5F, mixes[2].sky_darkness = 1.01F;
    mixes[3].ambient.b = NAN, mixes[4].blend = (tl_blend)2, mixes[6].ambient.r = -0.F;
    static const char *const WORDS[] = {
        "mix.tint[TL_BAKED].b", "finite and 0 or more", "mix.sky_darkness", "mix.ambient.b", "mix.blend",
        "mix.sky_darkness"};
    for (int i = 0; i < 6; i++) assert_bad_mix(world, &mixes[i], WORDS[i]);
    assert_bad_mix(world, NULL, "mix is null");
    assert_true(tl_light_at(world, &mixes[6], 1, 1).r == 1);
    assert_black(tl_light_at(NULL, &good, 1, 1), "world is null");
    assert_black(tl_sample(world, &good, NAN, 1), "both must be finite");
    assert_black(tl_sample(world, &good, 1, -INFINITY), "both must be finite");
    assert_untouched(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(descriptions),
        cmocka_unit_test(a_null_world),
        cmocka_unit_test(other_null_pointers),
        cmocka_unit_test(cells_areas_and_strides),
        cmocka_unit_test(empty_areas_are_fine),
        cmocka_unit_test(layers_materials_and_the_feed),
        cmocka_unit_test(moves),
        cmocka_unit_test(mixes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
