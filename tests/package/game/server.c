/* A game on the core alone. */
#include <stdio.h>
#include <stdlib.h>
#include <tilelight/tilelight.h>

#if defined(TL_BUILDING_SHARED_CORE) || defined(TL_HAS_X86_KERNELS)
#error "tilelight's own definitions reached the game"
#endif

int main(void) {
    const tl_world_desc desc = tl_world_preset(TL_PRESET_CLASSIC, 100, 1);
    tl_world *world;
    uint8_t level = 0;
    if (tl_world_create(&desc, &world) || tl_set_material(world, 1, &(tl_material){.emission = {1, 1, 1}}) ||
        tl_set_tile(world, 60, 0, 1) || tl_update(world) ||
        tl_read_levels(world, TL_BLOCK, 0, (tl_rect){66, 0, 1, 1}, &level, 1))
        puts(tl_last_error());
    tl_world_destroy(world);
    printf("six cells from a lamp of 15, the level is %d\n", level);
    return level == 9 ? EXIT_SUCCESS : EXIT_FAILURE;
}
