#include "level/meaning/links.h"

#include <stdio.h>

#include "level/meaning/words.h"

static int spawn_rank(const meaning *sense, const entity *thing) {
    const guess *about = meaning_of_entity(sense, thing);
    if (about->role != ROLE_SPAWN) return 0;
    return 1 + 2 * has_word(about->name, "player hero") + 4 * has_word(about->name, "playerspawn") +
           has_word(about->name, "start spawn");
}

static bool shares_text(const entity *a, const entity *b) {
    for (int i = 0; i < a->fields.count; i++) {
        const field *mine = &a->fields.items[i];
        if (mine->type != FIELD_TEXT || mine->count == 0 || !*mine->values->text) continue;
        for (int k = 0; k < b->fields.count; k++) {
            const field *other = &b->fields.items[k];
            if (other->count && strcmp(mine->values->text, other->values->text) == 0) return true;
        }
    }
    return false;
}

/* Prefers a spawn that the door names, if there is a door. */
static const entity *best_spawn(const meaning *sense, const level *place, const entity *door) {
    const entity *best = NULL;
    int best_rank = 0;
    for (int i = 0; i < place->entity_count; i++) {
        const entity *thing = &place->entities[i];
        int rank = spawn_rank(sense, thing);
        if (rank && door && shares_text(door, thing)) rank += 100;
        if (rank > best_rank) best = thing, best_rank = rank;
    }
    return best;
}

const entity *level_spawn(const meaning *sense, const level *place) { return best_spawn(sense, place, NULL); }

static int link_rank(const field *item) {
    if (has_word(item->name, "key switch button trigger lever require required dir direction x y")) return 0;
    if (item->type == FIELD_REFERENCE) return item->count ? 5 : 1;
    if (item->type != FIELD_TEXT && item->type != FIELD_NUMBER) return 0;
    const int filled = item->count && (item->type == FIELD_NUMBER || *item->values->text) ? 2 : 0;
    if (has_word(item->name, "level map room scene")) return 2 + filled;
    return only_words(item->name, "target destination dest to next link go goto lead name id") &&
                   !only_words(item->name, "name id")
               ? 1 + filled
               : 0;
}

const field *link_field(field_list fields) {
    const field *best = NULL;
    for (int i = 0; i < fields.count; i++)
        if (link_rank(&fields.items[i]) > (best ? link_rank(best) : 0)) best = &fields.items[i];
    return best;
}

static const level *linked_level(const project *game, const field *link) {
    if (link->type == FIELD_TEXT) return project_level(game, link->values->text);
    const double index = link->values->number;
    return link->type == FIELD_NUMBER && index >= 0 && index < game->level_count ? &game->levels[(int)index] : NULL;
}

exit_link follow_exit(const meaning *sense, const entity *door) {
    const project *game = sense->project;
    const field *link = link_field(door->fields);
    const level *to = door->level->index + 1 < game->level_count ? door->level + 1 : NULL;
    if (link && link->count == 0) {
        const bool far_end = has_word(door->def->name, "teleport teleporter portal warp door");
        return (exit_link){far_end ? LINK_NONE : LINK_DANGLING, NULL, NULL, ""};
    }
    if (link && link->values->target)
        return (exit_link){LINK_FOUND, link->values->target->level, link->values->target, ""};
    if (link) to = linked_level(game, link);
    if (to) return (exit_link){LINK_FOUND, to, best_spawn(sense, to, door), ""};
    if (!link) return (exit_link){LINK_NONE};
    exit_link lost = {LINK_DANGLING};
    if (link->type == FIELD_NUMBER) (void)snprintf(lost.wanted, sizeof lost.wanted, "%g", link->values->number);
    else (void)snprintf(lost.wanted, sizeof lost.wanted, "%s", link->values->text);
    return lost;
}
