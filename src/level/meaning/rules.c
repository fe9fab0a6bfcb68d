/* Reads a rules file. Unlike a project, it may hold nothing unknown: that is most likely a typing mistake. */
#include <stdio.h>

#include "level/io/paths.h"
#include "level/meaning/guessing.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static int one_of(json *doc, const cJSON *place, const char *what, const char *word, const char *const *words,
                  int count) {
    char allowed[200] = "";
    for (int i = 0; i < count; i++) {
        /* Keys are looked up exactly, so they must be spelled exactly. */
        if (word == place->string ? strcmp(word, words[i]) == 0 : same_name(word, words[i])) return i;
        const size_t used = strlen(allowed);
        (void)snprintf(allowed + used, sizeof allowed - used, "%s%s", i ? ", " : "", words[i]);
    }
    json_fail(doc, place, TL_ERROR_ARGUMENT, "unknown %s \"%.40s\"; use one of: %s", what, word, allowed);
    return 0;
}

/* Keys that start with _ or $ are for notes. */
static bool is_note(const cJSON *item) { return item->string[0] == '_' || item->string[0] == '$'; }

static const cJSON *checked_object(json *doc, const cJSON *node, const char *const *keys, int count) {
    json_member(doc, node, "");
    JSON_EACH(doc, item, node) {
        if (keys && !is_note(item)) one_of(doc, item, "key", item->string, keys, count);
        if (cJSON_GetObjectItemCaseSensitive(node, item->string) != item)
            json_fail(doc, item, TL_ERROR_ARGUMENT, "this key is given twice");
    }
    return doc->result == TL_OK ? node : NULL;
}

static const char *read_field_name(json *doc, const cJSON *node, const char *key, const entity_def *def,
                                   field_type type) {
    const cJSON *value = json_member(doc, node, key);
    const char *name = json_text(doc, value, NULL);
    if (!name) return NULL;
    if (def && strcmp(key, "radius_field") == 0 && strcmp(name, SIZE_FIELD) == 0) return SIZE_FIELD;
    const field *found = def ? field_named(def->fields, name) : NULL;
    if (found && found->type == type) return found->name;
    json_fail(doc, value, TL_ERROR_ARGUMENT, "it has no %s field \"%.40s\"", type == FIELD_COLOR ? "colour" : "number",
              name);
    return NULL;
}

/* `def` is null unless the subject is an entity. */
static void read_subject(json *doc, const cJSON *node, const entity_def *def, guess *about) {
    static const char *const keys[] = {"role",        "color",        "radius",         "intensity",
                                       "color_field", "radius_field", "intensity_field"};
    const cJSON *details = cJSON_IsObject(node) ? checked_object(doc, node, keys, COUNT(keys)) : NULL;
    const cJSON *word = cJSON_IsObject(node) ? json_member(doc, details, "role") : node;
    if (json_text(doc, word, NULL)) {
        about->role = (role)one_of(doc, word, "role", word->valuestring, role_names, def ? ROLE_COUNT : ROLE_SPAWN);
        about->reason = "a rule";
        about->ruled |= RULED_ROLE;
    }
    const cJSON *color = json_member(doc, details, "color"), *radius = json_member(doc, details, "radius");
    const cJSON *intensity = json_member(doc, details, "intensity");
    about->ruled |= (color ? RULED_COLOR : 0U) | (radius ? RULED_RADIUS : 0U) | (intensity ? RULED_INTENSITY : 0U);
    about->has_color |= color != NULL;
    about->color = json_color(doc, color, about->color);
    about->radius = (float)json_number(doc, radius, 0, TL_MAX_RADIUS, about->radius);
    about->intensity = (float)json_number(doc, intensity, 0, MAX_INTENSITY, about->intensity);
    about->color_field = read_field_name(doc, details, "color_field", def, FIELD_COLOR);
    about->radius_field = read_field_name(doc, details, "radius_field", def, FIELD_NUMBER);
    about->intensity_field = read_field_name(doc, details, "intensity_field", def, FIELD_NUMBER);
}

