/* Reads a project's "defs": tilesets, layers and entities. */
#include <string.h>

#include "level/ldtk/reader.h"

enum { LONGEST_PHRASE = 32, DEFAULT_COLOR = 0x94D9B3 };

static int choice(const char *word, const char *const *words, int count) {
    for (int i = 0; i < count; i++)
        if (strcmp(word, words[i]) == 0) return i;
    return 0;
}

static void tag_tile(reader in, tile_tag *tag, const cJSON *id) {
    int *tiles = json_checked(in.doc, arena_grow(in.doc->keep, tag->tiles, tag->tile_count, sizeof *tiles));
    if (!tiles) return;
    tag->tiles = tiles;
    tiles[tag->tile_count++] = json_int(in.doc, id, INT_MIN, INT_MAX, -1);
}

static tile_tag *tag_named(reader in, tileset *set, const cJSON *name) {
    const char *text = json_text(in.doc, name, "");
    for (int i = 0; i < set->tag_count; i++)
        if (strcmp(set->tags[i].name, text) == 0) return &set->tags[i];
    if (set->tag_count == MAX_DEFINITIONS || !*text) return NULL;
    tile_tag *tags = json_checked(in.doc, arena_grow(in.doc->keep, set->tags, set->tag_count, sizeof *tags));
    if (!tags) return NULL;
    set->tags = tags;
    tags[set->tag_count].name = json_keep(in.doc, name, "");
    return &tags[set->tag_count++];
}

static bool is_phrase(const char *text) {
    const size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-, ");
    return text[length] == 0 && length <= LONGEST_PHRASE;
}

static void read_tags(reader in, const cJSON *node, tileset *set) {
    const cJSON *tags = read_list(in, node, "enumTags", MAX_DEFINITIONS, NULL);
    JSON_EACH(in.doc, item, tags) {
        tile_tag *tag = tag_named(in, set, member(in, item, "enumValueId"));
        const cJSON *ids = tag ? read_list(in, item, "tileIds", INT_MAX, NULL) : NULL;
        JSON_EACH(in.doc, id, ids) tag_tile(in, tag, id);
    }
    const cJSON *notes = read_list(in, node, "customData", INT_MAX, NULL);
    JSON_EACH(in.doc, item, notes) {
        const cJSON *data = member(in, item, "data");
        tile_tag *tag = is_phrase(json_text(in.doc, data, "")) ? tag_named(in, set, data) : NULL;
        if (tag) tag_tile(in, tag, member(in, item, "tileId"));
    }
}

static void read_tileset(reader in, const cJSON *node, tileset *set) {
    set->name = read_name(in, node, "identifier");
    set->uid = read_uid(in, node, "uid");
    set->grid = json_int(in.doc, member(in, node, "tileGridSize"), 1, MAX_GRID, in.game->grid);
    set->padding = json_int(in.doc, member(in, node, "padding"), 0, MAX_GRID, 0);
    set->spacing = json_int(in.doc, member(in, node, "spacing"), 0, MAX_GRID, 0);
    const int pitch = set->grid + set->spacing;
    set->columns = (read_length(in, node, "pxWid", 0) - 2 * set->padding + pitch - 1) / pitch;
    set->file = read_image_file(in, member(in, node, "relPath"));
    read_tags(in, node, set);
}

const tileset *find_tileset(const project *game, int uid) {
    for (int i = 0; uid != -1 && i < game->tileset_count; i++)
        if (game->tilesets[i].uid == uid) return &game->tilesets[i];
    return NULL;
}

static bool has_room(reader in, const cJSON *place, int count) {
    if (count == MAX_DEFINITIONS)
        json_fail(in.doc, place, TL_ERROR_LIMIT, "past the limit of %d definitions of a kind", MAX_DEFINITIONS);
    return in.doc->result == TL_OK;
}

