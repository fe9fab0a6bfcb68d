/* Guesses, rules, layouts and links. */
#include "fixtures.h"
#include "level/meaning/layout.h"
#include "level/meaning/links.h"

#define GROUND ".... .... 1111"

static void assert_role(const meaning *sense, subject kind, const char *name, role wanted) {
    const guess *about = meaning_find(sense, kind, name);
    assert_non_null(about);
    if (about->role != wanted) fail_msg("%s is %s, not %s", name, role_names[about->role], role_names[wanted]);
}

TEST(values_are_known_by_their_words) {
    static const struct {
        const char *name;
        role side, top_down;
    } cases[] = {
        {"Dark_walls2", ROLE_SOLID, ROLE_SOLID}, {"Light_wall", ROLE_SOLID, ROLE_SOLID},
        {"stonewall", ROLE_SOLID, ROLE_SOLID},   {"COLLISION", ROLE_SOLID, ROLE_SOLID},
        {"Grass", ROLE_SOLID, ROLE_NONE},        {"StoneTile", ROLE_SOLID, ROLE_NONE},
        {"bg_walls", ROLE_ROOF, ROLE_NONE},      {"oneWay", ROLE_ONE_WAY, ROLE_NONE},
        {"Ladders", ROLE_LADDER, ROLE_NONE},     {"deepWater", ROLE_WATER, ROLE_WATER},
        {"Acid", ROLE_LAVA, ROLE_LAVA},          {"glass_wall", ROLE_GLASS, ROLE_GLASS},
        {"WallTorches", ROLE_LIGHT, ROLE_LIGHT}, {"spikes", ROLE_NONE, ROLE_NONE},
        {"stopFire", ROLE_NONE, ROLE_NONE},      {"lava_pit", ROLE_LAVA, ROLE_LAVA},
        {"wallaby", ROLE_NONE, ROLE_NONE},       {"solid_top", ROLE_SOLID, ROLE_SOLID},
        {"Roof", ROLE_SOLID, ROLE_ROOF},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char names[64] = "wall ";
        project *game = project_with("Map", strncat(names, cases[i].name, 40), "2... .... 1111", "", "");
        assert_string_equal(role_names[meaning_with(game, "{'view':'side'}")->guesses[SUBJECT_VALUE][1].role],
                            role_names[cases[i].side]);
        assert_string_equal(role_names[meaning_with(game, "{'view':'top-down'}")->guesses[SUBJECT_VALUE][1].role],
                            role_names[cases[i].top_down]);
        project_destroy(game);
    }
}

static role role_in_cell(project *game, int column, int row) {
    layout plan;
    assert_ok(layout_create(meaning_with(game, NULL), game->levels, &plan));
    const role found = layout_role(&plan, column, row);
    layout_free(&plan);
    project_destroy(game);
    return found;
}

#define TILE_LAYER(name, source) \
    "{'__identifier':'" name "','__type':'Tiles','__tilesetDefUid':9,'gridTiles':[{'px':[8,8],'src':[" source ",0]}]}"

TEST(walls_are_found_where_no_value_names_them) {
    assert_int_equal(role_in_cell(project_with("Collisions", "-", GROUND, "", ""), 0, 2), ROLE_SOLID);
    assert_int_equal(role_in_cell(project_with("IntGrid", "-", GROUND, "", ""), 0, 2), ROLE_SOLID);
    assert_int_equal(role_in_cell(project_with("Map", "platform", GROUND, "", ""), 0, 2), ROLE_SOLID);
    assert_int_equal(role_in_cell(project_with("Background", "walls", GROUND, "", ""), 0, 2), ROLE_ROOF);
    assert_int_equal(role_in_cell(project_with("Map", "walkable", GROUND, "", ""), 0, 0), ROLE_SOLID);
    const char *empty = ".... .... ....";
    assert_int_equal(role_in_cell(project_with("Map", "-", empty, "", TILE_LAYER("Art", "8")), 1, 1), ROLE_SOLID);
    assert_int_equal(role_in_cell(project_with("Map", "-", empty, "", TILE_LAYER("Backdrop", "8")), 1, 1), ROLE_ROOF);
    assert_int_equal(role_in_cell(project_with("Map", "wall", GROUND, "", TILE_LAYER("Walls", "8")), 1, 1), ROLE_NONE);
}

TEST(the_grid_follows_the_walls) {
    project *game = project_with("Zones", "zone", GROUND, "",
                                 "{'__identifier':'Walls','__type':'IntGrid','__gridSize':16,'__pxTotalOffsetX':4,"
                                 "'intGridCsv':[0,1,0,0]}");
    layout plan;
    assert_ok(layout_create(meaning_with(game, NULL), game->levels, &plan));
    assert_int_equal(plan.cell_size, 16);
    assert_int_equal(layout_role_at(&plan, 19.5, 0), ROLE_NONE);
    assert_int_equal(layout_role_at(&plan, 20, 15.5), ROLE_SOLID);
    layout_free(&plan);
    project_destroy(game);
}

