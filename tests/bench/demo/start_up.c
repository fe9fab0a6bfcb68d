/* How long the demo takes to start and to draw, as a user runs it, and where the start's time goes. */
#include <stdio.h>
#include <stdlib.h>

#include "demo/launcher.h"
#include "support/timing.h"
#include "world/home.h"
#include "world/overworld.h"
#include "world/terrain.h"

enum { ROUNDS = 3, TIMED_FRAMES = 40 };

static double seconds_to_run(const char *const *words) {
    double seconds[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        const double start = now_seconds();
        if (wait_for(launch(words, -1))) exit(EXIT_FAILURE);
        seconds[i] = now_seconds() - start;
    }
    return median_of(seconds, ROUNDS);
}

static void time_scene(const char *scene) {
    char name[80], frames[16];
    snprintf(frames, sizeof frames, "%d", 1 + TIMED_FRAMES);
    const double first = seconds_to_run(WORDS(demo_program, "--scene", scene, "--frames", "1"));
    const double more = seconds_to_run(WORDS(demo_program, "--scene", scene, "--frames", frames));
    snprintf(name, sizeof name, "%s: start, first frame and exit", scene);
    print_figure(name, 1e3 * first, "ms");
    snprintf(name, sizeof name, "%s: each later frame", scene);
    print_figure(name, 1e3 * (more - first) / TIMED_FRAMES, "ms");
}

static void time_step(const char *name, bool failed, double *start) {
    if (failed) fprintf(stderr, "%s\n", tl_last_error()), exit(EXIT_FAILURE);
    print_figure(name, 1e3 * (now_seconds() - *start), "ms");
    *start = now_seconds();
}

static void time_sandbox_world(void) {
    terrain land = {overworld_generate, OVERWORLD_TOP, {0, 0, OVERWORLD_WIDTH, OVERWORLD_HEIGHT}};
    tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, 1, 1);
    desc.sky_source = TL_SKY_FROM_BEHIND;
    double start = now_seconds();
    time_step("8400 x 2400: open", terrain_open(&land) || terrain_light(&land, desc), &start);
    time_step("8400 x 2400: load the first view", terrain_load(&land, HOME_X - 88, HOME_X + 88), &start);
    time_step("8400 x 2400: load the rest, in the background", terrain_load(&land, 0, OVERWORLD_WIDTH), &start);
    time_step("8400 x 2400: light it all, in the background", tl_update(land.world), &start);
    terrain_close(&land);
}

int main(void) {
    start_virtual_display();
    puts("\nThe demo at 1280 x 720, on a virtual display");
    time_scene("sandbox");
    time_scene("endless");
    time_scene("bake");
    time_sandbox_world();
    return 0;
}
