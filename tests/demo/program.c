/* The program from outside: its messages, exit statuses and screenshots. */
#include <stdlib.h>
#include <unistd.h>

#include "launcher.h"
#include "level/io/image.h"
#include "support/unit.h"

#define PICTURE "picture.png"
#define SMALL "--size", "320x200", "--no-hud", "--screenshot", PICTURE

static void assert_ends(const char *const *words, int status, const char *text) {
    const outcome result = run_to_end(words);
    if (result.status != status || !strstr(result.text, text))
        fail_msg("status %d and text: %s", result.status, result.text);
}

static image shoot(const char *const *words) {
    assert_ends(words, 0, "");
    image picture;
    assert_ok(image_read(PICTURE, &picture));
    assert_int_equal(unlink(PICTURE), 0);
    assert_true(picture.width == 320 && picture.height == 200);
    return picture;
}

/* Of the rows from `top` to `bottom`, 0..255. */
static int mean_channel(const image *picture, int channel, int top, int bottom) {
    int sum = 0;
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < picture->width; x++) sum += image_at(picture, x, y)[channel];
    return sum / (picture->width * (bottom - top));
}

TEST(help_and_version_need_no_display) {
    assert_ends(WORDS("env", "-u", "DISPLAY", demo_program, "--help"), 0, "--screenshot FILE");
    assert_ends(WORDS("env", "-u", "DISPLAY", demo_program, "--version"), 0, "tilelight-demo " TL_VERSION "\n");
}

TEST(failures_are_told_plainly) {
    assert_ends(WORDS(demo_program, "--scene", "moon"), 2, "sandbox");
    assert_ends(WORDS("env", "-u", "DISPLAY", demo_program), 1, "there is no display");
    assert_ends(WORDS("env", "MESA_GL_VERSION_OVERRIDE=2.1", demo_program, "--frames", "1"), 1, "needs OpenGL 3.3");
    assert_ends(WORDS(demo_program, "absent.ldtk", SMALL), 1, "absent.ldtk: cannot read");
    assert_ends(WORDS(demo_program, "--level", "Attic", SMALL), 1, "has no level \"Attic\"");
    assert_ends(WORDS(demo_program, "--scene", "bake", "--size", "64x64", "--screenshot", "absent/x.png"), 1,
                "absent/x.png");
}

TEST(the_same_command_gives_the_same_picture_in_both_worlds) {
    image whole = shoot(WORDS(demo_program, "--frames", "3", "--fireflies", SMALL));
    image endless = shoot(WORDS(demo_program, "--scene", "endless", "--frames", "3", "--fireflies", SMALL));
    assert_true(mean_channel(&whole, 0, 0, 200) > 30);
    assert_memory_equal(whole.pixels, endless.pixels, (size_t)320 * 200 * 4);
    image_free(&whole);
    image_free(&endless);
}

TEST(the_bounce_lights_the_cave_brown) {
    image direct = shoot(WORDS(demo_program, "--scene", "bake", "--camera", "95,52", "--reflectivity", "0", SMALL));
    image bounced = shoot(WORDS(demo_program, "--scene", "bake", "--camera", "95,52", SMALL));
    const int red = mean_channel(&bounced, 0, 0, 200) - mean_channel(&direct, 0, 0, 200);
    const int blue = mean_channel(&bounced, 2, 0, 200) - mean_channel(&direct, 2, 0, 200);
    assert_true(red >= 8 && red > 2 * blue);
    image_free(&direct);
    image_free(&bounced);
}

/* The player starts at the bottom of the chasm, under a blue sky. */
TEST(our_game_is_found_from_any_folder_and_a_fall_fades_it) {
    image start = shoot(WORDS(demo_program, "--scene", "game", "--player", "36.5,19", SMALL));
    image fading = shoot(WORDS(demo_program, "--scene", "game", "--player", "36.5,19", "--frames", "40", SMALL));
    assert_true(mean_channel(&start, 2, 0, 40) > 150);
    assert_true(mean_channel(&fading, 2, 0, 40) < 40);
    image_free(&start);
    image_free(&fading);
}

int main(void) {
    start_virtual_display();
    char folder[] = "/tmp/tilelight-demo-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder)) return EXIT_FAILURE;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_need_no_display),
        cmocka_unit_test(failures_are_told_plainly),
        cmocka_unit_test(the_same_command_gives_the_same_picture_in_both_worlds),
        cmocka_unit_test(the_bounce_lights_the_cave_brown),
        cmocka_unit_test(our_game_is_found_from_any_folder_and_a_fall_fades_it),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rmdir(folder);
    return failures;
}
