/* The command line. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stdio.h>

#include "scene/snapshot.h"

typedef enum { COMMAND_INFO, COMMAND_RENDER, COMMAND_BAKE, COMMAND_NONE } command;

typedef struct {
    command command;
    const char *project, *output, *level, *rules, *new_rules;
    snapshot_options picture;
    bool json, unlit, help, version;
} options;

tl_result options_parse(int count, char **arguments, options *out);
void options_help(command about, FILE *to);

#endif
