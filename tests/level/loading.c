/* Projects of each age and shape, as people save them, and broken ones. */
#include "fixtures.h"
#include "level/art/art.h"
#include "level/io/files.h"
#include "level/io/json.h"

static void assert_area(tl_rect got, tl_rect wanted) { assert_memory_equal(&got, &wanted, sizeof got); }

TEST(levels_entities_and_fields_are_read) {
    project *game = load(CAVE);
    const level *cave = &game->levels[0], *hall = &game->levels[1];
    assert_int_equal(game->level_count, 2);
    assert_int_equal(cave->entity_count, 4);
    assert_string_equal(cave->layers[0].def->name, "Map");
    assert_area(cave->entities[0].area, (tl_rect){16, 32, 8, 8});
    const field_list fields = cave->entities[3].fields;
    assert_int_equal(field_named(fields, "patrol")->count, 1);
    assert_int_equal(field_named(fields, "patrol")->values->cell_y, 2);
    assert_string_equal(field_named(fields, "kind")->values->text, "Wood");
    assert_true(field_named(fields, "read")->values->number == 1);
    assert_ptr_equal(field_named(cave->entities[2].fields, "to")->values->target, &hall->entities[0]);
    assert_null(field_named(hall->entities[1].fields, "to")->values->target);
    /* The ladder's value is listed out of order. */
    assert_string_equal(cave->layers[0].def->values[layer_cell_at(&cave->layers[0], 40, 40) - 1].name, "ladder");
    assert_ptr_equal(project_neighbour(game, cave, 192, 16), hall);
    assert_null(project_neighbour(game, cave, 192, 15));
    assert_ptr_equal(project_level(game, "HALL"), hall);
    project_destroy(game);
}

TEST(a_project_from_0_6_is_read) {
    project *game = load(DATA "/old.ldtk");
    const level *first = &game->levels[0];
    const layer *cells = &first->layers[0];
    assert_string_equal(cells->def->values[layer_cell_at(cells, 8, 8) - 1].name, "walls");
    assert_string_equal(cells->def->values[layer_cell_at(cells, 16, 8) - 1].name, "water");
    assert_non_null(cells->tileset);
    assert_area(first->entities[0].area, (tl_rect){9, -2, 6, 10});
    assert_area(first->entities[0].source, (tl_rect){8, 0, 8, 8});
    assert_ptr_equal(project_neighbour(game, first, 24, 0), &game->levels[1]);
    project_destroy(game);
}

TEST(worlds_keep_their_levels_apart) {
    const char *same = "'levels':[{'identifier':'A','pxWid':8,'pxHei':8}]";
    project *game;
    assert_ok(parse_project(
        json_of("{'levels':[],'worlds':[{'identifier':'Up',%s},{'identifier':'Down',%s}]}", same, same), &game));
    assert_ptr_equal(project_level(game, "A"), &game->levels[0]);
    assert_ptr_equal(project_level(game, "Down/A"), &game->levels[1]);
    assert_null(project_neighbour(game, &game->levels[0], 0, 0));
    assert_string_equal(meaning_with(game, NULL)->levels[1].name, "Down/A");
    project_destroy(game);
}

static void write_project_naming(const char *image_path) {
    write_text("my game.ldtk",
               json_of("\xEF\xBB\xBF{\r\n'future':[{'x':1}],'defs':{'tilesets':[]},\r\n'levels':[{'identifier':"
                       "'A','pxWid':8,'pxHei':8,'bgColor':null,'bgRelPath':'%s'}]}\r\n",
                       image_path));
}

TEST(a_path_from_any_system_finds_its_file) {
    assert_ok(folder_make("Art/Mes D\xC3\xA9"
                          "cors"));
    copy_file(DATA "/art/tiles.png", "Art/Mes D\xC3\xA9"
                                     "cors/Tiles.png");
    const char *const spellings[] = {"Art/Mes D\\u00e9cors/Tiles.png", "Art\\\\Mes D\\u00e9cors\\\\Tiles.png",
                                     "art/MES D\\u00c9CORS/tiles.PNG", "./art/../Art/Mes De\\u0301cors/Tiles.png"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        write_project_naming(spellings[i]);
        project *game = load("my game.ldtk");
        image art;
        assert_ok(art_export(game, game->levels, &art));
        assert_null(project_take_warning(game));
        assert_int_equal(pixel_at(&art, 0, 0), 0x88440A);
        image_free(&art);
        project_destroy(game);
    }
}

TEST(a_missing_image_warns_once_and_is_watched) {
    write_project_naming("gone.png");
    project *game = load("my game.ldtk");
    image art;
    assert_ok(art_export(game, game->levels, &art));
    assert_ok(project_check_images(game));
    assert_non_null(strstr(project_take_warning(game), "gone.png"));
    assert_null(project_take_warning(game));
    assert_false(project_changed(game));
    write_text("gone.png", "back");
    assert_true(project_changed(game));
    assert_false(project_changed(game));
    image_free(&art);
    project_destroy(game);

    game = load("my game.ldtk");
    assert_result(art_export(game, game->levels, &art), TL_ERROR_ARGUMENT, "gone.png: not a PNG");
    project_destroy(game);
}

