/* Sky and block light beside two queues of cells, with a check that both give the same light.
 * usage: bench_flood [words]   runs only the scenes whose title holds the words */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/flood/queues.h"
#include "support/random.h"
#include "support/scenes.h"
#include "support/timing.h"

enum { ROUNDS = 9, MAX_EDITS = 3000, KINDS = 50, ID_SPACING = 180, VIEW_WIDTH = 240, VIEW_HEIGHT = 135, READS = 20000 };

typedef enum { CAVES, FROM_BEHIND, MAZE, LONG_REACH, LONG_MAZE, MANY_MATERIALS } variant;

typedef struct {
    const char *title;
    tl_preset preset;
    int width, height;
    variant variant;
    tl_simd simd;
} scene;

static const scene SCENES[] = {
    {"CLASSIC", TL_PRESET_CLASSIC, 3000, 1000},
    {"COLOR", TL_PRESET_COLOR, 1500, 800},
    {"RETRO", TL_PRESET_RETRO, 3000, 1000, FROM_BEHIND},
    {"COLOR, sky from behind", TL_PRESET_COLOR, 1000, 500, FROM_BEHIND},
    {"CLASSIC, 40 x 30 room", TL_PRESET_CLASSIC, 40, 30},
    {"COLOR, 40 x 30 room", TL_PRESET_COLOR, 40, 30},
    {"CLASSIC, 16,000 x 4,000", TL_PRESET_CLASSIC, 16000, 4000},
    {"CLASSIC, maze", TL_PRESET_CLASSIC, 1001, 1001, MAZE},
    {"255 levels at step 1", TL_PRESET_CLASSIC, 1200, 800, LONG_REACH},
    {"255 levels at step 1, maze", TL_PRESET_CLASSIC, 1001, 1001, LONG_MAZE},
    {"COLOR, 300 materials", TL_PRESET_COLOR, 1000, 500, MANY_MATERIALS},
    {"CLASSIC, 300 materials", TL_PRESET_CLASSIC, 2000, 800, MANY_MATERIALS},
    {"CLASSIC, at most AVX2", TL_PRESET_CLASSIC, 3000, 1000, CAVES, TL_SIMD_AVX2},
    {"COLOR, at most AVX2", TL_PRESET_COLOR, 1000, 500, CAVES, TL_SIMD_AVX2},
    {"CLASSIC, 128-bit vectors", TL_PRESET_CLASSIC, 3000, 1000, CAVES, TL_SIMD_128},
    {"COLOR, 128-bit vectors", TL_PRESET_COLOR, 1000, 500, CAVES, TL_SIMD_128},
};

typedef struct {
    tl_world_desc desc;
    tl_tile *tiles;
    bool *covered;
    tl_material *materials;
    int material_count;
    tl_world *world;
    queue_world *queues;
    tl_rect view; /* where the player works */
    rng random;
} pair;

typedef struct {
    int x, y;
    tl_tile tile;
    bool then_update;
} edit;

/* Corridors one cell wide: each room opens either upwards or to its left. */
static void build_maze(pair *p) {
    const int width = p->desc.width;
    for (int i = 0; i < width * p->desc.height; i++) p->tiles[i] = WALL;
    for (int y = 1; y < p->desc.height; y += 2) {
        for (int x = 1; x < width; x += 2) {
            p->tiles[y * width + x] = rng_one_in(&p->random, 400) ? TORCH : AIR;
            p->tiles[y * width + x - (rng_one_in(&p->random, 2) ? 1 : width)] = AIR;
        }
    }
}

/* Every tile but air comes in KINDS slightly different materials, under ids far apart. */
static void vary_materials(pair *p) {
    for (int kind = 1; kind < KINDS; kind++) {
        for (int tile = ROCK; tile < SCENE_TILES; tile++) {
            tl_material *material = &p->materials[(kind * SCENE_TILES + tile) * ID_SPACING];
            const float less = 1 - (float)kind / 200;
            *material = SCENE_MATERIALS[tile];
            material->absorb.g *= less, material->emission.g *= less;
        }
    }
    for (int i = 0; i < p->desc.width * p->desc.height; i++) {
        const int kind = rng_below(&p->random, KINDS);
        if (p->tiles[i] != AIR && kind > 0) p->tiles[i] = (tl_tile)((kind * SCENE_TILES + p->tiles[i]) * ID_SPACING);
    }
}

static int smaller(int a, int b) { return a < b ? a : b; }

