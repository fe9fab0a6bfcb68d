#include "game/view/picture.h"

#include "art/figure.h"

enum { FIGURE_PIXELS = 16 /* to a unit */, SKY_HEIGHT = 240 /* pixels of the sky's art in the window */ };

#define LANTERN_REACH 7.5 /* units */
#define FLICKER_REACH 7   /* cells */

static const tl_rgb lantern_color = {1, 0.86f, 0.62f};

tl_result picture_create(picture *shown, shell *host) {
    shown->lantern_lit = true;
    TRY(figure_create(host->sprites, &shown->figure));
    TRY(sky_create(&shown->heavens, host->sprites));
    return glow_create(&shown->fires, host->sprites);
}

void picture_free(picture *shown, shell *host) {
    stage_free(&shown->set);
    texture_destroy(host->sprites, &shown->figure);
    sky_free(&shown->heavens, host->sprites);
    glow_free(&shown->fires, host->sprites);
}

tl_result picture_load(picture *shown, shell *host, const meaning *sense, const level *place) {
    lighting_options wanted = lighting_default();
    wanted.preset = host->look.preset, wanted.hour = host->look.hour;
    stage next;
    TRY(stage_create(host->sprites, sense, place, &wanted, true, &next));
    stage_free(&shown->set);
    shown->set = next, shown->preset = wanted.preset;
    shown->lights.in_world = shown->lights.named = 0;
    return TL_OK;
}

static camera in_cells(const layout *plan, camera view) {
    const float size = (float)plan->cell_size;
    return (camera){layout_cell_x(plan, view.x), layout_cell_y(plan, view.y), view.width / size, view.height / size};
}

static void add_fire(glow *fires, int column, int row, int id) {
    if (fires->count < MAX_GLOWING) fires->blocks[fires->count++] = (glowing_block){2 * column, 2 * row + 1, id};
}

/* Entities whose `flame` is on burn, and the surface of lava throws sparks. */
static tl_result kindle(picture *shown, double time) {
    const layout *plan = &shown->set.lighting.layout;
    const camera view = in_cells(plan, shown->view);
    const int left = (int)view.x - FLICKER_REACH, right = (int)(view.x + view.width) + FLICKER_REACH;
    const int top = (int)view.y - FLICKER_REACH, bottom = (int)(view.y + view.height) + FLICKER_REACH;
    shown->fires.count = 0;
    for (int i = 0; i < plan->level->entity_count; i++) {
        const entity *thing = &plan->level->entities[i];
        const int column = floor_int(layout_cell_x(plan, thing->area.x + thing->area.width / 2.0));
        const int row = floor_int(layout_cell_y(plan, thing->area.y + thing->area.height / 2.0));
        if (!field_is_on(thing->fields, "flame") || column < left || column > right || row < top || row > bottom)
            continue;
        add_fire(&shown->fires, column, row, BLOCK_TORCH);
        const float strength = 1.45f + 0.22f * noise_line(time * 8, (uint32_t)i);
        const tl_light flicker = {
            column + 0.5, row + 0.5, FLICKER_REACH, {strength, 0.7f * strength, 0.38f * strength}};
        TRY(light_list_put(&shown->lights, shown->set.lighting.world, &flicker));
    }
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++) {
            const role above = layout_role(plan, column, row - 1);
            if (layout_role(plan, column, row) == ROLE_LAVA && row > 0 && above != ROLE_LAVA && !role_blocks(above))
                add_fire(&shown->fires, column, row, BLOCK_LAVA);
        }
    return TL_OK;
}

tl_result picture_update(picture *shown, shell *host, const body *player, camera view) {
    lighting *light = &shown->set.lighting;
    const layout *plan = &light->layout;
    shown->view = view;
    TRY(lighting_set_hour(light, host->look.hour));

    /* The lantern is drawn at arm's length, but shines from within the body, which is never in a wall. */
    const double ahead = (player->faces_left ? -0.8 : 0.8) * BODY_HALF_WIDTH * player->unit;
    const float strength = 1.3f + 0.04f * noise_line(host->time * 6, 1);
    const tl_light lantern = {layout_cell_x(plan, player->x + ahead), layout_cell_y(plan, body_middle_y(player)),
                              (float)fmin(LANTERN_REACH * player->unit / plan->cell_size, TL_MAX_RADIUS),
                              rgb_scale(lantern_color, strength)};
    if (shown->lantern_lit) TRY(light_list_put(&shown->lights, light->world, &lantern));
    TRY(kindle(shown, host->time));
    TRY(light_list_finish(&shown->lights, light->world));
    return shell_update_light(host, light->world, floor_int(lantern.x), floor_int(lantern.y));
}

