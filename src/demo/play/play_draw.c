/* The order of a frame: the land and the player, their light, the sky behind them, what glows, and the HUD. */
#include "art/figure.h"
#include "level/io/memory.h"
#include "play/play.h"
#include "shell/hud.h"

static void draw_player(const play *game, const shell *host, camera view) {
    const hero *player = &game->player;
    const double zoom = (float)host->width / view.width;
    figure_draw(
        host->sprites, game->figure,
        (figure_pose){round(player->feet.x * zoom) / zoom, round((player->feet.y + player->step_lag) * zoom) / zoom,
                      1.0f / TILE, player->stride * TILE, player->faces_left, !player->grounded, game->lantern});
}

static tl_result draw_sky(play *game, const shell *host, camera view, float sky_share) {
    const float width = (float)host->width / (float)host->scale, height = (float)host->height / (float)host->scale;
    const float level = fminf(fmaxf((float)(game->horizon - view.y) / view.height, -4), 4) * height;
    /* The far hills rise and sink less than the ground does. */
    const float horizon = floorf(blend(0.42f * height, level, 0.4f) * (float)host->scale) / (float)host->scale;
    return sky_draw(&game->heavens, host->sprites,
                    (sky_view){width, height, horizon, sky_share * height + 1, game->eye.middle.x * TILE,
                               host->look.hour, host->time});
}

static void draw_glowing(const play *game, const shell *host, camera view) {
    sprites_set_camera(host->sprites, view);
    if (host->look.style == TL_STYLE_SMOOTH && host->look.preset == TL_PRESET_COLOR)
        glow_draw_halos(&game->glowing, host->sprites, host->time);
    glow_draw_flames(&game->glowing, host->sprites, host->time);
    swarm_draw(&game->fireflies, host->sprites, game->glowing.halo);
}

static void draw_tools(const play *game, shell *host, camera view) {
    hud_begin(host);
    const tl_rect under_mouse = {floor_int(game->aim.x), floor_int(game->aim.y), 1, 1};
    if (host->input.has_mouse) hud_outline(host, hud_area_of(host, view, under_mouse), (rgba){1, 1, 1, 0.55f});
    hotbar_draw(&game->bar, host);
}

tl_result play_draw(play *game, shell *host, tl_mix mix) {
    const camera view = lens_view(&game->eye, host);
    float sky_share;
    TRY(painter_draw(&game->brush, host->sprites, &game->land, view, host->time, &sky_share));
    draw_player(game, host, view);
    debris_draw(&game->chips, host->sprites);

    /* Mono layers have no colour of their own. */
    if (host->look.preset != TL_PRESET_COLOR) mix.tint[TL_BLOCK] = mix.tint[TL_DYNAMIC] = (tl_rgb){1, 0.84f, 0.6f};
    const int pattern = (float)host->width / view.width >= TILE ? TILE : 0;
    TRY(shell_draw_light(host, game->land.world, view,
                         (tl_frame){.mix = mix, .pixels_per_tile_x = pattern, .pixels_per_tile_y = pattern}));

    TRY(draw_sky(game, host, view, sky_share));
    if (host->look.layer == ALL_LAYERS) draw_glowing(game, host, view);
    shell_draw_uploads(host, view);
    if (host->shows_hud) draw_tools(game, host, view);
    return TL_OK;
}
