/* Guesses what IntGrid values, tile tags and tile layers stand for. */
#include "level/meaning/guessing.h"
#include "level/meaning/words.h"

#define WALL_WORDS                                                                               \
    "*wall solid collision collider collide collidable block blocked blocking blocker obstacle " \
    "impassable unwalkable barrier border boundary pillar column bedrock cliff mur muro pared parede wand"
#define ROCK_WORDS "rock stone brick boulder"
#define SCENERY_WORDS "bg background back backwall backdrop behind far"

/* A role for each view. What is not `sure` yields to what the levels show. */
typedef struct {
    const char *words;
    role side, top_down;
    bool sure;
} term;

/* The first that matches counts. */
static const term terms[] = {
    {"shadow shade decor deco decoration detail prop overlay text stop no non not fake soft flora moss foliage plant "
     "chain property position path empty air void none fx",
     ROLE_NONE, ROLE_NONE, true},
    {FLAME_WORDS " " LAMP_WORDS, ROLE_LIGHT, ROLE_LIGHT, true},
    {GLASS_WORDS, ROLE_GLASS, ROLE_GLASS, true},
    {"sky skybox cloud parallax horizon", ROLE_SKY, ROLE_NONE, true},
    {"indoor interior inside", ROLE_ROOF, ROLE_ROOF, true},
    {SCENERY_WORDS, ROLE_ROOF, ROLE_NONE, true},
    {"oneway semisolid jumpthrough jumpthru passthrough dropthrough", ROLE_ONE_WAY, ROLE_NONE, true},
    {"ladder vine rope climbable stair echelle", ROLE_LADDER, ROLE_NONE, true},
    {"platform bridge plank", ROLE_ONE_WAY, ROLE_NONE, true},
    {WALL_WORDS, ROLE_SOLID, ROLE_SOLID, true},
    {ROCK_WORDS, ROLE_SOLID, ROLE_SOLID, false},
    {LAVA_WORDS, ROLE_LAVA, ROLE_LAVA, true},
    {WATER_WORDS, ROLE_WATER, ROLE_WATER, true},
    {"trigger zone pit hole spike hazard trap pipe death kill damage", ROLE_NONE, ROLE_NONE, true},
    {"roof ceiling", ROLE_SOLID, ROLE_ROOF, true},
    {"walkable passable", ROLE_FLOOR, ROLE_FLOOR, true},
    {"floor", ROLE_SOLID, ROLE_FLOOR, false},
    {"tree fence house building mountain hedge", ROLE_NONE, ROLE_SOLID, false},
    {"ground terrain dirt earth soil grass grassland sand snow ice mud wood metal land foreground fg", ROLE_SOLID,
     ROLE_NONE, false},
};

static const term *term_for(const char *name) {
    static const term light = {"", ROLE_LIGHT, ROLE_LIGHT, true};
    /* Light_wall is a pale wall, and Wall_light a light. */
    if (ends_in_word(name, "light") && only_words(name, "light point spot wall ceiling red green blue")) return &light;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        if (has_word(name, terms[i].words)) return &terms[i];
    return NULL;
}

static role role_in(const meaning *sense, const term *word) {
    if (!word) return ROLE_NONE;
    return sense->view == VIEW_SIDE ? word->side : word->top_down;
}

/* How much of the levels a value or a layer fills, and how many entities stand in it. */
typedef struct {
    double area;
    int guests;
} usage;

typedef struct {
    meaning *sense;
    usage *values, *layers;
    double area;
    int entity_count;
} survey;

static void survey_layer(survey *facts, const level *place, const layer *on) {
    const double cell_area = on->grid * on->grid;
    facts->layers[on->def->index].area += on->tile_count * cell_area;
    if (!on->cells) return;
    usage *values = facts->values + facts->sense->first_value[on->def->index];
    for (int i = 0; i < on->columns * on->rows; i++)
        if (on->cells[i]) values[on->cells[i] - 1].area += cell_area;
    for (int i = 0; i < place->entity_count; i++) {
        if (meaning_of_entity(facts->sense, &place->entities[i])->role == ROLE_LIGHT) continue;
        const tl_rect area = place->entities[i].area;
        const int cell = layer_cell_at(on, area.x + area.width / 2, area.y + area.height / 2);
        if (cell) values[cell - 1].guests++;
    }
}

