/* Times tl_draw at 1080p in a COLOR world of 8400 x 2400. usage: bench_draw [seed] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plain.h"
#include "support/random.h"
#include "support/scenes.h"
#include "support/timing.h"

enum { WIDTH = 8400, HEIGHT = 2400, ROUNDS = 21, LIGHTS = 1000 };

typedef struct {
    const char *name;
    double zoom, speed; /* pixels a tile; tiles a frame */
    tl_style style;
    bool time_passes, lights_move;
} scenario;

typedef enum { BESIDE_ONE_TEXEL, BESIDE_PLAIN, CPU_TIME } measure;

static tl_world *world;
static tl_renderer *renderer;
static tl_light_id lights[LIGHTS];
static rng random_numbers;

static void scatter_lights(tl_rect area) {
    for (int i = 0; i < LIGHTS; i++) {
        const tl_light light = {area.x + rng_below(&random_numbers, area.width),
                                area.y + rng_below(&random_numbers, area.height),
                                3,
                                {0.5F, 0.9F, 0.2F}};
        must(lights[i].generation ? tl_light_set(world, lights[i], &light) : tl_light_add(world, &light, &lights[i]));
    }
}

static double start_frame(void) {
    fill_canvas(1, 1, 1, 1);
    gl.Finish();
    return now_seconds();
}

static double end_frame(double start, measure what) {
    if (what != CPU_TIME) gl.Finish();
    return now_seconds() - start;
}

static void run(const scenario *scene, measure what) {
    const double width = SCREEN_WIDTH / scene->zoom, height = SCREEN_HEIGHT / scene->zoom;
    const double top = height < HEIGHT / 2.0 ? HEIGHT / 5.0 - height / 8 : 0;
    const int rounds = scene->zoom > 2 ? ROUNDS : ROUNDS / 3;
    double theirs[ROUNDS], ours[ROUNDS];
    for (int round = -1; round < rounds; round++) {
        const double left = width < WIDTH ? 100 + scene->speed * (round + 1) : 0;
        const tl_rect area = {(int)left, (int)top, (int)width, height < HEIGHT ? (int)height : HEIGHT};
        if (scene->speed > 0)
            must(tl_set_tile(world, area.x + area.width / 2, HEIGHT / 5 + 18, round % 2 ? TORCH : AIR));
        if (scene->lights_move) scatter_lights(area);
        must(tl_update(world));
        tl_frame frame = tl_frame_for_view(left, top, (float)width, (float)height);
        frame.style = scene->style;
        frame.mix = tl_mix_for_hour(scene->time_passes ? 17.5F + (float)round / 100 : 17.5F);

        double start = start_frame();
        must(tl_draw(renderer, world, &frame));
        ours[round < 0 ? 0 : round] = end_frame(start, what);
        start = start_frame();
        if (what != BESIDE_ONE_TEXEL || round < 0)
            plain_upload(world, &frame.mix, area, what == BESIDE_ONE_TEXEL || frame.style == TL_STYLE_SMOOTH);
        plain_multiply();
        theirs[round < 0 ? 0 : round] = end_frame(start, what);
    }
    for (int i = 0; i < LIGHTS && scene->lights_move; i++) must(tl_light_remove(world, lights[i]));
    memset(lights, 0, sizeof lights);
    print_comparison(scene->name, theirs, ours, rounds);
}

static void run_all(const char *title, const char *baseline, measure what, const scenario *scenes) {
    print_heading(title, baseline);
    for (; scenes->name; scenes++) run(scenes, what);
}

static void time_creation(void) {
    const double start = now_seconds();
    tl_renderer_destroy(new_renderer());
    print_figure("making a renderer", (now_seconds() - start) * 1e3, "ms");
}

int main(int argc, char **argv) {
    static const scenario STYLES[] = {{"smooth", 16, 0.3, TL_STYLE_SMOOTH},
                                      {"tiles", 16, 0.3, TL_STYLE_TILES},
                                      {"dither", 16, 0.3, TL_STYLE_DITHER},
                                      {"stipple", 16, 0.3, TL_STYLE_STIPPLE},
                                      {0}};
    static const scenario CALLS[] = {{"still", 16, 0},
                                     {"walking, one edit a frame", 16, 0.3},
                                     {"sunset", 16, 0, .time_passes = true},
                                     {"1000 moving lights", 16, 0, .lights_move = true},
                                     {"scrolling 20 tiles a frame", 16, 20},
                                     {"a new screen each frame", 16, 130},
                                     {0}};
    static const scenario FRAMES[] = {{"48 pixels a tile, sunset", 48, 0.1, .time_passes = true},
                                      {"sunset", 16, 0.3, .time_passes = true},
                                      {"1000 moving lights", 16, 0.3, .lights_move = true},
                                      {"scrolling 20 tiles a frame", 16, 20},
                                      {"a new screen each frame", 16, 130},
                                      {"8 pixels a tile, sunset", 8, 1, .time_passes = true},
                                      {"4 pixels a tile", 4, 2},
                                      {"4 pixels a tile, sunset", 4, 2, .time_passes = true},
                                      {"2 pixels a tile", 2, 4},
                                      {"2 pixels a tile, sunset", 2, 4, .time_passes = true},
                                      {"1 pixel a tile", 1, 8},
                                      {"1 pixel a tile, sunset", 1, 8, .time_passes = true},
                                      {"the whole world", (double)SCREEN_WIDTH / WIDTH, 1},
                                      {"the whole world, sunset", (double)SCREEN_WIDTH / WIDTH, 1, .time_passes = true},
                                      {0}};
    static const scenario TILES[] = {{"sunset", 16, 0.3, TL_STYLE_TILES, true},
                                     {"4 pixels a tile, sunset", 4, 2, TL_STYLE_TILES, true},
                                     {"1 pixel a tile", 1, 8, TL_STYLE_TILES},
                                     {"1 pixel a tile, sunset", 1, 8, TL_STYLE_TILES, true},
                                     {0}};
    random_numbers.state = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    const tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, WIDTH, HEIGHT);
    tl_tile *tiles = cave_tiles(WIDTH, HEIGHT, random_numbers.state);
    world = scene_world(&desc, tiles);
    free(tiles);
    open_context(false);
    open_canvas(SCREEN_WIDTH, SCREEN_HEIGHT, GL_RGBA8, 0);
    renderer = new_renderer();
    plain_start();

    printf("\nDrawing on %s\n", gl.GetString(GL_RENDERER));
    run_all("A frame, walking with one edit", "one texel", BESIDE_ONE_TEXEL, STYLES);
    run_all("Time until tl_draw returns", "CPU mixing", CPU_TIME, CALLS);
    run_all("A smooth frame", "CPU mixing", BESIDE_PLAIN, FRAMES);
    run_all("A frame of tiles", "CPU mixing", BESIDE_PLAIN, TILES);
    time_creation();

    const bool failed = gl.GetError() != GL_NO_ERROR;
    plain_stop();
    tl_renderer_destroy(renderer);
    close_context();
    tl_world_destroy(world);
    return failed;
}
