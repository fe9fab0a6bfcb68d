/* Misuse gets an error that names its cause, and changes nothing. */
#include <math.h>

#include "lights/stage.h"
#include "support/unit.h"

static const tl_light LAMP = {.x = 4.5, .y = 4.5, .radius = 4, .color = {1, 1, 1}};

TEST(a_bad_light_is_refused) {
    const struct {
        tl_light light;
        tl_result result;
        const char *words;
    } cases[] = {
        {{.x = NAN}, TL_ERROR_ARGUMENT, "light.x"},
        {{.y = -INFINITY}, TL_ERROR_ARGUMENT, "light.y"},
        {{.radius = -1}, TL_ERROR_ARGUMENT, "light.radius is -1"},
        {{.radius = NAN}, TL_ERROR_ARGUMENT, "light.radius"},
        {{.radius = TL_MAX_RADIUS + 1}, TL_ERROR_LIMIT, "light.radius is 257; it must be from 0 to 256"},
        {{.color.r = INFINITY}, TL_ERROR_ARGUMENT, "light.color.r"},
        {{.color.g = -0.5F}, TL_ERROR_ARGUMENT, "light.color.g"},
        {{.color.b = NAN}, TL_ERROR_ARGUMENT, "light.color.b"},
        {{.direction = INFINITY}, TL_ERROR_ARGUMENT, "light.direction"},
        {{.cone = -1}, TL_ERROR_ARGUMENT, "light.cone"},
    };
    stage *s = stage_open(stage_desc(9, 9, 1));
    stage_add(s, LAMP);
    tl_light_id id = {7, 7};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_result(tl_light_add(s->world, &cases[i].light, &id), cases[i].result, cases[i].words);
        assert_result(tl_light_set(s->world, s->ids[0], &cases[i].light), cases[i].result, cases[i].words);
        assert_int_equal(stage_level(s, 0, 4, 4), 255);
    }
    assert_result(tl_light_add(NULL, &LAMP, &id), TL_ERROR_ARGUMENT, "world is null");
    assert_result(tl_light_add(s->world, NULL, &id), TL_ERROR_ARGUMENT, "light is null");
    assert_result(tl_light_add(s->world, &LAMP, NULL), TL_ERROR_ARGUMENT, "id is null");
    assert_result(tl_light_set(NULL, s->ids[0], &LAMP), TL_ERROR_ARGUMENT, "world is null");
    assert_result(tl_light_set(s->world, s->ids[0], NULL), TL_ERROR_ARGUMENT, "light is null");
    assert_result(tl_light_remove(NULL, s->ids[0]), TL_ERROR_ARGUMENT, "world is null");
    assert_true(id.index == 7 && id.generation == 7);
    stage_close(s);
}

TEST(a_stale_id_is_an_error_and_removes_nothing) {
    stage *s = stage_open(stage_desc(9, 9, 1));
    assert_result(tl_light_remove(s->world, (tl_light_id){1, 1}), TL_ERROR_ARGUMENT, "stale");
    stage_add(s, LAMP);
    const tl_light_id old = s->ids[0];
    stage_remove(s, 0);
    assert_result(tl_light_remove(s->world, (tl_light_id){old.index, old.generation + 1}), TL_ERROR_ARGUMENT, "stale");
    stage_add(s, LAMP);
    const tl_light_id stale[] = {old, {0, 0}, {0, 1}, {2, 1}, {UINT32_MAX, 1}};
    for (size_t i = 0; i < sizeof stale / sizeof *stale; i++) {
        assert_result(tl_light_remove(s->world, stale[i]), TL_ERROR_ARGUMENT, "stale");
        assert_result(tl_light_set(s->world, stale[i], &(tl_light){0}), TL_ERROR_ARGUMENT, "stale");
    }
    assert_int_equal(stage_level(s, 0, 4, 4), 255);
    stage_close(s);
}

TEST(a_layer_that_is_off_takes_no_lights) {
    tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, 9, 9);
    desc.layers[TL_DYNAMIC].channels = 0;
    tl_world *world = scene_world(&desc, NULL);
    tl_light_id id = {1, 1};
    assert_result(tl_light_add(world, &LAMP, &id), TL_ERROR_ARGUMENT, "off");
    assert_result(tl_light_set(world, id, &LAMP), TL_ERROR_ARGUMENT, "off");
    tl_world_destroy(world);
}

TEST(one_light_too_many_is_refused) {
    stage *s = stage_open(stage_desc(9, 9, 1));
    tl_light_id id;
    for (int i = 0; i < TL_MAX_LIGHTS; i++) must(tl_light_add(s->world, &(tl_light){0}, &id));
    assert_result(tl_light_add(s->world, &LAMP, &id), TL_ERROR_LIMIT, "1048576");
    assert_ok(tl_light_remove(s->world, id));
    stage_add(s, LAMP);
    assert_int_equal(stage_level(s, 0, 4, 4), 255);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_light_is_refused),
        cmocka_unit_test(a_stale_id_is_an_error_and_removes_nothing),
        cmocka_unit_test(a_layer_that_is_off_takes_no_lights),
        cmocka_unit_test(one_light_too_many_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
