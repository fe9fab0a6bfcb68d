/* A bake does not depend on threads or vector instructions. */
#include <stdlib.h>

#include "bake/levels.h"
#include "support/hooks.h"
#include "support/unit.h"

static tl_world *baked_and_rebaked(const level *l) {
    tl_world *world = baked_world(l);
    must(tl_set_tiles(world, (tl_rect){l->bounds.x, l->bounds.y, 1, l->bounds.height}, l->tiles, 1));
    must(tl_rebake(world, NULL));
    must(tl_update(world));
    return world;
}

static void assert_same_with(tl_jobs jobs, tl_simd simd) {
    for (uint64_t seed = 1; seed <= 10; seed++) {
        rng r = {seed};
        level l = any_level(&r, seed == 1 ? 600 : 200);
        scatter_emitters(&l, &r, seed % 3 == 1 ? 150 : 0, 9);
        tl_world *plain = baked_and_rebaked(&l);
        l.world.jobs = jobs, l.world.simd = simd;
        tl_world *other = baked_and_rebaked(&l);
        assert_true(have_same_bake(plain, other));
        tl_world_destroy(other);
        tl_world_destroy(plain);
        free_level(&l);
    }
}

TEST(threads_give_the_same_light) {
    for (int workers = 2; workers <= 7; workers += 5) {
        const tl_jobs jobs = start_threads(workers);
        assert_same_with(jobs, TL_SIMD_BEST);
        stop_threads(jobs);
    }
}

TEST(instruction_sets_give_the_same_light) {
    assert_same_with((tl_jobs){0}, TL_SIMD_128);
    assert_same_with((tl_jobs){0}, TL_SIMD_AVX2);
}

typedef struct {
    const tl_world *world;
    uint8_t *bytes[2];
    size_t sizes[2], color_counts[2];
} readers;

static void read_bake(int index, void *context) {
    readers *shared = context;
    uint32_t colors[40 * 40], indices[40 * 40];
    shared->bytes[index] = stored_bake(shared->world, &shared->sizes[index]);
    must(tl_read_baked_palette(shared->world, (tl_rect){0, 0, 40, 40}, colors, 1600, &shared->color_counts[index],
                               indices, 40));
}

TEST(readers_may_run_at_once) {
    level l = empty_level(40, 40);
    add_emitter(&l, (tl_rect){9, 9, 2, 2}, (tl_rgb){1, 0.5F, 0}, 30);
    tl_world *world = baked_world(&l);
    readers shared = {world};
    const tl_jobs jobs = start_threads(2);
    jobs.run(read_bake, &shared, 2, jobs.user);
    stop_threads(jobs);
    assert_int_equal(shared.color_counts[0], shared.color_counts[1]);
    assert_int_equal(shared.sizes[0], shared.sizes[1]);
    assert_memory_equal(shared.bytes[0], shared.bytes[1], shared.sizes[0]);
    free(shared.bytes[0]), free(shared.bytes[1]);
    tl_world_destroy(world);
    free_level(&l);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_give_the_same_light),
        cmocka_unit_test(instruction_sets_give_the_same_light),
        cmocka_unit_test(readers_may_run_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
