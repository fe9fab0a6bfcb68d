/* Stored bakes. */
#include <stdlib.h>

#include "bake/levels.h"
#include "bake/version_1.h"
#include "support/unit.h"

/* What BAKE_OF_VERSION_1 was baked from. */
static level small_level(void) {
    level l = empty_level(12, 6);
    move_level(&l, NULL, -5, 61);
    fill(&l, (tl_rect){0, 61, 1, 4}, ROCK);
    fill(&l, (tl_rect){-5, 66, 12, 1}, RED_WALL);
    fill(&l, (tl_rect){-2, 62, 1, 1}, GLASS);
    add_emitter(&l, (tl_rect){-5, 62, 1, 2}, (tl_rgb){1, 0.5F, 0.25F}, 14);
    l.bake.decay = TL_CURVE_GEOMETRIC;
    l.bake.penumbra = 3;
    l.bake.bounce_reach = 9;
    return l;
}

TEST(a_loaded_bake_is_the_saved_one) {
    for (uint64_t seed = 1; seed <= 40; seed++) {
        rng r = {seed};
        level l = any_level(&r, 150);
        tl_world *baked = unbaked_world(&l), *loaded = unbaked_world(&l);
        assert_ok(tl_bake(baked, &l.bake));
        if (seed % 2) assert_ok(tl_update(baked));
        size_t size, size_again;
        uint8_t *bytes = stored_bake(baked, &size);
        assert_ok(tl_bake_load(loaded, bytes, size));
        assert_ok(tl_update(baked));
        assert_ok(tl_update(loaded));
        assert_true(have_same_bake(baked, loaded));
        uint8_t *again = stored_bake(loaded, &size_again);
        assert_int_equal(size, size_again);
        assert_memory_equal(bytes, again, size);
        free(again);
        free(bytes);
        tl_world_destroy(baked);
        tl_world_destroy(loaded);
        free_level(&l);
    }
}

TEST(a_stored_bake_is_small) {
    level l = empty_level(2000, 1000);
    rng r = {4};
    l.bounds.height = 4;
    scatter_walls(&l, &r, 200);
    l.bounds.height = 1000;
    add_emitter(&l, (tl_rect){900, 20, 4, 4}, (tl_rgb){1, 0.8F, 0.6F}, 60);
    tl_world *world = baked_world(&l);
    uint8_t *levels = baked_levels(world);
    size_t lit = 0, size;
    for (size_t i = 0; i < baked_level_count(world); i++) lit += levels[i] != 0;
    assert_ok(tl_bake_save(world, NULL, 0, &size));
    assert_in_range(size, 100, lit / 2);
    free(levels);
    tl_world_destroy(world);
    free_level(&l);
}

TEST(version_1_still_opens) {
    level l = small_level();
    tl_world *world = unbaked_world(&l);
    assert_ok(tl_bake_load(world, BAKE_OF_VERSION_1, sizeof BAKE_OF_VERSION_1));
    assert_ok(tl_rebake(world, NULL));
    assert_int_equal(info_of(world).cells_relit[TL_BAKED], 0);
    assert_ok(tl_update(world));
    uint8_t *levels = baked_levels(world);
    assert_memory_equal(levels, LEVELS_OF_VERSION_1, sizeof LEVELS_OF_VERSION_1);

    fill(&l, (tl_rect){0, 62, 1, 1}, AIR);
    set_all_tiles(&l, world);
    assert_ok(tl_rebake(world, NULL));
    assert_ok(tl_update(world));
    tl_world *fresh = baked_world(&l);
    assert_true(have_same_bake(world, fresh));
    free(levels);
    tl_world_destroy(fresh);
    tl_world_destroy(world);
    free_level(&l);
}

/* Loads a copy of exactly this size, so that a sanitizer notices a read past it. */
static tl_result load_copy(tl_world *world, const uint8_t *bytes, size_t size, bool reseals) {
    uint8_t *copy = must_allocate(size, 1);
    memcpy(copy, bytes, size);
    if (reseals) seal(copy, size);
    const tl_result result = tl_bake_load(world, copy, size);
    free(copy);
    return result;
}

