#include "shell/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "level/io/memory.h"

enum { MAX_WINDOW_SIDE = 8192, MAX_FRAMES = 1000000000, MAX_PLACE = 100000000 };

const char options_help[] = "Usage: tilelight-demo [OPTION]... [PROJECT]\n"
                            "Dig through a lit world, or play an LDtk PROJECT. The keys are shown on screen.\n"
                            "\n"
                            "  --scene NAME        sandbox (the default), endless, bake or game\n"
                            "  --size WxH          the window's size (1280x720)\n"
                            "  --frames N          draw N frames of 1/60 s each, then exit\n"
                            "  --screenshot FILE   save the last frame as a PNG (1 frame unless --frames)\n"
                            "  --no-hud            hide the keys, the figures and the hotbar\n"
                            "  --paused            start with time standing still\n"
                            "\n"
                            "Light:\n"
                            "  --style NAME        smooth (the default), tiles, dither or stipple\n"
                            "  --preset NAME       color (the default), classic or retro\n"
                            "  --sky SOURCE        behind (the default) or above\n"
                            "  --mix NAME          max (the default) or add\n"
                            "  --layer NAME        show only sky, block, dynamic or baked light\n"
                            "  --time HH:MM        the time of day\n"
                            "\n"
                            "Sandbox, endless and bake (places are in tiles):\n"
                            "  --camera X,Y        the middle of the view\n"
                            "  --zoom N            pixels a tile\n"
                            "  --player X,Y        where the player starts\n"
                            "  --aim X,Y           where the flashlight points, until the mouse moves\n"
                            "  --flashlight        start with the flashlight on\n"
                            "  --fireflies         start with 1,000 fireflies\n"
                            "  --penumbra N        bake: points on each side of an emitter, 1 to 256 (16)\n"
                            "  --reflectivity R    bake: 0 for direct light only, up to 1 (1)\n"
                            "  --twelve-bit        bake: 16 values a channel\n"
                            "\n"
                            "Game and PROJECT:\n"
                            "  --level NAME        the level to start in\n"
                            "  --rules FILE        a JSON file that overrides the guesses\n"
                            "  --two-button        play with the keyboard's left and right halves\n"
                            "\n"
                            "  -h, --help          show this text\n"
                            "  --version           show the version\n";

typedef struct {
    const char *name, *value;
} argument;

static tl_result refuse(argument given, const char *allowed) {
    return tl_fail(TL_ERROR_ARGUMENT, "%s is \"%s\"; it must be %s", given.name, given.value, allowed);
}

/* Reads a number that lies in low..high and is followed by `ending`, and steps past both. */
static bool take_number(const char **text, char ending, double low, double high, bool whole, double *out) {
    char *end;
    *out = whole ? (double)strtol(*text, &end, 10) : strtod(*text, &end);
    if (end == *text || *end != ending) return false;
    *text = end + 1;
    return *out >= low && *out <= high;
}

static tl_result parse_number(argument given, double low, double high, bool whole, double *out) {
    const char *text = given.value;
    if (take_number(&text, '\0', low, high, whole, out)) return TL_OK;
    char allowed[80];
    snprintf(allowed, sizeof allowed, "a %snumber from %.10g to %.10g", whole ? "whole " : "", low, high);
    return refuse(given, allowed);
}

static tl_result parse_int(argument given, int low, int high, int *out) {
    double value;
    TRY(parse_number(given, low, high, true, &value));
    *out = (int)value;
    return TL_OK;
}

static tl_result parse_float(argument given, double low, double high, float *out) {
    double value;
    TRY(parse_number(given, low, high, false, &value));
    *out = (float)value;
    return TL_OK;
}

static tl_result parse_size(argument given, options *out) {
    const char *text = given.value;
    double width, height;
    if (!take_number(&text, 'x', 1, MAX_WINDOW_SIDE, true, &width) ||
        !take_number(&text, '\0', 1, MAX_WINDOW_SIDE, true, &height))
        return refuse(given, "a size such as 1280x720, at most 8192 a side");
    out->width = (int)width, out->height = (int)height;
    return TL_OK;
}

static tl_result parse_time(argument given, options *out) {
    const char *text = given.value;
    double hours, minutes;
    if (!take_number(&text, ':', 0, 23, true, &hours) || !take_number(&text, '\0', 0, 59, true, &minutes))
        return refuse(given, "a time from 00:00 to 23:59");
    out->look.hour = (float)(hours + minutes / 60), out->hour_given = true;
    return TL_OK;
}

static tl_result parse_point(argument given, point_option *out) {
    const char *text = given.value;
    out->given = take_number(&text, ',', -MAX_PLACE, MAX_PLACE, false, &out->x) &&
                 take_number(&text, '\0', -MAX_PLACE, MAX_PLACE, false, &out->y);
    return out->given ? TL_OK : refuse(given, "a place such as 4200,340, at most 100000000 from 0");
}

