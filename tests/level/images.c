/* Image files, and a level's art. */
#include <stdlib.h>

#include "fixtures.h"
#include "level/art/art.h"
#include "level/io/files.h"

static void assert_near(color24 got, color24 wanted, int tolerance) {
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(got >> shift & 255) - (int)(wanted >> shift & 255)) > tolerance) assert_int_equal(got, wanted);
}

TEST(png_gif_and_jpeg_are_read) {
    const char *const paths[] = {DATA "/art/tiles.png", DATA "/art/brown.gif", DATA "/art/brown.jpg"};
    for (int i = 0; i < 3; i++) {
        image picture;
        assert_ok(image_read(paths[i], &picture));
        assert_near(pixel_at(&picture, 7, 7), 0x88440A, 2);
        image_free(&picture);
    }
}

static const struct {
    const char *path;
    color24 pixels[4];
    int clear; /* the pixel that is transparent, or -1 */
} sprites[] = {
    {DATA "/aseprite/layers.aseprite", {0xFF0000, 0x7F0080, 0x00FF00, 0}, 3},
    {DATA "/aseprite/indexed.aseprite", {0xFF0000, 0x00FF00, 0, 0xFF0000}, 2},
    {DATA "/aseprite/old-palette.aseprite", {0xFF0000, 0x00FF00, 0x0000FF, 0xFF0000}, -1},
    {DATA "/aseprite/grey.aseprite", {0, 0x646464, 0xFFFFFF, 0}, 3},
    {DATA "/aseprite/tilemap.aseprite", {0xFF0000, 0x0000FF, 0x0000FF, 0xFF0000}, -1},
};

TEST(aseprite_layers_are_flattened) {
    for (size_t i = 0; i < sizeof sprites / sizeof *sprites; i++) {
        image picture;
        assert_ok(image_read(sprites[i].path, &picture));
        for (int x = 0; x < 4; x++) {
            assert_int_equal(pixel_at(&picture, x, 0), sprites[i].pixels[x]);
            assert_int_equal(image_at(&picture, x, 0)[3], x == sprites[i].clear ? 0 : 255);
        }
        image_free(&picture);
    }
}

TEST(an_aseprite_file_cut_anywhere_is_refused) {
    for (size_t i = 0; i < sizeof sprites / sizeof *sprites; i++) {
        uint8_t *bytes;
        size_t size;
        image picture;
        assert_ok(file_read(sprites[i].path, &bytes, &size));
        for (size_t length = 6; length < size; length++) {
            uint8_t *part = memcpy(memory_resize(NULL, length), bytes, length);
            assert_result(image_decode(part, length, &picture), TL_ERROR_ARGUMENT, "cut off");
            memory_free(part);
        }
        memset(bytes + 8, 255, 4);
        assert_result(image_decode(bytes, size, &picture), TL_ERROR_LIMIT, "65535 x 65535");
        memory_free(bytes);
    }
}

/* Tile 0 is brown, tile 1 has red 32 x and green 32 y, and tile 2 is white at half alpha. */
static image export_of(const char *layers) {
    project *game = project_with("Map", "wall", ".... ....", "", layers);
    image art;
    assert_ok(art_export(game, game->levels, &art));
    project_destroy(game);
    return art;
}

#define TILES(more) "{'__identifier':'Art','__type':'Tiles','__tilesetDefUid':9," more "}"

TEST(tiles_flip_in_place) {
    image art = export_of(TILES("'gridTiles':[{'px':[0,0],'src':[8,0],'f':0},{'px':[8,0],'src':[8,0],'f':1},"
                                "{'px':[16,0],'src':[8,0],'f':2},{'px':[24,0],'src':[8,0],'f':3}]"));
    const color24 wanted[] = {0x204080, 0xC04080, 0x20A080, 0xC0A080};
    for (int i = 0; i < 4; i++) assert_int_equal(pixel_at(&art, 8 * i + 1, 2), wanted[i]);
    image_free(&art);
}

TEST(tiles_stack_fade_shift_and_clip) {
    image art = export_of(TILES("'__opacity':0.5,'gridTiles':[{'px':[0,0],'src':[16,0],'a':0.5}]") "," TILES(
        "'__gridSize':4,'__pxTotalOffsetX':-3,'__pxTotalOffsetY':1,'visible':false,'gridTiles':["
        "{'px':[0,10],'src':[8,0],'f':1},{'px':[20,0],'src':[0,0]},{'px':[20,0],'src':[16,0]},"
        "{'px':[12,8],'src':[-1,-1]},{'px':[30,8],'src':[30,4],'f':3}]"));
    assert_near(pixel_at(&art, 0, 0), 0x202020, 1);
    assert_int_equal(pixel_at(&art, 0, 15), 0x808080);
    assert_int_equal(pixel_at(&art, 5, 15), 0);
    assert_near(pixel_at(&art, 17, 1), 0xC4A285, 1);
    assert_int_equal(pixel_at(&art, 17, 0), 0);
    assert_int_equal(pixel_at(&art, 12, 12), 0);
    image_free(&art);
}

TEST(a_background_is_scaled_and_placed) {
    project *game = load(CAVE);
    image art;
    assert_ok(art_export(game, &game->levels[1], &art));
    assert_int_equal(pixel_at(&art, 8, 8), 0x88440A);
    assert_int_equal(pixel_at(&art, 23, 15), 0x88440A);
    assert_int_equal(pixel_at(&art, 24, 15), 0xC0C0C0);
    assert_int_equal(pixel_at(&art, 23, 16), 0xC0C0C0);
    image_free(&art);
    project_destroy(game);
}

static color24 painted_at(project *game, art_part part, int x, int y) {
    image art;
    assert_ok(art_paint(meaning_with(game, NULL), game->levels, part, &art));
    const color24 color = pixel_at(&art, x, y);
    image_free(&art);
    return color;
}

TEST(a_game_shows_entities_and_flat_cells_but_no_hidden_layer) {
    project *game = load(CAVE);
    assert_int_equal(painted_at(game, ART_WHOLE, 17, 34), 0x204080);
    assert_int_equal(painted_at(game, ART_BEHIND_PLAYER, 17, 34), 0xC0C0C0);
    assert_int_equal(painted_at(game, ART_BEHIND_PLAYER, 39, 39), 0xE0E080);
    project_destroy(game);
    game = project_with("Map", "wall", "1. ..", "", TILES("'visible':false,'gridTiles':[{'px':[8,0],'src':[0,0]}]"));
    assert_int_equal(painted_at(game, ART_WHOLE, 0, 0), 0xC0C0C0);
    assert_int_equal(painted_at(game, ART_WHOLE, 8, 0), 0);
    project_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_gif_and_jpeg_are_read),
        cmocka_unit_test(aseprite_layers_are_flattened),
        cmocka_unit_test(an_aseprite_file_cut_anywhere_is_refused),
        cmocka_unit_test(tiles_flip_in_place),
        cmocka_unit_test(tiles_stack_fade_shift_and_clip),
        cmocka_unit_test(a_background_is_scaled_and_placed),
        cmocka_unit_test(a_game_shows_entities_and_flat_cells_but_no_hidden_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
