#include "game/systems/journey.h"

#include <stdio.h>
#include <string.h>

#include "game/systems/movement.h"
#include "game/systems/spawning.h"
#include "game/systems/triggers.h"
#include "level/meaning/links.h"

#define POLL_SECONDS 0.15

static void report(const journey *game, const char *message) { game->hooks.report(game->hooks.user, message); }

static void report_warnings(const journey *game) {
    for (const char *warning; (warning = project_take_warning(game->project)) != NULL;) report(game, warning);
}

/* The old level is unloaded only once the new one is ready, so that a failure loses nothing. */
static tl_result load_level(journey *game, const meaning *sense, const level *place) {
    ground land;
    TRY(ground_create(sense, place, &land));
    const tl_result result = game->hooks.show(game->hooks.user, sense, place);
    if (result == TL_OK) {
        ground_free(&game->land);
        game->land = land;
    } else {
        ground_free(&land);
    }
    return result;
}

static void enter_at(journey *game, const entity *entrance) {
    game->entrance = entrance;
    game->foothold_state = FOOTHOLD_UNUSED;
    spawn_at(&game->player, &game->land, entrance);
}

static void cross_edge(journey *game, const level *from) {
    const level *to = journey_level(game);
    body *player = &game->player;
    if (body_middle_y(player) < 0) movement_boost(player);
    player->x += from->world_x - to->world_x;
    player->y += from->world_y - to->world_y;
    spawn_in_place(player, &game->land);
    game->entrance = NULL;
    game->foothold_state = FOOTHOLD_WANTED;
}

static void start_again(journey *game) {
    if (game->foothold_state != FOOTHOLD_FOUND) {
        enter_at(game, game->entrance);
        return;
    }
    game->player = game->foothold;
    spawn_in_place(&game->player, &game->land);
}

static void note_exit(journey *game) { game->in_exit = triggers_exit(&game->player, &game->land) != NULL; }

static void travel(journey *game, trip way) {
    const level *from = journey_level(game);
    const bool loaded = load_level(game, game->land.plan.meaning, way.level) == TL_OK;
    if (loaded) report_warnings(game);
    else report(game, tl_last_error());
    if (way.kind == TRIP_EXIT) {
        if (loaded) enter_at(game, way.arrival);
    } else if (way.kind == TRIP_EDGE && loaded) {
        cross_edge(game, from);
    } else {
        start_again(game);
    }
    note_exit(game);
}

static void take_exit(journey *game, const entity *door) {
    const exit_link link = follow_exit(game->land.plan.meaning, door);
    if (link.state == LINK_FOUND) {
        transition_start(&game->change, (trip){TRIP_EXIT, link.level, link.arrival});
    } else if (link.state == LINK_DANGLING) {
        char cause[sizeof link.wanted + 32] = "its link is empty", message[600];
        if (*link.wanted) snprintf(cause, sizeof cause, "\"%s\" is not in the project", link.wanted);
        snprintf(message, sizeof message, "%s at %d, %d in %s leads nowhere: %s", door->def->name, door->area.x,
                 door->area.y, door->level->name, cause);
        report(game, message);
    } else if (!link_field(door->fields)) {
        report(game, "The end: this is the last level.");
    }
}

static void run_triggers(journey *game) {
    const body *player = &game->player;
    const entity *door = triggers_exit(player, &game->land);
    if (door && !game->in_exit) take_exit(game, door);
    game->in_exit = door != NULL;
    transition_start(&game->change, triggers_bounds(player, &game->land));
    if (game->foothold_state != FOOTHOLD_WANTED || player->stance != STANCE_GROUNDED) return;
    if (transition_holds_player(&game->change)) return;
    game->foothold = (body){player->x, player->y, .stance = STANCE_GROUNDED, .faces_left = player->faces_left};
    game->foothold_state = FOOTHOLD_FOUND;
}

