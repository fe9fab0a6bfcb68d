#include "game/controls.h"

#include "suites.h"
#include "support/unit.h"

static input devices;
static controls scheme;

static void reset(bool two_button) { devices = (input){0}, scheme = (controls){two_button}; }

static intent next_frame(bool top_down) {
    const intent wish = controls_read(&scheme, &devices, top_down);
    input_forget_frame(&devices);
    return wish;
}

static intent press(int key) {
    button_set(&devices.keys[key], true);
    return next_frame(false);
}

static intent release(int key) {
    button_set(&devices.keys[key], false);
    next_frame(false);
    return next_frame(false);
}

static intent with_pad(GLFWgamepadstate pad) {
    input_set_gamepad(&devices, &pad);
    return next_frame(false);
}

TEST(arrows_run_and_jump) {
    reset(false);
    assert_true(press(GLFW_KEY_LEFT).x == -1);
    assert_true(press(GLFW_KEY_RIGHT).x == 0);
    assert_true(release(GLFW_KEY_LEFT).x == 1);
    assert_true(press(GLFW_KEY_UP).jump_pressed);
    const intent held = next_frame(false);
    assert_true(held.jump_held && !held.jump_pressed && held.y == -1);
    assert_false(release(GLFW_KEY_UP).jump_held);
    assert_true(press(GLFW_KEY_SPACE).jump_pressed);
    assert_true(press(GLFW_KEY_DOWN).y == 1);
}

TEST(the_stick_and_the_cross_move_and_a_and_b_jump) {
    reset(false);
    assert_true(with_pad((GLFWgamepadstate){.axes = {0.2f, -0.1f}}).x == 0);
    const intent slanted = with_pad((GLFWgamepadstate){.axes = {-0.5f, 0.75f}});
    assert_true(slanted.x == -0.5f && slanted.y == 0.75f);
    assert_true(with_pad((GLFWgamepadstate){.buttons[GLFW_GAMEPAD_BUTTON_DPAD_RIGHT] = 1}).x == 1);
    const intent up = with_pad((GLFWgamepadstate){.buttons[GLFW_GAMEPAD_BUTTON_DPAD_UP] = 1});
    assert_true(up.y == -1 && !up.jump_pressed);
    assert_true(with_pad((GLFWgamepadstate){.buttons[GLFW_GAMEPAD_BUTTON_A] = 1}).jump_pressed);
    const intent held = with_pad((GLFWgamepadstate){.buttons[GLFW_GAMEPAD_BUTTON_A] = 1});
    assert_true(held.jump_held && !held.jump_pressed);
    assert_true(with_pad((GLFWgamepadstate){.buttons[GLFW_GAMEPAD_BUTTON_B] = 1}).jump_pressed);
}

static float direction_of(int key) {
    reset(true);
    return press(key).x;
}

TEST(each_half_of_the_keyboard_is_one_button) {
    for (const char *key = "`12345QWERTASDFGZXCVB"; *key; key++) assert_true(direction_of(*key) == -1);
    for (const char *key = "67890-=YUIOP[]\\HJKL;'NM,./"; *key; key++) assert_true(direction_of(*key) == 1);
    assert_true(direction_of(GLFW_KEY_TAB) == -1 && direction_of(GLFW_KEY_LEFT_SHIFT) == -1);
    assert_true(direction_of(GLFW_KEY_ENTER) == 1 && direction_of(GLFW_KEY_RIGHT_SHIFT) == 1);
    assert_true(direction_of(GLFW_KEY_ESCAPE) == 0 && direction_of(GLFW_KEY_F4) == 0);
}

TEST(the_other_half_jumps_while_moving) {
    reset(true);
    assert_false(press(GLFW_KEY_A).jump_pressed);
    assert_false(press(GLFW_KEY_S).jump_pressed);
    const intent leftwards = press(GLFW_KEY_K);
    assert_true(leftwards.x == -1 && leftwards.jump_pressed);

    release(GLFW_KEY_S);
    const intent turned = release(GLFW_KEY_A);
    assert_true(turned.x == 1 && !turned.jump_held);
    const intent rightwards = press(GLFW_KEY_Q);
    assert_true(rightwards.x == 1 && rightwards.jump_pressed);
}

TEST(from_above_the_other_half_turns_up_or_down) {
    reset(true);
    press(GLFW_KEY_A), press(GLFW_KEY_K);
    const intent up = next_frame(true);
    assert_true(up.x == 0 && up.y == -1);
    release(GLFW_KEY_A), press(GLFW_KEY_A);
    assert_true(next_frame(true).y == 1);
}

int test_controls(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrows_run_and_jump),
        cmocka_unit_test(the_stick_and_the_cross_move_and_a_and_b_jump),
        cmocka_unit_test(each_half_of_the_keyboard_is_one_button),
        cmocka_unit_test(the_other_half_jumps_while_moving),
        cmocka_unit_test(from_above_the_other_half_turns_up_or_down),
    };
    return cmocka_run_group_tests_name("controls", tests, NULL, NULL);
}