static pair describe(const scene *s) {
    pair p = {tl_world_preset(s->preset, s->width, s->height), cave_tiles(s->width, s->height, 11), .random = {12}};
    p.desc.simd = s->simd;
    p.material_count = s->variant == MANY_MATERIALS ? KINDS * SCENE_TILES * ID_SPACING : SCENE_TILES;
    p.materials = must_allocate((size_t)p.material_count, sizeof *p.materials);
    memcpy(p.materials, SCENE_MATERIALS, sizeof SCENE_MATERIALS);
    p.view = (tl_rect){0, 0, smaller(VIEW_WIDTH, s->width), smaller(VIEW_HEIGHT, s->height)};
    p.view.x = (s->width - p.view.width) / 2, p.view.y = (s->height - p.view.height) / 2;
    if (s->variant == MAZE || s->variant == LONG_MAZE) build_maze(&p);
    if (s->variant == MANY_MATERIALS) vary_materials(&p);
    if (s->variant == LONG_REACH || s->variant == LONG_MAZE)
        p.desc.layers[TL_SKY].max_level = p.desc.layers[TL_BLOCK].max_level = 255;
    if (s->variant == FROM_BEHIND) {
        p.desc.sky_source = TL_SKY_FROM_BEHIND;
        p.covered = must_allocate((size_t)s->width * (size_t)s->height, sizeof *p.covered);
        for (int i = s->width * (s->height / 5); i < s->width * s->height; i++)
            p.covered[i] = !rng_one_in(&p.random, 2000);
    }
    return p;
}

static void load(pair *p) {
    const tl_rect all = {0, 0, p->desc.width, p->desc.height};
    must(tl_world_create(&p->desc, &p->world));
    for (int tile = 0; tile < p->material_count; tile += tile < SCENE_TILES ? 1 : ID_SPACING - tile % ID_SPACING)
        must(tl_set_material(p->world, (tl_tile)tile, &p->materials[tile]));
    must(tl_set_tiles(p->world, all, p->tiles, (size_t)all.width));
    if (p->covered) must(tl_set_backdrops(p->world, all, p->covered, (size_t)all.width));
    must(tl_update(p->world));
}

static void time_load(pair *p) {
    const int cells = p->desc.width * p->desc.height, rounds = cells > 10000000 ? 1 : cells > 100000 ? 3 : ROUNDS;
    double plain[ROUNDS], ours[ROUNDS];
    for (int round = 0; round < rounds; round++) {
        if (round > 0) queues_free(p->queues), tl_world_destroy(p->world);
        const double start = now_seconds();
        p->queues = queues_load(&p->desc, p->materials, p->material_count, p->tiles, p->covered);
        const double between = now_seconds();
        load(p);
        plain[round] = between - start, ours[round] = now_seconds() - between;
    }
    print_comparison("whole world, from tiles", plain, ours, rounds);
}

/* Each adds the seconds that one update took, with its edits. */
static void time_batch(pair *p, const edit *edits, int count, double *plain, double *ours) {
    int updates = 0;
    const double start = now_seconds();
    for (const edit *e = edits; e < edits + count; e++) {
        queues_set_tile(p->queues, e->x, e->y, e->tile);
        if (e->then_update) queues_update(p->queues), updates++;
    }
    const double between = now_seconds();
    for (const edit *e = edits; e < edits + count; e++) {
        must(tl_set_tile(p->world, e->x, e->y, e->tile));
        if (e->then_update) must(tl_update(p->world));
    }
    *ours += (now_seconds() - between) / updates, *plain += (between - start) / updates;
}

/* Sets tiles at open spots in the area, within a radius of each, and then puts the old ones back. */
static void time_edits(pair *p, const char *name, tl_rect area, tl_tile tile, int spots, int radius, bool one_update) {
    static edit edits[MAX_EDITS];
    double plain[ROUNDS] = {0}, ours[ROUNDS] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        int count = 0;
        for (int spot = 0; spot < spots; spot++) {
            int x, y, tries = 100;
            do
                x = area.x + radius + rng_below(&p->random, area.width - 2 * radius),
                y = area.y + radius + rng_below(&p->random, area.height - 2 * radius);
            while (p->tiles[y * p->desc.width + x] != AIR && --tries > 0);
            for (int dy = -radius; dy <= radius; dy++)
                for (int dx = -radius; dx <= radius; dx++)
                    if (dx * dx + dy * dy <= radius * radius) edits[count++] = (edit){x + dx, y + dy, tile, false};
            edits[count - 1].then_update = !one_update || spot == spots - 1;
        }
        time_batch(p, edits, count, &plain[round], &ours[round]);
        if (round == 0 && p->desc.width < 10000) queues_compare(p->queues, p->world);
        for (int i = 0; i < count; i++) edits[i].tile = p->tiles[edits[i].y * p->desc.width + edits[i].x];
        time_batch(p, edits, count, &plain[round], &ours[round]);
    }
    print_comparison(name, plain, ours, ROUNDS);
}

