/* What the parts of the LDtk reader share. */
#ifndef LEVEL_LDTK_READER_H
#define LEVEL_LDTK_READER_H

#include <limits.h>

#include "level/io/json.h"
#include "level/ldtk/project.h"

typedef struct {
    json *doc;
    project *game;
} reader;

static inline const cJSON *member(reader in, const cJSON *object, const char *key) {
    return json_member(in.doc, object, key);
}

static inline const cJSON *read_list(reader in, const cJSON *object, const char *key, int limit, int *count) {
    return json_list(in.doc, member(in, object, key), limit, count);
}

static inline const char *read_name(reader in, const cJSON *object, const char *key) {
    return json_keep(in.doc, member(in, object, key), "");
}

/* -1 for none. */
static inline int read_uid(reader in, const cJSON *object, const char *key) {
    return json_int(in.doc, member(in, object, key), INT_MIN, INT_MAX, -1);
}

static inline int read_position(reader in, const cJSON *object, const char *key, int fallback) {
    return json_int(in.doc, member(in, object, key), -MAX_POSITION, MAX_POSITION, fallback);
}

static inline int read_length(reader in, const cJSON *object, const char *key, int fallback) {
    return json_int(in.doc, member(in, object, key), 0, MAX_POSITION, fallback);
}

/* Pivots may lie outside their owner. */
enum { MAX_PIVOT = 1024 };

static inline float read_pivot(reader in, const cJSON *object, const char *key) {
    return (float)json_number(in.doc, member(in, object, key), -MAX_PIVOT, MAX_PIVOT, 0);
}

/* The path of the file that a value names, now one of the project's sources; null for no value or a mistake. */
const char *read_path(reader in, const cJSON *value);
image_file *read_image_file(reader in, const cJSON *value);

void read_definitions(reader in, const cJSON *defs);
const tileset *find_tileset(const project *game, int uid);

/* An instance whose definition is missing gets one made for it. Null after a mistake. */
layer_def *layer_def_of(reader in, const cJSON *instance);
entity_def *entity_def_of(reader in, const cJSON *instance);

/* Gives what a layer's cells hold for an IntGrid value other than 0. */
uint16_t cell_for_value(reader in, const cJSON *place, layer_def *def, int value);

field_type field_type_named(const char *type);
field_list read_fields(reader in, const cJSON *owner);
void read_entity(reader in, const cJSON *node, level *place, const layer *on);
tl_result resolve_references(project *game);

void read_level(reader in, const cJSON *node, color24 default_color, level *out);

#endif
