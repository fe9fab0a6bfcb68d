/* Lists what a project names, and runs the rules and the guesses over it. */
#include <stdio.h>
#include <string.h>

#include "level/io/paths.h"
#include "level/meaning/guessing.h"

const char *const role_names[] = {"none",   "sky",   "floor", "roof",  "water", "lava", "one-way",
                                  "ladder", "solid", "glass", "light", "spawn", "exit"};
const char *const subject_names[] = {"values", "layers", "tags", "entities"};
const char *const view_names[] = {"side", "top-down"};
const char *const sky_names[] = {"above", "everywhere", "none"};

guess *meaning_find(const meaning *sense, subject kind, const char *name) {
    for (int i = 0; i < sense->counts[kind]; i++)
        if (strcmp(sense->guesses[kind][i].name, name) == 0) return &sense->guesses[kind][i];
    return NULL;
}

static tl_result add_subject(meaning *sense, subject kind, const char *name, bool listed) {
    guess *all =
        name ? arena_grow(&sense->project->pool, sense->guesses[kind], sense->counts[kind], sizeof *all) : NULL;
    if (!all) return TL_ERROR_MEMORY;
    sense->guesses[kind] = all;
    all[sense->counts[kind]++] = (guess){.name = name, .reason = "", .listed = listed};
    return TL_OK;
}

/* A value goes by its number if it has no name, or shares it. */
static const char *value_name(project *game, const layer_def *def, int slot) {
    const grid_value *value = &def->values[slot];
    bool by_name = *value->name != 0;
    for (int i = 0; i < slot; i++) by_name &= strcmp(def->values[i].name, value->name) != 0;
    char name[512];
    if (by_name) (void)snprintf(name, sizeof name, "%s/%s", def->name, value->name);
    else (void)snprintf(name, sizeof name, "%s/%d", def->name, value->value);
    return arena_text(&game->pool, name);
}

static tl_result list_subjects(meaning *sense) {
    project *game = sense->project;
    for (int i = 0; i < game->layer_def_count; i++) {
        const layer_def *def = game->layer_defs[i];
        TRY(add_subject(sense, SUBJECT_LAYER, def->name, def->type == LAYER_TILES || def->type == LAYER_AUTO));
        sense->first_value[i] = sense->counts[SUBJECT_VALUE];
        for (int k = 0; k < def->value_count; k++)
            TRY(add_subject(sense, SUBJECT_VALUE, value_name(game, def, k), true));
    }
    for (int i = 0; i < game->tileset_count; i++) {
        for (int k = 0; k < game->tilesets[i].tag_count; k++) {
            const tile_tag *tag = &game->tilesets[i].tags[k];
            if (tag->tile_count && !meaning_find(sense, SUBJECT_TAG, tag->name))
                TRY(add_subject(sense, SUBJECT_TAG, tag->name, true));
        }
    }
    for (int i = 0; i < game->entity_def_count; i++)
        TRY(add_subject(sense, SUBJECT_ENTITY, game->entity_defs[i]->name, true));
    return TL_OK;
}

/* A level goes by WORLD/NAME if an earlier one has its name. */
static tl_result list_levels(meaning *sense) {
    project *game = sense->project;
    for (int i = 0; i < game->level_count; i++) {
        const level *place = &game->levels[i];
        char name[512];
        (void)snprintf(name, sizeof name, "%s/%s", place->world_name, place->name);
        const bool shared = place->world != game->levels[0].world && project_level(game, place->name) != place;
        sense->levels[i].name = shared ? arena_text(&game->pool, name) : place->name;
        if (!sense->levels[i].name) return TL_ERROR_MEMORY;
    }
    return TL_OK;
}

static tl_result read_rules(meaning *sense, const char *path, const uint8_t *bytes, size_t size) {
    sense->rules_path = project_depend_on(sense->project, path);
    if (!sense->rules_path) return TL_ERROR_MEMORY;
    json doc;
    arena *pool = &sense->project->pool;
    if ((bytes ? json_parse(&doc, path, bytes, size, pool) : json_open(&doc, path, pool)) == TL_OK)
        apply_rules(&doc, sense);
    return json_close(&doc);
}

tl_result meaning_parse(project *game, const char *rules_path, const uint8_t *rules, size_t size, const meaning **out) {
    *out = NULL;
    meaning *sense = arena_zeroed(&game->pool, 1, sizeof *sense);
    if (!sense) return TL_ERROR_MEMORY;
    sense->project = game;
    sense->first_value = arena_zeroed(&game->pool, (size_t)game->layer_def_count, sizeof(int));
    sense->levels = arena_zeroed(&game->pool, (size_t)game->level_count, sizeof(level_guess));
    if (!sense->first_value || !sense->levels) return TL_ERROR_MEMORY;
    TRY(list_subjects(sense));
    TRY(list_levels(sense));
    if (rules_path) TRY(read_rules(sense, rules_path, rules, size));

    guess_entities(sense);
    TRY(guess_cells(sense));
    const view_kind assumed = sense->view;
    TRY(guess_view(sense));
    if (sense->view != assumed) TRY(guess_cells(sense));
    for (int i = 0; i < game->level_count; i++)
        if (!(sense->levels[i].ruled & RULED_VIEW)) sense->levels[i].view = sense->view;
    *out = sense;
    return TL_OK;
}

tl_result meaning_guess(project *game, const char *rules_path, const meaning **out) {
    *out = NULL;
    char beside[MAX_PATH_BYTES];
    if (!rules_path) {
        const char *dot = strrchr(path_file_name(game->path), '.');
        const int stem = (int)(dot ? (size_t)(dot - game->path) : strlen(game->path));
        (void)snprintf(beside, sizeof beside, "%.*s.rules.json", stem, game->path);
        if (!project_depend_on(game, beside)) return TL_ERROR_MEMORY;
        if (file_stamp(beside)) rules_path = beside;
    }
    return meaning_parse(game, rules_path, NULL, 0, out);
}
