/* Splits a command line into options and plain words, by a program's table of options. */
#ifndef SCENE_COMMAND_LINE_H
#define SCENE_COMMAND_LINE_H

#include <stdio.h>

#include "scene/arguments.h"

typedef struct {
    const char *letter, *name; /* such as "-o" and "--output"; the letter may be "" */
    const char *value;         /* its name in the help; null for a switch */
    unsigned groups;           /* the program's own */
    const char *help;
} option_spec;

typedef struct {
    const option_spec *table;
    int option_count;
    char *const *next; /* the arguments that are left, ending in null */
    bool only_words;   /* after "--" */
} command_line;

enum { PLAIN_WORD = -1, END_OF_LINE = -2 };

/* `which` gets a place in the table, PLAIN_WORD or END_OF_LINE. A value follows a space, an equals sign or a letter. */
tl_result command_line_next(command_line *line, int *which, argument *given);

/* Prints a line of help for each option that is in any of `groups`. */
void command_line_help(const option_spec *table, int option_count, unsigned groups, FILE *to);

#endif