static grid_value *add_value(reader in, const cJSON *place, layer_def *def, int value) {
    if (!has_room(in, place, def->value_count)) return NULL;
    grid_value *values = json_checked(in.doc, arena_grow(in.doc->keep, def->values, def->value_count, sizeof *values));
    if (!values) return NULL;
    def->values = values;
    values[def->value_count] = (grid_value){value, "", "", 0, false};
    return &values[def->value_count++];
}

uint16_t cell_for_value(reader in, const cJSON *place, layer_def *def, int value) {
    int i = 0;
    while (i < def->value_count && def->values[i].value != value) i++;
    if (i == def->value_count && !add_value(in, place, def, value)) return 0;
    def->values[i].used = true;
    return (uint16_t)(i + 1);
}

static void read_values(reader in, const cJSON *node, layer_def *def) {
    const cJSON *values = read_list(in, node, "intGridValues", MAX_DEFINITIONS, NULL);
    const cJSON *groups = read_list(in, node, "intGridValuesGroups", MAX_DEFINITIONS, NULL);
    JSON_EACH(in.doc, item, values) {
        /* Before 0.8 a value is its place in the list. */
        grid_value *made = add_value(in, item, def, read_position(in, item, "value", def->value_count + 1));
        if (!made) return;
        made->name = read_name(in, item, "identifier");
        made->color = json_color(in.doc, member(in, item, "color"), 0);
        const int group_uid = read_uid(in, item, "groupUid");
        JSON_EACH(in.doc, group, groups) {
            if (read_uid(in, group, "uid") == group_uid) made->group = read_name(in, group, "identifier");
        }
    }
}

/* The node is a definition or an instance, which differ in the keys of the name and the uid. */
static layer_def *add_layer_def(reader in, const cJSON *node, const char *name_key, const char *uid_key) {
    static const char *const types[] = {"IntGrid", "Entities", "Tiles", "AutoLayer"};
    project *game = in.game;
    if (!has_room(in, node, game->layer_def_count)) return NULL;
    layer_def *def = json_zeroed(in.doc, 1, sizeof *def);
    layer_def **all = arena_grow(in.doc->keep, game->layer_defs, game->layer_def_count, sizeof(layer_def *));
    if (!def || !json_checked(in.doc, all)) return NULL;
    def->index = game->layer_def_count++;
    game->layer_defs = all;
    all[def->index] = def;
    def->name = read_name(in, node, name_key);
    def->uid = read_uid(in, node, uid_key);
    const char *type = json_text(in.doc, member(in, node, "__type"), json_text(in.doc, member(in, node, "type"), ""));
    def->type = (layer_type)choice(type, types, 4);
    def->tileset_uid = read_uid(in, node, member(in, node, "tilesetDefUid") ? "tilesetDefUid" : "autoTilesetDefUid");
    def->tile_pivot_x = read_pivot(in, node, "tilePivotX");
    def->tile_pivot_y = read_pivot(in, node, "tilePivotY");
    if (def->type == LAYER_INT_GRID) read_values(in, node, def);
    return def;
}

layer_def *layer_def_of(reader in, const cJSON *instance) {
    const int uid = read_uid(in, instance, "layerDefUid");
    const char *name = json_text(in.doc, member(in, instance, "__identifier"), NULL);
    for (int i = 0; i < in.game->layer_def_count; i++) {
        layer_def *def = in.game->layer_defs[i];
        if (uid != -1 ? def->uid == uid : name && strcmp(def->name, name) == 0) return def;
    }
    return add_layer_def(in, instance, "__identifier", "layerDefUid");
}

static field_list read_field_defs(reader in, const cJSON *node) {
    static const char *const modes[] = {"", "RadiusPx", "RadiusGrid"};
    int count;
    const cJSON *list = read_list(in, node, "fieldDefs", MAX_DEFINITIONS, &count);
    field_list fields = {json_zeroed(in.doc, count, sizeof(field)), 0};
    JSON_EACH(in.doc, item, list) {
        field *made = &fields.items[fields.count++];
        made->name = read_name(in, item, "identifier");
        made->type = field_type_named(json_text(in.doc, member(in, item, "__type"), ""));
        made->unit = (field_unit)choice(json_text(in.doc, member(in, item, "editorDisplayMode"), ""), modes, 3);
    }
    return fields;
}