TEST(every_cut_and_every_flipped_bit_is_refused) {
    level l = small_level();
    tl_world *world = baked_world(&l), *untouched = baked_world(&l);
    uint8_t bytes[sizeof BAKE_OF_VERSION_1 + 1] = {0};
    const size_t size = sizeof BAKE_OF_VERSION_1;
    memcpy(bytes, BAKE_OF_VERSION_1, size);
    for (size_t cut = 0; cut < size; cut++) {
        assert_result(load_copy(world, bytes, cut, false), TL_ERROR_ARGUMENT, "cut off");
        if (cut >= 20) assert_result(load_copy(world, bytes, cut, true), TL_ERROR_ARGUMENT, "stored bake");
    }
    assert_result(load_copy(world, bytes, size + 1, false), TL_ERROR_ARGUMENT, "too long");
    assert_result(load_copy(world, bytes, size + 1, true), TL_ERROR_ARGUMENT, "do not end where");
    for (size_t bit = 0; bit < 8 * size; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        const char *cause = bit < 32    ? "not a stored bake"
                            : bit < 64  ? "version"
                            : bit < 128 ? "should have"
                                        : "checksum";
        assert_result(load_copy(world, bytes, size, false), TL_ERROR_ARGUMENT, cause);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    assert_ok(tl_update(world));
    assert_true(have_same_bake(world, untouched));
    tl_world_destroy(untouched);
    tl_world_destroy(world);
    free_level(&l);
}

TEST(wrong_contents_under_a_right_checksum_are_refused_by_name) {
    enum { FIRST_CHUNK = STORED_EMITTERS + 32 };
    static const struct {
        int at, value;
        const char *cause;
    } CASES[] = {
        {STORED_VERSION, 2, "format version 2; tilelight " TL_VERSION " reads version 1"},
        {STORED_FLAGS, 8, "unknown flags"},
        {STORED_DECAY, 2, "damaged: decay is 2"},
        {STORED_PENUMBRA + 1, 1, "damaged: penumbra is 259"},
        {STORED_EMITTER_COUNT + 1, 1, "emitters run past"},
        {STORED_EMITTER_COUNT + 3, 1, "damaged: emitter_count"},
        {STORED_EMITTERS + 8, 0, "damaged: emitters[0].area.width is 0"},
        {FIRST_CHUNK, 0x83, "out of place"},     /* x is -63 */
        {FIRST_CHUNK + 3, 0x7F, "out of place"}, /* far away */
        {FIRST_CHUNK + 4, 0x81, "out of place"}, /* y is 64, as for the second */
        {STORED_MAX_LEVEL, 200, "above max_level"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        level l = small_level();
        uint8_t bytes[sizeof BAKE_OF_VERSION_1];
        memcpy(bytes, BAKE_OF_VERSION_1, sizeof bytes);
        bytes[CASES[i].at] = (uint8_t)CASES[i].value;
        l.world.layers[TL_BAKED].max_level = bytes[STORED_MAX_LEVEL];
        tl_world *world = unbaked_world(&l);
        assert_result(load_copy(world, bytes, sizeof bytes, true), TL_ERROR_ARGUMENT, CASES[i].cause);
        tl_world_destroy(world);
        free_level(&l);
    }
}

static void assert_refused_by(level l, const char *cause) {
    tl_world *world = unbaked_world(&l);
    assert_result(tl_bake_load(world, BAKE_OF_VERSION_1, sizeof BAKE_OF_VERSION_1), TL_ERROR_ARGUMENT, cause);
    tl_world_destroy(world);
    free_level(&l);
}

TEST(a_bake_for_another_world_is_refused_by_name) {
    assert_refused_by(empty_level(12, 7), "another world: 12 x 6 at (-5, 61), where this is 12 x 7 at (0, 0)");
    level l = small_level();
    l.world.layers[TL_BAKED].channels = 1;
    assert_refused_by(l, "channels is 3 there and 1 here");
    l = small_level();
    l.world.layers[TL_BAKED].max_level = 15;
    assert_refused_by(l, "max_level is 255 there and 15 here");

    l = empty_level(9, 9);
    tl_world *plain = baked_world(&l);
    l.world.wrap_x = true;
    tl_world *wrapped = unbaked_world(&l);
    size_t size;
    uint8_t *bytes = stored_bake(plain, &size);
    assert_result(tl_bake_load(wrapped, bytes, size), TL_ERROR_ARGUMENT, "wrap_x is 0 there and 1 here");
    free(bytes);
    tl_world_destroy(wrapped);
    tl_world_destroy(plain);
    free_level(&l);
}

TEST(saving_needs_room) {
    level l = small_level();
    tl_world *world = baked_world(&l);
    size_t needed, size = 0;
    uint8_t *bytes = stored_bake(world, &needed);
    bytes[0] = 0;
    assert_result(tl_bake_save(world, bytes, needed - 1, &size), TL_ERROR_ARGUMENT, "capacity");
    assert_int_equal(size, needed);
    assert_int_equal(bytes[0], 0);
    free(bytes);
    tl_world_destroy(world);
    free_level(&l);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_bake_is_the_saved_one),
        cmocka_unit_test(a_stored_bake_is_small),
        cmocka_unit_test(version_1_still_opens),
        cmocka_unit_test(every_cut_and_every_flipped_bit_is_refused),
        cmocka_unit_test(wrong_contents_under_a_right_checksum_are_refused_by_name),
        cmocka_unit_test(a_bake_for_another_world_is_refused_by_name),
        cmocka_unit_test(saving_needs_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
