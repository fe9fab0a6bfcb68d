/* Times the baker. An argument picks the parts whose name holds it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bake/levels.h"
#include "bake/reference.h"
#include "support/hooks.h"
#include "support/timing.h"

enum { ROUNDS = 7 };

static level caves(int width, int height, uint64_t seed) {
    level l = empty_level(width, height);
    free(l.tiles);
    l.tiles = cave_tiles(width, height, seed);
    return l;
}

/* In open cells of `within`. */
static void add_lamps(level *l, tl_rect within, int count, float reach) {
    rng r = {11};
    while (count > 0) {
        const int x = within.x + rng_below(&r, within.width), y = within.y + rng_below(&r, within.height);
        if (l->tiles[y * l->bounds.width + x] != AIR) continue;
        const int width = rng_between(&r, 1, 4), height = rng_between(&r, 1, 4);
        add_emitter(l, (tl_rect){x, y, width, height}, (tl_rgb){1, rng_unit(&r), 0.4F}, reach);
        count--;
    }
}

/* Sky over the top edge, a lamp for each torch, and one for each row of lava. */
static level furnished_caves(int width, int height) {
    level l = caves(width, height, 7);
    for (int x = 0; x < width; x += 1024) add_emitter(&l, (tl_rect){x, -1, 1024, 1}, (tl_rgb){0.8F, 0.9F, 1}, 128);
    for (int y = 0; y < height; y++)
        for (int x = 0, length; x < width; x += length) {
            const tl_tile *tile = &l.tiles[y * width + x];
            for (length = 1; x + length < width && tile[length] == *tile;) length++;
            if (*tile == TORCH) add_emitter(&l, (tl_rect){x, y, length, 1}, (tl_rgb){1, 0.7F, 0.35F}, 16);
            if (*tile == LAVA) add_emitter(&l, (tl_rect){x, y, length, 1}, (tl_rgb){0.8F, 0.3F, 0.1F}, 10);
        }
    return l;
}

/* With the update that shows it. */
static double time_bake(const level *l, tl_world *world) {
    const double start = now_seconds();
    must(tl_bake(world, &l->bake));
    must(tl_update(world));
    return now_seconds() - start;
}

static void compare_with_reference(const char *name, level l) {
    enum { SLOW_ROUNDS = 3 };
    add_lamps(&l, l.bounds, 8, 48);
    tl_world *world = baked_world(&l);
    double baseline[SLOW_ROUNDS], ours[SLOW_ROUNDS], error = 0;
    uint8_t *levels = baked_levels(world);
    const size_t count = baked_level_count(world);
    for (int round = 0; round < SLOW_ROUNDS; round++) {
        const double start = now_seconds();
        uint8_t *wanted = reference_bake(&l, 256, 1);
        baseline[round] = now_seconds() - start;
        ours[round] = time_bake(&l, world);
        for (size_t i = 0; i < count; i++) error += abs(levels[i] - wanted[i]);
        free(wanted);
    }
    print_comparison(name, baseline, ours, SLOW_ROUNDS);
    print_figure("  mean difference", error / SLOW_ROUNDS / (double)count, "levels");
    free(levels);
    tl_world_destroy(world);
    free_level(&l);
}

static level rooms(int walls, tl_simd simd) {
    rng r = {3};
    level l = empty_level(128, 128);
    l.world.simd = simd;
    scatter_walls(&l, &r, walls);
    return l;
}

static void reference(void) {
    print_heading("Bake 128 x 128, 8 emitters (goal 20x)", "256 rays");
    compare_with_reference("caves with water and lava", caves(128, 128, 5));
    compare_with_reference("open hall", rooms(30, TL_SIMD_BEST));
    compare_with_reference("rubble", rooms(250, TL_SIMD_BEST));
    compare_with_reference("rubble, at most AVX2", rooms(250, TL_SIMD_AVX2));
    compare_with_reference("rubble, 128-bit vectors", rooms(250, TL_SIMD_128));
}

/* Opens or shuts a cell beside the first emitter that is below the ground. */
static double time_door(const level *l, tl_world *world, int round) {
    const tl_rect lamp = l->emitters[0].area;
    const double start = now_seconds();
    must(tl_set_tile(world, lamp.x - 1, lamp.y, round % 2 ? AIR : RED_WALL));
    must(tl_rebake(world, NULL));
    must(tl_update(world));
    return now_seconds() - start;
}

/* The same caves and lamps again and again, in a world of this many copies of which `lit` have lamps. */
static level repeated_caves(int copies, int lit) {
    enum { SIDE = 512 };
    level one = caves(SIDE, SIDE, 9), l = empty_level(SIDE * copies, SIDE);
    for (int i = 0; i < SIDE * SIDE * copies; i++) l.tiles[i] = one.tiles[i / l.bounds.width * SIDE + i % SIDE];
    for (int i = 0; i < lit; i++) add_lamps(&l, (tl_rect){i * SIDE + 128, 128, 256, 256}, 40, 24);
    free_level(&one);
    return l;
}

