#include "scene/arguments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "level/io/memory.h"
#include "level/io/paths.h"

const char *const style_words[] = {"smooth", "tiles", "dither", "stipple", NULL};
const char *const preset_words[] = {"retro", "classic", "color", NULL};

tl_result argument_refuse(argument given, const char *allowed) {
    return tl_fail(TL_ERROR_ARGUMENT, "%s is \"%s\"; it must be %s", given.name, given.value, allowed);
}

bool argument_take_number(const char **text, char ending, double low, double high, bool whole, double *out) {
    char *end;
    *out = whole ? (double)strtol(*text, &end, 10) : strtod(*text, &end);
    if (end == *text || *end != ending) return false;
    *text = end + 1;
    return *out >= low && *out <= high;
}

static tl_result read_number(argument given, double low, double high, bool whole, double *out) {
    const char *text = given.value;
    if (argument_take_number(&text, 0, low, high, whole, out)) return TL_OK;
    char allowed[80];
    (void)snprintf(allowed, sizeof allowed, "a %snumber from %.10g to %.10g", whole ? "whole " : "", low, high);
    return argument_refuse(given, allowed);
}

tl_result argument_int(argument given, int low, int high, int *out) {
    double value;
    TRY(read_number(given, low, high, true, &value));
    *out = (int)value;
    return TL_OK;
}

tl_result argument_float(argument given, double low, double high, float *out) {
    double value;
    TRY(read_number(given, low, high, false, &value));
    *out = (float)value;
    return TL_OK;
}

tl_result argument_time(argument given, float *hour) {
    const char *text = given.value;
    double hours, minutes;
    if (text[strspn(text, "0123456789:")] || !argument_take_number(&text, ':', 0, 24, true, &hours) ||
        strlen(text) != 2 || !argument_take_number(&text, 0, 0, hours < 24 ? 59 : 0, true, &minutes))
        return argument_refuse(given, "HH:MM, from 00:00 to 24:00");
    *hour = (float)(hours + minutes / 60);
    return TL_OK;
}

tl_result argument_choice(argument given, const char *const *words, int *out) {
    char allowed[160] = "";
    for (int i = 0; words[i]; i++) {
        if (same_name(given.value, words[i])) {
            *out = i;
            return TL_OK;
        }
        const size_t used = strlen(allowed);
        (void)snprintf(allowed + used, sizeof allowed - used, "%s%s", !i ? "" : words[i + 1] ? ", " : " or ", words[i]);
    }
    return argument_refuse(given, allowed);
}

tl_result argument_style(argument given, tl_style *out) {
    int index = 0;
    TRY(argument_choice(given, style_words, &index));
    *out = (tl_style)index;
    return TL_OK;
}

tl_result argument_preset(argument given, tl_preset *out) {
    int index = TL_PRESET_COLOR;
    if (!same_name(given.value, "colour")) TRY(argument_choice(given, preset_words, &index));
    *out = (tl_preset)index;
    return TL_OK;
}