TEST(entities_are_known_by_their_words) {
    static const struct {
        const char *name;
        role role;
    } cases[] = {{"PLAYER_SPAWN", ROLE_SPAWN}, {"PlayerStart", ROLE_SPAWN}, {"Start_Point", ROLE_SPAWN},
                 {"EnemySpawn", ROLE_NONE},    {"LEVEL_EXIT", ROLE_EXIT},   {"Goal", ROLE_EXIT},
                 {"Door", ROLE_NONE},          {"SpotLight", ROLE_LIGHT},   {"LightSwitch", ROLE_NONE},
                 {"Flight", ROLE_NONE},        {"WaterZone", ROLE_WATER},   {"WaterBottle", ROLE_NONE},
                 {"SecretWall", ROLE_SOLID},   {"WallText", ROLE_NONE}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char thing[128] = "{'px':[0,0],'__identifier':'";
        project *game = project_with("Map", "wall", GROUND, strncat(strncat(thing, cases[i].name, 40), "'}", 3), "");
        assert_role(meaning_with(game, NULL), SUBJECT_ENTITY, cases[i].name, cases[i].role);
        project_destroy(game);
    }
}

#define FIELD(name, type, value) "{'__identifier':'" name "','__type':'" type "','__value':" value "}"
#define THING(name, x, y, fields) "{'__identifier':'" name "','px':[" #x "," #y "],'fieldInstances':[" fields "]}"

TEST(lights_take_colour_radius_and_strength_from_their_fields) {
    project *game = project_with(
        "Map", "wall", GROUND,
        THING("Lamp", 0, 0,
              FIELD("colors", "Array<Color>", "[null,'#0000ff']") "," FIELD("radius", "Int", "48") "," FIELD(
                  "intensity", "Int", "50")) "," THING("Torch", 8, 16,
                                                       FIELD("range", "Float", "4.5")) "," THING("Candle", 0, 0,
                                                                                                 FIELD("isLit", "Bool",
                                                                                                       "false")),
        "");
    layout plan;
    assert_ok(layout_create(meaning_with(game, NULL), game->levels, &plan));
    assert_int_equal(plan.light_count, 2);
    assert_int_equal(color_from_rgb(plan.lights[0].color), 0x000080);
    assert_true(plan.lights[0].radius == 6 && plan.lights[1].radius == 4.5F);
    assert_true(plan.lights[1].color.r > plan.lights[1].color.b);
    assert_true(plan.lights[1].y == 1.5F); /* out of the ground */
    layout_free(&plan);
    project_destroy(game);
}

static view_kind view_of(const char *names, const char *rows, const char *entities) {
    project *game = project_with("Map", names, rows, entities, "");
    const view_kind view = meaning_with(game, NULL)->levels[0].view;
    project_destroy(game);
    return view;
}

TEST(the_view_follows_names_and_where_things_stand) {
    const char *room = "11111 1...1 1...1 1...1 11111";
    assert_int_equal(view_of("wall", room, THING("Player", 8, 24, "") "," THING("Chest", 24, 24, "")), VIEW_SIDE);
    assert_int_equal(view_of("wall", room, THING("Player", 8, 16, "") "," THING("Hero", 24, 16, "")), VIEW_TOP_DOWN);
    assert_int_equal(view_of("wall ladder", room, THING("Player", 8, 16, "") "," THING("Hero", 24, 16, "")), VIEW_SIDE);
    assert_int_equal(view_of("wall grass", "111 222 222", THING("Player", 8, 8, "")), VIEW_TOP_DOWN);
    assert_int_equal(view_of("floor", GROUND, ""), VIEW_SIDE);
}

TEST(exits_lead_by_reference_by_name_or_onwards) {
    project *game = load(CAVE);
    const meaning *sense = meaning_with(game, NULL);
    const level *cave = &game->levels[0], *hall = &game->levels[1];
    assert_ptr_equal(level_spawn(sense, cave), &cave->entities[0]);
    assert_ptr_equal(follow_exit(sense, &cave->entities[2]).arrival, &hall->entities[0]);
    assert_int_equal(follow_exit(sense, &hall->entities[1]).state, LINK_DANGLING);
    assert_ptr_equal(follow_exit(sense, &cave->entities[3]).level, hall);
    assert_int_equal(follow_exit(sense, &hall->entities[0]).state, LINK_NONE);
    project_destroy(game);

    game = project_with("Map", "wall", GROUND,
                        THING("Door", 0, 0, FIELD("toLevel", "String", "'level'")) "," THING(
                            "Door", 0, 0, FIELD("toLevel", "String", "'Attic'")) "," THING("Start", 0, 0, ""),
                        "");
    sense = meaning_with(game, NULL);
    const entity *things = game->levels->entities;
    assert_role(sense, SUBJECT_ENTITY, "Door", ROLE_EXIT);
    assert_ptr_equal(follow_exit(sense, &things[0]).arrival, &things[2]);
    const exit_link lost = follow_exit(sense, &things[1]);
    assert_string_equal(lost.wanted, "Attic");
    project_destroy(game);
}

