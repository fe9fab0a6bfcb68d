/* Fails each of the loader's allocations in turn. */
#include <stdlib.h>

#include "fixtures.h"
#include "level/art/art.h"
#include "level/light/lighting.h"

static long calls, fail_at, live;

static void *failing_heap(void *memory, size_t size) {
    if (size == 0) {
        live--;
        free(memory);
        return NULL;
    }
    if (++calls == fail_at) return NULL;
    live += !memory;
    return realloc(memory, size);
}

static void fail_each_allocation(tl_result (*work)(const char *), const char *path) {
    memory_use(failing_heap);
    for (fail_at = 1;; fail_at++) {
        calls = 0;
        const tl_result result = work(path);
        assert_int_equal(live, 0);
        if (calls < fail_at) {
            assert_ok(result);
            break;
        }
        assert_result(result, TL_ERROR_MEMORY, "out of memory");
    }
    memory_use(NULL);
    assert_true(fail_at > 2);
}

static tl_result use(project *game, const char *rules) {
    const meaning *sense;
    TRY(meaning_guess(game, rules, &sense));
    TRY(project_check_images(game));
    const lighting_options options = lighting_default();
    for (int i = 0; i < game->level_count; i++) {
        image art;
        TRY(art_export(game, &game->levels[i], &art));
        image_free(&art);
        lighting light;
        TRY(lighting_create(sense, &game->levels[i], &options, &light));
        const tl_result result = lighting_baked_image(&light, &art);
        image_free(&art);
        lighting_free(&light);
        TRY(result);
    }
    return TL_OK;
}

static tl_result load_and_use(const char *path, const char *rules) {
    project *game;
    TRY(project_load(path, &game));
    const tl_result result = use(game, rules);
    project_destroy(game);
    return result;
}

static tl_result use_project(const char *path) { return load_and_use(path, NULL); }
static tl_result use_rules(const char *path) { return load_and_use(CAVE, path); }

static tl_result use_image(const char *path) {
    image picture;
    TRY(image_read(path, &picture));
    image_free(&picture);
    return TL_OK;
}

TEST(in_projects) {
    fail_each_allocation(use_project, CAVE);
    copy_file(DATA "/old.ldtk", "without its image.ldtk");
    fail_each_allocation(use_project, "without its image.ldtk");
}

TEST(in_rules) { fail_each_allocation(use_rules, DATA "/rules/everything.json"); }

TEST(in_images) {
    const char *const paths[] = {DATA "/art/tiles.png", DATA "/art/brown.gif", DATA "/art/brown.jpg",
                                 DATA "/aseprite/layers.aseprite", DATA "/aseprite/tilemap.aseprite"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) fail_each_allocation(use_image, paths[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_SCRATCH(in_projects), cmocka_unit_test(in_rules),
                                       cmocka_unit_test(in_images)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
