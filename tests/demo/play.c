#include "land.h"
#include "play/tools.h"
#include "support/random.h"
#include "world/liquids.h"

static const tl_rect home = {0, 0, 1, 1}, about_home = {-1, -1, 3, 2};

static uint64_t revision_after_flow(terrain *land, int ticks) {
    for (int tick = 0; tick < ticks; tick++) liquids_flow(land, land->bounds, tick);
    tl_info info;
    assert_ok(tl_update(land->world));
    assert_ok(tl_world_info(land->world, &info));
    return info.revision;
}

TEST(untouched_liquids_lie_still) {
    terrain land = open_land(about_home, TL_SKY_FROM_BEHIND);
    const uint64_t before = revision_after_flow(&land, 0);
    assert_int_equal(revision_after_flow(&land, 6), before);
    terrain_close(&land);
}

TEST(a_drained_pond_keeps_its_water_and_comes_to_rest) {
    terrain land = open_land(home, TL_SKY_FROM_BEHIND);
    const int x = HOME_X - 27, water = count_blocks(&land, BLOCK_WATER);
    static debris chips;
    for (int y = HOME_Y + 5; y < HOME_Y + 18; y++)
        if (is_solid(terrain_at(&land, x, y).block)) tool_dig(&land, &chips, x, y);
    assert_int_equal(terrain_at(&land, x, HOME_Y + 3).block, BLOCK_WATER);
    const uint64_t settled = revision_after_flow(&land, 600);
    assert_int_equal(terrain_at(&land, x, HOME_Y + 3).block, BLOCK_AIR);
    assert_int_equal(count_blocks(&land, BLOCK_WATER), water);
    assert_int_equal(revision_after_flow(&land, 6), settled);
    terrain_close(&land);
}

TEST(the_hero_never_enters_rock_or_leaves_the_land) {
    terrain land = open_land(home, TL_SKY_FROM_BEHIND);
    hero player = {0};
    hero_place(&player, &land, (point){HOME_X, HOME_Y + 3});
    assert_true(player.feet.y == HOME_Y && player.grounded);
    rng dice = {1};
    double deepest = 0;
    for (int spell = 0; spell < 600; spell++) {
        const float run = (float)rng_between(&dice, -1, 1);
        const bool jump = rng_one_in(&dice, 3);
        for (int frame = rng_below(&dice, 40); frame >= 0; frame--) {
            hero_move(&player, &land, run, jump, 0.1f * rng_unit(&dice));
            const int x = (int)player.feet.x, y = (int)(player.feet.y - 0.01);
            assert_true(terrain_holds(&land, x, y));
            assert_false(is_solid(terrain_at(&land, x, y).block) || is_solid(terrain_at(&land, x, y - 1).block));
            deepest = fmax(deepest, player.feet.y);
        }
    }
    assert_true(deepest > HOME_Y + 15);
    terrain_close(&land);
}

TEST(nothing_solid_is_placed_on_the_hero) {
    terrain land = open_land(home, TL_SKY_FROM_BEHIND);
    const hero player = {{HOME_X + 0.5, HOME_Y}};
    tool_place(&land, &player, (cell){BLOCK_BRICK}, HOME_X, HOME_Y - 2);
    tool_place(&land, &player, (cell){BLOCK_BRICK}, HOME_X, HOME_Y - 3);
    assert_int_equal(terrain_at(&land, HOME_X, HOME_Y - 2).block, BLOCK_AIR);
    assert_int_equal(terrain_at(&land, HOME_X, HOME_Y - 3).block, BLOCK_BRICK);
    terrain_close(&land);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untouched_liquids_lie_still),
        cmocka_unit_test(a_drained_pond_keeps_its_water_and_comes_to_rest),
        cmocka_unit_test(the_hero_never_enters_rock_or_leaves_the_land),
        cmocka_unit_test(nothing_solid_is_placed_on_the_hero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