TEST(rules_override_every_kind_of_guess) {
    project *game = load(CAVE);
    const meaning *sense;
    assert_ok(meaning_guess(game, DATA "/rules/everything.json", &sense));
    assert_role(sense, SUBJECT_VALUE, "Map/Water", ROLE_SOLID);
    assert_role(sense, SUBJECT_VALUE, "Map/granite", ROLE_SOLID);
    assert_role(sense, SUBJECT_LAYER, "Decor", ROLE_ROOF);
    assert_role(sense, SUBJECT_TAG, "mist", ROLE_GLASS);
    assert_int_equal(meaning_find(sense, SUBJECT_VALUE, "Map/Lava")->color, 0x40FF40);
    assert_true(sense->levels[0].view == VIEW_TOP_DOWN && sense->levels[0].fill == 0.25F);
    assert_true(sense->levels[1].view == VIEW_SIDE && sense->levels[1].sky == SKY_NONE && sense->levels[1].fill == 1);
    layout plan;
    assert_ok(layout_create(sense, game->levels, &plan));
    assert_int_equal(plan.light_count, 2);
    assert_int_equal(color_from_rgb(plan.lights[0].color), 0x000080);
    assert_true(plan.lights[0].radius == 10);
    layout_free(&plan);
    assert_role(meaning_with(game, "{'layers':{'Map':'None'}}"), SUBJECT_VALUE, "Map/Lava", ROLE_NONE);
    project_destroy(game);
}

TEST(rules_beside_the_project_are_found_and_watched) {
    copy_file(DATA "/old.ldtk", "old.ldtk");
    project *game = load("old.ldtk");
    const meaning *sense;
    assert_ok(meaning_guess(game, NULL, &sense));
    write_text("old.rules.json", json_of("{'values':{'IntGrid/water':'lava'}}"));
    assert_true(project_changed(game));
    assert_ok(meaning_guess(game, NULL, &sense));
    assert_role(sense, SUBJECT_VALUE, "IntGrid/water", ROLE_LAVA);
    project_destroy(game);
}

TEST(a_mistyped_rule_names_the_place_and_the_cause) {
    static const char *const cases[][2] = {
        {"{'version':2}", "rules.json: version: these rules need a newer tilelight"},
        {"{'entites':{}}", "rules.json: entites: unknown key \"entites\"; use one of: version"},
        {"{'view':'iso'}", "view: unknown view \"iso\"; use one of: side, top-down"},
        {"{'view':'side','view':'side'}", "view: this key is given twice"},
        {"{'values':[1]}", "values: expected an object, found a list"},
        {"{'values':{'Map/Lav':'lava'}}", "values.Map/Lav: the project has no such name; its values: Map/granite"},
        {"{'values':{'Map/Lava':'spawn'}}", "unknown role \"spawn\""},
        {"{'values':{'Map/Lava':true}}", "values.Map/Lava: expected text"},
        {"{'layers':{'Things':'solid'}}", "layers.Things: this layer holds entities"},
        {"{'entities':{'Torch':{'colour':'#ffffff'}}}", "entities.Torch.colour: unknown key"},
        {"{'entities':{'Torch':{'color':'#fff'}}}", "entities.Torch.color: expected a colour"},
        {"{'entities':{'Torch':{'radius':-1}}}", "radius: -1 is outside the limits of 0 to 256"},
        {"{'entities':{'Torch':{'radius_field':'tint'}}}", "it has no number field \"tint\""},
        {"{'levels':{'Attic':{}}}", "levels.Attic: the project has no level"},
        {"{'levels':{'Hall':{'sky':false}}}", "levels.Hall.sky: expected text"},
    };
    project *game = load(CAVE);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *text = json_of("%s", cases[i][0]);
        const meaning *sense;
        assert_result(meaning_parse(game, "rules.json", (const uint8_t *)text, strlen(text), &sense), TL_ERROR_ARGUMENT,
                      cases[i][1]);
    }
    project_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_known_by_their_words),
        cmocka_unit_test(walls_are_found_where_no_value_names_them),
        cmocka_unit_test(the_grid_follows_the_walls),
        cmocka_unit_test(entities_are_known_by_their_words),
        cmocka_unit_test(lights_take_colour_radius_and_strength_from_their_fields),
        cmocka_unit_test(the_view_follows_names_and_where_things_stand),
        cmocka_unit_test(exits_lead_by_reference_by_name_or_onwards),
        cmocka_unit_test(rules_override_every_kind_of_guess),
        IN_SCRATCH(rules_beside_the_project_are_found_and_watched),
        cmocka_unit_test(a_mistyped_rule_names_the_place_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
