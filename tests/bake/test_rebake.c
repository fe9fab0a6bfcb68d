/* Whatever has happened to a world, a rebake gives what a first bake of it would. */
#include <stdlib.h>

#include "bake/levels.h"
#include "support/hooks.h"
#include "support/unit.h"

static bool equals_full_bake(const level *l, tl_world *world) {
    must(tl_update(world));
    level plain = *l;
    plain.world.allocator = (tl_allocator){0};
    tl_world *fresh = baked_world(&plain);
    const bool same = have_same_bake(world, fresh);
    tl_world_destroy(fresh);
    return same;
}

static void set_tile(level *l, tl_world *world, int x, int y, tl_tile tile) {
    fill(l, (tl_rect){x, y, 1, 1}, tile);
    must(tl_set_tile(world, x, y, tile));
}

static bool count_down(float done, void *reports_left) {
    (void)done;
    return (*(int *)reports_left)-- > 0;
}

static void edit_tiles(level *l, tl_world *world, rng *r) {
    for (int count = rng_between(r, 1, 3); count > 0; count--) {
        const int x = l->bounds.x + rng_below(r, l->bounds.width), y = l->bounds.y + rng_below(r, l->bounds.height);
        set_tile(l, world, x, y, (tl_tile)rng_below(r, LEVEL_TILES));
    }
}

static void edit_material(level *l, tl_world *world, rng *r) {
    const tl_tile tile = (tl_tile)rng_between(r, ROCK, LEVEL_TILES - 1);
    tl_material *material = &l->materials[tile];
    if (rng_one_in(r, 2)) material->albedo.g = rng_unit(r);
    else if (rng_one_in(r, 2)) material->absorb.g = rng_unit(r);
    else material->casts_shadow = !material->casts_shadow;
    must(tl_set_material(world, tile, material));
}

static void move(level *l, tl_world *world, rng *r) {
    const tl_rect old = l->bounds;
    const int most = rng_one_in(r, 5) ? 300 : 20, dx = l->world.wrap_x ? 0 : rng_between(r, -most, most);
    move_level(l, world, old.x + dx, old.y + rng_between(r, -most, most));
    if (rng_one_in(r, 3)) move_level(l, world, old.x, old.y);
}

/* Into a new world, whose tiles may be set before the load or after it, and may differ from those baked. */
static tl_world *reload(level *l, tl_world *world, rng *r) {
    size_t size;
    uint8_t *bytes = stored_bake(world, &size);
    tl_world_destroy(world);
    level other = *l;
    other.tiles = must_allocate((size_t)l->bounds.width * (size_t)l->bounds.height, sizeof(tl_tile));
    if (rng_one_in(r, 2)) scatter_walls(l, r, 1);
    const bool tiles_first = rng_one_in(r, 2);
    world = unbaked_world(tiles_first ? l : &other);
    assert_ok(tl_bake_load(world, bytes, size));
    if (!tiles_first) set_all_tiles(l, world);
    free(other.tiles);
    free(bytes);
    return world;
}

static tl_world *do_something(level *l, tl_world *world, rng *r) {
    int reports = rng_below(r, 5), steps = rng_below(r, 3);
    const tl_budget budget = budget_of_steps(&steps, l->bounds.x, l->bounds.y);
    switch (rng_below(r, 10)) {
    case 0: edit_material(l, world, r); break;
    case 1:
    case 2: move(l, world, r); break;
    case 3: return reload(l, world, r);
    case 4: (void)tl_rebake(world, &(tl_progress){count_down, &reports}); break;
    case 5: must(tl_update_within(world, &budget, NULL)); break;
    case 6: scatter_walls(l, r, 2), set_all_tiles(l, world); break;
    default: edit_tiles(l, world, r);
    }
    return world;
}

