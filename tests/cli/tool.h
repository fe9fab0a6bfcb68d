/* Runs the tilelight program as a user would. */
#ifndef CLI_TOOL_H
#define CLI_TOOL_H

#include "level/fixtures.h"

typedef struct {
    int status;
    char out[1 << 14], errors[1 << 14];
} outcome;

typedef enum {
    PLAINLY,
    WITHOUT_GL,     /* no EGL driver is to be found */
    ON_A_TERMINAL,  /* stderr is one */
    ON_A_FULL_DISK, /* no file can grow past 200 bytes */
} setting;

/* The arguments end in null. The outcome lasts until the next run. */
const outcome *run_tool(setting where, const char *const *arguments);

#define tool_in(where, ...) run_tool(where, (const char *const[]){TOOL, __VA_ARGS__, NULL})
#define tool(...) tool_in(PLAINLY, __VA_ARGS__)

/* Success says nothing on stderr. */
const outcome *succeeded(const outcome *run);

/* A failure is one line on stderr, and nothing on stdout. */
void assert_failed(const outcome *run, int status, const char *words);

#endif
