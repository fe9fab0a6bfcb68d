#include "shell/stage.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "level/io/memory.h"
#include "shell/hud.h"

#define LIGHT_BUDGET_SECONDS 0.006
#define HOURS_A_SECOND_HELD 4

bool stage_key(stage *on, int key, const char *label, const char *action, ...) {
    if (on->hint_count < MAX_HINTS) {
        key_hint *hint = &on->hints[on->hint_count++];
        snprintf(hint->key, sizeof hint->key, "%s", label);
        va_list values;
        va_start(values, action);
        vsnprintf(hint->action, sizeof hint->action, action, values);
        va_end(values);
    }
    return on->input.keys[key].pressed;
}

void stage_notice(stage *on, float seconds, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(on->notice, sizeof on->notice, format, values);
    va_end(values);
    on->notice_seconds = seconds;
}

/* A key that steps through named values; backwards with Shift. */
static int cycle(stage *on, int key, const char *what, const char *const *names, int value) {
    int count = 1;
    while (names[count]) count++;
    const char label[] = {(char)key, '\0'};
    if (!stage_key(on, key, label, "%s: %s", what, names[value])) return value;
    return (value + (input_shift(&on->input) ? count - 1 : 1)) % count;
}

void stage_look_keys(stage *on, unsigned also) {
    look *now = &on->look;
    now->style = (tl_style)cycle(on, GLFW_KEY_V, "style", style_names, (int)now->style);
    if (also & LOOK_PRESET) now->preset = (tl_preset)cycle(on, GLFW_KEY_P, "preset", preset_names, (int)now->preset);
    if (also & LOOK_SKY_SOURCE)
        now->sky_source = (tl_sky_source)cycle(on, GLFW_KEY_K, "sky", sky_names, (int)now->sky_source);
    now->blend = (tl_blend)cycle(on, GLFW_KEY_M, "mix", blend_names, (int)now->blend);
    now->layer = cycle(on, GLFW_KEY_I, "layer", layer_names, now->layer);
    now->shows_uploads ^= stage_key(on, GLFW_KEY_U, "U", "uploads: %s", now->shows_uploads ? "on" : "off");

    /* A tap moves half an hour, and holding runs on. */
    const int minutes = (int)(now->hour * 60 + 0.01f) % (24 * 60);
    const bool tapped = stage_key(on, GLFW_KEY_T, "T", "time: %02d:%02d", minutes / 60, minutes % 60);
    const float step = tapped ? 0.5f : on->input.keys[GLFW_KEY_T].held ? HOURS_A_SECOND_HELD * on->real_seconds : 0;
    if (step > 0) now->hour = fmodf(now->hour + 24 + (input_shift(&on->input) ? -step : step), 24);
}

static bool is_past(void *deadline) { return glfwGetTime() > *(const double *)deadline; }

static uint64_t cells_relit(const tl_world *world) {
    tl_info info = {0};
    tl_world_info(world, &info);
    uint64_t sum = 0;
    for (int layer = 0; layer < TL_LAYER_COUNT; layer++) sum += info.cells_relit[layer];
    return sum;
}

tl_result stage_update_light(stage *on, tl_world *world, int focus_x, int focus_y) {
    const uint64_t before = cells_relit(world);
    const double start = glfwGetTime();
    double deadline = start + LIGHT_BUDGET_SECONDS;
    bool caught_up = true;
    if (on->options->screenshot) TRY(tl_update(world));
    else TRY(tl_update_within(world, &(tl_budget){focus_x, focus_y, is_past, &deadline}, &caught_up));
    on->counting.update_seconds += glfwGetTime() - start;
    on->counting.cells_relit += cells_relit(world) - before;
    on->counting.behind |= !caught_up;
    return TL_OK;
}

tl_result stage_draw_light(stage *on, const tl_world *world, camera view, tl_frame frame) {
    tl_frame shown = tl_frame_for_view(view.x, view.y, view.width, view.height);
    shown.mix = frame.mix, shown.fade = frame.fade;
    shown.pixels_per_tile_x = frame.pixels_per_tile_x, shown.pixels_per_tile_y = frame.pixels_per_tile_y;
    shown.style = on->look.style, shown.mix.blend = on->look.blend;
    if (on->look.layer != ALL_LAYERS) {
        for (int layer = 0; layer < TL_LAYER_COUNT; layer++)
            if (layer != on->look.layer) shown.mix.tint[layer] = (tl_rgb){0};
        shown.mix.ambient = (tl_rgb){0};
    }
    sprites_flush(on->sprites);
    sprites_set_camera(on->sprites, view);
    TRY(tl_draw(on->renderer, world, &shown));
    tl_uploads uploads;
    TRY(tl_renderer_uploads(on->renderer, &uploads));
    on->counting.bytes_uploaded += uploads.bytes;
    return TL_OK;
}

void stage_draw_uploads(stage *on, camera view) {
    tl_uploads uploads;
    if (!on->look.shows_uploads || tl_renderer_uploads(on->renderer, &uploads)) return;
    hud_begin(on);
    for (size_t i = 0; i < uploads.region_count; i++)
        hud_outline(on, hud_area_of(on, view, uploads.regions[i]), (rgba){1, 0.25f, 0.8f, 1});
}
