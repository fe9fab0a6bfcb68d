/* Guesses what each kind of entity stands for, and how lights look. */
#include "level/meaning/guessing.h"
#include "level/meaning/links.h"
#include "level/meaning/words.h"

#define GLOW_WORDS "glow glowing crystal firefly beacon orb"
#define LIGHT_WORDS "light lighting lightsource " FLAME_WORDS " " LAMP_WORDS " " GLOW_WORDS
#define PLAYER_WORDS "player hero character protagonist avatar playerstart playerspawn joueur jugador spieler"
#define START_WORDS "spawn spawner spawnpoint start starting startpoint entrance entry"

enum {
    FLAME_COLOR = 0xFFB060,
    LAMP_COLOR = 0xFFE2B0,
    LAVA_COLOR = 0xFF7030,
    WATER_COLOR = 0x68B4FF,
    EDITOR_DEFAULT_COLOR = 0x94D9B3
};

static color24 color_for(const guess *about, const color24 *editor_color) {
    color24 color = about->role == ROLE_WATER ? WATER_COLOR : about->role == ROLE_LAVA ? LAVA_COLOR : LAMP_COLOR;
    if (color_word(about->name, &color) || about->role != ROLE_LIGHT) return color;
    if (has_word(about->name, FLAME_WORDS)) return FLAME_COLOR;
    const bool chosen = editor_color && *editor_color != EDITOR_DEFAULT_COLOR;
    return chosen ? color_from_rgb(rgb_hue(color_to_rgb(*editor_color))) : color;
}

void guess_looks(guess *about, const color24 *editor_color) {
    if (!(about->ruled & RULED_COLOR)) {
        const bool glass = about->role == ROLE_GLASS;
        about->color = glass ? (editor_color ? *editor_color : 0xFFFFFF) : color_for(about, editor_color);
        about->has_color = !glass || color_word(about->name, &about->color);
    }
    const bool small = about->role == ROLE_LAVA || has_word(about->name, "candle small " GLOW_WORDS);
    if (!(about->ruled & RULED_RADIUS)) about->radius = small ? 6 : 10;
    if (!(about->ruled & RULED_INTENSITY)) about->intensity = 1;
}

/* Of several, one that speaks of light. Null `words` match any name. */
static const char *find_field(field_list fields, field_type type, const char *words) {
    const char *found = NULL;
    for (int i = 0; i < fields.count; i++) {
        const field *item = &fields.items[i];
        if (item->type != type || (words && !has_word(item->name, words))) continue;
        if (has_word(item->name, "flicker min trigger detect damage")) continue;
        if (!found || (has_word(item->name, "light glow") && !has_word(found, "light glow"))) found = item->name;
    }
    return found;
}

static const char *radius_field(const entity_def *def) {
    const char *named = find_field(def->fields, FIELD_NUMBER, "radius range reach distance size");
    for (int i = 0; !named && i < def->fields.count; i++)
        if (def->fields.items[i].unit != UNIT_UNKNOWN) named = def->fields.items[i].name;
    return named ? named : def->resizable ? SIZE_FIELD : NULL;
}

static bool is_spawn(const char *name) {
    return has_word(name, PLAYER_WORDS " " START_WORDS) &&
           only_words(name, PLAYER_WORDS " " START_WORDS
                                         " point position pos location marker level main default one p entity");
}

static role role_by_name(const entity_def *def, const char *name) {
    if (is_spawn(name)) return ROLE_SPAWN;
    if (has_word(name, "exit goal finish levelend endlevel nextlevel changelevel levelchange") ||
        only_words(name, "end"))
        return ROLE_EXIT;
    if (has_word(name, "door doorway gate stair portal teleport teleporter warp transition") && link_field(def->fields))
        return ROLE_EXIT;
    if (has_word(name, "switch button trigger lever blocker occluder extinguisher stop text sign enemy mob monster"))
        return ROLE_NONE;
    if (has_word(name, LIGHT_WORDS) && !ends_in_word(name, "wall block armor door")) return ROLE_LIGHT;
    if (has_word(name, GLASS_WORDS)) return ROLE_GLASS;
    if (!ends_in_word(name, "area zone volume region pool lava magma acid water wall solid collider platform"))
        return ROLE_NONE;
    if (has_word(name, LAVA_WORDS)) return ROLE_LAVA;
    if (has_word(name, WATER_WORDS)) return ROLE_WATER;
    if (has_word(name, "platform")) return ROLE_ONE_WAY;
    return has_word(name, "wall solid collider") ? ROLE_SOLID : ROLE_NONE;
}

static void guess_role(const entity_def *def, guess *about) {
    const role named = role_by_name(def, def->name);
    suggest(about, named, named == ROLE_NONE ? "no known word" : "its name");
    for (int i = 0; about->role == ROLE_NONE && i < def->tag_count; i++) {
        const role tagged = role_by_name(def, def->tags[i]);
        if (tagged != ROLE_NONE) suggest(about, tagged, "its tag");
    }
    const char *radius = radius_field(def);
    if (about->role == ROLE_NONE && radius && has_word(radius, "light glow")) suggest(about, ROLE_LIGHT, "its fields");
}

void guess_entities(meaning *sense) {
    for (int i = 0; i < sense->project->entity_def_count; i++) {
        const entity_def *def = sense->project->entity_defs[i];
        guess *about = &sense->guesses[SUBJECT_ENTITY][i];
        guess_role(def, about);
        guess_looks(about, &def->color);
        if (about->role != ROLE_LIGHT) continue;
        if (!(about->ruled & RULED_COLOR) && !about->color_field)
            about->color_field = find_field(def->fields, FIELD_COLOR, NULL);
        if (!(about->ruled & RULED_RADIUS) && !about->radius_field) about->radius_field = radius_field(def);
        if (!(about->ruled & RULED_INTENSITY) && !about->intensity_field)
            about->intensity_field =
                find_field(def->fields, FIELD_NUMBER, "intensity energy brightness strength power");
    }
}
