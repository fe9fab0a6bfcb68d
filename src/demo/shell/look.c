#include "shell/look.h"

const char *const sky_source_names[] = {"above", "behind", NULL};
const char *const blend_names[] = {"max", "add", NULL};
const char *const layer_names[] = {"sky", "block", "dynamic", "baked", "all", NULL};
