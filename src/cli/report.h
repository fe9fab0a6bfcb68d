/* What `info` finds out, as JSON. Each gives null when memory runs out. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <cJSON.h>

#include "cli/commands.h"

/* The levels asked for, and every guess with its reason. */
cJSON *report_project(const job *work);

/* A rules file that gives the same result as the guesses and rules in force. */
cJSON *report_rules(const job *work);

#endif
