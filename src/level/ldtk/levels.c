/* Reads one level: its background and its layers. */
#include "level/ldtk/reader.h"

static void read_background(reader in, const cJSON *node, background *out) {
    out->file = read_image_file(in, member(in, node, "bgRelPath"));
    const cJSON *placing = member(in, node, "__bgPos"), *mode = member(in, node, "bgPos");
    double crop[4] = {0}, scale[] = {1, 1}, corner[2] = {0};
    json_numbers(in.doc, member(in, placing, "cropRect"), MAX_POSITION, crop, 4);
    json_numbers(in.doc, member(in, placing, "scale"), MAX_LEVEL_SIDE, scale, 2);
    json_numbers(in.doc, member(in, placing, "topLeftPx"), MAX_POSITION, corner, 2);
    out->placed = crop[2] > 0 && crop[3] > 0;
    for (int i = 0; i < 4; i++) out->crop[i] = (float)crop[i];
    for (int i = 0; i < 2; i++) out->scale[i] = (float)scale[i], out->corner[i] = (float)corner[i];
    out->repeats = strcmp(json_text(in.doc, mode, ""), "Repeat") == 0;
    out->pivot_x = read_pivot(in, node, "bgPivotX");
    out->pivot_y = read_pivot(in, node, "bgPivotY");
}

static int tile_at(const tileset *set, int x, int y) {
    if (!set || x < set->padding || y < set->padding) return -1;
    const int pitch = set->grid + set->spacing;
    const int64_t id = (int64_t)((y - set->padding) / pitch) * set->columns + (x - set->padding) / pitch;
    return id >= 0 && id < INT_MAX ? (int)id : -1;
}

static void read_tile(reader in, const cJSON *node, layer *on) {
    double at[2] = {0}, source[2] = {0};
    json_numbers(in.doc, json_needed(in.doc, node, "px"), MAX_POSITION, at, 2);
    json_numbers(in.doc, json_needed(in.doc, node, "src"), MAX_POSITION, source, 2);
    /* A tile of another size than the grid is placed by the layer's tile pivot. */
    const float excess = on->tileset ? (float)(on->tileset->grid - on->grid) : 0;
    tile *made = &on->tiles[on->tile_count++];
    made->x = (int)at[0] + on->offset_x - (int)(excess * on->def->tile_pivot_x);
    made->y = (int)at[1] + on->offset_y - (int)(excess * on->def->tile_pivot_y);
    made->source_x = (int)source[0];
    made->source_y = (int)source[1];
    made->id = json_int(in.doc, member(in, node, "t"), INT_MIN, INT_MAX, -1);
    if (made->id < 0) made->id = tile_at(on->tileset, made->source_x, made->source_y);
    made->flip = (uint8_t)json_int(in.doc, member(in, node, "f"), 0, 3, 0);
    made->alpha = color_byte((float)json_number(in.doc, member(in, node, "a"), 0, 1, 1));
}

static void read_tiles(reader in, const cJSON *node, layer *on) {
    int made_count, placed_count;
    const cJSON *made = read_list(in, node, "autoLayerTiles", MAX_JSON_VALUES, &made_count);
    const cJSON *placed = read_list(in, node, "gridTiles", MAX_JSON_VALUES, &placed_count);
    on->tiles = json_zeroed(in.doc, made_count + placed_count, sizeof(tile));
    JSON_EACH(in.doc, item, made) read_tile(in, item, on);
    JSON_EACH(in.doc, item, placed) read_tile(in, item, on);
}

static void read_cells(reader in, const cJSON *node, layer_def *def, layer *on) {
    int listed, sparse_count;
    const cJSON *dense = read_list(in, node, "intGridCsv", MAX_LAYER_CELLS, &listed);
    const cJSON *sparse = read_list(in, node, "intGrid", MAX_LAYER_CELLS, &sparse_count); /* before 0.8 */
    const int count = on->columns * on->rows;
    if (listed == 0 && sparse_count == 0) return;
    if (listed != 0 && listed != count)
        json_fail(in.doc, dense, TL_ERROR_ARGUMENT, "%d values do not fill %d x %d cells", listed, on->columns,
                  on->rows);
    if (in.doc->result != TL_OK) return;
    uint16_t *cell = on->cells = json_zeroed(in.doc, count, sizeof *cell);
    JSON_EACH(in.doc, item, dense) {
        const int value = json_int(in.doc, item, INT_MIN, INT_MAX, 0);
        *cell++ = value > 0 ? cell_for_value(in, item, def, value) : 0;
    }
    JSON_EACH(in.doc, item, listed ? NULL : sparse) {
        const int at = json_int(in.doc, json_needed(in.doc, item, "coordId"), 0, count - 1, -1);
        const int value = read_position(in, item, "v", 0) + 1;
        if (at >= 0 && value > 0) on->cells[at] = cell_for_value(in, item, def, value);
    }
}

