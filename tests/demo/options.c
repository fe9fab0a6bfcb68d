#include "shell/options.h"

#include "support/unit.h"

static options parsed;

#define PARSE(...) options_parse((char *const[]){__VA_ARGS__, NULL}, &parsed)

TEST(starts_in_the_sandbox_in_colour_with_sky_from_behind) {
    assert_ok(PARSE(NULL));
    assert_string_equal(parsed.scene, "sandbox");
    assert_int_equal(parsed.look.preset, TL_PRESET_COLOR);
    assert_int_equal(parsed.look.sky_source, TL_SKY_FROM_BEHIND);
    assert_int_equal(parsed.look.layer, ALL_LAYERS);
    assert_int_equal(parsed.frames, 0);

    assert_ok(PARSE("--preset", "classic"));
    assert_int_equal(parsed.look.sky_source, TL_SKY_FROM_BEHIND);
}

TEST(values_follow_a_space_or_an_equals_sign) {
    assert_ok(PARSE("--style=stipple", "--size", "800x600", "--time=06:30", "--camera", "-12.5,-40", "--layer", "block",
                    "--sky=above", "--screenshot", "a=b.png"));
    assert_int_equal(parsed.look.style, TL_STYLE_STIPPLE);
    assert_int_equal(parsed.look.layer, TL_BLOCK);
    assert_int_equal(parsed.look.sky_source, TL_SKY_FROM_ABOVE);
    assert_true(parsed.width == 800 && parsed.height == 600 && parsed.look.hour == 6.5f);
    assert_true(parsed.camera.given && parsed.camera.x == -12.5 && parsed.camera.y == -40);
    assert_string_equal(parsed.screenshot, "a=b.png");
    assert_int_equal(parsed.frames, 1);
}

TEST(a_project_opens_the_game) {
    assert_ok(PARSE("--", "-odd name.ldtk"));
    assert_string_equal(parsed.project, "-odd name.ldtk");
    assert_string_equal(parsed.scene, "game");
    assert_ok(PARSE("--level", "Forge"));
    assert_string_equal(parsed.scene, "game");
}

TEST(mistakes_name_the_option_and_what_is_allowed) {
    assert_result(PARSE("--stile", "x"), TL_ERROR_ARGUMENT, "unknown option '--stile'");
    assert_result(PARSE("--style", "soft"), TL_ERROR_ARGUMENT, "smooth, tiles, dither or stipple");
    assert_result(PARSE("--frames"), TL_ERROR_ARGUMENT, "--frames needs a value");
    assert_result(PARSE("--frames", "0"), TL_ERROR_ARGUMENT, "from 1 to");
    assert_result(PARSE("--frames", "2.5"), TL_ERROR_ARGUMENT, "whole number");
    assert_result(PARSE("--frames", "99999999999999999999"), TL_ERROR_ARGUMENT, "--frames");
    assert_result(PARSE("--zoom", "nan"), TL_ERROR_ARGUMENT, "--zoom");
    assert_result(PARSE("--size", "800"), TL_ERROR_ARGUMENT, "1280x720");
    assert_result(PARSE("--size", "9000x10"), TL_ERROR_ARGUMENT, "8192");
    assert_result(PARSE("--time", "25:00"), TL_ERROR_ARGUMENT, "HH:MM");
    assert_result(PARSE("--camera", "1e30,0"), TL_ERROR_ARGUMENT, "--camera");
    assert_result(PARSE("--paused=yes"), TL_ERROR_ARGUMENT, "takes no value");
    assert_result(PARSE("a.ldtk", "b.ldtk"), TL_ERROR_ARGUMENT, "two projects");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starts_in_the_sandbox_in_colour_with_sky_from_behind),
        cmocka_unit_test(values_follow_a_space_or_an_equals_sign),
        cmocka_unit_test(a_project_opens_the_game),
        cmocka_unit_test(mistakes_name_the_option_and_what_is_allowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
