/* Does with a project all that the programs do, short of lighting it. */
#ifndef FUZZ_LEVEL_USE_H
#define FUZZ_LEVEL_USE_H

#include "level/meaning/meaning.h"

/* Aborts unless the last error starts with the name of a file in this folder. */
void require_message(const char *folder);

void use_levels(const meaning *sense);

#endif
