/* Small projects for the tests. JSON is written with ' for ". */
#ifndef LEVEL_FIXTURES_H
#define LEVEL_FIXTURES_H

#include "level/meaning/meaning.h"
#include "support/unit.h"

#define CAVE DATA "/cave.ldtk"

/* The text lasts until the next call. */
const char *json_of(const char *format, ...);

/* The project lies beside the test data, as test.ldtk. */
tl_result parse_project(const char *json, project **out);

/* One level of 8-pixel cells: an IntGrid layer drawn in rows that end in a space, where the digit n is the nth of the
 * space-separated `names`; then entities, and more layers beneath. */
project *project_with(const char *layer_name, const char *names, const char *rows, const char *entities,
                      const char *more_layers);

project *load(const char *path);

/* `rules` may be null. */
const meaning *meaning_with(project *game, const char *rules);

color24 pixel_at(const image *picture, int x, int y);

/* A new, empty working folder for each test. */
int enter_scratch(void **state);
int leave_scratch(void **state);
#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

void write_text(const char *path, const char *text);
void copy_file(const char *from, const char *to);

#endif
