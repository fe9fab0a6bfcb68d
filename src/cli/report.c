#include "cli/report.h"

#include "level/meaning/links.h"

/* cJSON ignores a null parent and gives null back, so it is enough to check the count of failures at the end. */
static void *allocate(size_t size) { return memory_resize(NULL, size); }

static cJSON *add_item(cJSON *list) {
    cJSON *item = list ? cJSON_CreateObject() : NULL;
    cJSON_AddItemToArray(list, item);
    return item;
}

static void add_rounded(cJSON *to, const char *key, double value) {
    cJSON_AddNumberToObject(to, key, round(value * 1e6) / 1e6);
}

static void add_text(cJSON *to, const char *key, const char *text) {
    if (text) cJSON_AddStringToObject(to, key, text);
}

static void add_color(cJSON *to, color24 color) {
    char text[16];
    (void)snprintf(text, sizeof text, "#%06x", (unsigned)color);
    add_text(to, "color", text);
}

static void add_guess(cJSON *section, const guess *about, bool with_reason) {
    const bool shines = about->role == ROLE_LIGHT || about->role == ROLE_LAVA;
    const bool tints = about->role == ROLE_WATER || about->role == ROLE_GLASS;
    const bool colored = shines || (tints && about->has_color) || about->ruled & RULED_COLOR;
    if (!colored && !with_reason) {
        add_text(section, about->name, role_names[about->role]);
        return;
    }
    cJSON *item = cJSON_AddObjectToObject(section, about->name);
    add_text(item, "role", role_names[about->role]);
    if (colored) add_color(item, about->color);
    if (shines) add_rounded(item, "radius", about->radius);
    if (shines) add_rounded(item, "intensity", about->intensity);
    add_text(item, "color_field", about->color_field);
    add_text(item, "radius_field", about->radius_field);
    add_text(item, "intensity_field", about->intensity_field);
    if (with_reason) add_text(item, "reason", about->reason);
}

static void add_guesses(cJSON *to, const meaning *sense, bool with_reasons) {
    for (int kind = 0; kind < SUBJECT_COUNT; kind++) {
        cJSON *section = cJSON_AddObjectToObject(to, subject_names[kind]);
        for (int i = 0; i < sense->counts[kind]; i++) {
            const guess *about = &sense->guesses[kind][i];
            const bool first = meaning_find(sense, (subject)kind, about->name) == about;
            if (about->listed && first) add_guess(section, about, with_reasons);
        }
    }
}

static void add_place(cJSON *item, const char *name, double x, double y) {
    add_text(item, "name", name);
    cJSON_AddNumberToObject(item, "x", round(x));
    cJSON_AddNumberToObject(item, "y", round(y));
}

static void add_lights(cJSON *list, const layout *plan) {
    for (int i = 0; i < plan->light_count; i++) {
        const placed_light *light = &plan->lights[i];
        const double size = plan->cell_size;
        cJSON *item = add_item(list);
        add_place(item, light->source->name, plan->origin_x + light->x * size, plan->origin_y + light->y * size);
        add_color(item, color_from_rgb(rgb_hue(light->color)));
        add_rounded(item, "radius", light->radius);
        add_rounded(item, "intensity", rgb_brightness(light->color));
    }
}

static void add_exits(cJSON *list, const meaning *sense, const level *place) {
    for (int i = 0; i < place->entity_count; i++) {
        const entity *door = &place->entities[i];
        if (meaning_of_entity(sense, door)->role != ROLE_EXIT) continue;
        const exit_link link = follow_exit(sense, door);
        cJSON *item = add_item(list);
        add_place(item, door->def->name, door->area.x, door->area.y);
        if (link.state == LINK_FOUND) add_text(item, "to", sense->levels[link.level->index].name);
        if (link.state == LINK_DANGLING) add_text(item, "dangling", link.wanted);
    }
}

