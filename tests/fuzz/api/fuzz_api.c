/* Sequences of calls on a small world, held against the brute-force solver. */
#include <stdlib.h>

#include "core/play.h"
#include "fuzz/fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    dice d = {.bytes = data, .left = size};
    const tl_world_desc desc = any_desc(&d, 72, 40);
    model *m = furnished_model(&d, &desc);
    for (int round = 0; d.left > 0 && round < 16; round++)
        if (!play_round(&d, m)) abort();
    if (!model_update_is_exact(m)) abort();
    model_destroy(m);
    return 0;
}
