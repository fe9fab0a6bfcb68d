/* Budgets, moves, threads and memory at 8400 x 2400, and edits at ten times the cells. */
#include <stdio.h>
#include <stdlib.h>

#include "support/hooks.h"
#include "support/random.h"
#include "support/scenes.h"
#include "support/timing.h"

enum { WIDTH = 8400, HEIGHT = 2400, ROUNDS = 5, MAX_FRAMES = 20000, FOCUS_X = 600, FOCUS_Y = 1200, STRIP = 16 };

static bool is_past(void *user) { return now_seconds() >= *(const double *)user; }

/* Frames of 1 ms until the world has caught up, with a torch placed at the focus in each. */
static void time_budget(tl_world *world, const char *after, bool expects_torches) {
    static double overruns[MAX_FRAMES];
    int frames = 0, late_torches = 0;
    for (bool caught_up = false; !caught_up && frames < MAX_FRAMES; frames++) {
        must(tl_set_tile(world, FOCUS_X, FOCUS_Y, frames % 2 ? AIR : TORCH));
        double deadline = now_seconds() + 1e-3;
        must(tl_update_within(world, &(tl_budget){FOCUS_X, FOCUS_Y, is_past, &deadline}, &caught_up));
        overruns[frames] = now_seconds() - deadline;
        const int full = info_of(world).desc.layers[TL_BLOCK].max_level;
        late_torches += (level_at(world, TL_BLOCK, 0, FOCUS_X, FOCUS_Y) == full) == frames % 2;
    }
    const double median = median_of(overruns, frames);
    printf("1 ms budget after %-22s %5d frames; overrun in ms: median %.3f, 99%% %.3f, worst %.3f", after, frames,
           median * 1e3, overruns[frames * 99 / 100] * 1e3, overruns[frames - 1] * 1e3);
    printf(expects_torches ? "; %d torches late\n" : "\n", late_torches);
}

static void time_budgets(const tl_world_desc *desc, const tl_tile *tiles) {
    tl_world *world = scene_world(desc, NULL);
    must(tl_set_tiles(world, info_of(world).bounds, tiles, WIDTH));
    time_budget(world, "a whole new world", true);
    rng r = {1};
    for (int i = 0; i < 1000000; i++) {
        const int x = rng_between(&r, 2 * FOCUS_X, WIDTH - 1), y = rng_below(&r, HEIGHT);
        must(tl_set_tile(world, x, y, (tl_tile)rng_below(&r, SCENE_TILES)));
    }
    time_budget(world, "a million edits", true);
    must(tl_set_material(world, ROCK, &SCENE_MATERIALS[WALL]));
    time_budget(world, "a new material for rock", false);
    print_figure("memory", (double)info_of(world).bytes / (WIDTH * HEIGHT), "bytes a cell");
    tl_world_destroy(world);
}

static double seconds_to_light(const tl_world_desc *desc, const tl_tile *tiles) {
    tl_world *world = scene_world(desc, NULL);
    must(tl_set_tiles(world, info_of(world).bounds, tiles, WIDTH));
    const double start = now_seconds();
    must(tl_update(world));
    const double seconds = now_seconds() - start;
    tl_world_destroy(world);
    return seconds;
}

static void time_threads(const tl_world_desc *desc, const tl_tile *tiles) {
    tl_world_desc threaded = *desc;
    threaded.jobs = start_threads(2);
    double one[ROUNDS], two[ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        one[round] = seconds_to_light(desc, tiles), two[round] = seconds_to_light(&threaded, tiles);
    stop_threads(threaded.jobs);
    print_comparison("whole world: one thread, two", one, two, ROUNDS);
}

static double seconds_per_torch(tl_world *world, uint64_t seed) {
    rng r = {seed};
    const double start = now_seconds();
    for (int i = 0; i < 2000; i++) {
        must(tl_set_tile(world, FOCUS_X + rng_below(&r, 240), FOCUS_Y + rng_below(&r, 135), i % 8 ? AIR : TORCH));
        must(tl_update(world));
    }
    return (now_seconds() - start) / 2000;
}

static double seconds_per_move(tl_world *world, const tl_tile *tiles) {
    const tl_rect bounds = info_of(world).bounds;
    const double start = now_seconds();
    must(tl_world_move(world, bounds.x + STRIP, 0));
    must(tl_set_tiles(world, (tl_rect){bounds.x + bounds.width, 0, STRIP, HEIGHT}, tiles + bounds.x, WIDTH));
    must(tl_update(world));
    return now_seconds() - start;
}

static void time_growth(const tl_world_desc *desc, const tl_tile *tiles) {
    tl_world_desc wide = *desc;
    wide.width *= 10;
    tl_world *worlds[] = {scene_world(desc, tiles), scene_world(&wide, NULL)};
    for (int x = 0; x < wide.width; x += wide.width - WIDTH)
        must(tl_set_tiles(worlds[1], (tl_rect){x, 0, WIDTH, HEIGHT}, tiles, WIDTH));
    must(tl_update(worlds[1]));
    double seconds[2][ROUNDS];
    for (int i = 0; i < 2 * ROUNDS; i++) seconds[i % 2][i / 2] = seconds_per_torch(worlds[i % 2], (uint64_t)i / 2);
    print_comparison("an edit: this world, ten times as wide", seconds[0], seconds[1], ROUNDS);
    for (int i = 0; i < 2 * ROUNDS; i++) seconds[i % 2][i / 2] = seconds_per_move(worlds[i % 2], tiles);
    print_comparison("a move by 16 columns: likewise", seconds[0], seconds[1], ROUNDS);
    tl_world_destroy(worlds[0]), tl_world_destroy(worlds[1]);
}

int main(void) {
    tl_tile *tiles = cave_tiles(WIDTH, HEIGHT, 21);
    for (tl_preset preset = TL_PRESET_CLASSIC; preset <= TL_PRESET_COLOR; preset++) {
        const tl_world_desc desc = tl_world_preset(preset, WIDTH, HEIGHT);
        printf("\n%s, 8400 x 2400; comparisons are in microseconds\n", preset == TL_PRESET_COLOR ? "COLOR" : "CLASSIC");
        time_budgets(&desc, tiles);
        time_threads(&desc, tiles);
        time_growth(&desc, tiles);
    }
    free(tiles);
    return EXIT_SUCCESS;
}