TEST(a_rebake_equals_a_full_bake) {
    for (uint64_t seed = 1; seed <= 120; seed++) {
        rng r = {seed};
        level l = any_level(&r, seed % 4 ? 90 : 260);
        l.world.simd = (tl_simd)(seed % 8 == 1 ? TL_SIMD_128 : seed % 8 == 2 ? TL_SIMD_AVX2 : TL_SIMD_BEST);
        tl_world *world = baked_world(&l);
        for (int round = 0; round < 4; round++) {
            for (int count = rng_between(&r, 1, 5); count > 0; count--) world = do_something(&l, world, &r);
            assert_ok(tl_rebake(world, NULL));
            if (!equals_full_bake(&l, world)) fail_msg("seed %d, round %d", (int)seed, round);
        }
        tl_world_destroy(world);
        free_level(&l);
    }
}

/* Two rooms with a door at (30, 20), and a lamp in the first; the same again every 400 cells. */
static level rooms_with_doors(int count) {
    level l = empty_level(400 * count, 40);
    for (int x = 0; x < 400 * count; x += 400) {
        fill(&l, (tl_rect){x, 0, 60, 40}, WALL);
        fill(&l, (tl_rect){x + 1, 1, 29, 38}, AIR);
        fill(&l, (tl_rect){x + 31, 1, 28, 38}, AIR);
        add_emitter(&l, (tl_rect){x + 15, 19, 2, 3}, (tl_rgb){1, 1, 1}, 40);
    }
    return l;
}

static uint64_t cells_rebaked(tl_world *world) {
    const uint64_t before = info_of(world).cells_relit[TL_BAKED];
    assert_ok(tl_rebake(world, NULL));
    return info_of(world).cells_relit[TL_BAKED] - before;
}

TEST(a_door_lets_light_in_at_the_update_after_a_rebake) {
    level l = rooms_with_doors(1);
    tl_world *world = baked_world(&l);
    set_tile(&l, world, 30, 20, AIR);
    assert_ok(tl_update(world));
    assert_int_equal(level_at(world, TL_BAKED, 0, 35, 20), 0);
    assert_ok(tl_rebake(world, NULL));
    assert_int_equal(level_at(world, TL_BAKED, 0, 35, 20), 0);
    assert_ok(tl_update(world));
    assert_true(level_at(world, TL_BAKED, 0, 35, 20) > 80);
    tl_world_destroy(world);
    free_level(&l);
}

TEST(a_rebake_redoes_only_what_an_edit_can_reach) {
    uint64_t cells[2];
    for (int i = 0; i < 2; i++) {
        level l = rooms_with_doors(i ? 10 : 1);
        tl_world *baked = baked_world(&l), *world = unbaked_world(&l);
        size_t size;
        uint8_t *bytes = stored_bake(baked, &size);
        assert_ok(tl_bake_load(world, bytes, size));
        assert_int_equal(cells_rebaked(world), 0);

        set_tile(&l, world, 200, 20, WALL); /* out of reach */
        set_tile(&l, world, 10, 10, TORCH); /* the same as air to a bake */
        set_tile(&l, world, 30, 20, AIR);
        set_tile(&l, world, 30, 20, WALL);
        assert_int_equal(cells_rebaked(world), 0);
        set_tile(&l, world, 30, 20, AIR);
        cells[i] = cells_rebaked(world);
        assert_true(equals_full_bake(&l, world));
        free(bytes);
        tl_world_destroy(baked);
        tl_world_destroy(world);
        free_level(&l);
    }
    assert_true(cells[0] > 0);
    assert_int_equal(cells[0], cells[1]);
}

TEST(a_move_keeps_light_and_brings_in_dark_cells) {
    level l = empty_level(100, 100);
    add_emitter(&l, (tl_rect){-500, -500, 1000, 1000}, (tl_rgb){1, 1, 1}, 0);
    tl_world *world = baked_world(&l);
    move_level(&l, world, -10, 70);
    move_level(&l, world, 0, 0);
    assert_ok(tl_update(world));
    assert_int_equal(level_at(world, TL_BAKED, 0, 89, 70), 255);
    assert_int_equal(level_at(world, TL_BAKED, 0, 90, 70) + level_at(world, TL_BAKED, 0, 89, 69), 0);
    assert_ok(tl_rebake(world, NULL));
    assert_true(equals_full_bake(&l, world));
    assert_int_equal(level_at(world, TL_BAKED, 0, 99, 0), 255);
    tl_world_destroy(world);
    free_level(&l);
}

