/* The three commands, and what they share. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"

typedef struct {
    const options *options;
    const meaning *meaning;
    const level *first, *end; /* the levels that were asked for */
} job;

tl_result run_info(const job *work);
tl_result run_render(const job *work);
tl_result run_bake(const job *work);

/* As fprintf and a line's end, but control characters from a project's names cannot reach the terminal. */
void print_line(FILE *to, const char *format, ...);

/* Refuses a path that is one of the project's own files. */
tl_result check_output(const job *work, const char *path);

#endif