static void take_survey(survey *facts) {
    const project *game = facts->sense->project;
    for (int i = 0; i < game->level_count; i++) {
        const level *place = &game->levels[i];
        facts->area += (double)place->width * place->height;
        facts->entity_count += place->entity_count;
        for (int k = 0; k < place->layer_count; k++) survey_layer(facts, place, &place->layers[k]);
    }
}

/* Whether any value that the levels use has this role. */
static bool values_have(const survey *facts, role what) {
    for (int i = 0; i < facts->sense->counts[SUBJECT_VALUE]; i++)
        if (facts->values[i].area > 0 && facts->sense->guesses[SUBJECT_VALUE][i].role == what) return true;
    return false;
}

static bool has_wall_value(const layer_def *def) {
    for (int i = 0; i < def->value_count; i++)
        if (has_word(def->values[i].name, WALL_WORDS)) return true;
    return false;
}

static void suggest_wall(const survey *facts, int index, const char *reason) {
    const usage use = facts->values[index];
    guess *about = &facts->sense->guesses[SUBJECT_VALUE][index];
    const bool crowded = use.guests >= 2 && 2 * use.guests > facts->entity_count;
    if (crowded) suggest(about, ROLE_NONE, "most entities stand in it");
    else if (use.area > 0.95 * facts->area) suggest(about, ROLE_NONE, "it fills the levels");
    else suggest(about, ROLE_SOLID, reason);
}

static void guess_value(const survey *facts, const layer_def *def, int slot) {
    const meaning *sense = facts->sense;
    const int index = sense->first_value[def->index] + slot;
    guess *about = &sense->guesses[SUBJECT_VALUE][index];
    const guess *of_layer = &sense->guesses[SUBJECT_LAYER][def->index];
    const term *own = term_for(def->values[slot].name), *group = term_for(def->values[slot].group);
    const term *layer_word = term_for(def->name);
    const bool by_group = group && (!own || (!own->sure && group->sure));
    const term *word = by_group ? group : own ? own : layer_word;
    const char *reason = by_group ? "its group's name" : own ? "its name" : word ? "its layer's name" : "no known word";
    const role what = role_in(sense, word);
    const bool behind =
        layer_word && layer_word->sure && layer_word->side <= ROLE_ROOF && layer_word->side != ROLE_FLOOR;

    if (of_layer->ruled & RULED_ROLE) suggest(about, of_layer->role, "its layer's rule");
    else if (what == ROLE_SOLID && behind) suggest(about, role_in(sense, layer_word), "its layer's name");
    else if (what != ROLE_SOLID || (word->sure && (own || group))) suggest(about, what, reason);
    else if (word == own && sense->view == VIEW_TOP_DOWN && has_wall_value(def) && has_word(about->name, "stone brick"))
        suggest(about, ROLE_NONE, "floor, since its layer has walls too");
    else suggest_wall(facts, index, reason);
}

/* For a project that names no wall: platforms, or else the values whose names say nothing. */
static void find_unnamed_walls(const survey *facts) {
    const meaning *sense = facts->sense;
    guess *values = sense->guesses[SUBJECT_VALUE];
    for (int i = 0; i < sense->counts[SUBJECT_VALUE]; i++)
        if (values[i].role == ROLE_ONE_WAY && ends_in_word(values[i].name, "platform") &&
            !has_word(values[i].name, "oneway"))
            suggest_wall(facts, i, "its name, and there are no other walls");
    if (values_have(facts, ROLE_SOLID) || values_have(facts, ROLE_FLOOR)) return;
    enum { MOST_WALL_KINDS = 12 }; /* more are art */
    for (int i = 0; i < sense->project->layer_def_count; i++) {
        const layer_def *def = sense->project->layer_defs[i];
        if (term_for(def->name) || def->value_count > MOST_WALL_KINDS || sense->guesses[SUBJECT_LAYER][i].ruled)
            continue;
        for (int k = 0; k < def->value_count; k++)
            if (!term_for(def->values[k].name) && !term_for(def->values[k].group))
                suggest_wall(facts, sense->first_value[i] + k, "there are no other walls");
    }
}

