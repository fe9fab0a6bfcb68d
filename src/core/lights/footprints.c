/* Room for footprints. It follows a lamp's radius and not its place, so moving a lamp never allocates. */
#include "base/compiler.h"
#include "lights/lamps.h"

enum {
    SMALLEST_SHIFT = 7,
    PER_DOUBLING = 4,        /* sizes */
    SLACK = 2 * PER_DOUBLING /* a lamp that flickers keeps the room of its widest moment */
};

static size_t size_of_class(int size_class) {
    return (size_t)(PER_DOUBLING + size_class % PER_DOUBLING) << (SMALLEST_SHIFT - 2 + size_class / PER_DOUBLING);
}

static int class_of_size(size_t size) {
    if (size <= 1 << SMALLEST_SHIFT) return 0;
    const int shift = tl_highest_bit(size - 1);
    return (shift - SMALLEST_SHIFT - 1) * PER_DOUBLING + (int)((size - 1) >> (shift - 2)) + 1;
}

int tl_lamp_side(const tl_lamp *lamp) { return (int)(2 * lamp->light.radius) + 1; }

bool tl_fit_footprint(tl_lights *lights, tl_lamp *lamp) {
    const tl_grid *grid = &lights->world->grid;
    const int side = tl_lamp_side(lamp), width = grid->wrap_x ? side : tl_min(side, grid->bounds.width);
    const int cells = tl_ceil_div(width, TL_BLOCK_SIDE) * TL_BLOCK_SIDE * tl_min(side, grid->bounds.height);
    const int needed = class_of_size((size_t)(lamp->planes * cells) * sizeof(uint16_t));
    if (lamp->footprint && lamp->size_class >= needed && lamp->size_class <= needed + SLACK) return true;
    tl_release_footprint(lights, lamp);
    lamp->size_class = (uint8_t)needed;
    lamp->footprint = tl_pool_take(&lights->footprints[needed], &lights->world->heap, size_of_class(needed));
    return lamp->footprint != NULL;
}

void tl_release_footprint(tl_lights *lights, tl_lamp *lamp) {
    if (!lamp->footprint) return;
    tl_pool_give(&lights->footprints[lamp->size_class], &lights->world->heap, lamp->footprint,
                 size_of_class(lamp->size_class));
    lamp->footprint = NULL;
}