TEST(a_file_cut_anywhere_says_so) {
    uint8_t *bytes;
    size_t size;
    assert_ok(file_read(DATA "/old.ldtk", &bytes, &size));
    const size_t whole = (size_t)(strrchr((const char *)bytes, '}') - (const char *)bytes);
    for (size_t length = 1; length <= whole; length++) {
        /* Exactly sized, so that a sanitizer sees a read past the end. */
        uint8_t *part = memcpy(memory_resize(NULL, length), bytes, length);
        project *game;
        assert_result(project_parse("cut.ldtk", part, length, &game), TL_ERROR_ARGUMENT, "the file is cut off");
        assert_null(game);
        memory_free(part);
    }
    memory_free(bytes);
}

#define LEVEL(more) "{'levels':[{'identifier':'A','pxWid':16,'pxHei':8" more "}]}"
#define LAYER(more) LEVEL(",'layerInstances':[{'__type':'IntGrid','__gridSize':8," more "}]")

TEST(a_wrong_file_names_the_place_and_the_cause) {
    static const struct {
        const char *json, *message;
        tl_result result;
    } cases[] = {
        {"", "test.ldtk: the file is empty", TL_ERROR_ARGUMENT},
        {"\x89PNG", "test.ldtk:1:1: not a JSON object", TL_ERROR_ARGUMENT},
        {"{\n 'levels': [1 2]\n}", "test.ldtk:2:15: not valid JSON", TL_ERROR_ARGUMENT},
        {"{'caf\xE9':1}", "test.ldtk:1:6: this is not UTF-8", TL_ERROR_ARGUMENT},
        {"{}\n{}", "test.ldtk:2:1: text after the end", TL_ERROR_ARGUMENT},
        {"{'name':'x'}", "test.ldtk: not an LDtk project", TL_ERROR_ARGUMENT},
        {"{'layerInstances':[]}", "one level's file", TL_ERROR_ARGUMENT},
        {"{'levels':[]}", "has no levels", TL_ERROR_ARGUMENT},
        {"{'levels':[null]}", "levels[0]: \"identifier\" is missing", TL_ERROR_ARGUMENT},
        {"{'levels':[{'identifier':'A','pxWid':'8'}]}", "levels[0].pxWid: expected a number", TL_ERROR_ARGUMENT},
        {"{'levels':[{'identifier':'A','pxWid':1e9}]}", "pxWid: 1000000000 is outside the limits", TL_ERROR_LIMIT},
        {"{'levels':[{'identifier':'A','pxWid':60000,'pxHei':60000}]}", "past the limit", TL_ERROR_LIMIT},
        {LEVEL(",'__bgColor':'red'"), "levels[0].__bgColor: expected a colour", TL_ERROR_ARGUMENT},
        {LEVEL(",'externalRelPath':'gone.ldtkl'"), "gone.ldtkl: cannot read", TL_ERROR_ARGUMENT},
        {LEVEL(",'externalRelPath':'art'"), "art is not a plain file", TL_ERROR_ARGUMENT},
        {LAYER("'intGridCsv':[1,1,1]"), "intGridCsv: 3 values do not fill 2 x 1 cells", TL_ERROR_ARGUMENT},
        {LAYER("'intGrid':[{'coordId':2}]"), "intGrid[0].coordId: 2 is outside", TL_ERROR_LIMIT},
        {LAYER("'__cWid':9000,'__cHei':9000"), "cells are past the limit", TL_ERROR_LIMIT},
        {LAYER("'gridTiles':[{'px':[1],'src':[0,0]}]"), "gridTiles[0].px: expected 2 numbers", TL_ERROR_ARGUMENT},
        {LAYER("'autoTiles':[]"), "before LDtk 0.6", TL_ERROR_ARGUMENT},
    };
    project *game;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_result(parse_project(json_of("%s", cases[i].json), &game), cases[i].result, cases[i].message);
    char deep[MAX_JSON_DEPTH + 1] = "";
    assert_result(parse_project(json_of("{'a':%s", memset(deep, '[', MAX_JSON_DEPTH)), &game), TL_ERROR_LIMIT,
                  "test.ldtk:1:69: past the limit of 64 levels of nesting");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_entities_and_fields_are_read),
        cmocka_unit_test(a_project_from_0_6_is_read),
        cmocka_unit_test(worlds_keep_their_levels_apart),
        IN_SCRATCH(a_path_from_any_system_finds_its_file),
        IN_SCRATCH(a_missing_image_warns_once_and_is_watched),
        cmocka_unit_test(a_file_cut_anywhere_says_so),
        cmocka_unit_test(a_wrong_file_names_the_place_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