static figure_pose pose_of(const picture *shown, const shell *host, const body *player) {
    const double zoom = (float)host->width / shown->view.width;
    return (figure_pose){round(player->x * zoom) / zoom,
                         round(player->y * zoom) / zoom,
                         (float)(player->unit / FIGURE_PIXELS),
                         (float)(player->stride * FIGURE_PIXELS),
                         player->faces_left,
                         player->stance == STANCE_AIRBORNE,
                         shown->lantern_lit};
}

/* Light multiplies, so on dark art the lantern would show nothing without this. */
static void draw_lantern_haze(const picture *shown, shell *host, figure_pose pose) {
    const float side = 4.5f * FIGURE_PIXELS * pose.pixel_size;
    const double x = pose.x + (pose.faces_left ? -FIGURE_LANTERN_AHEAD : FIGURE_LANTERN_AHEAD) * pose.pixel_size;
    const double y = pose.y - FIGURE_LANTERN_UP * pose.pixel_size;
    sprites_draw(host->sprites, &(sprite){x - side / 2, y - side / 2, side, side, shown->fires.halo,
                                          .tint = {1, 0.7f, 0.35f, 0.35f}, .blend = BLEND_ADD});
}

static tl_result draw_sky(picture *shown, shell *host) {
    const float zoom = fmaxf(1, roundf((float)host->height / SKY_HEIGHT));
    const float width = (float)host->width / zoom, height = (float)host->height / zoom;
    const level *place = shown->set.lighting.layout.level;
    const float risen = (float)(place->height - shown->view.y - shown->view.height);
    const float horizon = floorf((0.62f * height + 0.2f * risen) * zoom) / zoom;
    return sky_draw(
        &shown->heavens, host->sprites,
        (sky_view){width, height, horizon, height, place->world_x + shown->view.x, host->look.hour, host->time});
}

static void draw_fires(const picture *shown, shell *host, bool with_halos) {
    const camera cells = in_cells(&shown->set.lighting.layout, shown->view);
    sprites_set_camera(host->sprites,
                       (camera){2 * cells.x - 0.5, 2 * cells.y + 0.25, 2 * cells.width, 2 * cells.height});
    if (with_halos) glow_draw_halos(&shown->fires, host->sprites, host->time);
    glow_draw_flames(&shown->fires, host->sprites, host->time);
}

/* Blacks out what lies outside the level, and fades the rest. */
static void draw_curtains(const picture *shown, shell *host, double darkness) {
    const level *place = shown->set.lighting.layout.level;
    const camera view = shown->view;
    const float left = (float)-view.x, top = (float)-view.y;
    const rgba black = {0, 0, 0, 1};
    const sprite curtains[] = {
        {view.x, view.y, left, view.height, .tint = black},
        {view.x, view.y, view.width, top, .tint = black},
        {place->width, view.y, view.width - left - (float)place->width, view.height, .tint = black},
        {view.x, place->height, view.width, view.height - top - (float)place->height, .tint = black},
        {view.x, view.y, view.width, view.height, .tint = {0, 0, 0, (float)darkness}},
    };
    sprites_set_camera(host->sprites, view);
    for (int i = 0; i < COUNT_OF(curtains); i++)
        if (curtains[i].width > 0 && curtains[i].height > 0 && curtains[i].tint.a > 0)
            sprites_draw(host->sprites, &curtains[i]);
}

tl_result picture_draw(picture *shown, shell *host, const journey *game) {
    const lighting *light = &shown->set.lighting;
    const bool with_halos = host->look.style == TL_STYLE_SMOOTH && shown->preset == TL_PRESET_COLOR;
    const figure_pose pose = pose_of(shown, host, &game->player);
    stage_draw_behind(&shown->set, shown->view);
    if (shown->lantern_lit && with_halos) draw_lantern_haze(shown, host, pose);
    figure_draw(host->sprites, shown->figure, pose);
    stage_draw_before(&shown->set, shown->view);

    const camera cells = in_cells(&light->layout, shown->view);
    const int pattern = min_int(light->layout.cell_size, TL_MAX_PIXELS_PER_TILE);
    tl_frame frame = {.mix = light->mix, .pixels_per_tile_x = pattern, .pixels_per_tile_y = pattern};
    if (light->mono) frame.mix.tint[TL_DYNAMIC] = lantern_color;
    TRY(shell_draw_light(host, light->world, cells, frame));

    if (level_has_live_sky(light->layout.level)) TRY(draw_sky(shown, host));
    if (host->look.layer == ALL_LAYERS) draw_fires(shown, host, with_halos);
    draw_curtains(shown, host, game->change.darkness);
    shell_draw_uploads(host, cells);
    return TL_OK;
}