static tl_result parse_choice(argument given, const char *const *names, int *out) {
    char allowed[120] = "one of:";
    for (*out = 0; names[*out]; ++*out) {
        if (!strcmp(given.value, names[*out])) return TL_OK;
        const size_t used = strlen(allowed);
        snprintf(allowed + used, sizeof allowed - used, "%s %s", *out ? "," : "", names[*out]);
    }
    return refuse(given, allowed);
}

static bool is(argument given, const char *name) { return !strcmp(given.name, name); }

static bool *switch_named(argument given, options *out) {
    if (is(given, "--twelve-bit")) return &out->twelve_bit;
    if (is(given, "--fireflies")) return &out->fireflies;
    if (is(given, "--flashlight")) return &out->flashlight;
    if (is(given, "--two-button")) return &out->two_button;
    if (is(given, "--paused")) return &out->paused;
    if (is(given, "--no-hud")) return &out->no_hud;
    if (is(given, "--help") || is(given, "-h")) return &out->help;
    if (is(given, "--version")) return &out->version;
    return NULL;
}

static tl_result parse_valued(argument given, options *out) {
    const bool missing = !given.value || !*given.value;
    if (missing) given.value = "";
    tl_result result = TL_OK;
    int choice = 0;
    if (is(given, "--scene")) out->scene = given.value;
    else if (is(given, "--screenshot")) out->screenshot = given.value;
    else if (is(given, "--level")) out->level = given.value;
    else if (is(given, "--rules")) out->rules = given.value;
    else if (is(given, "--frames")) result = parse_int(given, 1, MAX_FRAMES, &out->frames);
    else if (is(given, "--penumbra")) result = parse_int(given, 1, TL_MAX_PENUMBRA, &out->penumbra);
    else if (is(given, "--reflectivity")) result = parse_float(given, 0, 1, &out->reflectivity);
    else if (is(given, "--zoom")) result = parse_float(given, 0.01, MAX_WINDOW_SIDE, &out->zoom);
    else if (is(given, "--size")) result = parse_size(given, out);
    else if (is(given, "--time")) result = parse_time(given, out);
    else if (is(given, "--camera")) result = parse_point(given, &out->camera);
    else if (is(given, "--player")) result = parse_point(given, &out->player);
    else if (is(given, "--aim")) result = parse_point(given, &out->aim);
    else if (is(given, "--layer")) result = parse_choice(given, layer_names, &out->look.layer);
    else if (is(given, "--style"))
        result = parse_choice(given, style_names, &choice), out->look.style = (tl_style)choice;
    else if (is(given, "--mix")) result = parse_choice(given, blend_names, &choice), out->look.blend = (tl_blend)choice;
    else if (is(given, "--sky"))
        result = parse_choice(given, sky_names, &choice), out->look.sky_source = (tl_sky_source)choice;
    else if (is(given, "--preset"))
        result = parse_choice(given, preset_names, &choice), out->look.preset = (tl_preset)choice;
    else return tl_fail(TL_ERROR_ARGUMENT, "there is no option %s", given.name);
    return missing ? tl_fail(TL_ERROR_ARGUMENT, "%s needs a value", given.name) : result;
}

static tl_result take_project(const char *path, options *out) {
    if (out->project)
        return tl_fail(TL_ERROR_ARGUMENT, "\"%s\" and \"%s\" are two projects; give one", out->project, path);
    out->project = path;
    return TL_OK;
}

tl_result options_parse(int count, char *const *arguments, options *out) {
    const tl_bake_desc bake = tl_bake_default();
    *out = (options){.width = 1280, .height = 720, .penumbra = bake.penumbra, .reflectivity = bake.reflectivity};
    out->look = (look){.preset = TL_PRESET_COLOR, .sky_source = TL_SKY_FROM_BEHIND, .layer = ALL_LAYERS, .hour = 16.5f};
    bool only_paths = false;
    for (int i = 0; i < count; i++) {
        const char *word = arguments[i], *equals = strchr(word, '=');
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
        argument given = {name, equals ? equals + 1 : NULL};
        bool *flag = switch_named(given, out);
        if (only_paths || word[0] != '-') TRY(take_project(word, out));
        else if (!strcmp(word, "--")) only_paths = true;
        else if (flag && equals) return tl_fail(TL_ERROR_ARGUMENT, "%s takes no value", name);
        else if (flag) *flag = true;
        else {
            if (!equals && i + 1 < count) given.value = arguments[++i];
            TRY(parse_valued(given, out));
        }
    }
    if (out->screenshot && !out->frames) out->frames = 1;
    if (!out->scene) out->scene = out->project ? "game" : "sandbox";
    return TL_OK;
}
