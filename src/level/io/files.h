/* Whole files in and out. Paths are UTF-8, and each error names the file. */
#ifndef LEVEL_IO_FILES_H
#define LEVEL_IO_FILES_H

#include <tilelight/tilelight.h>

enum { MAX_FILE_BYTES = 256 << 20, MAX_PATH_BYTES = 4096 };

/* A 0 byte follows the contents, which memory_free frees. */
tl_result file_read(const char *path, uint8_t **bytes, size_t *size);

/* The file gets all of the bytes or stays as it was. A device or a pipe is simply written to, and
 * "-" is standard output. */
tl_result file_write(const char *path, const void *bytes, size_t size);

/* Makes a folder and any that are missing above it. */
tl_result folder_make(const char *path);

/* A number that changes when the file is saved again; 0 if it is missing. */
uint64_t file_stamp(const char *path);

/* Says whether a path is a folder, a device or a pipe. */
bool file_is_special(const char *path);

bool same_file(const char *a, const char *b);

#endif
