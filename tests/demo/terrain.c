#include "land.h"

enum { LIGHT_REACH = 32 };

TEST(land_far_from_the_start_has_a_bit_of_everything) {
    terrain land = open_land((tl_rect){-40, -2, 6, 14}, TL_SKY_FROM_BEHIND);
    const block wanted[] = {BLOCK_GRASS, BLOCK_CROWN, BLOCK_WATER, BLOCK_LAVA, BLOCK_TORCH, BLOCK_GOLD, BLOCK_AMETHYST};
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) assert_true(count_blocks(&land, wanted[i]) >= 5);
    terrain_close(&land);
}

TEST(edits_survive_leaving_and_coming_back) {
    terrain land = open_land((tl_rect){-1, -1, 3, 3}, TL_SKY_FROM_BEHIND);
    const int x = HOME_X, y = HOME_Y + 4;
    terrain_set_block(&land, x, y, BLOCK_LAMP_RED);
    terrain_set_wall(&land, x + 1, y, WALL_BRICK);
    for (int trip = 0; trip < 2; trip++) {
        move_land(&land, -1000000, 1000000);
        assert_false(terrain_holds(&land, x, y));
        assert_int_equal(land.kept_count, 1);
        move_land(&land, -trip, 0);
        assert_ok(tl_update(land.world));
        assert_int_equal(terrain_at(&land, x, y).block, BLOCK_LAMP_RED);
        assert_int_equal(terrain_at(&land, x + 1, y).wall, WALL_BRICK);
        uint8_t red;
        assert_ok(tl_read_levels(land.world, TL_BLOCK, 0, (tl_rect){x, y, 1, 1}, &red, 1));
        assert_int_equal(red, 255);
    }
    terrain_close(&land);
}

static void assert_same_light_inside(const terrain *window, const terrain *whole) {
    enum { SIDE = 2 * CHUNK_SIDE - 2 * LIGHT_REACH };
    static uint8_t got[SIDE * SIDE], wanted[SIDE * SIDE];
    const tl_rect inside = {window->bounds.x + LIGHT_REACH, window->bounds.y + LIGHT_REACH, SIDE, SIDE};
    for (int plane = 0; plane < 6; plane++) {
        assert_ok(tl_read_levels(window->world, (tl_layer)(plane / 3), plane % 3, inside, got, SIDE));
        assert_ok(tl_read_levels(whole->world, (tl_layer)(plane / 3), plane % 3, inside, wanted, SIDE));
        assert_memory_equal(got, wanted, sizeof got);
    }
}

/* Two shafts from the sky, the second capped high above the ground. */
static void dig_shafts(terrain *land) {
    for (int y = HOME_Y - 20; y < chunk_y(3); y++)
        for (int x = HOME_X + 2; x <= HOME_X + 30; x += 28) terrain_set_block(land, x, y, BLOCK_AIR);
    terrain_set_block(land, HOME_X + 30, chunk_y(-1), BLOCK_BRICK);
}

TEST(a_moving_window_is_lit_as_the_whole_world_is) {
    for (tl_sky_source source = TL_SKY_FROM_ABOVE; source <= TL_SKY_FROM_BEHIND; source++) {
        terrain whole = open_land((tl_rect){-2, -2, 4, 6}, source), window = open_land((tl_rect){0, -1, 2, 2}, source);
        dig_shafts(&whole);
        assert_ok(tl_update(whole.world));
        for (int row = -1; row <= 1; row += 2) {
            move_land(&window, 0, row);
            dig_shafts(&window);
        }
        const int path[][2] = {{0, 1}, {-1, 1}, {-1, 2}, {-2, 0}, {-1, -1}, {0, 0}, {0, 1}};
        for (size_t i = 0; i < sizeof path / sizeof *path; i++) {
            move_land(&window, path[i][0], path[i][1]);
            assert_ok(tl_update(window.world));
            assert_same_light_inside(&window, &whole);
        }
        terrain_close(&whole);
        terrain_close(&window);
    }
}

TEST(loading_column_by_column_ends_in_the_same_light) {
    terrain whole = open_land((tl_rect){0, -1, 2, 2}, TL_SKY_FROM_BEHIND),
            slow = open_land((tl_rect){0, -1, 2, 2}, TL_SKY_FROM_ABOVE);
    tl_info info;
    assert_ok(tl_world_info(whole.world, &info));
    assert_ok(terrain_light(&slow, info.desc));
    for (int column = 0; column < 2; column++) {
        assert_ok(terrain_load_next(&slow, HOME_X));
        assert_ok(tl_update(slow.world));
    }
    assert_ok(tl_update(whole.world));
    assert_same_light_inside(&slow, &whole);
    terrain_close(&whole);
    terrain_close(&slow);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(land_far_from_the_start_has_a_bit_of_everything),
        cmocka_unit_test(edits_survive_leaving_and_coming_back),
        cmocka_unit_test(a_moving_window_is_lit_as_the_whole_world_is),
        cmocka_unit_test(loading_column_by_column_ends_in_the_same_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
