#include <cJSON.h>
#include <glob.h>
#include <stdlib.h>

#include "level/art/art.h"
#include "level/io/files.h"
#include "level/light/lighting.h"
#include "tool.h"

static const char cave[] = CAVE, old[] = DATA "/old.ldtk", everything[] = DATA "/rules/everything.json";

static void assert_holds(const char *text, const char *words) {
    if (!strstr(text, words)) fail_msg("\"%s\" lacks \"%s\"", text, words);
}

static image picture(const char *path) {
    image read;
    assert_ok(image_read(path, &read));
    return read;
}

/* Frees both. */
static bool same_pixels(image a, image b) {
    const bool same = a.width == b.width && a.height == b.height &&
                      memcmp(a.pixels, b.pixels, 4 * (size_t)a.width * (size_t)a.height) == 0;
    image_free(&a);
    image_free(&b);
    return same;
}

static size_t files_like(const char *pattern) {
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) return 0;
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

TEST(help_and_mistakes_follow_unix_habits) {
    assert_holds(succeeded(tool("--help"))->out, "Usage: tilelight info");
    assert_null(strstr(succeeded(tool("bake", "-h"))->out, "--style"));
    assert_string_equal(succeeded(tool("--version"))->out, "tilelight " TL_VERSION "\n");
    assert_failed(tool("paint"), 2, "unknown command 'paint'");
    assert_failed(tool("info"), 2, "the project is missing");
    assert_failed(tool("info", cave, cave), 2, "one project at a time");
    assert_failed(tool("info", cave, "--unlit"), 2, "info has no option --unlit");
    assert_failed(tool("info", cave, "--jason"), 2, "unknown option '--jason'");
    assert_failed(tool("render", cave), 2, "-o is missing");
    assert_failed(tool("render", cave, "-o", "--unlit"), 2, "-o needs a value");
    assert_failed(tool("render", cave, "-oa.png", "--time=12:60"), 2, "--time is \"12:60\"");
    assert_failed(tool("render", cave, "-oa.png", "--style", "soft"), 2, "smooth, tiles, dither or stipple");
    assert_failed(tool("render", cave, "-oa.png", "--scale", "1.5"), 2, "a whole number from 1 to 64");
    assert_failed(tool("bake", cave, "-oa", "--reflectivity", "nan"), 2, "from 0 to 1");
    assert_failed(tool("info", "--", "--gone.ldtk"), 1, "--gone.ldtk: cannot read");
    assert_failed(tool("bake", cave, "-o", "-"), 2, "give -o a folder");
    assert_failed(tool("bake", cave, "-oa", "--level", "Attic"), 1, "it has Cave, Hall");
    assert_int_equal(files_like("*"), 0);
}

TEST(info_lists_levels_and_guesses_with_no_gl) {
    const char *text = succeeded(tool_in(WITHOUT_GL, "info", cave))->out;
    assert_holds(text, "Level Cave: 192 x 80 px, 4 entities, side view");
    assert_holds(text, "solid    (its group's name)");
    assert_holds(text, "light  Torch at 108,28, color #ffc080, radius 10");
    assert_holds(text, "has a dangling link gone");
    cJSON *report = cJSON_Parse(succeeded(tool("info", cave, "--json"))->out);
    const cJSON *hall = cJSON_GetArrayItem(cJSON_GetObjectItem(report, "levels"), 1);
    assert_string_equal(cJSON_GetObjectItem(hall, "name")->valuestring, "Hall");
    assert_int_equal(cJSON_GetObjectItem(hall, "width")->valueint, 48);
    assert_int_equal(cJSON_GetObjectItem(hall, "height")->valueint, 32);
    assert_int_equal(cJSON_GetObjectItem(hall, "entities")->valueint, 2);
    cJSON_Delete(report);
}

TEST(written_rules_change_nothing_and_are_never_overwritten) {
    succeeded(tool("info", cave, "--write-rules", "guessed.json"));
    succeeded(tool("info", cave, "--rules", everything, "--write-rules", "ruled.json"));
    succeeded(tool("bake", cave, "-o", "a"));
    succeeded(tool("bake", cave, "-o", "b", "--rules", "guessed.json"));
    succeeded(tool("bake", cave, "-o", "c", "--rules", everything, "--level", "Cave", "--time", "0:00"));
    succeeded(tool("bake", cave, "-o", "d", "--rules", "ruled.json", "--level", "Cave", "--time", "0:00"));
    assert_true(same_pixels(picture("a/Cave.png"), picture("b/Cave.png")));
    assert_true(same_pixels(picture("c/Cave.png"), picture("d/Cave.png")));
    assert_false(same_pixels(picture("a/Cave.png"), picture("c/Cave.png")));
    assert_failed(tool("info", cave, "--write-rules", "ruled.json"), 1, "the file exists");
}