static void add_level(cJSON *list, const layout *plan, const level_guess *about) {
    const level *place = plan->level;
    cJSON *item = add_item(list);
    add_text(item, "name", place->name);
    if (*place->world_name) add_text(item, "world", place->world_name);
    cJSON_AddNumberToObject(item, "width", place->width);
    cJSON_AddNumberToObject(item, "height", place->height);
    cJSON_AddNumberToObject(item, "entities", place->entity_count);
    double tiles = 0;
    for (int i = 0; i < place->layer_count; i++) tiles += place->layers[i].tile_count;
    cJSON_AddNumberToObject(item, "tiles", tiles);
    cJSON *grid = cJSON_AddObjectToObject(item, "grid");
    cJSON_AddNumberToObject(grid, "cell_size", plan->cell_size);
    cJSON_AddNumberToObject(grid, "x", plan->origin_x);
    cJSON_AddNumberToObject(grid, "y", plan->origin_y);
    cJSON_AddNumberToObject(grid, "columns", plan->columns);
    cJSON_AddNumberToObject(grid, "rows", plan->rows);
    int counts[ROLE_COUNT] = {0};
    for (int i = 0; i < plan->columns * plan->rows; i++) counts[plan->roles[i]]++;
    cJSON *cells = cJSON_AddObjectToObject(item, "cells");
    for (int i = ROLE_NONE + 1; i < ROLE_COUNT; i++)
        if (counts[i]) cJSON_AddNumberToObject(cells, role_names[i], counts[i]);
    add_text(item, "view", view_names[about->view]);
    add_text(item, "sky", sky_names[about->sky]);
    add_text(item, "sky_reason", about->reason);
    add_rounded(item, "fill", about->fill);
    const entity *spawn = level_spawn(plan->meaning, place);
    if (spawn) add_place(cJSON_AddObjectToObject(item, "spawn"), spawn->def->name, spawn->area.x, spawn->area.y);
    add_lights(cJSON_AddArrayToObject(item, "lights"), plan);
    add_exits(cJSON_AddArrayToObject(item, "exits"), plan->meaning, place);
}

static void add_level_rule(cJSON *section, const layout *plan, const level_guess *about) {
    if (project_level(plan->meaning->project, about->name) != plan->level) return;
    cJSON *item = cJSON_AddObjectToObject(section, about->name);
    if (about->view != plan->meaning->view) add_text(item, "view", view_names[about->view]);
    add_text(item, "sky", sky_names[about->sky]);
    add_rounded(item, "fill", about->fill);
}

typedef void (*level_writer)(cJSON *to, const layout *plan, const level_guess *about);

static void add_levels(cJSON *to, const job *work, level_writer write) {
    for (const level *place = work->first; place < work->end; place++) {
        layout plan;
        daylight day;
        if (layout_create(work->meaning, place, &plan) == TL_OK && daylight_guess(&plan, &day) == TL_OK)
            write(to, &plan, &day.guess);
        layout_free(&plan);
    }
}

static cJSON *start_report(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, memory_free});
    return cJSON_CreateObject();
}

static cJSON *finish_report(cJSON *root, unsigned failures_before) {
    if (memory_failures() == failures_before) return root;
    cJSON_Delete(root);
    return NULL;
}

cJSON *report_project(const job *work) {
    const meaning *sense = work->meaning;
    const unsigned failures = memory_failures();
    cJSON *root = start_report();
    add_text(root, "ldtk_version", sense->project->version);
    add_text(root, "rules", sense->rules_path);
    add_text(root, "view", view_names[sense->view]);
    add_text(root, "view_reason", sense->view_reason);
    add_levels(cJSON_AddArrayToObject(root, "levels"), work, add_level);
    add_guesses(cJSON_AddObjectToObject(root, "guesses"), sense, true);
    return finish_report(root, failures);
}

cJSON *report_rules(const job *work) {
    const unsigned failures = memory_failures();
    cJSON *root = start_report();
    cJSON_AddNumberToObject(root, "version", RULES_VERSION);
    add_text(root, "view", view_names[work->meaning->view]);
    add_guesses(root, work->meaning, false);
    add_levels(cJSON_AddObjectToObject(root, "levels"), work, add_level_rule);
    return finish_report(root, failures);
}