/* Tiles mostly just draw what an IntGrid says, and draw past its cells. */
static void guess_tiles(const survey *facts, guess *about, bool walls_known) {
    const term *word = term_for(about->name);
    const role what = role_in(facts->sense, word);
    const bool known =
        what == ROLE_SOLID || what == ROLE_GLASS || what == ROLE_FLOOR ? walls_known : values_have(facts, what);
    if (what > ROLE_SKY && what != ROLE_ROOF && known)
        suggest(about, ROLE_NONE, "only art: its cells are known already");
    else suggest(about, what, word ? "its name" : "no known word");
}

/* For a project with no walls at all: the fullest of the tile layers that leave room to move. */
static void find_unnamed_wall_layer(const survey *facts) {
    const meaning *sense = facts->sense;
    int best = -1;
    for (int i = 0; i < sense->counts[SUBJECT_LAYER]; i++) {
        const guess *about = &sense->guesses[SUBJECT_LAYER][i];
        const double area = facts->layers[i].area;
        if (area > 0 && about->role == ROLE_SOLID) return;
        const bool fits = about->listed && area > 0.05 * facts->area && area < 0.75 * facts->area;
        const bool unknown = !term_for(about->name) || about->role == ROLE_ONE_WAY;
        if (fits && unknown && (best < 0 || area > facts->layers[best].area)) best = i;
    }
    if (best >= 0) suggest(&sense->guesses[SUBJECT_LAYER][best], ROLE_SOLID, "there are no other walls");
}

static void guess_all(const survey *facts) {
    const meaning *sense = facts->sense;
    const project *game = sense->project;
    for (int i = 0; i < game->layer_def_count; i++)
        for (int k = 0; k < game->layer_defs[i]->value_count; k++) guess_value(facts, game->layer_defs[i], k);
    if (!values_have(facts, ROLE_SOLID)) find_unnamed_walls(facts);
    for (int i = 0; i < game->layer_def_count; i++) {
        const layer_def *def = game->layer_defs[i];
        for (int k = 0; k < def->value_count; k++)
            guess_looks(&sense->guesses[SUBJECT_VALUE][sense->first_value[i] + k], &def->values[k].color);
    }

    const bool walls_in_values = values_have(facts, ROLE_SOLID) || values_have(facts, ROLE_FLOOR);
    bool walls_known = walls_in_values;
    for (int i = 0; i < sense->counts[SUBJECT_TAG]; i++) {
        guess *about = &sense->guesses[SUBJECT_TAG][i];
        guess_tiles(facts, about, walls_in_values);
        guess_looks(about, NULL);
        walls_known |= about->role == ROLE_SOLID || about->role == ROLE_FLOOR;
    }
    for (int i = 0; i < sense->counts[SUBJECT_LAYER]; i++) {
        guess *about = &sense->guesses[SUBJECT_LAYER][i];
        if (about->listed) guess_tiles(facts, about, walls_known);
        /* A layer of floor tiles does not say that all else is wall. */
        if (about->role == ROLE_FLOOR) suggest(about, ROLE_NONE, "its name");
        guess_looks(about, NULL);
    }
    if (!walls_known) find_unnamed_wall_layer(facts);
}

tl_result guess_cells(meaning *sense) {
    const size_t value_count = (size_t)sense->counts[SUBJECT_VALUE];
    usage *all = memory_zeroed(value_count + (size_t)sense->counts[SUBJECT_LAYER], sizeof *all);
    if (!all) return TL_ERROR_MEMORY;
    survey facts = {.sense = sense, .values = all, .layers = all + value_count};
    take_survey(&facts);
    guess_all(&facts);
    memory_free(all);
    return TL_OK;
}
