#include "shell/app.h"

#include <math.h>
#include <stdio.h>

#include "level/io/files.h"
#include "level/io/memory.h"
#include "shell/font.h"
#include "shell/window.h"

#define FIXED_STEP (1.0f / 60)
#define LONGEST_STEP 0.1f
#define FIGURE_SECONDS 0.25

enum { HUD_WIDTH = 640, HUD_HEIGHT = 360 };

tl_result app_open(app *run) {
    shell *host = &run->shell;
    const options *chosen = host->options;
    host->look = chosen->look, host->paused = chosen->paused, host->shows_hud = !chosen->no_hud;
    TRY(window_open(chosen, &run->window));
    input_attach(&host->input, run->window);
    TRY(sprites_create(glfwGetProcAddress, &host->sprites));
    /* Off screen, a picture has the size asked for whatever the screen's size and density. */
    if (chosen->screenshot) TRY(sprites_use_offscreen(host->sprites, chosen->width, chosen->height));
    TRY(tl_renderer_create(&(tl_renderer_desc){.load = glfwGetProcAddress}, &host->renderer));
    run->last_time = glfwGetTime();
    return font_create(host->sprites, &host->font);
}

void app_close(app *run) {
    shell *host = &run->shell;
    for (int i = 0; i < run->tabs.count; i++) {
        if (run->states[i]) run->tabs.scenes[i]->close(run->states[i], host);
        memory_free(run->states[i]);
    }
    if (host->font.name) texture_destroy(host->sprites, &host->font);
    tl_renderer_destroy(host->renderer);
    sprites_destroy(host->sprites);
    /* No glfwTerminate: it unloads the driver, whose own memory then looks leaked to a checker. */
    if (run->window) glfwDestroyWindow(run->window);
}

static void measure_picture(app *run) {
    shell *host = &run->shell;
    if (host->options->screenshot) host->width = host->options->width, host->height = host->options->height;
    else glfwGetFramebufferSize(run->window, &host->width, &host->height);
    const float fit = fminf((float)host->width / HUD_WIDTH, (float)host->height / HUD_HEIGHT);
    host->scale = (int)fmaxf(1, fit + 0.3f);
}

static void advance_time(app *run) {
    shell *host = &run->shell;
    const double now = glfwGetTime(), passed = now - run->last_time;
    run->last_time = now;
    host->real_seconds = host->options->frames ? FIXED_STEP : fminf((float)passed, LONGEST_STEP);
    host->seconds = host->paused ? 0 : host->real_seconds;
    host->time += host->seconds;
    host->notice_seconds -= host->real_seconds;

    host->counting.frame_seconds += passed;
    if (host->counting.frame_seconds >= FIGURE_SECONDS) host->shown = host->counting, host->counting = (figures){0};
    host->counting.frames++;
}

static tl_result update_scene(app *run) {
    shell *host = &run->shell;
    scene_tabs *tabs = &run->tabs;
    const int step = input_shift(&host->input) ? tabs->count - 1 : 1;
    tabs->current = overlay_clicked_tab(host, *tabs);
    if (host->input.keys[GLFW_KEY_TAB].pressed && !host->takes_all_keys)
        tabs->current = (tabs->current + step) % tabs->count;

    host->hint_count = 0, host->status[0] = '\0', host->takes_all_keys = false;
    const demo_scene *scene = tabs->scenes[tabs->current];
    void **state = &run->states[tabs->current];
    if (!*state) {
        *state = memory_zeroed(1, scene->size);
        if (!*state) return TL_ERROR_MEMORY;
        TRY(scene->open(*state, host));
    }
    return scene->update(*state, host);
}

static void handle_shell_keys(app *run) {
    shell *host = &run->shell;
    if (!host->takes_all_keys) host->paused ^= shell_key(host, GLFW_KEY_Z, "Z", host->paused ? "resume" : "pause");
    if (!host->takes_all_keys) shell_key(host, GLFW_KEY_TAB, "Tab", "scene");
    host->shows_hud ^= shell_key(host, GLFW_KEY_F1, "F1", "hide");
#ifndef __EMSCRIPTEN__
    shell_key(host, GLFW_KEY_F2, "F2", "screenshot");
    if (shell_key(host, GLFW_KEY_F11, "F11", "full screen")) window_toggle_full_screen(run->window);
    run->finished |= shell_key(host, GLFW_KEY_ESCAPE, "Esc", "quit");
#endif
}

static tl_result save_picture(shell *host, const char *path) {
    image picture;
    TRY(sprites_read(host->sprites, &picture));
    const tl_result result = image_write_png(path, &picture);
    image_free(&picture);
    return result;
}

static void save_numbered_picture(shell *host) {
    char path[40];
    int number = 0;
    do snprintf(path, sizeof path, "tilelight-%d.png", ++number);
    while (file_stamp(path));
    if (save_picture(host, path)) shell_notice(host, 6, "%s", tl_last_error());
    else shell_notice(host, 2, "Saved %s", path);
}

static tl_result draw_frame(app *run) {
    shell *host = &run->shell;
    sprites_clear(host->sprites, host->width, host->height, (rgba){0});
    TRY(run->tabs.scenes[run->tabs.current]->draw(run->states[run->tabs.current], host));
    overlay_draw(host, run->tabs);
    sprites_flush(host->sprites);
    if (host->input.keys[GLFW_KEY_F2].pressed) save_numbered_picture(host);

    const bool is_last = host->options->frames && ++run->frames_drawn == host->options->frames;
    run->finished |= is_last;
    if (host->options->screenshot) return is_last ? save_picture(host, host->options->screenshot) : TL_OK;
    glfwSwapBuffers(run->window);
    return TL_OK;
}

tl_result app_step(app *run) {
    shell *host = &run->shell;
    input_poll(&host->input);
    run->finished = glfwWindowShouldClose(run->window);
    measure_picture(run);
    if (host->width <= 0 || host->height <= 0) { /* minimised */
        glfwWaitEvents();
        return TL_OK;
    }
    advance_time(run);
    TRY(update_scene(run));
    handle_shell_keys(run);
    TRY(draw_frame(run));
    input_forget_frame(&host->input);
    return TL_OK;
}
