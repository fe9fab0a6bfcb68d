/* Reads the values of command-line options. Each error names the option, its value and what is allowed. */
#ifndef SCENE_ARGUMENTS_H
#define SCENE_ARGUMENTS_H

#include <tilelight/gl.h>

typedef struct {
    const char *name, *value;
} argument;

/* In the order of tl_style and tl_preset, and ended by null. */
extern const char *const style_words[], *const preset_words[];

tl_result argument_refuse(argument given, const char *allowed);

/* Reads a number that lies in low..high and is followed by `ending`, and steps past both. */
bool argument_take_number(const char **text, char ending, double low, double high, bool whole, double *out);

tl_result argument_int(argument given, int low, int high, int *out);
tl_result argument_float(argument given, double low, double high, float *out);
tl_result argument_time(argument given, float *hour);

/* Gives the value's place, in any letter case, in a list that ends in null. */
tl_result argument_choice(argument given, const char *const *words, int *out);
tl_result argument_style(argument given, tl_style *out);
tl_result argument_preset(argument given, tl_preset *out);

#endif
