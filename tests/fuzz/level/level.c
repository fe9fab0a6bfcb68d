/* Any bytes as a project. */
#include <stdlib.h>

#include "fuzz/fuzzer.h"
#include "use.h"

enum { LARGEST_SIDE = 512 };

/* Large levels are only slow. Every image is one that needs no file. */
static bool prepare(project *game) {
    for (int i = 0; i < game->level_count; i++)
        if (game->levels[i].width > LARGEST_SIDE || game->levels[i].height > LARGEST_SIDE) return false;
    for (int i = 0; i < game->image_count; i++) {
        if (image_create(32, 8, &game->images[i]->pixels) != TL_OK) abort();
        memset(game->images[i]->pixels.pixels, 255, 4 * 32 * 4);
        game->images[i]->tried = true;
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* With no slash, backslash or drive, no path leads out of a folder that does not exist. */
    uint8_t *bytes = memory_resize(NULL, size);
    for (size_t i = 0; i < size; i++) {
        const bool drive = data[i] == ':' && i >= 2 && data[i - 2] == '"' && data[i - 1] != '"';
        bytes[i] = data[i] == '/' || data[i] == '\\' || drive ? '_' : data[i];
    }
    /* A level file is always missing, which ends the read, so most inputs lose theirs. */
    static const char external[] = "externalRelPath";
    for (size_t i = 0; i + sizeof external <= size; i++)
        if (size % 8 != 0 && memcmp(bytes + i, external, sizeof external - 1) == 0) bytes[i] = '_';

    project *game;
    const meaning *sense;
    if (project_parse("nowhere/fuzzed.ldtk", bytes, size, &game) != TL_OK) {
        require_message("nowhere/");
    } else if (prepare(game)) {
        if (meaning_parse(game, NULL, NULL, 0, &sense) != TL_OK) abort();
        use_levels(sense);
    }
    project_destroy(game);
    memory_free(bytes);
    return 0;
}