static void scale(void) {
    level levels[] = {repeated_caves(1, 1), repeated_caves(10, 1), repeated_caves(10, 10)};
    double bakes[3][ROUNDS], doors[3][ROUNDS], held[3], peak[3];
    heap_watch watches[3] = {0};
    tl_world *worlds[3];
    for (int i = 0; i < 3; i++) {
        levels[i].world.allocator = watched_allocator(&watches[i]);
        tl_world *watched = unbaked_world(&levels[i]);
        must(tl_update(watched));
        const size_t before = watches[i].peak_bytes = watches[i].bytes;
        time_bake(&levels[i], watched);
        held[i] = (double)(watches[i].bytes - before), peak[i] = (double)(watches[i].peak_bytes - before);
        tl_world_destroy(watched);
        levels[i].world.allocator = (tl_allocator){0};
        worlds[i] = baked_world(&levels[i]);
    }
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < 3; i++) {
            bakes[i][round] = time_bake(&levels[i], worlds[i]);
            doors[i][round] = time_door(&levels[i], worlds[i], round);
        }
    print_heading("Ten times the world (goal 1x)", "512 x 512");
    print_comparison("bake, the same lamps", bakes[0], bakes[1], ROUNDS);
    print_comparison("rebake a door, ten times the lamps", doors[0], doors[2], ROUNDS);
    print_figure("bake, ten times the lamps", median_of(bakes[2], ROUNDS) * 1e3, "ms");
    const char *const names[] = {"512 x 512", "ten times the world", "and ten times the lamps"};
    for (int i = 0; i < 3; i++) {
        printf("%-48s %18.2f MB held, %6.2f MB at most\n", names[i], held[i] / 1e6, peak[i] / 1e6);
        tl_world_destroy(worlds[i]);
        free_level(&levels[i]);
    }
}

static void compare_threads(const char *name, level l) {
    tl_world *alone = baked_world(&l);
    l.world.jobs = start_threads(2);
    tl_world *helped = baked_world(&l);
    double one[ROUNDS], two[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) one[round] = time_bake(&l, alone), two[round] = time_bake(&l, helped);
    char title[64];
    (void)snprintf(title, sizeof title, "%s, %d emitters", name, (int)l.bake.emitter_count);
    print_comparison(title, one, two, ROUNDS);
    tl_world_destroy(helped);
    tl_world_destroy(alone);
    stop_threads(l.world.jobs);
    free_level(&l);
}

static void threads(void) {
    print_heading("Bake on two threads (goal 1.6x)", "one thread");
    level l = caves(128, 128, 5);
    add_lamps(&l, l.bounds, 8, 48);
    compare_threads("128 x 128", l);
    compare_threads("40 x 30 room", furnished_caves(40, 30));
    compare_threads("256 x 128 level", furnished_caves(256, 128));
    compare_threads("1024 x 512 level", furnished_caves(1024, 512));
    l = caves(256, 128, 5);
    fill(&l, (tl_rect){0, 116, 256, 4}, AIR);
    fill(&l, (tl_rect){0, 120, 256, 8}, LAVA);
    for (int i = 0; i < 2048; i++)
        add_emitter(&l, (tl_rect){i % 256, 120 + i / 256, 1, 1}, (tl_rgb){0.2F, 0.1F, 0}, 10);
    compare_threads("lava lake, cell by cell", l);
    l = caves(TL_MAX_EMITTER_SIDE, 100, 5);
    add_emitter(&l, (tl_rect){0, -1, TL_MAX_EMITTER_SIDE, 1}, (tl_rgb){1, 1, 1}, 64);
    compare_threads("4096 x 100 under the sky", l);
}

static void stored(void) {
    level l = furnished_caves(1024, 512);
    tl_world *world = baked_world(&l);
    const size_t cells = baked_level_count(world) / 3;
    size_t size, count;
    uint8_t *bytes = stored_bake(world, &size);
    uint32_t *colors = must_allocate(2 * cells, sizeof *colors);
    double saves[ROUNDS], loads[ROUNDS], palettes[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        const double start = now_seconds();
        must(tl_bake_save(world, bytes, size, &size));
        const double saved = now_seconds();
        must(tl_bake_load(world, bytes, size));
        must(tl_update(world));
        const double loaded = now_seconds();
        must(tl_read_baked_palette(world, l.bounds, colors, cells, &count, colors + cells, 1024));
        saves[round] = saved - start, loads[round] = loaded - saved, palettes[round] = now_seconds() - loaded;
    }
    printf("\nThe 1024 x 512 level\n");
    print_figure("stored", (double)size / (double)cells, "bytes a cell");
    print_figure("save", median_of(saves, ROUNDS) * 1e3, "ms");
    print_figure("load", median_of(loads, ROUNDS) * 1e3, "ms");
    print_figure("palette", median_of(palettes, ROUNDS) * 1e3, "ms");
    free(colors);
    free(bytes);
    tl_world_destroy(world);
    free_level(&l);
}

static bool is_past(void *deadline) { return now_seconds() >= *(const double *)deadline; }

static void budget(void) {
    level l = empty_level(8400, 2400);
    l.bake.reflectivity = 0;
    for (int x = 0; x < 8400; x += 2800) add_emitter(&l, (tl_rect){x, 0, 2800, 2400}, (tl_rgb){1, 1, 1}, 0);
    tl_world *world = unbaked_world(&l);
    must(tl_update(world));
    printf("\nShow a bake that changes all of 8400 x 2400, 1 ms a frame (goal: 0.2 ms over at most)\n");
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 3; i++) l.emitters[i].color.g /= 2;
        must(tl_bake(world, &l.bake));
        double deadline, worst = 0;
        for (bool caught_up = false; !caught_up;) {
            deadline = now_seconds() + 1e-3;
            must(tl_update_within(world, &(tl_budget){4000, 1000, is_past, &deadline}, &caught_up));
            const double over = now_seconds() - deadline;
            worst = over > worst ? over : worst;
        }
        print_figure(round ? "worst overrun, over an earlier bake" : "worst overrun, first bake", worst * 1e3, "ms");
    }
    tl_world_destroy(world);
    free_level(&l);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } PARTS[] = {
        {"reference", reference}, {"scale", scale}, {"threads", threads}, {"stored", stored}, {"budget", budget}};
    for (size_t i = 0; i < sizeof PARTS / sizeof *PARTS; i++)
        if (argc < 2 || strstr(PARTS[i].name, argv[1])) PARTS[i].run();
    return 0;
}