TEST(unlit_is_the_export_and_needs_no_gl) {
    succeeded(tool_in(WITHOUT_GL, "render", cave, "--unlit", "--level", "Hall", "-o", "hall.png"));
    project *game = load(cave);
    image art;
    assert_ok(art_export(game, &game->levels[1], &art));
    assert_true(same_pixels(art, picture("hall.png")));
    project_destroy(game);
#ifdef __linux__
    assert_failed(tool_in(WITHOUT_GL, "render", cave, "-o", "lit.png"), 1, "EGL");
#endif
}

/* The scale makes the picture wider than the parts that it is drawn in. */
TEST(render_is_the_art_times_the_worlds_light) {
    enum { SCALE = 11 };
    succeeded(tool("render", cave, "-o", "lit.png", "--time", "18:30", "--style", "tiles", "--scale", "11"));
    succeeded(tool("render", cave, "-o", "light.png", "--time", "18:30", "--style", "tiles", "--light-only"));
    project *game = load(cave);
    lighting_options options = lighting_default();
    options.hour = 18.5F;
    lighting light;
    image lit = picture("lit.png"), bare = picture("light.png"), art;
    assert_ok(lighting_create(meaning_with(game, NULL), game->levels, &options, &light));
    assert_ok(art_paint(light.layout.meaning, game->levels, ART_WHOLE, &art));
    assert_true(lit.width == 192 * SCALE && lit.height == 80 * SCALE && bare.width == 192 && bare.height == 80);
    for (int i = 0; i < 192 * 80; i++) {
        const int x = i % 192, y = i / 192;
        const tl_rgb wanted = tl_light_at(light.world, &light.mix, x / 8, y / 8);
        const int red = image_at(&lit, SCALE * x + i % SCALE, SCALE * y + i % SCALE)[0];
        const int extra = red - (int)lroundf(wanted.r * (float)image_at(&art, x, y)[0]);
        assert_true(abs(image_at(&bare, x, y)[2] - color_byte(wanted.b)) <= 1 && extra >= -2);
        if (rgb_brightness(color_to_rgb(pixel_at(&art, x, y))) > 0.5F) assert_true(extra <= 2);
    }
    image_free(&lit);
    image_free(&bare);
    image_free(&art);
    lighting_free(&light);
    project_destroy(game);
}

/* The first pixel is beside the house, in the light of its torch. */
TEST(lamps_leave_a_live_sky_alone) {
    succeeded(tool("render", LANTERN, "-o", "night.png", "--time", "23:00"));
    succeeded(tool("render", LANTERN, "-o", "bare.png", "--unlit"));
    image night = picture("night.png"), bare = picture("bare.png");
    assert_int_equal(pixel_at(&night, 550, 180), pixel_at(&night, 20, 20));
    assert_in_range(image_at(&night, 20, 20)[2], image_at(&bare, 20, 20)[2] / 2, image_at(&bare, 20, 20)[2] * 3 / 4);
    image_free(&night);
    image_free(&bare);
}

TEST(stipple_in_retro_is_black_or_full) {
    succeeded(tool("render", cave, "-o", "a.png", "--style", "stipple", "--preset", "retro", "--light-only"));
    image dots = picture("a.png");
    int black = 0;
    for (int i = 0; i < 192 * 80; i++) {
        const float brightness = rgb_brightness(color_to_rgb(pixel_at(&dots, i % 192, i / 192)));
        assert_true(brightness == 0 || brightness == 1);
        black += brightness == 0;
    }
    assert_in_range(black, 1, 192 * 40);
    image_free(&dots);
}

