#include "level/meaning/layout.h"

#include "level/meaning/words.h"

enum { SMALLEST_CELL = 4, MAX_TAGGED_TILES = 1 << 20, DEEPEST_MOUNT = 2 };

static int clamp(int value, int low, int high) { return value < low ? low : value > high ? high : value; }

/* 0 for a layer that says nothing of cells; the most for one that holds walls. */
static int layer_weight(const meaning *sense, const layer *on) {
    const role own = sense->guesses[SUBJECT_LAYER][on->def->index].role;
    if (on->tile_count && role_blocks(own)) return 3;
    int weight = on->tile_count && on->tileset && on->tileset->tag_count ? 1 : 0;
    for (int i = 0; on->cells && i < on->def->value_count; i++) {
        const role what = on->def->values[i].used ? meaning_of_cell(sense, on->def, i + 1)->role : ROLE_NONE;
        if (role_blocks(what)) return 3;
        if (what != ROLE_NONE) weight = 2;
    }
    return weight;
}

static int origin_for(int offset, int cell_size) {
    const int rest = offset % cell_size;
    return rest > 0 ? rest - cell_size : rest;
}

/* The grid is that of the finest layer with walls. */
static void choose_grid(layout *plan) {
    const level *place = plan->level;
    layer best = {.grid = plan->meaning->project->grid};
    int best_weight = -1;
    for (int i = 0; i < place->layer_count; i++) {
        const layer *on = &place->layers[i];
        const int weight = on->def->type == LAYER_ENTITIES ? -2 : layer_weight(plan->meaning, on);
        if (weight > best_weight || (weight == best_weight && on->grid < best.grid)) best = *on, best_weight = weight;
    }
    for (plan->cell_size = best.grid;; plan->cell_size *= 2) {
        const int size = plan->cell_size;
        plan->origin_x = origin_for(best.offset_x, size);
        plan->origin_y = origin_for(best.offset_y, size);
        plan->columns = (place->width - plan->origin_x + size - 1) / size;
        plan->rows = (place->height - plan->origin_y + size - 1) / size;
        const int64_t cells = (int64_t)plan->columns * plan->rows;
        if (cells <= MAX_LAYER_CELLS && (size >= SMALLEST_CELL || best_weight == 3)) return;
    }
}

/* Marks the cells whose centres the area holds, or else the one that holds its own. */
static void mark(layout *plan, tl_rect area, const guess *source) {
    int left = (int)ceil(layout_cell_x(plan, area.x) - 0.5), top = (int)ceil(layout_cell_y(plan, area.y) - 0.5);
    int right = (int)ceil(layout_cell_x(plan, area.x + area.width) - 0.5);
    int bottom = (int)ceil(layout_cell_y(plan, area.y + area.height) - 0.5);
    if (left == right) left = (int)floor(layout_cell_x(plan, area.x + area.width / 2.0)), right = left + 1;
    if (top == bottom) top = (int)floor(layout_cell_y(plan, area.y + area.height / 2.0)), bottom = top + 1;
    for (int row = clamp(top, 0, plan->rows); row < clamp(bottom, 0, plan->rows); row++) {
        for (int column = clamp(left, 0, plan->columns); column < clamp(right, 0, plan->columns); column++) {
            const int i = row * plan->columns + column;
            if (source->role < plan->roles[i]) continue;
            plan->roles[i] = (uint8_t)source->role;
            plan->sources[i] = source;
        }
    }
}

static const field_value *first_value(const entity *thing, const char *name) {
    const field *found = thing ? field_named(thing->fields, name) : NULL;
    return found && found->count ? found->values : NULL;
}