/* Also finds a named value by its number. */
static guess *find_subject(const meaning *sense, subject kind, const char *name) {
    guess *found = meaning_find(sense, kind, name);
    for (int i = 0; !found && kind == SUBJECT_VALUE && i < sense->project->layer_def_count; i++) {
        const layer_def *def = sense->project->layer_defs[i];
        for (int k = 0; k < def->value_count; k++) {
            char numbered[512];
            (void)snprintf(numbered, sizeof numbered, "%s/%d", def->name, def->values[k].value);
            if (strcmp(numbered, name) == 0) found = &sense->guesses[kind][sense->first_value[i] + k];
        }
    }
    return found;
}

static void no_such_subject(json *doc, const cJSON *item, const meaning *sense, subject kind) {
    char known[200] = "none";
    size_t used = 0;
    for (int i = 0; i < sense->counts[kind] && used < sizeof known; i++) {
        const guess *other = &sense->guesses[kind][i];
        used += (size_t)snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "", other->name);
    }
    json_fail(doc, item, TL_ERROR_ARGUMENT, "the project has no such name; its %s: %s%s", subject_names[kind], known,
              used < sizeof known ? "" : "...");
}

static void read_subjects(json *doc, meaning *sense, subject kind) {
    const cJSON *section = checked_object(doc, json_member(doc, doc->root, subject_names[kind]), NULL, 0);
    JSON_EACH(doc, item, section) {
        guess *about = find_subject(sense, kind, item->string);
        if (!about) {
            if (!is_note(item)) no_such_subject(doc, item, sense, kind);
            continue;
        }
        const ptrdiff_t index = about - sense->guesses[kind];
        if (kind == SUBJECT_LAYER && sense->project->layer_defs[index]->type == LAYER_ENTITIES)
            json_fail(doc, item, TL_ERROR_ARGUMENT, "this layer holds entities; give them rules under \"entities\"");
        read_subject(doc, item, kind == SUBJECT_ENTITY ? sense->project->entity_defs[index] : NULL, about);
    }
}

static view_kind read_view(json *doc, const cJSON *value) {
    return (view_kind)one_of(doc, value, "view", json_text(doc, value, ""), view_names, VIEW_COUNT);
}

/* Sets what the node gives, over what was set before. */
static void read_level_rule(json *doc, const cJSON *node, level_guess *about) {
    const cJSON *view = json_member(doc, node, "view"), *sky = json_member(doc, node, "sky");
    const cJSON *fill = json_member(doc, node, "fill");
    about->ruled |= (view ? RULED_VIEW : 0U) | (sky ? RULED_SKY : 0U) | (fill ? RULED_FILL : 0U);
    if (view) about->view = read_view(doc, view);
    if (sky) about->sky = (sky_kind)one_of(doc, sky, "sky", json_text(doc, sky, ""), sky_names, SKY_COUNT);
    about->fill = (float)json_number(doc, fill, 0, 1, about->fill);
}

static void read_levels(json *doc, meaning *sense) {
    static const char *const keys[] = {"view", "sky", "fill"};
    for (int i = 0; i < sense->project->level_count; i++) read_level_rule(doc, doc->root, &sense->levels[i]);
    const cJSON *section = checked_object(doc, json_member(doc, doc->root, "levels"), NULL, 0);
    JSON_EACH(doc, item, section) {
        const level *place = project_level(sense->project, item->string);
        if (place) read_level_rule(doc, checked_object(doc, item, keys, COUNT(keys)), &sense->levels[place->index]);
        else if (!is_note(item)) json_fail(doc, item, TL_ERROR_ARGUMENT, "the project has no level of this name");
    }
}

void apply_rules(json *doc, meaning *sense) {
    static const char *const keys[] = {"version", "view", "sky",      "fill",  "values",
                                       "layers",  "tags", "entities", "levels"};
    const cJSON *version = json_member(doc, doc->root, "version");
    if (json_number(doc, version, 1, INT32_MAX, RULES_VERSION) > RULES_VERSION)
        json_fail(doc, version, TL_ERROR_ARGUMENT, "these rules need a newer tilelight; this one reads version %d",
                  RULES_VERSION);
    const cJSON *view = json_member(doc, checked_object(doc, doc->root, keys, COUNT(keys)), "view");
    if (view) {
        sense->view = read_view(doc, view);
        sense->view_reason = "a rule";
        sense->view_ruled = true;
    }
    for (int kind = 0; kind < SUBJECT_COUNT; kind++) read_subjects(doc, sense, (subject)kind);
    read_levels(doc, sense);
}
