/* The cave mouth: no sky layer, and daylight that is baked instead. Digging rebakes. */
#include <stdio.h>

#include "level/io/memory.h"
#include "play/play.h"
#include "play/scenes.h"
#include "world/cave_mouth.h"

typedef struct {
    play game;
    tl_emitter daylight[CAVE_EMITTERS];
    tl_bake_desc bake;
    double bake_seconds;
} baked_cave;

static const tl_rect whole_cave = {0, 0, CAVE_WIDTH, CAVE_HEIGHT};

static tl_result open_scene(void *state, shell *host) {
    baked_cave *cave = state;
    const options *chosen = host->options;
    cave->bake = tl_bake_default();
    cave->bake.emitters = cave->daylight, cave->bake.emitter_count = CAVE_EMITTERS;
    cave->bake.penumbra = chosen->penumbra, cave->bake.reflectivity = chosen->reflectivity;
    cave->bake.twelve_bit = chosen->twelve_bit;
    if (!chosen->hour_given) host->look.hour = 12;

    play *game = &cave->game;
    game->land = (terrain){cave_mouth_generate, 0, whole_cave};
    game->horizon = CAVE_Y - 2;
    lens_start(&game->eye, host, (point){CAVE_X - 3, CAVE_Y}, CAVE_WIDTH, CAVE_HEIGHT);
    game->eye.follows = false;
    TRY(play_open(game, host, (point){CAVE_START_X, CAVE_START_Y}));
    TRY(terrain_load(&game->land, 0, CAVE_WIDTH));
    cave_mouth_daylight(&game->land, cave->daylight);
    return TL_OK;
}

/* Says whether they changed the bake. */
static bool use_bake_keys(tl_bake_desc *bake, shell *host) {
    const bool bounce = shell_key(host, GLFW_KEY_B, "B", bake->reflectivity > 0 ? "bounce: on" : "bounce: off");
    const bool penumbra = shell_key(host, GLFW_KEY_N, "N", "penumbra: %d", bake->penumbra);
    const bool twelve_bit = shell_key(host, GLFW_KEY_C, "C", "colour: %d bits", bake->twelve_bit ? 12 : 24);
    if (bounce) bake->reflectivity = bake->reflectivity > 0 ? 0 : 1;
    if (penumbra) bake->penumbra = bake->penumbra >= 16 ? 1 : 2 * bake->penumbra;
    bake->twelve_bit ^= twelve_bit;
    return bounce || penumbra || twelve_bit;
}

static tl_result make_world(play *game, const shell *host) {
    tl_world_desc desc = play_world_desc(host);
    desc.layers[TL_SKY].channels = 0;
    desc.layers[TL_BAKED] = desc.layers[TL_DYNAMIC];
    TRY(play_make_world(game, host, desc));
    return terrain_load(&game->land, 0, CAVE_WIDTH);
}

static tl_result update(void *state, shell *host) {
    baked_cave *cave = state;
    play *game = &cave->game;
    const bool is_new = play_needs_world(game, host);
    if (is_new) TRY(make_world(game, host));
    const bool changed = use_bake_keys(&cave->bake, host);
    play_act(game, host);
    shell_look_keys(host, LOOK_PRESET);
    lens_confine(&game->eye, host, whole_cave);

    const double start = glfwGetTime();
    TRY(is_new || changed ? tl_bake(game->land.world, &cave->bake) : tl_rebake(game->land.world, NULL));
    const double seconds = glfwGetTime() - start;
    host->counting.update_seconds += seconds;
    if (is_new || changed) cave->bake_seconds = seconds;
    snprintf(host->status, sizeof host->status, "baked in %.0f ms", 1e3 * cave->bake_seconds);
    return play_light(game, host);
}

/* The hour tints the baked daylight as it would the sky's. */
static tl_result draw(void *state, shell *host) {
    tl_mix mix = tl_mix_for_hour(host->look.hour);
    const tl_rgb daylight = mix.tint[TL_SKY];
    const float strength = 1 - mix.sky_darkness;
    mix.tint[TL_BAKED] = (tl_rgb){daylight.r * strength, daylight.g * strength, daylight.b * strength};
    mix.ambient = (tl_rgb){0.065f, 0.06f, 0.08f};
    return play_draw(&((baked_cave *)state)->game, host, mix);
}

static void close_scene(void *state, shell *host) { play_close(&((baked_cave *)state)->game, host); }

const demo_scene bake_scene = {"bake", sizeof(baked_cave), open_scene, update, draw, close_scene};
