#include "tool.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void open_terminal(int ends[2]) {
    ends[0] = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(ends[0] >= 0 && grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0);
    const char *name = ptsname(ends[0]);
    ends[1] = open(name ? name : "", O_WRONLY | O_NOCTTY);
    assert_true(ends[1] >= 0);
}

static void drain(int from, char *text, size_t room) {
    size_t used = 0;
    for (ssize_t got; (got = read(from, text + used, room - 1 - used)) > 0;) used += (size_t)got;
    text[used] = 0;
    close(from);
}

const outcome *run_tool(setting where, const char *const *arguments) {
    static outcome run;
    int out[2], errors[2];
    assert_int_equal(pipe(out), 0);
    if (where == ON_A_TERMINAL) open_terminal(errors);
    else assert_int_equal(pipe(errors), 0);
    const pid_t child = fork();
    if (child == 0) {
        dup2(out[1], STDOUT_FILENO);
        dup2(errors[1], STDERR_FILENO);
        unsetenv("DISPLAY");
        if (where == WITHOUT_GL) setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json", 1);
        if (where == ON_A_FULL_DISK) setrlimit(RLIMIT_FSIZE, &(struct rlimit){200, 200});
        execv(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    close(out[1]);
    close(errors[1]);
    drain(errors[0], run.errors, sizeof run.errors);
    drain(out[0], run.out, sizeof run.out);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    run.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return &run;
}

const outcome *succeeded(const outcome *run) {
    assert_string_equal(run->errors, "");
    assert_int_equal(run->status, 0);
    return run;
}

void assert_failed(const outcome *run, int status, const char *words) {
    if (!strstr(run->errors, words)) fail_msg("\"%s\" lacks \"%s\"", run->errors, words);
    assert_string_equal(strchr(run->errors, '\n'), "\n");
    assert_string_equal(run->out, "");
    assert_int_equal(run->status, status);
}