/* In pixels. */
static double light_radius(const guess *source, const entity *thing, int grid) {
    const field_value *given = first_value(thing, source->radius_field);
    if (given) {
        const field *def = field_named(thing->def->fields, source->radius_field);
        if (def && def->unit != UNIT_UNKNOWN) return given->number * (def->unit == UNIT_CELLS ? grid : 1);
        if (has_word(source->radius_field, "tile cell grid")) return given->number * grid;
        const bool pixels = has_word(source->radius_field, "px pixel") || given->number >= fmax(2 * grid, 24);
        return given->number * (pixels ? 1 : grid);
    }
    const bool sized = thing && source->radius_field && strcmp(source->radius_field, SIZE_FIELD) == 0;
    const double half = sized ? fmax(thing->area.width, thing->area.height) / 2 : 0;
    return half > 1.5 * grid ? half : source->radius * (float)grid;
}

static float light_intensity(const guess *source, const entity *thing) {
    for (int i = 0; thing && i < thing->fields.count; i++) {
        const field *item = &thing->fields.items[i];
        const bool is_switch = item->type == FIELD_BOOL && item->count &&
                               only_words(item->name, "is start light on lit enabled active burning");
        if (is_switch && item->values->number == 0) return 0;
    }
    const field_value *given = first_value(thing, source->intensity_field);
    if (!given) return source->intensity;
    /* Large numbers are percentages. */
    return (float)fmin(fmax(given->number > 10 ? given->number / 100 : given->number, 0), MAX_INTENSITY);
}

/* `thing` is null for a cell or a tile. */
static tl_result add(layout *plan, tl_rect area, const guess *source, const entity *thing, int grid) {
    if (source->role != ROLE_NONE && source->role <= ROLE_GLASS) mark(plan, area, source);
    if (source->role != ROLE_LIGHT) return TL_OK;
    const field_value *color = first_value(thing, source->color_field);
    const placed_light light = {
        .x = (float)layout_cell_x(plan, area.x + area.width / 2.0),
        .y = (float)layout_cell_y(plan, area.y + area.height / 2.0),
        .radius = (float)fmin(light_radius(source, thing, grid) / plan->cell_size, TL_MAX_RADIUS),
        .color = rgb_scale(color_to_rgb(color ? color->color : source->color), light_intensity(source, thing)),
        .source = source};
    if (light.radius <= 0 || rgb_brightness(light.color) <= 0) return TL_OK;
    placed_light *all = arena_grow(&plan->pool, plan->lights, plan->light_count, sizeof *all);
    if (!all) return TL_ERROR_MEMORY;
    plan->lights = all;
    all[plan->light_count++] = light;
    return TL_OK;
}

static tl_result add_cells(layout *plan, const layer *on) {
    for (int i = 0; on->cells && i < on->columns * on->rows; i++) {
        if (!on->cells[i]) continue;
        TRY(add(plan, layer_cell_area(on, i), meaning_of_cell(plan->meaning, on->def, on->cells[i]), NULL, on->grid));
    }
    return TL_OK;
}

static tl_result add_tile(layout *plan, const layer *on, const tile *piece, const guess *source) {
    const int size = on->tileset ? on->tileset->grid : on->grid;
    return add(plan, (tl_rect){piece->x, piece->y, size, size}, source, NULL, on->grid);
}

static tl_result add_tagged_tiles(layout *plan, const layer *on, const tile_tag *tag, const guess *source) {
    int count = 0;
    for (int i = 0; i < tag->tile_count; i++)
        if (tag->tiles[i] >= count && tag->tiles[i] < MAX_TAGGED_TILES) count = tag->tiles[i] + 1;
    bool *tagged = memory_zeroed((size_t)count, sizeof *tagged);
    if (!tagged) return TL_ERROR_MEMORY;
    for (int i = 0; i < tag->tile_count; i++)
        if (tag->tiles[i] >= 0 && tag->tiles[i] < count) tagged[tag->tiles[i]] = true;
    tl_result result = TL_OK;
    for (int i = 0; result == TL_OK && i < on->tile_count; i++) {
        const tile *piece = &on->tiles[i];
        if (piece->id >= 0 && piece->id < count && tagged[piece->id]) result = add_tile(plan, on, piece, source);
    }
    memory_free(tagged);
    return result;
}

