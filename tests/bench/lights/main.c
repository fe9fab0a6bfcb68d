/* Moving lights beside plain shadowcasting; then still lights, threads and the budget. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "lights/ray_reference.h"
#include "shadowcast.h"
#include "support/hooks.h"
#include "support/random.h"
#include "support/scenes.h"
#include "support/timing.h"

enum { ROUNDS = 9 };

typedef enum { OPEN, PILLARS, CAVES, WET_CAVES, WET_PILLARS } place;

typedef struct {
    const char *name;
    place place;
    int width, height, count;
    float radius;
    tl_preset preset;
} setting;

typedef struct {
    tl_world *world;
    tl_tile *tiles;
    tl_light *lights;
    tl_light_id *ids;
    int count;
    rng r;
} scene;

static tl_tile *tiles_for(const setting *s, rng *r) {
    tl_tile *tiles = cave_tiles(s->width, s->height, 7);
    for (int i = 0; i < s->width * s->height; i++) {
        if (s->place == OPEN) tiles[i] = AIR;
        else if (s->place == CAVES) tiles[i] = tiles[i] == ROCK || tiles[i] == WALL ? ROCK : AIR;
        else if (s->place != WET_CAVES)
            tiles[i] = rng_one_in(r, 100) ? WALL : s->place == WET_PILLARS && tiles[i] == WATER ? WATER : AIR;
    }
    return tiles;
}

static scene open_scene(const setting *s, tl_simd simd, tl_jobs jobs) {
    scene made = {.count = s->count, .r = {1}};
    tl_world_desc desc = tl_world_preset(s->preset, s->width, s->height);
    desc.simd = simd, desc.jobs = jobs;
    made.tiles = tiles_for(s, &made.r);
    made.world = scene_world(&desc, made.tiles);
    made.lights = must_allocate((size_t)s->count, sizeof *made.lights);
    made.ids = must_allocate((size_t)s->count, sizeof *made.ids);
    for (int i = 0; i < s->count;) {
        const int x = rng_below(&made.r, s->width), y = rng_below(&made.r, s->height);
        if (made.tiles[y * s->width + x] != AIR) continue;
        made.lights[i] = (tl_light){.x = x + 0.5, .y = y + 0.5, .radius = s->radius, .color = {0.3F, 0.2F, 0.1F}};
        must(tl_light_add(made.world, &made.lights[i], &made.ids[i]));
        i++;
    }
    must(tl_update(made.world));
    return made;
}

static void close_scene(scene *s) {
    tl_world_destroy(s->world);
    free(s->tiles), free(s->lights), free(s->ids);
}

/* Gives the seconds that the library's calls took. */
static double move_lights(scene *s, int count) {
    for (tl_light *light = s->lights; light < s->lights + count; light++)
        light->x = floor(light->x) + rng_unit(&s->r), light->y = floor(light->y) + rng_unit(&s->r);
    const double start = now_seconds();
    for (int i = 0; i < count; i++) must(tl_light_set(s->world, s->ids[i], &s->lights[i]));
    return now_seconds() - start;
}

static double time_frame(scene *s, int moving) {
    const double setting_time = move_lights(s, moving), start = now_seconds();
    must(tl_update(s->world));
    return setting_time + now_seconds() - start;
}

static void compare_with_plain(const setting *s, tl_simd simd) {
    scene lit = open_scene(s, simd, (tl_jobs){0});
    const int channels = info_of(lit.world).desc.layers[TL_DYNAMIC].channels;
    const plain_map map = {s->width, s->height, channels, lit.tiles,
                           must_allocate((size_t)s->width * (size_t)s->height, (size_t)channels)};
    double plain[ROUNDS], ours[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        ours[round] = time_frame(&lit, s->count);
        const double start = now_seconds();
        shadowcast_frame(&map, lit.lights, s->count);
        plain[round] = now_seconds() - start;
    }
    print_comparison(s->name, plain, ours, ROUNDS);
    free(map.levels);
    close_scene(&lit);
}

/* The plain way to get glass and water is a ray to each cell. */
static void compare_with_rays(const setting *s) {
    scene lit = open_scene(s, TL_SIMD_128, (tl_jobs){0});
    const ray_map map = {{0, 0, s->width, s->height}, false, lit.tiles, SCENE_MATERIALS};
    double plain[ROUNDS], ours[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        ours[round] = time_frame(&lit, s->count) / s->count;
        const tl_light *light = &lit.lights[round];
        const int radius = (int)s->radius;
        const double start = now_seconds();
        for (int y = -radius; y <= radius; y++)
            for (int x = -radius; x <= radius; x++)
                if (x * x + y * y < radius * radius)
                    ray_passed(&map, light->x, light->y, (int)light->x + x, (int)light->y + y);
        plain[round] = now_seconds() - start;
    }
    print_comparison(s->name, plain, ours, ROUNDS);
    close_scene(&lit);
}

