/* Where a player starts, and where exits lead. */
#ifndef LEVEL_MEANING_LINKS_H
#define LEVEL_MEANING_LINKS_H

#include "level/meaning/meaning.h"

typedef enum {
    LINK_NONE, /* the far end of a one-way teleporter, or the last level's goal */
    LINK_FOUND,
    LINK_DANGLING
} link_state;

typedef struct {
    link_state state;
    const level *level;    /* if found */
    const entity *arrival; /* the linked entity, else that level's spawn; may be null, or itself an exit */
    char wanted[128];      /* if dangling: the name, id or index that leads nowhere, or "" for an empty field */
} exit_link;

/* PLAYER_SPAWN if the level has one, else its likeliest spawn, else null. */
const entity *level_spawn(const meaning *sense, const level *place);

/* Follows an entity of ROLE_EXIT: by a reference, by a field that names a level, or else to the next level. */
exit_link follow_exit(const meaning *sense, const entity *door);

/* The field through which an entity with these fields links, or null. */
const field *link_field(field_list fields);

#endif
