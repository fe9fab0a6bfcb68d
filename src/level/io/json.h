/* Reads typed values from a JSON file. The first mistake sets the error text, with the file and the place, and stays
 * in `result`; reads then give their fallbacks, so a caller checks once. A null counts as missing. */
#ifndef LEVEL_IO_JSON_H
#define LEVEL_IO_JSON_H

#include <cJSON.h>

#include "level/io/color.h"
#include "level/io/memory.h"

enum { MAX_JSON_DEPTH = 64, MAX_JSON_VALUES = 1 << 25 };

typedef struct {
    const char *path;
    const cJSON *root;
    tl_result result;
    arena nodes;
    arena *keep; /* for what must outlast the document */
} json;

/* Whatever they give, json_close follows. */
tl_result json_parse(json *doc, const char *path, const uint8_t *bytes, size_t size, arena *keep);
tl_result json_open(json *doc, const char *path, arena *keep);

/* Gives doc->result. */
tl_result json_close(json *doc);

void json_fail(json *doc, const cJSON *place, tl_result result, const char *format, ...);

/* Null for a key that is missing, or an `object` that is. */
const cJSON *json_member(json *doc, const cJSON *object, const char *key);
const cJSON *json_needed(json *doc, const cJSON *object, const char *key);

/* Each takes a value, or null for the fallback. */
const cJSON *json_list(json *doc, const cJSON *value, int limit, int *count);
double json_number(json *doc, const cJSON *value, double low, double high, double fallback);
int json_int(json *doc, const cJSON *value, int low, int high, int fallback);
bool json_bool(json *doc, const cJSON *value, bool fallback);
color24 json_color(json *doc, const cJSON *value, color24 fallback);

/* The text lasts as long as the document; json_keep's as long as `keep`. */
const char *json_text(json *doc, const cJSON *value, const char *fallback);
const char *json_keep(json *doc, const cJSON *value, const char *fallback);

/* Reads a list of exactly `count` numbers within ±`limit`, if there is one. */
void json_numbers(json *doc, const cJSON *value, double limit, double *out, int count);

/* Notes a failed allocation, and gives `memory`. */
void *json_checked(json *doc, void *memory);

static inline void *json_zeroed(json *doc, int count, size_t size) {
    return json_checked(doc, arena_zeroed(doc->keep, (size_t)count, size));
}

/* Walks a list's items or an object's members, up to the first mistake. */
#define JSON_EACH(doc, item, parent) /* NOLINTNEXTLINE(bugprone-macro-parentheses): `item` is declared. */ \
    for (const cJSON *item = json_first(parent); (item) && (doc)->result == TL_OK; (item) = (item)->next)

static inline const cJSON *json_first(const cJSON *parent) { return parent ? parent->child : NULL; }

#endif
