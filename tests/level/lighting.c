/* How levels are lit, by day and by night. */
#include "level/light/lighting.h"

#include "fixtures.h"
#include "level/light/haze.h"

static lighting lit(project *game, const char *rules, tl_preset preset, float hour) {
    lighting_options options = lighting_default();
    options.preset = preset;
    options.hour = hour;
    lighting light;
    assert_ok(lighting_create(meaning_with(game, rules), game->levels, &options, &light));
    return light;
}

static void finish(lighting *light) {
    project *game = light->layout.meaning->project;
    lighting_free(light);
    project_destroy(game);
}

static tl_rgb at(const lighting *light, int x, int y) { return tl_light_at(light->world, &light->mix, x, y); }

static tl_rgb baked_at(const lighting *light, int x, int y) {
    image map;
    assert_ok(lighting_baked_image(light, &map));
    const tl_rgb color = color_to_rgb(pixel_at(&map, x, y));
    image_free(&map);
    return color;
}

TEST(openings_take_the_hours_colour_and_lava_stays_red) {
    for (tl_preset preset = TL_PRESET_RETRO; preset <= TL_PRESET_COLOR; preset++) {
        lighting light = lit(load(CAVE), NULL, preset, 12);
        assert_int_equal(color_from_rgb(at(&light, 4, 2)), 0xFFFFFF);
        const float noon = baked_at(&light, 4, 2).g;
        assert_ok(lighting_set_hour(&light, 18));
        assert_true(at(&light, 4, 2).r > at(&light, 4, 2).b);
        assert_ok(lighting_set_hour(&light, 0));
        assert_true(at(&light, 4, 2).b > at(&light, 4, 2).r);
        assert_true(baked_at(&light, 4, 2).g < noon / 2 && baked_at(&light, 4, 2).g > 0);
        const tl_rgb glow = at(&light, 10, 8);
        assert_true(glow.r > 0.6F && glow.r > 1.5F * glow.b);
        finish(&light);
    }
}

TEST(a_change_of_hour_equals_a_fresh_start) {
    lighting changed = lit(load(CAVE), NULL, TL_PRESET_COLOR, 12), fresh = lit(load(CAVE), NULL, TL_PRESET_COLOR, 19);
    assert_ok(lighting_set_hour(&changed, 19));
    for (int i = 0; i < 24 * 10; i++)
        assert_int_equal(color_from_rgb(at(&changed, i % 24, i / 24)), color_from_rgb(at(&fresh, i % 24, i / 24)));
    assert_result(lighting_set_hour(&changed, NAN), TL_ERROR_ARGUMENT, "");
    finish(&changed);
    finish(&fresh);
}

TEST(walls_cast_shadows_and_glass_tints) {
    lighting light = lit(load(CAVE), "{'sky':'none','values':{'Map/Lava':'none'}}", TL_PRESET_COLOR, 0);
    assert_true(baked_at(&light, 12, 3).r > 0.9F);
    assert_int_equal(color_from_rgb(baked_at(&light, 6, 3)), 0);
    assert_int_equal(color_from_rgb(baked_at(&light, 13, 7)), 0);
    const tl_rgb behind_glass = baked_at(&light, 19, 3);
    assert_true(behind_glass.r > 0.3F && behind_glass.r > 3 * behind_glass.g);
    finish(&light);
}

TEST(a_walls_albedo_is_its_arts) {
    const char *lamp = "{'__identifier':'WhiteLamp','px':[8,8]}";
    const char *brown = "{'__identifier':'Art','__type':'Tiles','__tilesetDefUid':9,'gridTiles':["
                        "{'px':[8,32],'src':[0,0]},{'px':[16,32],'src':[0,0]},{'px':[24,32],'src':[0,0]}]}";
    lighting light = lit(project_with("Map", "wall", "1111111 1..1..1 1..1..1 1.....1 1111111", lamp, brown), NULL,
                         TL_PRESET_COLOR, 0);
    const tl_rgb shadow = baked_at(&light, 4, 2);
    assert_true(shadow.r > 0.05F && shadow.r > 1.5F * shadow.g && shadow.g > shadow.b);
    finish(&light);
}

TEST(a_level_with_no_light_is_readable_by_moonlight) {
    const char *const shapes[] = {"11111 1...1 1...1 11111", "1.111 1.1.1 111.1 11111"};
    for (int i = 0; i < 12; i++) {
        lighting light = lit(project_with("Map", "wall", shapes[i % 2], "", ""),
                             i / 2 % 2 ? "{'view':'top-down'}" : NULL, (tl_preset)(i / 4), 0);
        const tl_rgb night = at(&light, 3, 2);
        assert_true(night.g > 0.3F && night.b > night.r);
        assert_ok(lighting_set_hour(&light, 12));
        assert_true(at(&light, 3, 2).g > 1.3F * night.g);
        finish(&light);
    }
}

TEST(a_level_above_keeps_the_sky_out) {
    const char *walls = "'layerInstances':[{'__identifier':'Walls','__type':'IntGrid','__gridSize':8,'intGridCsv'";
    project *game;
    assert_ok(parse_project(json_of("{'levels':[{'identifier':'Low','pxWid':24,'pxHei':8,'worldY':16,%s:[0,1,0]}]},"
                                    "{'identifier':'High','pxWid':24,'pxHei':16,%s:[0,0,0,0,1,1]}]}]}",
                                    walls, walls),
                            &game));
    lighting light = lit(game, "{'view':'side'}", TL_PRESET_COLOR, 12);
    assert_true(light.daylight.openings[0] && !light.daylight.openings[2]);
    finish(&light);
}

TEST(haze_shows_a_lamp_on_dark_art_but_not_behind_a_wall) {
    const char *lamp = "{'__identifier':'RedLamp','px':[8,8]}";
    lighting light = lit(project_with("Map", "wall", "1111111 1..1..1 1111111", lamp, ""), NULL, TL_PRESET_COLOR, 0);
    image art;
    assert_ok(image_create(56, 24, &art));
    memset(image_at(&art, 12, 11), 200, 3);
    assert_ok(haze_paint(&light, &art));
    assert_true(image_at(&art, 12, 12)[0] > 100 && image_at(&art, 12, 12)[1] < 50);
    assert_int_equal(pixel_at(&art, 12, 11), 0xC8C8C8);
    assert_int_equal(pixel_at(&art, 33, 12), 0);
    image_free(&art);
    finish(&light);
}

TEST(an_opening_does_not_light_the_walls_beside_it) {
    lighting light = lit(project_with("Map", "wall", "1..11111 1..11111 11111111", "", ""), NULL, TL_PRESET_COLOR, 12);
    assert_int_equal(color_from_rgb(baked_at(&light, 1, 0)), 0xFFFFFF);
    assert_int_equal(color_from_rgb(baked_at(&light, 6, 0)), 0);
    finish(&light);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(openings_take_the_hours_colour_and_lava_stays_red),
        cmocka_unit_test(a_change_of_hour_equals_a_fresh_start),
        cmocka_unit_test(walls_cast_shadows_and_glass_tints),
        cmocka_unit_test(a_walls_albedo_is_its_arts),
        cmocka_unit_test(a_level_with_no_light_is_readable_by_moonlight),
        cmocka_unit_test(a_level_above_keeps_the_sky_out),
        cmocka_unit_test(haze_shows_a_lamp_on_dark_art_but_not_behind_a_wall),
        cmocka_unit_test(an_opening_does_not_light_the_walls_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