static void read_looks(reader in, const cJSON *node, entity_def *def) {
    static const char *const fits[] = {"FitInside",         "Cover",    "Stretch", "Repeat", "FullSizeCropped",
                                       "FullSizeUncropped", "NineSlice"};
    def->width = read_length(in, node, "width", in.game->grid);
    def->height = read_length(in, node, "height", in.game->grid);
    def->pivot_x = read_pivot(in, node, "pivotX");
    def->pivot_y = read_pivot(in, node, "pivotY");
    def->resizable = json_bool(in.doc, member(in, node, "resizableX"), false) &&
                     json_bool(in.doc, member(in, node, "resizableY"), false);
    def->color = json_color(in.doc, member(in, node, "__smartColor"), DEFAULT_COLOR);
    def->color = json_color(in.doc, member(in, node, "color"), def->color);
    def->fit = (tile_fit)choice(json_text(in.doc, member(in, node, "tileRenderMode"), ""), fits, 7);
    int *border = def->borders;
    const cJSON *borders = read_list(in, node, "nineSliceBorders", 4, NULL);
    JSON_EACH(in.doc, item, borders) *border++ = json_int(in.doc, item, 0, MAX_IMAGE_SIDE, 0);
}

static entity_def *add_entity_def(reader in, const cJSON *node, const char *name_key, const char *uid_key,
                                  const char *tags_key) {
    project *game = in.game;
    if (!has_room(in, node, game->entity_def_count)) return NULL;
    entity_def *def = json_zeroed(in.doc, 1, sizeof *def);
    entity_def **all = arena_grow(in.doc->keep, game->entity_defs, game->entity_def_count, sizeof(entity_def *));
    if (!def || !json_checked(in.doc, all)) return NULL;
    def->index = game->entity_def_count++;
    game->entity_defs = all;
    all[def->index] = def;
    def->name = read_name(in, node, name_key);
    def->uid = read_uid(in, node, uid_key);
    int count;
    const cJSON *tags = read_list(in, node, tags_key, MAX_DEFINITIONS, &count);
    def->tags = json_zeroed(in.doc, count, sizeof(const char *));
    JSON_EACH(in.doc, tag, tags) def->tags[def->tag_count++] = json_keep(in.doc, tag, "");
    read_looks(in, node, def);
    def->fields = read_field_defs(in, node);
    return def;
}

entity_def *entity_def_of(reader in, const cJSON *instance) {
    const int uid = read_uid(in, instance, "defUid");
    const char *name = json_text(in.doc, member(in, instance, "__identifier"), NULL);
    for (int i = 0; i < in.game->entity_def_count; i++) {
        entity_def *def = in.game->entity_defs[i];
        if (name ? strcmp(def->name, name) == 0 : def->uid == uid) return def;
    }
    return add_entity_def(in, instance, "__identifier", "defUid", "__tags");
}

void read_definitions(reader in, const cJSON *defs) {
    project *game = in.game;
    int count;
    const cJSON *tilesets = read_list(in, defs, "tilesets", MAX_DEFINITIONS, &count);
    game->tilesets = json_zeroed(in.doc, count, sizeof(tileset));
    JSON_EACH(in.doc, node, tilesets) read_tileset(in, node, &game->tilesets[game->tileset_count++]);
    const cJSON *layers = read_list(in, defs, "layers", MAX_DEFINITIONS, NULL);
    JSON_EACH(in.doc, node, layers) add_layer_def(in, node, "identifier", "uid");
    const cJSON *entities = read_list(in, defs, "entities", MAX_DEFINITIONS, NULL);
    JSON_EACH(in.doc, node, entities) add_entity_def(in, node, "identifier", "uid", "tags");
}