void journey_update(journey *game, intent wish, double seconds) {
    transition_advance(&game->change, seconds);
    if (game->change.phase == PHASE_LOADING) {
        travel(game, game->change.trip);
        transition_loaded(&game->change);
    } else if (!transition_holds_player(&game->change)) {
        movement_update(&game->player, &game->land, wish, seconds);
        run_triggers(game);
    }
}

/* The first that has a spawn. */
static const level *first_level(const meaning *sense) {
    const project *game = sense->project;
    for (int i = 0; i < game->level_count; i++)
        if (level_spawn(sense, &game->levels[i])) return &game->levels[i];
    return game->levels;
}

tl_result journey_open(journey *game, const char *path, const char *rules_path, const char *level_name,
                       journey_hooks hooks) {
    *game = (journey){path, rules_path, hooks};
    const meaning *sense;
    TRY(project_load(path, &game->project));
    TRY(meaning_guess(game->project, rules_path, &sense));
    const level *place = level_name ? project_level(game->project, level_name) : first_level(sense);
    if (!place)
        return tl_fail(TL_ERROR_ARGUMENT, "%s has no level \"%s\"; 'tilelight info' lists its levels", path,
                       level_name);
    TRY(load_level(game, sense, place));
    report_warnings(game);
    enter_at(game, NULL);
    note_exit(game);
    return TL_OK;
}

void journey_close(journey *game) {
    ground_free(&game->land);
    project_destroy(game->project);
    game->project = NULL;
}

static const entity *same_entity(const level *place, const entity *old) {
    for (int i = 0; old && *old->id && i < place->entity_count; i++)
        if (strcmp(place->entities[i].id, old->id) == 0) return &place->entities[i];
    return NULL;
}

/* A level that is resized on its left or top keeps its far edge, and its contents move. */
static int growth(int old_start, int old_length, int start, int length) {
    return start + length == old_start + old_length ? old_start - start : 0;
}

static void keep_place(journey *game, const level *old) {
    const level *place = journey_level(game);
    const int dx = growth(old->world_x, old->width, place->world_x, place->width);
    const int dy = growth(old->world_y, old->height, place->world_y, place->height);
    body *player = &game->player;
    player->x += dx, player->y += dy, game->foothold.x += dx, game->foothold.y += dy;
    game->entrance = same_entity(place, game->entrance);
    spawn_in_place(player, &game->land);
}

static tl_result adopt(journey *game, project *fresh) {
    const meaning *sense;
    TRY(meaning_guess(fresh, game->rules_path, &sense));
    const level *old = journey_level(game), *same = project_level(fresh, old->id);
    if (!same) same = project_level(fresh, old->name);
    TRY(load_level(game, sense, same ? same : first_level(sense)));
    if (same) keep_place(game, old);
    else enter_at(game, NULL);
    note_exit(game);
    game->change.trip = (trip){game->change.trip.kind, journey_level(game)};
    return TL_OK;
}

static void reload(journey *game) {
    project *fresh;
    if (project_load(game->path, &fresh) == TL_OK && adopt(game, fresh) == TL_OK) {
        project_destroy(game->project);
        game->project = fresh;
        game->broken_save[0] = '\0';
        report(game, "Reloaded.");
        report_warnings(game);
        return;
    }
    snprintf(game->broken_save, sizeof game->broken_save, "Not reloaded: %s", tl_last_error());
    report(game, game->broken_save);
    /* The file at fault may be one that only the new project names. If it cannot be watched, the others still are. */
    for (int i = 0; fresh && i < fresh->source_count; i++) project_depend_on(game->project, fresh->sources[i].path);
    project_destroy(fresh);
}

/* An editor writes several files, so this waits for one quiet poll; and for a trip's end, since it names a level. */
void journey_watch(journey *game, double seconds) {
    game->since_poll += seconds;
    if (game->since_poll < POLL_SECONDS || transition_holds_player(&game->change)) return;
    game->since_poll = 0;
    const bool still_saving = project_changed(game->project);
    if (game->saved && !still_saving) reload(game);
    game->saved = still_saving;
}
