/* usage: cross_scene [FILE]. Lights a fixed scene in each preset, and prints its levels as text; or, given what another
 * platform printed, compares the two. Sky and block must be equal, and dynamic and baked within 1. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/random.h"
#include "support/scenes.h"

enum { WIDTH = 301, HEIGHT = 173, EDITS = 300, LIGHTS = 40, EMITTERS = 6 };

static const char *const PRESETS[] = {"retro", "classic", "color"};
static const char *const LAYERS[] = {"sky", "block", "dynamic", "baked"};

/* Each random number has a statement of its own: compilers differ in the order of arguments and initialisers. */
static tl_rgb random_color(rng *random) {
    float channels[3];
    for (int i = 0; i < 3; i++) channels[i] = rng_unit(random);
    return (tl_rgb){channels[0], channels[1], channels[2]};
}

static tl_rect random_cell(rng *random) {
    const int cell = rng_below(random, WIDTH * HEIGHT);
    return (tl_rect){cell % WIDTH, cell / WIDTH, 1, 1};
}

static void add_lights(tl_world *world, rng *random) {
    for (int i = 0; i < LIGHTS; i++) {
        const tl_rect cell = random_cell(random);
        tl_light light = {.x = cell.x + i / 41.0, .y = cell.y + 0.37, .radius = (float)(5 + i)};
        light.color = random_color(random);
        light.direction = (float)i;
        light.cone = i % 3 == 0 ? 1.2F : 0;
        tl_light_id id;
        must(tl_light_add(world, &light, &id));
    }
}

static void bake(tl_world *world, rng *random) {
    tl_emitter emitters[EMITTERS];
    for (int i = 0; i < EMITTERS; i++) {
        const tl_rect cell = random_cell(random);
        emitters[i] = (tl_emitter){{cell.x, cell.y, 2 + i, 3}, random_color(random), 40};
    }
    tl_bake_desc desc = tl_bake_default();
    desc.emitters = emitters;
    desc.emitter_count = EMITTERS;
    must(tl_bake(world, &desc));
}

static tl_world *light_scene(const tl_world_desc *desc) {
    tl_tile *tiles = cave_tiles(WIDTH, HEIGHT, 1);
    tl_world *world = scene_world(desc, tiles);
    free(tiles);
    rng random = {2};
    for (int i = 0; i < EDITS; i++) {
        const tl_rect cell = random_cell(&random);
        must(tl_set_tile(world, cell.x, cell.y, (tl_tile)rng_below(&random, SCENE_TILES)));
        if (i % 7 == 0) must(tl_update(world));
    }
    add_lights(world, &random);
    if (desc->layers[TL_BAKED].channels) bake(world, &random);
    must(tl_update(world));
    return world;
}

/* FNV-1a. */
static uint64_t hash_of(const uint8_t *levels, size_t count) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < count; i++) hash = (hash ^ levels[i]) * UINT64_C(0x100000001B3);
    return hash;
}

static void print_levels(const uint8_t *levels, size_t count) {
    for (size_t row = 0; row < count; row += WIDTH) {
        char line[2 * WIDTH + 1];
        for (size_t x = 0; x < WIDTH; x++) (void)snprintf(&line[2 * x], 3, "%02x", levels[row + x]);
        puts(line);
    }
}

static bool read_levels(FILE *file, uint8_t *levels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char digits[3], *end;
        if (fscanf(file, "%2s", digits) != 1) return false;
        levels[i] = (uint8_t)strtoul(digits, &end, 16);
        if (*end) return false;
    }
    return true;
}

static bool compare_levels(FILE *file, const uint8_t *ours, size_t count, int tolerance) {
    static uint8_t theirs[3 * HEIGHT * WIDTH];
    if (!read_levels(file, theirs, count)) {
        puts("FAILED: the file is cut off or damaged");
        return false;
    }
    int worst = 0;
    size_t lit = 0;
    for (size_t i = 0; i < count; i++) {
        if (abs(ours[i] - theirs[i]) > worst) worst = abs(ours[i] - theirs[i]);
        lit += ours[i] > 0;
    }
    const bool fine = worst <= tolerance && lit > count / 100;
    printf("%016" PRIx64 " here, %016" PRIx64 " there, %2d%% lit, largest difference %d%s\n", hash_of(ours, count),
           hash_of(theirs, count), (int)(lit * 100 / count), worst, fine ? "" : " FAILED");
    return fine;
}

int main(int argc, char **argv) {
    FILE *other = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (argc > 1 && !other) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    bool fine = true;
    for (tl_preset preset = TL_PRESET_RETRO; preset <= TL_PRESET_COLOR; preset++) {
        const tl_world_desc desc = tl_world_preset(preset, WIDTH, HEIGHT);
        tl_world *world = light_scene(&desc);
        for (tl_layer layer = TL_SKY; layer < TL_LAYER_COUNT; layer++) {
            static uint8_t levels[3 * HEIGHT * WIDTH];
            size_t count = 0;
            for (int channel = 0; channel < desc.layers[layer].channels; channel++, count += HEIGHT * WIDTH)
                must(tl_read_levels(world, layer, channel, (tl_rect){0, 0, WIDTH, HEIGHT}, &levels[count], WIDTH));
            if (!other) {
                print_levels(levels, count);
            } else if (count) {
                printf("%-8s%-8s", PRESETS[preset], LAYERS[layer]);
                fine &= compare_levels(other, levels, count, layer == TL_DYNAMIC || layer == TL_BAKED ? 1 : 0);
            }
        }
        tl_world_destroy(world);
    }
    if (other) (void)fclose(other);
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}
