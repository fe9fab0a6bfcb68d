/* Job hooks and concurrent readers. These also run under the thread sanitizer. */
#include <stdlib.h>

#include "core/play.h"
#include "support/hooks.h"
#include "support/scenes.h"
#include "support/unit.h"

enum { WORKERS = 4, SIDE = 100 };

TEST(jobs_give_exact_light) {
    const tl_jobs jobs = start_threads(WORKERS);
    for (uint64_t seed = 0; seed < 2; seed++) {
        tl_world_desc desc =
            tl_world_preset(seed ? TL_PRESET_COLOR : TL_PRESET_CLASSIC, seed ? 530 : 600, seed ? 40 : 270);
        desc.jobs = jobs, desc.wrap_x = seed;
        dice d = {{seed}};
        model *m = furnished_model(&d, &desc);
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < 12; i++) move_one_light(&d, m);
            assert_true(model_update_is_exact(m));
            for (int i = 0; i < 3000; i++) edit_one_tile(&d, m);
        }
        model_destroy(m);
    }
    stop_threads(jobs);
}

/* Lamps are few, so that most light has come far, and over the seams between jobs. */
TEST(jobs_light_a_new_world_exactly) {
    enum { WIDTH = 1000 };
    const tl_jobs jobs = start_threads(WORKERS);
    for (int variant = 0; variant < 4; variant++) {
        dice d = {{(uint64_t)variant}};
        tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, WIDTH, variant < 2 ? 20 : 110);
        const tl_layer_desc flood = {1, variant < 2 ? 150 : 40, 1, (tl_spread)(variant / 2)};
        desc.layers[TL_SKY] = desc.layers[TL_BLOCK] = flood;
        desc.jobs = jobs, desc.wrap_x = variant % 2;
        model *m = model_create(&desc, 1);
        for (int kind = 0; kind < SCENE_TILES; kind++) model_set_material(m, kind, SCENE_MATERIALS[kind]);
        for (int i = 0; i < desc.height * 100; i++)
            model_set_tile(m, roll(&d, 0, WIDTH - 1), roll(&d, 0, desc.height - 1), i % 200 ? WALL : TORCH);
        assert_true(model_update_is_exact(m));
        model_destroy(m);
    }
    stop_threads(jobs);
}

/* After the move its rows do not start on a byte of bits, and the last lies beside the first. */
TEST(jobs_show_the_opacity_of_a_tall_world) {
    const tl_jobs jobs = start_threads(WORKERS);
    tl_world_desc desc = tl_world_preset(TL_PRESET_RETRO, 21, 700);
    desc.jobs = jobs;
    dice d = {{5}};
    model *m = furnished_model(&d, &desc);
    for (uint64_t round = 0; round < 2; round++) {
        uint16_t *tiles = cave_tiles(desc.width, desc.height, round);
        for (int i = 0; i < desc.width * desc.height; i += 3) tiles[i] = round ? WALL : GLASS;
        model_set_tiles(m, m->bounds, tiles);
        assert_true(model_update_is_exact(m));
        model_move(m, 3, 50);
        free(tiles);
    }
    model_destroy(m);
    stop_threads(jobs);
}

typedef struct {
    const tl_world *world;
    double totals[WORKERS];
    bool has_own_error[WORKERS];
} reading;

static void read_everything(int index, void *context) {
    reading *r = context;
    const tl_info info = info_of(r->world);
    const tl_mix mix = tl_mix_for_hour(18);
    uint8_t cells[SIDE * SIDE];
    tl_rect regions[8];
    size_t count;
    const bool refused = tl_read_levels(r->world, TL_SKY, 5 + index, info.bounds, cells, SIDE) == TL_ERROR_ARGUMENT;
    must(tl_changes_since(r->world, 0, TL_CHANGED_ANY, info.bounds, regions, 8, &count));
    double total = (double)count;
    for (int plane = 0; plane <= 3 * TL_LAYER_COUNT; plane++) {
        if (plane == 3 * TL_LAYER_COUNT) must(tl_read_opacity(r->world, info.bounds, cells, SIDE));
        else must(tl_read_levels(r->world, (tl_layer)(plane / 3), plane % 3, info.bounds, cells, SIDE));
        for (int i = 0; i < SIDE * SIDE; i++) total += cells[i];
    }
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            total += tl_light_at(r->world, &mix, x, y).r + tl_sample(r->world, &mix, x + 0.3, y + 0.8).b;
    r->totals[index] = total;
    r->has_own_error[index] = refused && tl_last_error()[strlen("channel is ")] == '5' + index;
}

TEST(readers_run_at_once_and_keep_their_own_errors) {
    const tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, SIDE, SIDE);
    tl_tile *tiles = cave_tiles(SIDE, SIDE, 1);
    tl_world *world = scene_world(&desc, tiles);
    tl_bake_desc bake = tl_bake_default();
    bake.emitters = &(tl_emitter){{40, 5, 4, 4}, {1, 1, 1}, 30}, bake.emitter_count = 1;
    assert_ok(tl_bake(world, &bake));
    assert_ok(tl_light_add(world, &(tl_light){.x = 20, .y = 10, .radius = 15, .color = {1, 1, 0}}, &(tl_light_id){0}));
    assert_ok(tl_update(world));
    reading alone = {world}, together = {world};
    read_everything(0, &alone);
    const tl_jobs jobs = start_threads(WORKERS);
    jobs.run(read_everything, &together, WORKERS, jobs.user);
    stop_threads(jobs);
    for (int i = 0; i < WORKERS; i++) assert_true(together.totals[i] == alone.totals[0] && together.has_own_error[i]);
    tl_world_destroy(world), free(tiles);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_give_exact_light),
        cmocka_unit_test(jobs_light_a_new_world_exactly),
        cmocka_unit_test(jobs_show_the_opacity_of_a_tall_world),
        cmocka_unit_test(readers_run_at_once_and_keep_their_own_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
