/* File names as projects from any system spell them. */
#ifndef LEVEL_IO_PATHS_H
#define LEVEL_IO_PATHS_H

#include "level/io/files.h"

/* Finds the file that `base` refers to as `name`: from base's folder, with either slash, and where the disk has no
 * such name, in the letter case and the form of accents that it does have. */
tl_result path_resolve(const char *base, const char *name, char out[MAX_PATH_BYTES]);

/* What follows the last slash. */
const char *path_file_name(const char *path);

/* Compares UTF-8 but for letter case, and whether an accent is a character of its own. */
bool same_name(const char *a, const char *b);

#endif
