/* Times loading and each command of the tool, on made-up levels or on the projects given as arguments. */
#include <cJSON.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cavern.h"
#include "level/io/files.h"
#include "level/io/paths.h"
#include "level/meaning/meaning.h"
#include "support/timing.h"

enum { ROUNDS = 3 };

static void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "%s failed: %s\n", what, tl_last_error());
    exit(1);
}

static double time_json(const char *path) {
    const double start = now_seconds();
    uint8_t *bytes;
    size_t size;
    require(file_read(path, &bytes, &size) == TL_OK, "reading");
    cJSON_Delete(cJSON_ParseWithLength((const char *)bytes, size));
    memory_free(bytes);
    return now_seconds() - start;
}

static double time_load(const char *path) {
    const double start = now_seconds();
    project *game;
    const meaning *sense;
    require(project_load(path, &game) == TL_OK && meaning_guess(game, NULL, &sense) == TL_OK, "loading");
    project_destroy(game);
    return now_seconds() - start;
}

/* The whole process, from its start to its files. */
static void time_tool(const char *name, const char *const *arguments) {
    double seconds[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        const double start = now_seconds();
        const pid_t child = fork();
        if (child == 0) {
            dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
            execv(arguments[0], (char *const *)arguments);
            _exit(127);
        }
        int status;
        require(waitpid(child, &status, 0) == child && status == 0, name);
        seconds[i] = now_seconds() - start;
    }
    print_figure(name, 1000 * median_of(seconds, ROUNDS), "ms");
}

static void time_project(const char *title, const char *path) {
    double json[ROUNDS], ours[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) json[i] = time_json(path), ours[i] = time_load(path);
    print_heading(title, "cJSON alone");
    print_comparison("load and guess", json, ours, ROUNDS);
    time_tool("tilelight info", (const char *const[]){TOOL, "info", path, NULL});
    time_tool("tilelight render --unlit",
              (const char *const[]){TOOL, "render", path, "--unlit", "-o", "out.png", NULL});
    time_tool("tilelight render", (const char *const[]){TOOL, "render", path, "-o", "out.png", NULL});
    time_tool("tilelight bake", (const char *const[]){TOOL, "bake", path, "-o", ".", NULL});
}

static void time_cavern(const char *title, int columns, int rows) {
    require(write_cavern("cavern.ldtk", columns, rows), "writing the project");
    time_project(title, "cavern.ldtk");
}

/* The files go into the build folder, and stay to be looked at. */
static void enter_output_folder(void) {
    require(folder_make(OUTPUT) == TL_OK && chdir(OUTPUT) == 0, "making a folder");
}

int main(int count, char **arguments) {
    char start[MAX_PATH_BYTES], path[MAX_PATH_BYTES];
    require(getcwd(path, sizeof path) && snprintf(start, sizeof start, "%s/", path) < MAX_PATH_BYTES, "getcwd");
    enter_output_folder();
    for (int i = 1; i < count; i++) {
        require(path_resolve(start, arguments[i], path) == TL_OK, "finding the project");
        time_project(path_file_name(path), path);
    }
    if (count > 1) return 0;
    time_cavern("Smallest level: 128 x 128 pixels", 8, 8);
    time_cavern("A usual level: 1024 x 512 pixels", 64, 32);
    time_cavern("Largest level: 4096 x 2048 pixels", 256, 128);
    return 0;
}
