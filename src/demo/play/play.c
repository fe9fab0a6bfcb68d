#include "play/play.h"

#include "art/figure.h"
#include "level/io/memory.h"
#include "world/liquids.h"

#define FLOW_SECONDS 0.05

enum { BLAST_RADIUS = 7, FLOW_MARGIN = 24, LOAD_MARGIN = 48, LONGEST_STROKE = 4096 };

static tl_result load_view(play *game, const shell *host) {
    const tl_rect near = cells_in_view(lens_view(&game->eye, host), LOAD_MARGIN);
    return terrain_load(&game->land, near.x, near.x + near.width);
}

tl_result play_open(play *game, shell *host, point start) {
    const options *chosen = host->options;
    TRY(terrain_open(&game->land));
    TRY(load_view(game, host));
    hero_place(&game->player, &game->land, chosen->player.given ? (point){chosen->player.x, chosen->player.y} : start);
    game->aim = chosen->aim.given ? (point){chosen->aim.x, chosen->aim.y}
                                  : (point){game->player.feet.x + 9, game->player.feet.y - 1};
    game->flashlight = chosen->flashlight;
    if (chosen->fireflies) swarm_release(&game->fireflies, &game->land, lens_view(&game->eye, host));
    TRY(glow_create(&game->glowing, host->sprites));
    TRY(hotbar_create(&game->bar, host->sprites));
    TRY(sky_create(&game->heavens, host->sprites));
    return figure_create(host->sprites, &game->figure);
}

void play_close(play *game, shell *host) {
    texture_destroy(host->sprites, &game->figure);
    sky_free(&game->heavens, host->sprites);
    hotbar_free(&game->bar, host->sprites);
    glow_free(&game->glowing, host->sprites);
    painter_free(&game->brush, host->sprites);
    terrain_close(&game->land);
}

bool play_needs_world(const play *game, const shell *host) {
    return !game->land.world || game->preset != host->look.preset || game->sky_source != host->look.sky_source;
}

tl_world_desc play_world_desc(const shell *host) {
    tl_world_desc desc = tl_world_preset(host->look.preset, 1, 1);
    desc.sky_source = host->look.sky_source;
    return desc;
}

tl_result play_make_world(play *game, const shell *host, tl_world_desc desc) {
    TRY(terrain_light(&game->land, desc));
    game->preset = host->look.preset, game->sky_source = host->look.sky_source;
    game->lights = (light_list){0};
    return TL_OK;
}

static void move_player(play *game, shell *host) {
    const input *in = &host->input;
    shell_key(host, 0, "A D", "run");
    shell_key(host, 0, "Space", "jump");
    const float run = fminf(1, fmaxf(-1, in->pad_x + (float)(in->keys[GLFW_KEY_D].held - in->keys[GLFW_KEY_A].held)));
    const bool jump = in->keys[GLFW_KEY_SPACE].held || in->keys[GLFW_KEY_W].held || in->pad[GLFW_GAMEPAD_BUTTON_A].held;
    if (run != 0 || jump) game->eye.follows = true;
    hero_move(&game->player, &game->land, run, jump, host->seconds);
    if (game->flashlight && run == 0) game->player.faces_left = game->aim.x < game->player.feet.x;
}

/* Works on every cell that the mouse crossed, so that a quick drag leaves no gaps. */
static void use_mouse(play *game, shell *host) {
    const button left = host->input.mouse[GLFW_MOUSE_BUTTON_LEFT], right = host->input.mouse[GLFW_MOUSE_BUTTON_RIGHT];
    shell_key(host, 0, "Click", "dig");
    shell_key(host, 0, "Shift-click", "dig wall");
    shell_key(host, 0, "Right click", "place");
    if (!host->input.has_mouse || (!left.held && !right.held)) return;
    const bool began = left.pressed || right.pressed;
    const point from = began ? lens_point(&game->eye, host, host->input.press_x, host->input.press_y) : game->last_aim;
    const point to = left.down || right.down ? game->aim : from;
    const int steps = 1 + (int)fmin(LONGEST_STROKE, 2 * hypot(to.x - from.x, to.y - from.y));
    for (int i = 0; i <= steps; i++) {
        const int x = floor_int(from.x + (to.x - from.x) * i / steps),
                  y = floor_int(from.y + (to.y - from.y) * i / steps);
        if (!left.held) tool_place(&game->land, &game->player, hotbar_item(&game->bar), x, y);
        else if (input_shift(&host->input)) terrain_set_wall(&game->land, x, y, WALL_NONE);
        else tool_dig(&game->land, &game->chips, x, y);
    }
}

