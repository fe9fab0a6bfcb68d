#include "world/world.h"

#include "base/check.h"

void tl_mark_changed(tl_world *world, tl_layer layer, tl_rect cells) {
    tl_changes_mark(&world->changes, (int)layer, cells);
}

tl_result tl_check_channel(const tl_world *world, tl_layer layer, int channel) {
    static const char *const NAMES[] = {"sky", "block", "dynamic", "baked"};
    TL_TRY(tl_check_range("layer", layer, TL_SKY, TL_BAKED));
    const int channels = world->desc.layers[layer].channels;
    if (channels == 0)
        return tl_fail(TL_ERROR_ARGUMENT, "the %s layer is off; it must have channels in the world's description",
                       NAMES[layer]);
    return tl_check_range("channel", channel, 0, channels - 1);
}
