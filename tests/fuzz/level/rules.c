/* Any bytes as the rules for a small project. */
#include <stdlib.h>

#include "fuzz/fuzzer.h"
#include "use.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static project *game;
    if (!game && project_load(DATA "/cave.ldtk", &game) != TL_OK) abort();
    /* A copy with a pool of its own holds what this run adds. */
    project copy = *game;
    copy.pool = (arena){0};
    copy.sources = NULL;
    copy.source_count = 0;
    const meaning *sense;
    if (meaning_parse(&copy, "nowhere/fuzzed.json", size ? data : (const uint8_t *)"", size, &sense) == TL_OK)
        use_levels(sense);
    else require_message("nowhere/");
    arena_free(&copy.pool);
    return 0;
}
