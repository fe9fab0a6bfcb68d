#include "shell/options.h"

#include <stdio.h>
#include <string.h>

#include "level/io/memory.h"
#include "scene/arguments.h"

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

static tl_result parse_size(argument given, options *out) {
    const char *text = given.value;
    double width, height;
    if (!argument_take_number(&text, 'x', 1, MAX_WINDOW_SIDE, true, &width) ||
        !argument_take_number(&text, '\0', 1, MAX_WINDOW_SIDE, true, &height))
        return argument_refuse(given, "a size such as 1280x720, at most 8192 a side");
    out->width = (int)width, out->height = (int)height;
    return TL_OK;
}

static tl_result parse_point(argument given, point_option *out) {
    const char *text = given.value;
    out->given = argument_take_number(&text, ',', -MAX_PLACE, MAX_PLACE, false, &out->x) &&
                 argument_take_number(&text, '\0', -MAX_PLACE, MAX_PLACE, false, &out->y);
    return out->given ? TL_OK : argument_refuse(given, "a place such as 4200,340, at most 100000000 from 0");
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
    else if (is(given, "--frames")) result = argument_int(given, 1, MAX_FRAMES, &out->frames);
    else if (is(given, "--penumbra")) result = argument_int(given, 1, TL_MAX_PENUMBRA, &out->penumbra);
    else if (is(given, "--reflectivity")) result = argument_float(given, 0, 1, &out->reflectivity);
    else if (is(given, "--zoom")) result = argument_float(given, 0.01, MAX_WINDOW_SIDE, &out->zoom);
    else if (is(given, "--size")) result = parse_size(given, out);
    else if (is(given, "--time")) result = argument_time(given, &out->look.hour), out->hour_given = true;
    else if (is(given, "--camera")) result = parse_point(given, &out->camera);
    else if (is(given, "--player")) result = parse_point(given, &out->player);
    else if (is(given, "--aim")) result = parse_point(given, &out->aim);
    else if (is(given, "--layer")) result = argument_choice(given, layer_names, &out->look.layer);
    else if (is(given, "--style")) result = argument_style(given, &out->look.style);
    else if (is(given, "--mix"))
        result = argument_choice(given, blend_names, &choice), out->look.blend = (tl_blend)choice;
    else if (is(given, "--sky"))
        result = argument_choice(given, sky_names, &choice), out->look.sky_source = (tl_sky_source)choice;
    else if (is(given, "--preset")) result = argument_preset(given, &out->look.preset);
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
