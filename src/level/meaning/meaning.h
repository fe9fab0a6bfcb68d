/* What a project's names stand for: guessed, then overridden by a rules file. */
#ifndef LEVEL_MEANING_MEANING_H
#define LEVEL_MEANING_MEANING_H

#include "level/ldtk/project.h"

enum { RULES_VERSION = 1, MAX_INTENSITY = 16 };

/* Where several fall on one cell, the later in this list counts. */
typedef enum {
    ROLE_NONE,
    ROLE_SKY,   /* art that shows the sky */
    ROLE_FLOOR, /* in a level with no solid cell, all but these are solid */
    ROLE_ROOF,  /* open, but under a roof or before a back wall */
    ROLE_WATER,
    ROLE_LAVA,
    ROLE_ONE_WAY,
    ROLE_LADDER,
    ROLE_SOLID,
    ROLE_GLASS, /* stops the player and tints light */
    ROLE_LIGHT,
    ROLE_SPAWN, /* entities only */
    ROLE_EXIT,  /* entities only */
    ROLE_COUNT
} role;

typedef enum { SUBJECT_VALUE, SUBJECT_LAYER, SUBJECT_TAG, SUBJECT_ENTITY, SUBJECT_COUNT } subject;
typedef enum { VIEW_SIDE, VIEW_TOP_DOWN, VIEW_COUNT } view_kind;

/* Daylight comes through openings in the top row, falls on every cell that has no roof, or stays out. */
typedef enum { SKY_ABOVE, SKY_EVERYWHERE, SKY_NONE, SKY_COUNT } sky_kind;

/* The words for these in rules files and reports. */
extern const char *const role_names[ROLE_COUNT], *const subject_names[SUBJECT_COUNT];
extern const char *const view_names[VIEW_COUNT], *const sky_names[SKY_COUNT];

/* What a rule has set. */
enum {
    RULED_ROLE = 1,
    RULED_COLOR = 2,
    RULED_RADIUS = 4,
    RULED_INTENSITY = 8,
    RULED_VIEW = 16,
    RULED_SKY = 32,
    RULED_FILL = 64
};

/* As a radius_field: half of the entity's longer side. */
#define SIZE_FIELD "(size)"

/* The meaning of one IntGrid value, tile layer, tile tag or kind of entity. */
typedef struct {
    const char *name; /* a value's is LAYER/VALUE */
    const char *reason;
    bool listed; /* false for layers of cells or of entities, which speak for themselves */
    unsigned ruled;
    role role;
    bool has_color; /* glass without one takes its art's */
    color24 color;
    float radius, intensity;                                  /* of a light or of lava; the radius is in tiles */
    const char *color_field, *radius_field, *intensity_field; /* where an entity keeps its own; may be null */
} guess;

/* The sky and the fill are set here only by rules; daylight_guess gives the rest. */
typedef struct {
    const char *name, *reason;
    unsigned ruled;
    view_kind view;
    sky_kind sky;
    float fill; /* the share of daylight that reaches every open cell, so that none is unreadable */
} level_guess;

typedef struct {
    project *project;
    const char *rules_path; /* null if none was read */
    view_kind view;
    const char *view_reason;
    bool view_ruled;
    guess *guesses[SUBJECT_COUNT];
    int counts[SUBJECT_COUNT];
    int *first_value; /* by layer_def index: where its values start among the guesses */
    level_guess *levels;
} meaning;

/* Guesses, and applies a rules file. With no `rules_path`, NAME.rules.json beside NAME.ldtk is used if it is there.
 * The result lives as long as the project. */
tl_result meaning_guess(project *game, const char *rules_path, const meaning **out);

/* The same, for the contents of the rules file. */
tl_result meaning_parse(project *game, const char *rules_path, const uint8_t *rules, size_t size, const meaning **out);

static inline const guess *meaning_of_entity(const meaning *sense, const entity *thing) {
    return &sense->guesses[SUBJECT_ENTITY][thing->def->index];
}

/* `cell` is from the layer's cells, and not 0. */
static inline const guess *meaning_of_cell(const meaning *sense, const layer_def *def, int cell) {
    return &sense->guesses[SUBJECT_VALUE][sense->first_value[def->index] + cell - 1];
}

/* Null if there is none of that name. */
guess *meaning_find(const meaning *sense, subject kind, const char *name);

#endif
