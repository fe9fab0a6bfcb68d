#include "shell/options.h"

#include "level/io/memory.h"
#include "scene/command_line.h"

enum { MAX_WINDOW_SIDE = 8192, MAX_FRAMES = 1000000000, MAX_PLACE = 100000000 };
enum { GENERAL = 1, LIGHT = 2, DIGGING = 4, GAME = 8 };

typedef enum {
    SCENE,
    SIZE,
    FRAMES,
    SCREENSHOT,
    NO_HUD,
    PAUSED,
    ZOOM,
    PLAYER,
    HELP,
    VERSION,
    STYLE,
    PRESET,
    SKY,
    MIX,
    LAYER,
    TIME,
    CAMERA,
    AIM,
    FLASHLIGHT,
    FIREFLIES,
    PENUMBRA,
    REFLECTIVITY,
    TWELVE_BIT,
    LEVEL,
    RULES,
    TWO_BUTTON,
    OPTION_COUNT
} option;

static const option_spec table[OPTION_COUNT] = {
    [SCENE] = {"", "--scene", "NAME", GENERAL, "sandbox (the default), endless, bake or game"},
    [SIZE] = {"", "--size", "WxH", GENERAL, "the window's size (1280x720)"},
    [FRAMES] = {"", "--frames", "N", GENERAL, "draw N frames of 1/60 s each, then exit"},
    [SCREENSHOT] = {"", "--screenshot", "FILE", GENERAL, "save the last frame as a PNG (1 frame unless --frames)"},
    [NO_HUD] = {"", "--no-hud", NULL, GENERAL, "hide the keys, the figures and the hotbar"},
    [PAUSED] = {"", "--paused", NULL, GENERAL, "start with time standing still"},
    [ZOOM] = {"", "--zoom", "N", GENERAL, "pixels a tile"},
    [PLAYER] = {"", "--player", "X,Y", GENERAL, "the tile where the player starts"},
    [HELP] = {"-h", "--help", NULL, GENERAL, "show this help"},
    [VERSION] = {"-V", "--version", NULL, GENERAL, "show the version"},
    [STYLE] = {"", "--style", "NAME", LIGHT, "smooth (the default), tiles, dither or stipple"},
    [PRESET] = {"", "--preset", "NAME", LIGHT, "color (the default), classic or retro"},
    [SKY] = {"", "--sky", "SOURCE", LIGHT, "behind (the default) or above"},
    [MIX] = {"", "--mix", "NAME", LIGHT, "max (the default) or add"},
    [LAYER] = {"", "--layer", "NAME", LIGHT, "show only sky, block, dynamic or baked light"},
    [TIME] = {"", "--time", "HH:MM", LIGHT, "the time of day"},
    [CAMERA] = {"", "--camera", "X,Y", DIGGING, "the middle of the view"},
    [AIM] = {"", "--aim", "X,Y", DIGGING, "where the flashlight points, until the mouse moves"},
    [FLASHLIGHT] = {"", "--flashlight", NULL, DIGGING, "start with the flashlight on"},
    [FIREFLIES] = {"", "--fireflies", NULL, DIGGING, "start with 1,000 fireflies"},
    [PENUMBRA] = {"", "--penumbra", "N", DIGGING, "bake: points on each side of an emitter, 1 to 256 (16)"},
    [REFLECTIVITY] = {"", "--reflectivity", "R", DIGGING, "bake: 0 for direct light only, up to 1 (1)"},
    [TWELVE_BIT] = {"", "--twelve-bit", NULL, DIGGING, "bake: 16 values a channel"},
    [LEVEL] = {"", "--level", "NAME", GAME, "the level to start in"},
    [RULES] = {"", "--rules", "FILE", GAME, "a JSON file that overrides the guesses"},
    [TWO_BUTTON] = {"", "--two-button", NULL, GAME, "play with the keyboard's left and right halves"},
};

void options_help(FILE *to) {
    static const char *const headings[] = {"Options", "Light", "Sandbox, endless and bake (places are in tiles)",
                                           "Game and PROJECT"};
    fputs("Usage: tilelight-demo [OPTION]... [PROJECT]\n"
          "Dig through a lit world, or play an LDtk PROJECT. The keys are shown on screen.\n",
          to);
    for (unsigned i = 0; i < sizeof headings / sizeof *headings; i++) {
        fprintf(to, "\n%s:\n", headings[i]);
        command_line_help(table, OPTION_COUNT, 1U << i, to);
    }
}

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

static tl_result apply(option which, argument given, options *out) {
    int choice = 0;
    switch (which) {
    case SIZE: return parse_size(given, out);
    case FRAMES: return argument_int(given, 1, MAX_FRAMES, &out->frames);
    case ZOOM: return argument_float(given, 0.01, MAX_WINDOW_SIDE, &out->zoom);
    case PLAYER: return parse_point(given, &out->player);
    case CAMERA: return parse_point(given, &out->camera);
    case AIM: return parse_point(given, &out->aim);
    case STYLE: return argument_style(given, &out->look.style);
    case PRESET: return argument_preset(given, &out->look.preset);
    case LAYER: return argument_choice(given, layer_names, &out->look.layer);
    case PENUMBRA: return argument_int(given, 1, TL_MAX_PENUMBRA, &out->penumbra);
    case REFLECTIVITY: return argument_float(given, 0, 1, &out->reflectivity);
    case TIME: out->hour_given = true; return argument_time(given, &out->look.hour);
    case SKY:
        TRY(argument_choice(given, sky_source_names, &choice));
        out->look.sky_source = (tl_sky_source)choice;
        break;
    case MIX:
        TRY(argument_choice(given, blend_names, &choice));
        out->look.blend = (tl_blend)choice;
        break;
    case SCENE: out->scene = given.value; break;
    case SCREENSHOT: out->screenshot = given.value; break;
    case LEVEL: out->level = given.value; break;
    case RULES: out->rules = given.value; break;
    case NO_HUD: out->no_hud = true; break;
    case PAUSED: out->paused = true; break;
    case FLASHLIGHT: out->flashlight = true; break;
    case FIREFLIES: out->fireflies = true; break;
    case TWELVE_BIT: out->twelve_bit = true; break;
    case TWO_BUTTON: out->two_button = true; break;
    case HELP: out->help = true; break;
    default: out->version = true; break;
    }
    return TL_OK;
}

static tl_result take_project(const char *path, options *out) {
    if (out->project)
        return tl_fail(TL_ERROR_ARGUMENT, "\"%s\" and \"%s\" are two projects; give one", out->project, path);
    out->project = path;
    return TL_OK;
}

tl_result options_parse(char *const *arguments, options *out) {
    const tl_bake_desc bake = tl_bake_default();
    *out = (options){.width = 1280, .height = 720, .penumbra = bake.penumbra, .reflectivity = bake.reflectivity};
    out->look = (look){.preset = TL_PRESET_COLOR, .sky_source = TL_SKY_FROM_BEHIND, .layer = ALL_LAYERS, .hour = 16.5f};
    command_line line = {table, OPTION_COUNT, arguments};
    for (;;) {
        int which;
        argument next;
        TRY(command_line_next(&line, &which, &next));
        if (which == END_OF_LINE) break;
        TRY(which == PLAIN_WORD ? take_project(next.value, out) : apply((option)which, next, out));
    }
    if (out->screenshot && !out->frames) out->frames = 1;
    if (!out->scene) out->scene = out->project || out->level || out->two_button ? "game" : "sandbox";
    return TL_OK;
}