static tl_result add_tiles(layout *plan, const layer *on) {
    const guess *own = &plan->meaning->guesses[SUBJECT_LAYER][on->def->index];
    for (int i = 0; own->listed && own->role != ROLE_NONE && i < on->tile_count; i++)
        TRY(add_tile(plan, on, &on->tiles[i], own));
    const bool scenery = own->role == ROLE_ROOF || own->role == ROLE_SKY;
    for (int i = 0; on->tile_count && on->tileset && i < on->tileset->tag_count; i++) {
        const tile_tag *tag = &on->tileset->tags[i];
        const guess *source = meaning_find(plan->meaning, SUBJECT_TAG, tag->name);
        if (source && source->role != ROLE_NONE && (!scenery || source->role == ROLE_LIGHT))
            TRY(add_tagged_tiles(plan, on, tag, source));
    }
    return TL_OK;
}

static void wall_in_floors(layout *plan) {
    const size_t count = (size_t)plan->columns * (size_t)plan->rows;
    if (!memchr(plan->roles, ROLE_FLOOR, count) || memchr(plan->roles, ROLE_SOLID, count)) return;
    for (size_t i = 0; i < count; i++)
        if (plan->roles[i] == ROLE_NONE) plan->roles[i] = ROLE_SOLID;
}

/* A torch that is drawn on a wall shines from the nearest open cell, by preference the one below. */
static void bring_into_the_open(const layout *plan, placed_light *light) {
    static const int ways[][2] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}};
    const int column = (int)floorf(light->x), row = (int)floorf(light->y);
    if (layout_role(plan, column, row) != ROLE_SOLID) return;
    for (int i = 0; i < 4 * DEEPEST_MOUNT; i++) {
        const int x = column + ways[i % 4][0] * (1 + i / 4), y = row + ways[i % 4][1] * (1 + i / 4);
        if (x < 0 || y < 0 || x >= plan->columns || y >= plan->rows || layout_role(plan, x, y) == ROLE_SOLID) continue;
        light->x = (float)x + 0.5F;
        light->y = (float)y + 0.5F;
        return;
    }
}

static tl_result fill(layout *plan) {
    const level *place = plan->level;
    const size_t count = (size_t)plan->columns * (size_t)plan->rows;
    plan->roles = arena_zeroed(&plan->pool, count, 1);
    plan->sources = plan->roles ? arena_zeroed(&plan->pool, count, sizeof(const guess *)) : NULL;
    if (!plan->sources) return TL_ERROR_MEMORY;
    for (int i = 0; i < place->layer_count; i++) {
        TRY(add_tiles(plan, &place->layers[i]));
        TRY(add_cells(plan, &place->layers[i]));
    }
    wall_in_floors(plan);
    for (int i = 0; i < place->entity_count; i++) {
        const entity *thing = &place->entities[i];
        TRY(add(plan, thing->area, meaning_of_entity(plan->meaning, thing), thing, thing->layer->grid));
    }
    for (int i = 0; i < plan->light_count; i++) bring_into_the_open(plan, &plan->lights[i]);
    return TL_OK;
}

tl_result layout_create(const meaning *sense, const level *place, layout *out) {
    *out = (layout){.meaning = sense, .level = place};
    choose_grid(out);
    const tl_result result = fill(out);
    if (result != TL_OK) layout_free(out);
    return result;
}

void layout_free(layout *plan) {
    arena_free(&plan->pool);
    *plan = (layout){0};
}

tl_rect layout_cell_pixels(const layout *plan, int column, int row) {
    const int x = plan->origin_x + column * plan->cell_size, y = plan->origin_y + row * plan->cell_size;
    const int width = plan->level->width, height = plan->level->height, left = clamp(x, 0, width),
              top = clamp(y, 0, height);
    return (tl_rect){left, top, clamp(x + plan->cell_size, 0, width) - left,
                     clamp(y + plan->cell_size, 0, height) - top};
}
