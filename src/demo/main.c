/* tilelight-demo: the list of scenes, and the program round them. */
#include <stdio.h>
#include <string.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

#include "game/game_scene.h"
#include "level/io/memory.h"
#include "play/scenes.h"
#include "shell/app.h"

enum { EXIT_FAILED = 1, EXIT_MISUSED = 2 };

static const demo_scene *const scenes[] = {&sandbox_scene, &endless_scene, &bake_scene, &game_scene};

/* Static, since in a browser they outlive main. */
static options chosen;
static app run = {.shell.options = &chosen, .tabs = {scenes, sizeof scenes / sizeof(const demo_scene *)}};

static tl_result read_command_line(int argc, char **argv) {
    run.shell.program = argv[0];
    TRY(options_parse(argv + (argc > 0), &chosen));
    for (int i = 0; i < (int)(sizeof scenes / sizeof(const demo_scene *)); i++) {
        run.tabs.current = i;
        if (!strcmp(scenes[i]->name, chosen.scene)) return TL_OK;
    }
    return tl_fail(TL_ERROR_ARGUMENT, "--scene is \"%s\"; it must be one of: sandbox, endless, bake, game",
                   chosen.scene);
}

static int finish(tl_result result) {
    if (result) fprintf(stderr, "tilelight-demo: %s\n", tl_last_error());
    app_close(&run);
    return result ? EXIT_FAILED : 0;
}

#ifdef __EMSCRIPTEN__
static void step_in_browser(void) {
    const tl_result result = app_step(&run);
    if (!result && !run.finished) return;
    emscripten_cancel_main_loop();
    if (result) finish(result);
}
#endif

int main(int argc, char **argv) {
    if (read_command_line(argc, argv)) {
        fprintf(stderr, "tilelight-demo: %s\nTry 'tilelight-demo --help'.\n", tl_last_error());
        return EXIT_MISUSED;
    }
    if (chosen.help || chosen.version) {
        if (chosen.help) options_help(stdout);
        else puts("tilelight-demo " TL_VERSION);
        return 0;
    }
    tl_result result = app_open(&run);
#ifdef __EMSCRIPTEN__
    if (!result) emscripten_set_main_loop(step_in_browser, 0, true);
#endif
    while (!result && !run.finished) result = app_step(&run);
    return finish(result);
}
