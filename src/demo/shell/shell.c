#include "shell/shell.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "level/io/memory.h"
#include "scene/arguments.h"
#include "shell/hud.h"

#define BUDGET_SHARE 0.35   /* of a frame's time */
#define LEAST_BUDGET 0.002  /* seconds */
#define FIRST_CELLS 2000000 /* lit in a new world before it is shown, however long they take */
#define HOURS_A_SECOND_HELD 4

bool shell_key(shell *host, int key, const char *label, const char *action, ...) {
    if (host->hint_count < MAX_HINTS) {
        key_hint *hint = &host->hints[host->hint_count++];
        snprintf(hint->key, sizeof hint->key, "%s", label);
        va_list values;
        va_start(values, action);
        vsnprintf(hint->action, sizeof hint->action, action, values);
        va_end(values);
    }
    return host->input.keys[key].pressed;
}

void shell_notice(shell *host, float seconds, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(host->notice, sizeof host->notice, format, values);
    va_end(values);
    host->notice_seconds = seconds;
}

/* A key that steps through named values; backwards with Shift. */
static int cycle(shell *host, int key, const char *what, const char *const *names, int value) {
    int count = 1;
    while (names[count]) count++;
    const char label[] = {(char)key, '\0'};
    if (!shell_key(host, key, label, "%s: %s", what, names[value])) return value;
    return (value + (input_shift(&host->input) ? count - 1 : 1)) % count;
}

void shell_look_keys(shell *host, unsigned also) {
    look *now = &host->look;
    now->style = (tl_style)cycle(host, GLFW_KEY_V, "style", style_words, (int)now->style);
    if (also & LOOK_PRESET) now->preset = (tl_preset)cycle(host, GLFW_KEY_P, "preset", preset_words, (int)now->preset);
    if (also & LOOK_SKY_SOURCE)
        now->sky_source = (tl_sky_source)cycle(host, GLFW_KEY_K, "sky", sky_source_names, (int)now->sky_source);
    now->blend = (tl_blend)cycle(host, GLFW_KEY_M, "mix", blend_names, (int)now->blend);
    now->layer = cycle(host, GLFW_KEY_I, "layer", layer_names, now->layer);
    now->shows_uploads ^= shell_key(host, GLFW_KEY_U, "U", "uploads: %s", now->shows_uploads ? "on" : "off");

    /* A tap moves half an hour, and holding runs on. */
    const int minutes = (int)(now->hour * 60 + 0.01f) % (24 * 60);
    const bool tapped = shell_key(host, GLFW_KEY_T, "T", "time: %02d:%02d", minutes / 60, minutes % 60);
    const float step = tapped ? 0.5f : host->input.keys[GLFW_KEY_T].held ? HOURS_A_SECOND_HELD * host->real_seconds : 0;
    if (step > 0) now->hour = fmodf(now->hour + 24 + (input_shift(&host->input) ? -step : step), 24);
}

static bool is_past(void *deadline) { return glfwGetTime() > *(const double *)deadline; }

static uint64_t cells_relit(const tl_info *info) {
    uint64_t sum = 0;
    for (int layer = 0; layer < TL_LAYER_COUNT; layer++) sum += info->cells_relit[layer];
    return sum;
}

tl_result shell_update_light(shell *host, tl_world *world, int focus_x, int focus_y) {
    tl_info before, after;
    TRY(tl_world_info(world, &before));
    const uint64_t least_cells = before.id == host->last_world ? 0 : FIRST_CELLS;
    host->last_world = before.id;
    const double start = glfwGetTime();
    bool caught_up = true;
    do {
        double deadline = glfwGetTime() + fmax(LEAST_BUDGET, BUDGET_SHARE * host->real_seconds);
        if (host->options->screenshot) TRY(tl_update(world));
        else TRY(tl_update_within(world, &(tl_budget){focus_x, focus_y, is_past, &deadline}, &caught_up));
        TRY(tl_world_info(world, &after));
    } while (!caught_up && cells_relit(&after) < least_cells);
    host->counting.update_seconds += glfwGetTime() - start;
    host->counting.cells_relit += cells_relit(&after) - cells_relit(&before);
    host->counting.behind |= !caught_up;
    return TL_OK;
}

tl_result shell_draw_light(shell *host, const tl_world *world, camera view, tl_frame frame) {
    tl_frame shown = tl_frame_for_view(view.x, view.y, view.width, view.height);
    shown.mix = frame.mix, shown.fade = frame.fade;
    shown.pixels_per_tile_x = frame.pixels_per_tile_x, shown.pixels_per_tile_y = frame.pixels_per_tile_y;
    shown.style = host->look.style, shown.mix.blend = host->look.blend;
    if (host->look.layer != ALL_LAYERS) {
        for (int layer = 0; layer < TL_LAYER_COUNT; layer++)
            if (layer != host->look.layer) shown.mix.tint[layer] = (tl_rgb){0};
        shown.mix.ambient = (tl_rgb){0};
    }
    sprites_flush(host->sprites);
    sprites_set_camera(host->sprites, view);
    TRY(tl_draw(host->renderer, world, &shown));
    tl_uploads uploads;
    TRY(tl_renderer_uploads(host->renderer, &uploads));
    host->counting.bytes_uploaded += uploads.bytes;
    return TL_OK;
}

void shell_draw_uploads(shell *host, camera view) {
    tl_uploads uploads;
    if (!host->look.shows_uploads || tl_renderer_uploads(host->renderer, &uploads)) return;
    hud_begin(host);
    for (size_t i = 0; i < uploads.region_count; i++)
        hud_outline(host, hud_area_of(host, view, uploads.regions[i]), (rgba){1, 0.25f, 0.8f, 1});
}