TEST(a_stored_bake_loads_as_its_lightmap) {
    assert_string_equal(succeeded(tool_in(WITHOUT_GL, "bake", cave, "-o", "new/maps/", "--twelve-bit"))->out,
                        "new/maps/Cave.png\nnew/maps/Cave.tlbake\nnew/maps/Hall.png\nnew/maps/Hall.tlbake\n");
    image map = picture("new/maps/Cave.png");
    const tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, map.width, map.height);
    tl_world *world;
    uint8_t *bytes, green[24 * 10];
    size_t size;
    assert_ok(tl_world_create(&desc, &world));
    assert_ok(file_read("new/maps/Cave.tlbake", &bytes, &size));
    assert_ok(tl_bake_load(world, bytes, size));
    assert_ok(tl_update(world));
    assert_ok(tl_read_levels(world, TL_BAKED, 1, (tl_rect){0, 0, 24, 10}, green, 24));
    for (int i = 0; i < 24 * 10; i++) assert_true(green[i] == map.pixels[4 * i + 1] && green[i] % 17 == 0);
    assert_int_equal(green[24 + 4], 255);
    memory_free(bytes);
    tl_world_destroy(world);
    image_free(&map);

    succeeded(tool("bake", cave, "-o", "hard", "--twelve-bit", "--penumbra", "1"));
    succeeded(tool("bake", cave, "-o", "direct", "--twelve-bit", "--reflectivity", "0"));
    assert_false(same_pixels(picture("new/maps/Cave.png"), picture("hard/Cave.png")));
    assert_false(same_pixels(picture("new/maps/Cave.png"), picture("direct/Cave.png")));
    assert_holds(tool_in(ON_A_TERMINAL, "bake", cave, "-o", "shown")->errors, "####] 100%");
}

TEST(names_stay_text_and_stay_in_the_folder) {
    const char *size = "'pxWid':8,'pxHei':8";
    write_text("odd.ldtk", json_of("{'levels':[{'identifier':'../\\u001b\\'',%s},{'identifier':'a',%s},"
                                   "{'identifier':'A',%s}]}",
                                   size, size, size));
    succeeded(tool("bake", "odd.ldtk", "-o", "maps"));
    assert_true(files_like("maps/*.png") == 3 && files_like("maps/A.2.png") == 1 && files_like("*") == 2);
    assert_holds(succeeded(tool("info", "odd.ldtk"))->out, "Level ../?\":");
    assert_holds(succeeded(tool("info", "odd.ldtk", "--json"))->out, "\"../\\u001b\\\"\"");
}

TEST(a_failure_leaves_older_files_alone) {
    write_text("out.png", "older");
    write_text("cut.ldtk", "{\"levels\": [");
    assert_failed(tool("render", "cut.ldtk", "-o", "out.png"), 1, "cut.ldtk:1:13: the file is cut off");
    assert_failed(tool_in(ON_A_FULL_DISK, "render", cave, "--unlit", "-o", "out.png"), 1, "out.png: cannot write");
    assert_failed(tool("render", cave, "--unlit", "-o", "gone/out.png"), 1, "gone/out.png: cannot write");
    assert_failed(tool("bake", cave, "-o", "out.png"), 1, "out.png: cannot make the folder");
    assert_int_equal(files_like("*"), 2);
    uint8_t *bytes;
    size_t size;
    assert_ok(file_read("out.png", &bytes, &size));
    assert_string_equal((const char *)bytes, "older");
    memory_free(bytes);

    copy_file(old, "old.ldtk");
    assert_failed(tool("render", "old.ldtk", "-o", "./old.ldtk"), 1, "the project uses this file");
    const outcome *run = tool("render", "old.ldtk", "--unlit", "-o", "out.png");
    assert_string_equal(run->errors, "tilelight: warning: art/tiles.png: the image is missing, so it is left out\n");
    assert_int_equal(run->status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(help_and_mistakes_follow_unix_habits),
        IN_SCRATCH(info_lists_levels_and_guesses_with_no_gl),
        IN_SCRATCH(written_rules_change_nothing_and_are_never_overwritten),
        IN_SCRATCH(unlit_is_the_export_and_needs_no_gl),
        IN_SCRATCH(render_is_the_art_times_the_worlds_light),
        IN_SCRATCH(lamps_leave_a_live_sky_alone),
        IN_SCRATCH(stipple_in_retro_is_black_or_full),
        IN_SCRATCH(a_stored_bake_loads_as_its_lightmap),
        IN_SCRATCH(names_stay_text_and_stay_in_the_folder),
        IN_SCRATCH(a_failure_leaves_older_files_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