static void time_still_lights(void) {
    enum { REPEATS = 2000 };
    scene s = open_scene(&(setting){"", CAVES, 1000, 500, 1000, 12, TL_PRESET_COLOR}, TL_SIMD_BEST, (tl_jobs){0});
    const double start = now_seconds();
    for (int i = 0; i < REPEATS; i++) must(tl_update(s.world));
    printf("\n1,000 lights of radius 12, RGB\n");
    print_figure("an update with all still", (now_seconds() - start) / REPEATS * 1e6, "us");
    double frames[REPEATS];
    for (int i = 0; i < REPEATS; i++) frames[i] = time_frame(&s, 1);
    print_figure("a frame with one moving", median_of(frames, REPEATS) * 1e6, "us");
    close_scene(&s);
}

static void compare_threads(const setting *s) {
    const tl_jobs jobs = start_threads(2);
    scene alone = open_scene(s, TL_SIMD_BEST, (tl_jobs){0}), shared = open_scene(s, TL_SIMD_BEST, jobs);
    double one[ROUNDS], two[ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        one[round] = time_frame(&alone, s->count), two[round] = time_frame(&shared, s->count);
    print_comparison(s->name, one, two, ROUNDS);
    close_scene(&alone), close_scene(&shared);
    stop_threads(jobs);
}

static bool is_past(void *deadline) { return now_seconds() >= *(const double *)deadline; }

/* The median over rounds of a round's worst overrun, which leaves out the system's own pauses. */
static void time_overrun(const setting *s) {
    scene lit = open_scene(s, TL_SIMD_BEST, (tl_jobs){0});
    double worst[ROUNDS] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        move_lights(&lit, s->count);
        for (bool caught_up = false; !caught_up;) {
            double deadline = now_seconds() + 1e-3;
            must(
                tl_update_within(lit.world, &(tl_budget){s->width / 2, s->height / 2, is_past, &deadline}, &caught_up));
            worst[round] = fmax(worst[round], now_seconds() - deadline);
        }
    }
    print_figure(s->name, median_of(worst, ROUNDS) * 1e3, "ms");
    close_scene(&lit);
}

int main(void) {
    static const setting MANY = {"10,000 of radius 8, caves, mono", CAVES, 1000, 600, 10000, 8, TL_PRESET_CLASSIC};
    static const setting MANY_WET = {
        "10,000 of radius 16, wet caves, RGB", WET_CAVES, 1500, 900, 10000, 16, TL_PRESET_COLOR};
    static const setting WIDE = {"40 of radius 100, pillars, mono", PILLARS, 700, 500, 40, 100, TL_PRESET_CLASSIC};
    static const setting WIDE_WET = {
        "40 of radius 100, pillars and water, RGB", WET_PILLARS, 700, 500, 40, 100, TL_PRESET_COLOR};
    static const setting WIDEST = {"12 of radius 256, pillars, mono", PILLARS, 900, 900, 12, 256, TL_PRESET_CLASSIC};
    static const setting WIDEST_WET = {
        "12 of radius 256, pillars and water, RGB", WET_PILLARS, 900, 900, 12, 256, TL_PRESET_COLOR};
    const setting moving[] = {
        {"5 of radius 6, a 40 x 30 room, mono", PILLARS, 40, 30, 5, 6, TL_PRESET_RETRO},
        {"1,000 of radius 3, open, RGB", OPEN, 240, 135, 1000, 3, TL_PRESET_COLOR},
        {"200 of radius 20, pillars, mono", PILLARS, 240, 135, 200, 20, TL_PRESET_CLASSIC},
        MANY,
        MANY_WET,
        WIDE,
        {"40 of radius 100, caves, mono", CAVES, 700, 500, 40, 100, TL_PRESET_CLASSIC},
        WIDE_WET,
        WIDEST,
    };
    static const char *const TITLES[] = {[TL_SIMD_128] = "all lights moving, a frame; 128-bit vectors",
                                         [TL_SIMD_AVX2] = "all lights moving, a frame; AVX2",
                                         [TL_SIMD_AVX512] = "all lights moving, a frame; AVX-512"};
    const tl_world_desc probe = tl_world_preset(TL_PRESET_RETRO, 1, 1);
    tl_world *world = scene_world(&probe, NULL);
    for (int simd = (int)info_of(world).desc.simd; simd >= TL_SIMD_128; simd--) {
        print_heading(TITLES[simd], "shadowcast");
        for (size_t i = 0; i < sizeof moving / sizeof *moving; i++) compare_with_plain(&moving[i], (tl_simd)simd);
    }
    tl_world_destroy(world);
    print_heading("a light through water; 128-bit vectors", "a ray a cell");
    compare_with_rays(&MANY_WET), compare_with_rays(&WIDE_WET);
    time_still_lights();

    print_heading("all lights moving, on two threads", "one thread");
    compare_threads(&MANY), compare_threads(&MANY_WET), compare_threads(&WIDE);

    printf("\nworst overrun of a 1 ms budget\n");
    time_overrun(&MANY), time_overrun(&MANY_WET), time_overrun(&WIDE), time_overrun(&WIDE_WET);
    time_overrun(&WIDEST), time_overrun(&WIDEST_WET);
    return 0;
}
