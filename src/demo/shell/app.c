#include "shell/app.h"

#include <math.h>
#include <stdio.h>

#include "level/io/files.h"
#include "level/io/memory.h"
#include "shell/window.h"

#define FIXED_STEP (1.0f / 60)
#define LONGEST_STEP 0.1f
#define FIGURE_SECONDS 0.25

enum { HUD_WIDTH = 640, HUD_HEIGHT = 360 };

tl_result app_open(app *run) {
    stage *on = &run->stage;
    const options *chosen = on->options;
    on->look = chosen->look, on->paused = chosen->paused, on->shows_hud = !chosen->no_hud;
    TRY(window_open(chosen, &run->window));
    input_attach(&on->input, run->window);
    TRY(sprites_create(glfwGetProcAddress, &on->sprites));
    /* Off screen, a picture has the size asked for whatever the screen's size and density. */
    if (chosen->screenshot) TRY(sprites_use_offscreen(on->sprites, chosen->width, chosen->height));
    TRY(tl_renderer_create(&(tl_renderer_desc){.load = glfwGetProcAddress}, &on->renderer));
    run->last_time = glfwGetTime();
    return font_create(on->sprites, &on->font);
}

void app_close(app *run) {
    stage *on = &run->stage;
    for (int i = 0; i < run->tabs.count; i++) {
        if (run->states[i]) run->tabs.scenes[i]->close(run->states[i], on);
        memory_free(run->states[i]);
    }
    if (on->font.name) texture_destroy(on->sprites, &on->font);
    tl_renderer_destroy(on->renderer);
    sprites_destroy(on->sprites);
    glfwTerminate();
}

static void measure_picture(app *run) {
    stage *on = &run->stage;
    if (on->options->screenshot) on->width = on->options->width, on->height = on->options->height;
    else glfwGetFramebufferSize(run->window, &on->width, &on->height);
    const float fit = fminf((float)on->width / HUD_WIDTH, (float)on->height / HUD_HEIGHT);
    on->scale = (int)fmaxf(1, fit + 0.3f);
}

static void advance_time(app *run) {
    stage *on = &run->stage;
    const double now = glfwGetTime(), passed = now - run->last_time;
    run->last_time = now;
    on->real_seconds = on->options->frames ? FIXED_STEP : fminf((float)passed, LONGEST_STEP);
    on->seconds = on->paused ? 0 : on->real_seconds;
    on->time += on->seconds;
    on->notice_seconds -= on->real_seconds;

    on->counting.frame_seconds += passed;
    if (on->counting.frame_seconds >= FIGURE_SECONDS) on->shown = on->counting, on->counting = (figures){0};
    on->counting.frames++;
}

static tl_result update_scene(app *run) {
    stage *on = &run->stage;
    scene_tabs *tabs = &run->tabs;
    const int step = input_shift(&on->input) ? tabs->count - 1 : 1;
    tabs->current = overlay_clicked_tab(on, *tabs);
    if (on->input.keys[GLFW_KEY_TAB].pressed) tabs->current = (tabs->current + step) % tabs->count;

    on->hint_count = 0, on->status[0] = '\0', on->takes_all_keys = false;
    const demo_scene *scene = tabs->scenes[tabs->current];
    void **state = &run->states[tabs->current];
    if (!*state) {
        *state = memory_zeroed(1, scene->size);
        if (!*state) return TL_ERROR_MEMORY;
        TRY(scene->open(*state, on));
    }
    return scene->update(*state, on);
}

static void handle_shell_keys(app *run) {
    stage *on = &run->stage;
    if (!on->takes_all_keys) on->paused ^= stage_key(on, GLFW_KEY_Z, "Z", on->paused ? "resume" : "pause");
    stage_key(on, GLFW_KEY_TAB, "Tab", "scene");
    on->shows_hud ^= stage_key(on, GLFW_KEY_F1, "F1", "hide");
#ifndef __EMSCRIPTEN__
    stage_key(on, GLFW_KEY_F2, "F2", "screenshot");
    if (stage_key(on, GLFW_KEY_F11, "F11", "full screen")) window_toggle_full_screen(run->window);
    run->finished |= stage_key(on, GLFW_KEY_ESCAPE, "Esc", "quit");
#endif
}

static tl_result save_picture(stage *on, const char *path) {
    image picture;
    TRY(sprites_read(on->sprites, &picture));
    const tl_result result = image_write_png(path, &picture);
    image_free(&picture);
    return result;
}

static void save_numbered_picture(stage *on) {
    char path[40];
    int number = 0;
    do snprintf(path, sizeof path, "tilelight-%d.png", ++number);
    while (file_stamp(path));
    if (save_picture(on, path)) stage_notice(on, 6, "%s", tl_last_error());
    else stage_notice(on, 2, "Saved %s", path);
}

static tl_result draw_frame(app *run) {
    stage *on = &run->stage;
    sprites_clear(on->sprites, on->width, on->height, (rgba){0});
    TRY(run->tabs.scenes[run->tabs.current]->draw(run->states[run->tabs.current], on));
    overlay_draw(on, run->tabs);
    sprites_flush(on->sprites);
    if (on->input.keys[GLFW_KEY_F2].pressed) save_numbered_picture(on);

    const bool is_last = on->options->frames && ++run->frames_drawn == on->options->frames;
    run->finished |= is_last;
    if (on->options->screenshot) return is_last ? save_picture(on, on->options->screenshot) : TL_OK;
    glfwSwapBuffers(run->window);
    return TL_OK;
}

tl_result app_step(app *run) {
    stage *on = &run->stage;
    input_poll(&on->input);
    run->finished = glfwWindowShouldClose(run->window);
    measure_picture(run);
    if (on->width <= 0 || on->height <= 0) { /* minimised */
        glfwWaitEvents();
        return TL_OK;
    }
    advance_time(run);
    TRY(update_scene(run));
    handle_shell_keys(run);
    TRY(draw_frame(run));
    input_forget_frame(&on->input);
    return TL_OK;
}
