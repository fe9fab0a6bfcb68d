/* Drives the real window with xdotool, and looks at the screen. The tests share one run of the program. */
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "launcher.h"
#include "support/timing.h"
#include "support/unit.h"

enum { PATIENCE_SECONDS = 30, SCREEN_WIDTH = 1300, SCREEN_HEIGHT = 740 };

#define XDOTOOL(...) assert_int_equal(run_to_end(WORDS("xdotool", __VA_ARGS__)).status, 0)

static Display *display;
static pid_t demo;
static char window[32];
static XImage *before;

static XImage *capture(void) {
    return XGetImage(display, DefaultRootWindow(display), 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, AllPlanes, ZPixmap);
}

static void remember_screen(void) {
    if (before) XDestroyImage(before);
    before = capture();
}

static int percent_changed(tl_rect area) {
    XImage *now = capture();
    int changed = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) changed += XGetPixel(now, x, y) != XGetPixel(before, x, y);
    XDestroyImage(now);
    return (100 * changed + area.width * area.height - 1) / (area.width * area.height);
}

static void pause_briefly(long milliseconds) { nanosleep(&(struct timespec){0, milliseconds * 1000000}, NULL); }

/* Waits until the share of an area that differs from the remembered screen lies in a range. */
static void await_change(tl_rect area, int least, int most) {
    const double deadline = now_seconds() + PATIENCE_SECONDS;
    for (int percent; (percent = percent_changed(area)) < least || percent > most; pause_briefly(20))
        if (now_seconds() > deadline) fail_msg("%d%% of the area changed; wanted %d to %d", percent, least, most);
}

static void await_stillness(tl_rect area) {
    const double deadline = now_seconds() + PATIENCE_SECONDS;
    do {
        assert_true(now_seconds() < deadline);
        remember_screen();
        pause_briefly(250);
    } while (percent_changed(area));
}

static const tl_rect small = {0, 0, 640, 360}, large = {0, 0, 1280, 720};

TEST(the_window_opens_twice_as_large_on_a_dense_screen) {
    display = XOpenDisplay(NULL);
    assert_non_null(display);
    static const unsigned char density[] = "Xft.dpi: 192\n";
    XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace, density,
                    sizeof density - 1);
    remember_screen();
    demo = launch(WORDS(demo_program, "--size", "320x180", "--time", "12:00", "--paused", "--no-hud"), -1);
    const outcome found =
        run_to_end(WORDS("timeout", "30", "xdotool", "search", "--sync", "--onlyvisible", "--name", "^tilelight$"));
    assert_int_equal(sscanf(found.text, "%31[0-9]", window), 1);
    XDOTOOL("windowmove", window, "0", "0", "windowfocus", window);
    await_change(small, 90, 100);
    await_change((tl_rect){0, 0, 64, 36}, 100, 100);
    await_stillness(small);
}

/* The view is 80 x 45 tiles at either size, and the lawn beside the player is 16 tiles from its top. */
TEST(a_click_digs_the_tile_under_the_mouse) {
    XDOTOOL("mousemove", "340", "132", "click", "1");
    await_change((tl_rect){336, 128, 8, 8}, 90, 100);
    await_stillness(small);
}

TEST(a_placed_lamp_lights_the_rock_and_no_more_once_dug) {
    const tl_rect cave = {400, 200, 40, 24};
    XDOTOOL("key", "3", "mousemove", "420", "220", "click", "3");
    await_change(cave, 90, 100);
    XDOTOOL("click", "1");
    await_change(small, 0, 0);
}

TEST(the_style_key_steps_forth_and_back) {
    XDOTOOL("key", "v");
    await_change(small, 20, 100);
    XDOTOOL("key", "shift+v");
    await_change(small, 0, 0);
}

TEST(a_resized_window_is_filled_and_still_digs_under_the_mouse) {
    XDOTOOL("windowsize", window, "1280", "720");
    await_change((tl_rect){1200, 0, 80, 40}, 100, 100);
    await_change((tl_rect){1200, 680, 80, 40}, 90, 100);
    await_stillness(large);
    XDOTOOL("mousemove", "744", "264", "click", "1");
    await_change((tl_rect){736, 256, 16, 16}, 90, 100);
}

TEST(escape_ends_the_program) {
    XDOTOOL("key", "Escape");
    await_change((tl_rect){0, 0, 64, 36}, 100, 100);
    const int status = wait_for(demo);
    demo = 0;
    assert_int_equal(status, 0);
}

int main(void) {
    start_virtual_display();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_opens_twice_as_large_on_a_dense_screen),
        cmocka_unit_test(a_click_digs_the_tile_under_the_mouse),
        cmocka_unit_test(a_placed_lamp_lights_the_rock_and_no_more_once_dug),
        cmocka_unit_test(the_style_key_steps_forth_and_back),
        cmocka_unit_test(a_resized_window_is_filled_and_still_digs_under_the_mouse),
        cmocka_unit_test(escape_ends_the_program),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    if (demo > 0) kill(demo, SIGTERM);
    if (before) XDestroyImage(before);
    if (display) XCloseDisplay(display);
    return failures;
}