static void read_layer(reader in, const cJSON *node, level *place, layer *on) {
    layer_def *def = layer_def_of(in, node);
    if (!def) return;
    if (member(in, node, "autoTiles"))
        json_fail(in.doc, node, TL_ERROR_ARGUMENT, "this is from before LDtk 0.6: save the project in a newer LDtk");
    on->def = def;
    on->grid = json_int(in.doc, member(in, node, "__gridSize"), 1, MAX_GRID, in.game->grid);
    on->columns = json_int(in.doc, member(in, node, "__cWid"), 0, MAX_LEVEL_SIDE, (place->width - 1) / on->grid + 1);
    on->rows = json_int(in.doc, member(in, node, "__cHei"), 0, MAX_LEVEL_SIDE, (place->height - 1) / on->grid + 1);
    on->offset_x = read_position(in, node, "__pxTotalOffsetX", read_position(in, node, "pxOffsetX", 0));
    on->offset_y = read_position(in, node, "__pxTotalOffsetY", read_position(in, node, "pxOffsetY", 0));
    on->opacity = (float)json_number(in.doc, member(in, node, "__opacity"), 0, 1, 1);
    on->visible = json_bool(in.doc, member(in, node, "visible"), true);
    const int tileset_uid = read_uid(in, node, "__tilesetDefUid");
    on->tileset = find_tileset(in.game, tileset_uid != -1 ? tileset_uid : def->tileset_uid);
    read_tiles(in, node, on);
    if (def->type == LAYER_INT_GRID && (int64_t)on->columns * on->rows > MAX_LAYER_CELLS)
        json_fail(in.doc, node, TL_ERROR_LIMIT, "%d x %d cells are past the limit of %d in a layer", on->columns,
                  on->rows, MAX_LAYER_CELLS);
    else if (def->type == LAYER_INT_GRID) read_cells(in, node, def, on);
    const cJSON *entities = read_list(in, node, "entityInstances", MAX_JSON_VALUES, NULL);
    JSON_EACH(in.doc, item, entities) read_entity(in, item, place, on);
}

static void read_contents(reader in, const cJSON *node, level *out) {
    out->fields = read_fields(in, node);
    const cJSON *layers = read_list(in, node, "layerInstances", MAX_DEFINITIONS, &out->layer_count);
    out->layers = json_zeroed(in.doc, out->layer_count, sizeof(layer));
    int index = out->layer_count;
    JSON_EACH(in.doc, item, layers) read_layer(in, item, out, &out->layers[--index]);
}

static void read_level_file(reader in, const char *path, level *out) {
    json doc;
    if (json_open(&doc, path, in.doc->keep) == TL_OK && json_needed(&doc, doc.root, "layerInstances"))
        read_contents((reader){&doc, in.game}, doc.root, out);
    in.doc->result = json_close(&doc);
}

void read_level(reader in, const cJSON *node, color24 default_color, level *out) {
    out->name = json_keep(in.doc, json_needed(in.doc, node, "identifier"), "");
    out->id = read_name(in, node, "iid");
    out->uid = read_uid(in, node, "uid");
    out->width = json_int(in.doc, json_needed(in.doc, node, "pxWid"), 1, MAX_LEVEL_SIDE, 1);
    out->height = json_int(in.doc, json_needed(in.doc, node, "pxHei"), 1, MAX_LEVEL_SIDE, 1);
    if ((int64_t)out->width * out->height > MAX_IMAGE_PIXELS)
        json_fail(in.doc, node, TL_ERROR_LIMIT, "%d x %d pixels are past the limit of %d in a level", out->width,
                  out->height, MAX_IMAGE_PIXELS);
    out->world_x = read_position(in, node, "worldX", 0);
    out->world_y = read_position(in, node, "worldY", 0);
    out->depth = read_position(in, node, "worldDepth", 0);
    out->color = json_color(in.doc, member(in, node, "bgColor"), default_color);
    out->color = json_color(in.doc, member(in, node, "__bgColor"), out->color);
    read_background(in, node, &out->background);
    const char *path =
        json_first(member(in, node, "layerInstances")) ? NULL : read_path(in, member(in, node, "externalRelPath"));
    if (in.doc->result != TL_OK) return;
    if (path) read_level_file(in, path, out);
    else read_contents(in, node, out);
}
