/* usage: test_gl [gl|es [suite]] */
#include <stdio.h>

#include "gl/picture.h"
#include "gl/suites.h"

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        int (*run)(void);
    } SUITES[] = {{"styles", run_style_tests},   {"cameras", run_camera_tests}, {"targets", run_target_tests},
                  {"uploads", run_upload_tests}, {"state", run_state_tests},    {"failures", run_failure_tests}};
    open_context(argc > 1 && strcmp(argv[1], "es") == 0);
    printf("%s on %s\n", gl.GetString(GL_VERSION), gl.GetString(GL_RENDERER));
    screen = open_canvas(WIDTH, HEIGHT, GL_RGBA8, 0);
    shared_renderer = new_renderer();
    int ran = 0, failed = 0;
    for (size_t i = 0; i < sizeof SUITES / sizeof *SUITES; i++)
        if (argc < 3 || strcmp(argv[2], SUITES[i].name) == 0) ran++, failed += SUITES[i].run();
    tl_renderer_destroy(shared_renderer);
    close_context();
    return failed > 0 || ran == 0;
}
