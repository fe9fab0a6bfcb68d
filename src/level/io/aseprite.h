/* Aseprite's own file format. */
#ifndef LEVEL_IO_ASEPRITE_H
#define LEVEL_IO_ASEPRITE_H

#include "level/io/image.h"

bool is_aseprite(const uint8_t *bytes, size_t size);

/* Flattens the first frame's visible layers, each with the normal blend. */
tl_result aseprite_decode(const uint8_t *bytes, size_t size, image *out);

#endif
