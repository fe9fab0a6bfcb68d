#include "launcher.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

const char *const demo_program = DEMO_PROGRAM;

static pid_t server;

static void stop_virtual_display(void) {
    kill(server, SIGTERM);
    wait_for(server);
}

/* Xvfb picks a free display, and writes its number once it is ready. */
void start_virtual_display(void) {
    int ends[2];
    char descriptor[16], name[16] = ":";
    if (pipe(ends)) exit(EXIT_FAILURE);
    snprintf(descriptor, sizeof descriptor, "%d", ends[1]);
    server = launch(
        WORDS("Xvfb", "-displayfd", descriptor, "-screen", "0", "1400x800x24", "-noreset", "-nolisten", "tcp"), -1);
    close(ends[1]);
    FILE *numbers = fdopen(ends[0], "r");
    if (server < 0 || atexit(stop_virtual_display) || !numbers || !fgets(name + 1, sizeof name - 1, numbers))
        exit(EXIT_FAILURE);
    fclose(numbers);
    name[strcspn(name, "\n")] = '\0';
    setenv("DISPLAY", name, 1);
    unsetenv("WAYLAND_DISPLAY");
}

pid_t launch(const char *const *words, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = STDOUT_FILENO; output >= 0 && stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_adddup2(&actions, output, stream);
    pid_t child;
    const int error = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error) fprintf(stderr, "cannot start %s\n", words[0]);
    return error ? -1 : child;
}

int wait_for(pid_t child) {
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

outcome run_to_end(const char *const *words) {
    outcome result = {-1};
    FILE *output = tmpfile();
    if (!output) return result;
    result.status = wait_for(launch(words, fileno(output)));
    rewind(output);
    result.text[fread(result.text, 1, sizeof result.text - 1, output)] = '\0';
    fclose(output);
    return result;
}