static void use_keys(play *game, shell *host) {
    const int x = floor_int(game->aim.x), y = floor_int(game->aim.y);
    if (shell_key(host, GLFW_KEY_X, "X", "blast")) {
        tool_blast(&game->land, &game->chips, x, y, BLAST_RADIUS);
        game->blast_at = game->aim, game->blast_flash = 1;
    }
    if (shell_key(host, GLFW_KEY_R, "R", "go to mouse") && terrain_holds(&game->land, x, y))
        hero_place(&game->player, &game->land, (point){x + 0.5, y + 1});
    game->lantern ^= shell_key(host, GLFW_KEY_L, "L", "lantern");
    game->flashlight ^= shell_key(host, GLFW_KEY_F, "F", "flashlight");
    if (!shell_key(host, GLFW_KEY_G, "G", "1,000 fireflies")) return;
    if (game->fireflies.count) game->fireflies.count = 0;
    else swarm_release(&game->fireflies, &game->land, lens_view(&game->eye, host));
}

void play_act(play *game, shell *host) {
    game->last_aim = game->aim;
    if (host->input.has_mouse) game->aim = lens_point(&game->eye, host, host->input.mouse_x, host->input.mouse_y);
    move_player(game, host);
    hotbar_update(&game->bar, host);
    use_mouse(game, host);
    lens_update(&game->eye, host, (point){game->player.feet.x, game->player.feet.y - 1});
    use_keys(game, host);

    const camera view = lens_view(&game->eye, host);
    if (host->time > game->next_flow && painter_shows_detail(view)) {
        liquids_flow(&game->land, cells_in_view(view, FLOW_MARGIN), game->flow_tick++);
        game->next_flow = host->time + FLOW_SECONDS;
    }
    swarm_fly(&game->fireflies, &game->land, host->time, host->seconds);
    debris_fall(&game->chips, host->real_seconds);
    game->blast_flash = fmaxf(0, game->blast_flash - 2.5f * host->real_seconds);
}

/* The lantern hangs ahead of the player, but shines from inside the body, which is never in a wall. */
static tl_result shine_player_lights(play *game) {
    const hero *player = &game->player;
    const point at = {player->feet.x + (player->faces_left ? -0.35 : 0.35),
                      player->feet.y - 1 + 0.7f * player->step_lag};
    const float direction = (float)atan2(game->aim.y - at.y, game->aim.x - at.x), flash = 3 * game->blast_flash;
    const tl_light lantern = {at.x, at.y, 14, {1.2f, 0.98f, 0.66f}};
    const tl_light flashlight = {at.x, at.y, 46, {1.3f, 1.4f, 1.5f}, direction, 0.6f};
    const tl_light blast = {game->blast_at.x, game->blast_at.y, 4 * BLAST_RADIUS, {flash, 0.7f * flash, 0.35f * flash}};
    if (game->lantern) TRY(light_list_put(&game->lights, game->land.world, &lantern));
    if (game->flashlight) TRY(light_list_put(&game->lights, game->land.world, &flashlight));
    return flash > 0 ? light_list_put(&game->lights, game->land.world, &blast) : TL_OK;
}

tl_result play_light(play *game, shell *host) {
    tl_world *world = game->land.world;
    TRY(load_view(game, host));
    TRY(terrain_load_next(&game->land, floor_int(game->eye.middle.x)));
    glow_find(&game->glowing, &game->land, lens_view(&game->eye, host));
    TRY(shine_player_lights(game));
    TRY(glow_shine(&game->glowing, &game->lights, world, host->time));
    TRY(swarm_shine(&game->fireflies, &game->lights, world));
    TRY(light_list_finish(&game->lights, world));
    return shell_update_light(host, world, floor_int(game->eye.middle.x), floor_int(game->eye.middle.y));
}