TEST(a_travelling_window_holds_flat_memory) {
    level l = empty_level(100, 70);
    l.bake.penumbra = 1;
    l.bake.bounce_reach = 4;
    for (int x = 0; x < 12800; x += 32) add_emitter(&l, (tl_rect){x, 30, 1, 1}, (tl_rgb){1, 1, 1}, 9);
    tl_world *world = baked_world(&l);
    size_t early = 0;
    for (int x = 40; x <= 12160; x += 40) {
        assert_ok(tl_world_move(world, x, 0));
        assert_ok(tl_rebake(world, NULL));
        assert_ok(tl_update(world));
        if (x == 1280) early = info_of(world).bytes;
    }
    assert_in_range(info_of(world).bytes, 1, early);
    assert_int_equal(level_at(world, TL_BAKED, 0, 12192, 30), 255);
    tl_world_destroy(world);
    free_level(&l);
}

TEST(each_allocation_may_fail) {
    enum { FIRST_BAKE, SECOND_BAKE, REBAKE, LOAD, REBAKE_AFTER_LOAD, SHOW, CALLS };
    for (int call = 0; call < CALLS; call++) {
        tl_result result = TL_ERROR_MEMORY;
        for (size_t failing = 1; result != TL_OK; failing++) {
            rng r = {8};
            heap_watch watch = {0};
            level l = empty_level(70, 12);
            l.bake.penumbra = 1;
            l.bake.bounce_reach = 5;
            scatter_walls(&l, &r, 6);
            add_emitter(&l, (tl_rect){60, 5, 1, 1}, (tl_rgb){1, 1, 1}, 9);
            l.world.allocator = watched_allocator(&watch);
            tl_world *source = baked_world(&l);
            size_t size;
            uint8_t *bytes = stored_bake(source, &size);
            tl_world *world = call == SECOND_BAKE || call == REBAKE ? baked_world(&l) : unbaked_world(&l);
            if (call >= REBAKE_AFTER_LOAD) must(tl_bake_load(world, bytes, size));
            if (call != SHOW) {
                set_tile(&l, world, 63, 5, RED_WALL);
                if (call == REBAKE) move_level(&l, world, 60, 0);
                must(tl_update(world));
            }
            uint8_t *before = baked_levels(world);

            watch.fail_at = watch.calls + failing;
            if (call <= SECOND_BAKE) result = tl_bake(world, &l.bake);
            else if (call == LOAD) result = tl_bake_load(world, bytes, size);
            else result = call == SHOW ? tl_update(world) : tl_rebake(world, NULL);
            assert_result(result, watch.calls >= watch.fail_at ? TL_ERROR_MEMORY : TL_OK, result ? "memory" : "");
            watch.fail_at = 0;

            assert_ok(tl_update(world));
            uint8_t *after = baked_levels(world);
            if (result != TL_OK && call != SHOW) assert_memory_equal(before, after, baked_level_count(world));
            const bool has_bake = result == TL_OK || (call != FIRST_BAKE && call != LOAD);
            assert_result(tl_rebake(world, NULL), has_bake ? TL_OK : TL_ERROR_ARGUMENT, "");
            if (has_bake) assert_true(equals_full_bake(&l, world));
            tl_world_destroy(world);
            tl_world_destroy(source);
            assert_int_equal(watch.bytes, 0);
            free(after);
            free(before);
            free(bytes);
            free_level(&l);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rebake_equals_a_full_bake),
        cmocka_unit_test(a_door_lets_light_in_at_the_update_after_a_rebake),
        cmocka_unit_test(a_rebake_redoes_only_what_an_edit_can_reach),
        cmocka_unit_test(a_move_keeps_light_and_brings_in_dark_cells),
        cmocka_unit_test(a_travelling_window_holds_flat_memory),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