static void time_material_change(pair *p) {
    double plain[3], ours[3];
    for (int round = 0; round < 3; round++) {
        tl_material torch = SCENE_MATERIALS[TORCH];
        torch.emission.r = round % 2 ? 1 : 0.8F;
        const double start = now_seconds();
        queues_set_material(p->queues, TORCH, &torch), queues_update(p->queues);
        const double between = now_seconds();
        must(tl_set_material(p->world, TORCH, &torch)), must(tl_update(p->world));
        plain[round] = between - start, ours[round] = now_seconds() - between;
    }
    print_comparison("every torch dimmed, by its material", plain, ours, 3);
}

static float bilinear(const pair *p, const tl_mix *mix, double x, double y) {
    const int left = (int)(x + 0.5) - 1, top = (int)(y + 0.5) - 1;
    const float u = (float)(x - left) - 0.5F, v = (float)(y - top) - 0.5F;
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        const tl_rgb light = queues_light_at(p->queues, mix, left + i % 2, top + i / 2);
        sum += (light.r + light.g + light.b) * (i % 2 ? u : 1 - u) * (i / 2 ? v : 1 - v);
    }
    return sum;
}

static void time_reads(pair *p, bool between_cells) {
    const tl_mix mix = tl_mix_default();
    double plain[ROUNDS], ours[ROUNDS];
    static volatile float total;
    for (int round = 0; round < 2 * ROUNDS; round++) {
        rng r = {(uint64_t)round / 2};
        float sum = 0;
        const double start = now_seconds();
        for (int i = 0; i < READS; i++) {
            const int x = p->view.x + rng_below(&r, p->view.width), y = p->view.y + rng_below(&r, p->view.height);
            tl_rgb light = {0};
            if (round % 2)
                light = between_cells ? tl_sample(p->world, &mix, x + 0.3, y + 0.6) : tl_light_at(p->world, &mix, x, y);
            else if (between_cells) light.r = bilinear(p, &mix, x + 0.3, y + 0.6);
            else light = queues_light_at(p->queues, &mix, x, y);
            sum += light.r + light.g + light.b;
        }
        (round % 2 ? ours : plain)[round / 2] = (now_seconds() - start) / READS;
        total += sum;
    }
    print_comparison(between_cells ? "tl_sample, beside plain bilinear" : "tl_light_at, beside unchecked arrays", plain,
                     ours, ROUNDS);
}

static void run(const scene *s) {
    pair p = describe(s);
    const bool is_room = s->width < VIEW_WIDTH,
               is_long = p.desc.layers[TL_BLOCK].step * 100 < p.desc.layers[TL_BLOCK].max_level;
    const int spots = is_room || is_long ? 8 : 60;
    print_heading(s->title, "two queues");
    time_load(&p);
    time_edits(&p, "torch on, off", p.view, TORCH, spots, 0, false);
    time_edits(&p, "wall built, dug", p.view, WALL, spots, 0, false);
    if (!is_room && !p.covered && s->variant != MAZE && s->variant != LONG_MAZE)
        time_edits(&p, "roof built, dug", (tl_rect){p.view.x, s->height / 5 - 40, VIEW_WIDTH, 40}, WALL, spots, 0,
                   false);
    time_edits(&p, "blast of radius 10, refill", p.view, AIR, is_room ? 1 : 3, 10, false);
    if (!is_room) time_edits(&p, "water in 3,000 cells of a view, dried", p.view, WATER, MAX_EDITS, 0, true);
    if (!is_room && !is_long)
        time_edits(&p, "water in 3,000 cells of the world, dried", (tl_rect){0, 0, s->width, s->height}, WATER,
                   MAX_EDITS, 0, true);
    if (s->width < 10000) time_material_change(&p);
    if (s < SCENES + 2) time_reads(&p, false), time_reads(&p, true);
    queues_compare(p.queues, p.world);
    queues_free(p.queues), tl_world_destroy(p.world);
    free(p.tiles), free(p.covered), free(p.materials);
}

int main(int argc, char **argv) {
    for (const scene *s = SCENES; s < SCENES + sizeof SCENES / sizeof *SCENES; s++)
        if (argc < 2 || strstr(s->title, argv[1])) run(s);
    return EXIT_SUCCESS;
}
