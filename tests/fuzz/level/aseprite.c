/* Any bytes as an Aseprite file. */
#include "level/io/aseprite.h"

#include <stdlib.h>

#include "fuzz/fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* Sides past 1,024 pixels are only slow. */
    if (size == 0 || (size >= 12 && (data[9] > 3 || data[11] > 3))) return 0;
    image picture;
    const bool decoded = aseprite_decode(data, size, &picture) == TL_OK;
    if (decoded != (picture.pixels != NULL)) abort();
    image_free(&picture);
    return 0;
}
