#include "game/game_scene.h"

#include <stdio.h>
#include <string.h>

#include "game/controls.h"
#include "game/own_game.h"
#include "game/systems/spawning.h"
#include "game/view/framing.h"
#include "game/view/picture.h"

#define LETTERS_A_SECOND 20.0f /* how fast a notice is read */

typedef struct {
    shell *host;
    char own_path[MAX_PATH_BYTES];
    journey game;
    controls scheme;
    framing eye;
    picture shown;
} playing;

static tl_result show_level(void *user, const meaning *sense, const level *place) {
    playing *now = user;
    TRY(picture_load(&now->shown, now->host, sense, place));
    now->eye.settled = false;
    return TL_OK;
}

static void report(void *user, const char *message) {
    fprintf(stderr, "tilelight-demo: %s\n", message);
    shell_notice(((playing *)user)->host, 1 + (float)strlen(message) / LETTERS_A_SECOND, "%s", message);
}

static void start_at(journey *game, point_option start) {
    const layout *plan = &game->land.plan;
    game->player.x = fmax(0, fmin(plan->origin_x + start.x * plan->cell_size, plan->level->width - 1));
    game->player.y = fmax(1, fmin(plan->origin_y + start.y * plan->cell_size, plan->level->height));
    spawn_in_place(&game->player, &game->land);
}

static tl_result open_scene(void *state, shell *host) {
    playing *now = state;
    const options *chosen = host->options;
    now->host = host;
    now->scheme.two_button = chosen->two_button;
    if (!chosen->project) TRY(own_game_path(host->program, now->own_path));
    TRY(picture_create(&now->shown, host));
    TRY(journey_open(&now->game, chosen->project ? chosen->project : now->own_path, chosen->rules, chosen->level,
                     (journey_hooks){show_level, report, now}));
    if (chosen->player.given && strcmp(chosen->scene, game_scene.name) == 0) start_at(&now->game, chosen->player);
    return TL_OK;
}

static void list_moves(const playing *now, shell *host) {
    const bool top_down = now->game.land.top_down;
    if (now->scheme.two_button) {
        shell_key(host, 0, "Left half", "left");
        shell_key(host, 0, "Right half", "right");
        shell_key(host, 0, "Add the other", top_down ? "up after left, down after right" : "jump, climb");
        return;
    }
    shell_key(host, 0, "Arrows", top_down ? "walk" : "run, climb");
    if (!top_down) shell_key(host, 0, "Space", "jump, swim"), shell_key(host, 0, "Down+Space", "drop");
}

static void use_keys(playing *now, shell *host) {
    list_moves(now, host);
    now->shown.lantern_lit ^= host->input.pad[GLFW_GAMEPAD_BUTTON_X].pressed;
    if (!now->scheme.two_button) {
        now->shown.lantern_lit ^= shell_key(host, GLFW_KEY_L, "L", "lantern");
        now->eye.closer += shell_key(host, GLFW_KEY_EQUAL, "+ -", "zoom") - host->input.keys[GLFW_KEY_MINUS].pressed;
        shell_look_keys(host, LOOK_PRESET);
    }
    now->scheme.two_button ^=
        shell_key(host, GLFW_KEY_F4, "F4", "two buttons: %s", now->scheme.two_button ? "on" : "off");
    host->takes_all_keys = now->scheme.two_button;
}

static tl_result update(void *state, shell *host) {
    playing *now = state;
    journey *game = &now->game;
    use_keys(now, host);
    journey_watch(game, host->real_seconds);
    if (*game->broken_save) shell_notice(host, 0.5f, "%s", game->broken_save); /* until a good save */
    journey_update(game, controls_read(&now->scheme, &host->input, game->land.top_down), host->seconds);
    if (now->shown.preset != host->look.preset)
        TRY(picture_load(&now->shown, host, game->land.plan.meaning, journey_level(game)));
    snprintf(host->status, sizeof host->status, "%s", journey_level(game)->name);
    return picture_update(&now->shown, host, &game->player, framing_update(&now->eye, host, game));
}

static tl_result draw(void *state, shell *host) {
    playing *now = state;
    return picture_draw(&now->shown, host, &now->game);
}

static void close_scene(void *state, shell *host) {
    playing *now = state;
    picture_free(&now->shown, host);
    journey_close(&now->game);
}

const demo_scene game_scene = {"game", sizeof(playing), open_scene, update, draw, close_scene};
