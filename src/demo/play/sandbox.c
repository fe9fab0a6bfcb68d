/* The overworld, whole in the sandbox and through a moving window in the endless scene. */
#include <stdio.h>

#include "level/io/memory.h"
#include "play/play.h"
#include "play/scenes.h"
#include "world/home.h"
#include "world/overworld.h"

#define SECONDS_A_DAY 600.0f

/* The window is kept about the camera; the view stays this far from its edges, where light is not exact. */
enum { WINDOW_WIDTH = 12 * CHUNK_SIDE, WINDOW_HEIGHT = 8 * CHUNK_SIDE, WINDOW_MARGIN = 100, WINDOW_SLACK = 56 };
enum { FARTHEST = TL_MAX_COORDINATE / 2 };

static const tl_rect whole_world = {0, 0, OVERWORLD_WIDTH, OVERWORLD_HEIGHT};
static const point first_view = {HOME_X, HOME_Y + 6.5};

static tl_result open_on(play *game, shell *host, tl_rect bounds) {
    game->land = (terrain){overworld_generate, OVERWORLD_TOP, bounds};
    game->horizon = HOME_Y + 3, game->lantern = true;
    return play_open(game, host, (point){HOME_X - 0.5, HOME_Y});
}

static tl_result open_sandbox(void *state, shell *host) {
    play *game = state;
    lens_start(&game->eye, host, first_view, OVERWORLD_WIDTH, INFINITY);
    lens_confine(&game->eye, host, whole_world);
    return open_on(game, host, whole_world);
}

static int window_start(double middle, int side) {
    return floor_div(floor_int(middle) + (CHUNK_SIDE - side) / 2, CHUNK_SIDE) * CHUNK_SIDE;
}

static tl_result open_endless(void *state, shell *host) {
    play *game = state;
    lens_start(&game->eye, host, first_view, WINDOW_WIDTH - 2 * WINDOW_MARGIN, WINDOW_HEIGHT - 2 * WINDOW_MARGIN);
    const point middle = game->eye.middle;
    return open_on(game, host,
                   (tl_rect){window_start(middle.x, WINDOW_WIDTH), window_start(middle.y, WINDOW_HEIGHT), WINDOW_WIDTH,
                             WINDOW_HEIGHT});
}

static tl_result act(play *game, shell *host) {
    if (play_needs_world(game, host)) TRY(play_make_world(game, host, play_world_desc(host)));
    play_act(game, host);
    shell_look_keys(host, LOOK_PRESET | LOOK_SKY_SOURCE);
    host->look.hour = fmodf(host->look.hour + 24 * host->seconds / SECONDS_A_DAY, 24);
    return TL_OK;
}

static tl_result light(play *game, shell *host) {
    snprintf(host->status, sizeof host->status, "at %d, %d", floor_int(game->eye.middle.x),
             floor_int(game->eye.middle.y));
    return play_light(game, host);
}

static tl_result update_sandbox(void *state, shell *host) {
    play *game = state;
    TRY(act(game, host));
    lens_confine(&game->eye, host, whole_world);
    return light(game, host);
}

static tl_result update_endless(void *state, shell *host) {
    play *game = state;
    TRY(act(game, host));
    lens_confine(&game->eye, host, (tl_rect){-FARTHEST, -FARTHEST, 2 * FARTHEST, 2 * FARTHEST});
    const point middle = game->eye.middle;
    const tl_rect now = game->land.bounds;
    const int x =
        fabs(middle.x - now.x - WINDOW_WIDTH / 2.0) > WINDOW_SLACK ? window_start(middle.x, WINDOW_WIDTH) : now.x;
    const int y =
        fabs(middle.y - now.y - WINDOW_HEIGHT / 2.0) > WINDOW_SLACK ? window_start(middle.y, WINDOW_HEIGHT) : now.y;
    if (x != now.x || y != now.y) TRY(terrain_move(&game->land, x, y));
    return light(game, host);
}

static tl_result draw(void *state, shell *host) {
    tl_mix mix = tl_mix_for_hour(host->look.hour);
    mix.ambient = (tl_rgb){0.05f, 0.05f, 0.085f};
    if (host->look.preset == TL_PRESET_COLOR) mix.tint[TL_BLOCK] = (tl_rgb){1.25f, 1.25f, 1.25f};
    return play_draw(state, host, mix);
}

static void close_scene(void *state, shell *host) { play_close(state, host); }

const demo_scene sandbox_scene = {"sandbox", sizeof(play), open_sandbox, update_sandbox, draw, close_scene};
const demo_scene endless_scene = {"endless", sizeof(play), open_endless, update_endless, draw, close_scene};
