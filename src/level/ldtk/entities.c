/* Reads entities and their fields, and joins up the references between them. */
#include <stdlib.h>
#include <string.h>

#include "level/ldtk/reader.h"

field_type field_type_named(const char *type) {
    static const struct {
        const char *name;
        field_type type;
    } types[] = {{"Int", FIELD_NUMBER},  {"Float", FIELD_NUMBER},    {"Bool", FIELD_BOOL},
                 {"String", FIELD_TEXT}, {"Multilines", FIELD_TEXT}, {"FilePath", FIELD_TEXT},
                 {"Color", FIELD_COLOR}, {"Point", FIELD_POINT},     {"EntityRef", FIELD_REFERENCE}};
    if (strstr(type, "Enum")) return FIELD_TEXT;
    if (strstr(type, "Array<") == type) type += strlen("Array<");
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (strstr(type, types[i].name) == type) return types[i].type;
    return FIELD_OTHER;
}

/* A value of another type than its field's is left over from before the field was changed, and counts as null. */
static void add_field_value(reader in, const cJSON *node, field *to) {
    field_value value = {.text = ""};
    if (to->type == FIELD_NUMBER && cJSON_IsNumber(node)) {
        value.number = node->valuedouble;
    } else if (to->type == FIELD_BOOL && cJSON_IsBool(node)) {
        value.number = cJSON_IsTrue(node);
    } else if (to->type == FIELD_TEXT && cJSON_IsString(node)) {
        value.text = json_keep(in.doc, node, "");
    } else if (to->type == FIELD_COLOR && cJSON_IsString(node)) {
        value.color = json_color(in.doc, node, 0);
    } else if (to->type == FIELD_POINT && cJSON_IsObject(node)) {
        value.cell_x = read_position(in, node, "cx", 0);
        value.cell_y = read_position(in, node, "cy", 0);
    } else if (to->type == FIELD_REFERENCE && (cJSON_IsObject(node) || cJSON_IsString(node))) {
        value.text = json_keep(in.doc, cJSON_IsObject(node) ? member(in, node, "entityIid") : node, "");
    } else {
        return;
    }
    to->values[to->count++] = value;
}

field_list read_fields(reader in, const cJSON *owner) {
    int count;
    const cJSON *list = read_list(in, owner, "fieldInstances", MAX_DEFINITIONS, &count);
    field_list fields = {json_zeroed(in.doc, count, sizeof(field)), 0};
    JSON_EACH(in.doc, node, list) {
        field *made = &fields.items[fields.count++];
        made->name = read_name(in, node, "__identifier");
        made->type = field_type_named(json_text(in.doc, member(in, node, "__type"), ""));
        const cJSON *value = member(in, node, "__value");
        made->values = json_zeroed(in.doc, cJSON_IsArray(value) ? cJSON_GetArraySize(value) : 1, sizeof(field_value));
        if (cJSON_IsArray(value)) {
            JSON_EACH(in.doc, item, value) add_field_value(in, item, made);
        } else if (made->values) {
            add_field_value(in, value, made);
        }
    }
    return fields;
}

const field *field_named(field_list fields, const char *name) {
    for (int i = 0; name && i < fields.count; i++)
        if (strcmp(fields.items[i].name, name) == 0) return &fields.items[i];
    return NULL;
}

static void read_entity_tile(reader in, const cJSON *node, entity *out) {
    if (!node) return;
    double old[4] = {0}; /* before 1.0 */
    json_numbers(in.doc, member(in, node, "srcRect"), MAX_POSITION, old, 4);
    out->source = (tl_rect){read_position(in, node, "x", (int)old[0]), read_position(in, node, "y", (int)old[1]),
                            read_position(in, node, "w", (int)old[2]), read_position(in, node, "h", (int)old[3])};
    if (out->source.width > 0 && out->source.height > 0)
        out->tileset = find_tileset(in.game, read_uid(in, node, "tilesetUid"));
}

static int corner(double anchor, int offset, double pivot, int size) {
    return (int)fmax(-2.0 * MAX_POSITION, fmin(floor(anchor + offset - pivot * size + 0.5), 2.0 * MAX_POSITION));
}

void read_entity(reader in, const cJSON *node, level *place, const layer *on) {
    entity_def *def = entity_def_of(in, node);
    entity *all = arena_grow(in.doc->keep, place->entities, place->entity_count, sizeof *all);
    if (!json_checked(in.doc, all) || !def) return;
    place->entities = all;
    entity *made = &all[place->entity_count++];
    *made = (entity){.def = def, .level = place, .layer = on, .id = read_name(in, node, "iid")};

    double anchor[2] = {0}, pivot[] = {def->pivot_x, def->pivot_y};
    json_numbers(in.doc, json_needed(in.doc, node, "px"), MAX_POSITION, anchor, 2);
    json_numbers(in.doc, member(in, node, "__pivot"), MAX_PIVOT, pivot, 2);
    const int width = read_length(in, node, "width", def->width), height = read_length(in, node, "height", def->height);
    made->area = (tl_rect){corner(anchor[0], on->offset_x, pivot[0], width),
                           corner(anchor[1], on->offset_y, pivot[1], height), width, height};
    made->pivot_x = (float)pivot[0];
    made->pivot_y = (float)pivot[1];
    read_entity_tile(in, member(in, node, "__tile"), made);
    made->fields = read_fields(in, node);
    if (def->fields.count == 0) def->fields = made->fields;
    def->instance_count++;
}

typedef struct {
    const char *id;
    const entity *thing;
} listing;

static int by_id(const void *a, const void *b) { return strcmp(((const listing *)a)->id, ((const listing *)b)->id); }

static void resolve_fields(field_list fields, const listing *index, size_t count) {
    for (int i = 0; i < fields.count; i++) {
        for (int k = 0; fields.items[i].type == FIELD_REFERENCE && k < fields.items[i].count; k++) {
            field_value *value = &fields.items[i].values[k];
            const listing *found = bsearch(&(listing){value->text, NULL}, index, count, sizeof *index, by_id);
            if (found && *value->text) value->target = found->thing;
        }
    }
}

tl_result resolve_references(project *game) {
    size_t count = 0;
    for (int i = 0; i < game->level_count; i++) count += (size_t)game->levels[i].entity_count;
    listing *index = memory_zeroed(count, sizeof *index), *next = index;
    if (!index) return TL_ERROR_MEMORY;
    for (int i = 0; i < game->level_count; i++) {
        const level *place = &game->levels[i];
        for (int k = 0; k < place->entity_count; k++) *next++ = (listing){place->entities[k].id, &place->entities[k]};
    }
    qsort(index, count, sizeof *index, by_id);
    for (const listing *item = index; item < next; item++) resolve_fields(item->thing->fields, index, count);
    for (int i = 0; i < game->level_count; i++) resolve_fields(game->levels[i].fields, index, count);
    memory_free(index);
    return TL_OK;
}
