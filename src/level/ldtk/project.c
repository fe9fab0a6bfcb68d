/* Reads a project's worlds, and finds levels in them. */
#include <stdio.h>
#include <string.h>

#include "level/io/paths.h"
#include "level/ldtk/reader.h"

enum { DEFAULT_GRID = 16, DEFAULT_LEVEL_COLOR = 0x696A79 };

static void read_world(reader in, const cJSON *node, int world, color24 default_color) {
    project *game = in.game;
    const char *name = node == in.doc->root ? "" : read_name(in, node, "identifier");
    const char *arrangement = json_text(in.doc, member(in, node, "worldLayout"), "");
    const bool row = strcmp(arrangement, "LinearHorizontal") == 0, column = strcmp(arrangement, "LinearVertical") == 0;
    int edge = 0;
    JSON_EACH(in.doc, item, member(in, node, "levels")) {
        level *place = &game->levels[game->level_count];
        *place = (level){.index = game->level_count++, .world = world, .world_name = name, .linear = row || column};
        read_level(in, item, default_color, place);
        if (!place->linear) continue;
        place->world_x = row ? edge : 0;
        place->world_y = row ? 0 : edge;
        edge += row ? place->width : place->height;
    }
}

static void check_kind(reader in, const cJSON *root) {
    if (member(in, root, "levels") || member(in, root, "worlds")) return;
    const bool one_level = member(in, root, "layerInstances") != NULL;
    json_fail(in.doc, root, TL_ERROR_ARGUMENT, "not an LDtk project: %s",
              one_level ? "this is one level's file; give the .ldtk that it belongs to" : "it has no \"levels\"");
}

static void read_project(reader in) {
    project *game = in.game;
    const cJSON *root = in.doc->root, *worlds = read_list(in, root, "worlds", MAX_LEVELS, NULL);
    check_kind(in, root);
    int total, count;
    read_list(in, root, "levels", MAX_LEVELS, &total);
    JSON_EACH(in.doc, node, worlds) {
        read_list(in, node, "levels", MAX_LEVELS, &count);
        total += count;
    }
    if (total == 0) json_fail(in.doc, root, TL_ERROR_ARGUMENT, "the project has no levels");
    if (total > MAX_LEVELS)
        json_fail(in.doc, worlds, TL_ERROR_LIMIT, "%d levels are past the limit of %d", total, MAX_LEVELS);
    if (in.doc->result != TL_OK) return;

    const cJSON *version = member(in, root, "jsonVersion");
    game->version = cJSON_IsString(version) ? json_keep(in.doc, version, "") : "";
    game->grid = json_int(in.doc, member(in, root, "defaultGridSize"), 1, MAX_GRID, DEFAULT_GRID);
    color24 color = json_color(in.doc, member(in, root, "bgColor"), DEFAULT_LEVEL_COLOR);
    color = json_color(in.doc, member(in, root, "defaultLevelBgColor"), color);
    read_definitions(in, member(in, root, "defs"));
    game->levels = json_zeroed(in.doc, total, sizeof(level));
    int world = 0;
    read_world(in, root, world, color);
    JSON_EACH(in.doc, node, worlds) read_world(in, node, ++world, color);
}

static tl_result fill(project *game, const char *path, const uint8_t *bytes, size_t size) {
    game->path = project_depend_on(game, path);
    if (!game->path) return TL_ERROR_MEMORY;
    json doc;
    const tl_result opened =
        bytes ? json_parse(&doc, path, bytes, size, &game->pool) : json_open(&doc, path, &game->pool);
    if (opened == TL_OK) read_project((reader){&doc, game});
    TRY(json_close(&doc));
    return resolve_references(game);
}

tl_result project_parse(const char *path, const uint8_t *bytes, size_t size, project **out) {
    *out = NULL;
    project *game = memory_zeroed(1, sizeof *game);
    if (!game) return TL_ERROR_MEMORY;
    const tl_result result = fill(game, path, bytes, size);
    if (result == TL_OK) *out = game;
    else project_destroy(game);
    return result;
}

tl_result project_load(const char *path, project **out) { return project_parse(path, NULL, 0, out); }

void project_destroy(project *game) {
    if (!game) return;
    for (int i = 0; i < game->image_count; i++) image_free(&game->images[i]->pixels);
    arena_free(&game->pool);
    memory_free(game);
}

static bool same_text(const char *a, const char *b) { return strcmp(a, b) == 0; }

static const level *find_level(const project *game, const char *name, bool (*same)(const char *, const char *)) {
    const bool with_world = strchr(name, '/') != NULL;
    for (int i = 0; *name && i < game->level_count; i++) {
        const level *place = &game->levels[i];
        char full[512] = "";
        if (with_world) (void)snprintf(full, sizeof full, "%s/%s", place->world_name, place->name);
        if (same(name, place->name) || same(name, place->id) || same(name, full)) return place;
    }
    return NULL;
}

const level *project_level(const project *game, const char *name) {
    const level *exact = find_level(game, name, same_text);
    return exact ? exact : find_level(game, name, same_name);
}

const level *project_neighbour(const project *game, const level *from, int x, int y) {
    for (int i = 0; i < game->level_count; i++) {
        const level *other = &game->levels[i];
        if (other == from || other->world != from->world || other->depth != from->depth) continue;
        const int64_t u = (int64_t)from->world_x + x - other->world_x, v = (int64_t)from->world_y + y - other->world_y;
        if (u >= 0 && v >= 0 && u < other->width && v < other->height) return other;
    }
    return NULL;
}
