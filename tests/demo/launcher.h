/* Runs tilelight-demo and other programs, on a virtual display. */
#ifndef DEMO_LAUNCHER_H
#define DEMO_LAUNCHER_H

#include <sys/types.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

extern const char *const demo_program;

/* Starts Xvfb for as long as this program runs, and points DISPLAY at it. Exits on failure. */
void start_virtual_display(void);

/* `output` is a descriptor for both stdout and stderr, or -1 to leave them. Gives -1 on failure. */
pid_t launch(const char *const *words, int output);

/* The exit status, or -1 if it did not exit. */
int wait_for(pid_t child);

typedef struct {
    int status;
    char text[4096]; /* stdout and stderr */
} outcome;

outcome run_to_end(const char *const *words);

#endif
