#include "cli/options.h"

#include "scene/command_line.h"

enum { INFO = 1 << COMMAND_INFO, RENDER = 1 << COMMAND_RENDER, BAKE = 1 << COMMAND_BAKE, ANY = 15 };
enum { MAX_SCALE = 64 };

typedef enum {
    OUTPUT,
    LEVEL,
    TIME,
    STYLE,
    PRESET,
    SCALE,
    LIGHT_ONLY,
    UNLIT,
    PENUMBRA,
    REFLECTIVITY,
    TWELVE_BIT,
    RULES,
    JSON,
    WRITE_RULES,
    HELP,
    VERSION,
    OPTION_COUNT
} option;

static const option_spec table[OPTION_COUNT] = {
    [OUTPUT] = {"-o", "--output", "PATH", RENDER | BAKE, "render's PNG (- for stdout), or bake's folder"},
    [LEVEL] = {"", "--level", "NAME", INFO | RENDER | BAKE, "this level only (render: the first by default)"},
    [TIME] = {"", "--time", "HH:MM", RENDER | BAKE, "the time of day (12:00)"},
    [STYLE] = {"", "--style", "S", RENDER, "smooth, tiles, dither or stipple (smooth)"},
    [PRESET] = {"", "--preset", "P", RENDER | BAKE, "retro, classic or color (color)"},
    [SCALE] = {"", "--scale", "N", RENDER, "pixels for each of the level's, 1 to 64 (1)"},
    [LIGHT_ONLY] = {"", "--light-only", NULL, RENDER, "draw the light with no art"},
    [UNLIT] = {"", "--unlit", NULL, RENDER, "draw the background and tiles alone, as LDtk exports them"},
    [PENUMBRA] = {"", "--penumbra", "N", RENDER | BAKE, "how finely half-shadows are resolved, 1 to 256 (16)"},
    [REFLECTIVITY] = {"", "--reflectivity", "R", RENDER | BAKE, "how much light walls give back, 0 to 1 (1)"},
    [TWELVE_BIT] = {"", "--twelve-bit", NULL, RENDER | BAKE, "snap baked light to 16 values a channel"},
    [RULES] = {"", "--rules", "FILE", INFO | RENDER | BAKE, "override guesses (NAME.rules.json beside NAME.ldtk)"},
    [JSON] = {"", "--json", NULL, INFO, "print JSON"},
    [WRITE_RULES] = {"", "--write-rules", "FILE", INFO, "write the guesses as a new rules file (- for stdout)"},
    [HELP] = {"-h", "--help", NULL, ANY, "show this help"},
    [VERSION] = {"-V", "--version", NULL, ANY, "show the version"},
};

static const struct {
    const char *name, *usage, *help;
} commands[COMMAND_NONE] = {
    {"info", "PROJECT", "show the levels, and what each name is taken to mean"},
    {"render", "PROJECT -o OUT.png", "draw a lit level"},
    {"bake", "PROJECT -o FOLDER", "write a lightmap PNG and a stored bake for each level"},
};

void options_help(command about, FILE *to) {
    const char *lead = "Usage:";
    for (int i = 0; i < COMMAND_NONE; i++) {
        if (about != COMMAND_NONE && about != (command)i) continue;
        (void)fprintf(to, "%-6s tilelight %s %s [OPTION...]\n", lead, commands[i].name, commands[i].usage);
        lead = "";
    }
    (void)fputs("\nLights the levels of an LDtk project.\n\n", to);
    for (int i = 0; i < COMMAND_NONE; i++)
        if (about == COMMAND_NONE || about == (command)i)
            (void)fprintf(to, "  %-8s%s\n", commands[i].name, commands[i].help);
    (void)fputs("\nOptions, with their defaults:\n", to);
    command_line_help(table, OPTION_COUNT, about == COMMAND_NONE ? ANY : 1U << about, to);
    (void)fputs("\nThe exit status is 0 for success, 1 for a failure and 2 for a mistake in the command.\n", to);
}

static tl_result apply(option which, argument given, options *out) {
    lighting_options *light = &out->picture.lighting;
    switch (which) {
    case TIME: return argument_time(given, &light->hour);
    case STYLE: return argument_style(given, &out->picture.style);
    case PRESET: return argument_preset(given, &light->preset);
    case SCALE: return argument_int(given, 1, MAX_SCALE, &out->picture.scale);
    case PENUMBRA: return argument_int(given, 1, TL_MAX_PENUMBRA, &light->bake.penumbra);
    case REFLECTIVITY: return argument_float(given, 0, 1, &light->bake.reflectivity);
    case OUTPUT: out->output = given.value; break;
    case LEVEL: out->level = given.value; break;
    case RULES: out->rules = given.value; break;
    case WRITE_RULES: out->new_rules = given.value; break;
    case LIGHT_ONLY: out->picture.light_only = true; break;
    case UNLIT: out->unlit = true; break;
    case TWELVE_BIT: light->bake.twelve_bit = true; break;
    case JSON: out->json = true; break;
    case HELP: out->help = true; break;
    default: out->version = true; break;
    }
    return TL_OK;
}

static tl_result read_word(const char *word, options *out) {
    if (out->project) return tl_fail(TL_ERROR_ARGUMENT, "one project at a time: '%s' follows '%s'", word, out->project);
    if (out->command != COMMAND_NONE) {
        out->project = word;
        return TL_OK;
    }
    for (int i = 0; i < COMMAND_NONE; i++)
        if (strcmp(word, commands[i].name) == 0) out->command = (command)i;
    const bool help = strcmp(word, "help") == 0;
    out->help |= help;
    if (help || out->command != COMMAND_NONE) return TL_OK;
    return tl_fail(TL_ERROR_ARGUMENT, "unknown command '%s'; use info, render or bake", word);
}

static tl_result check(const options *all, unsigned given) {
    if (all->command == COMMAND_NONE) return tl_fail(TL_ERROR_ARGUMENT, "give a command: info, render or bake");
    const char *name = commands[all->command].name;
    for (int i = 0; i < OPTION_COUNT; i++)
        if (given >> i & 1 && !(table[i].groups >> all->command & 1))
            return tl_fail(TL_ERROR_ARGUMENT, "%s has no option %s", name, table[i].name);
    if (!all->project || (all->command != COMMAND_INFO && !all->output))
        return tl_fail(TL_ERROR_ARGUMENT, "%s is missing: tilelight %s %s", all->project ? "-o" : "the project", name,
                       commands[all->command].usage);
    if (all->command == COMMAND_BAKE && strcmp(all->output, "-") == 0)
        return tl_fail(TL_ERROR_ARGUMENT, "bake cannot write to stdout; give -o a folder");
    if (all->unlit && all->picture.light_only)
        return tl_fail(TL_ERROR_ARGUMENT, "--unlit and --light-only exclude each other");
    return TL_OK;
}

tl_result options_parse(int count, char **arguments, options *out) {
    *out = (options){.command = COMMAND_NONE, .picture = {.lighting = lighting_default(), .scale = 1}};
    command_line line = {table, OPTION_COUNT, arguments + (count > 0)};
    unsigned given = 0;
    for (;;) {
        int which;
        argument next;
        TRY(command_line_next(&line, &which, &next));
        if (which == END_OF_LINE) break;
        TRY(which == PLAIN_WORD ? read_word(next.value, out) : apply((option)which, next, out));
        if (which != PLAIN_WORD) given |= 1U << which;
    }
    return out->help || out->version ? TL_OK : check(out, given);
}
