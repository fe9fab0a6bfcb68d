/* Loads any bytes as a stored bake, with their size and checksum mended and into the world that they ask for, so that
 * the contents are reached. What loads must then show, save, rebake and move like any other bake. */
#include <stdlib.h>
#include <string.h>

#include "bake/levels.h"
#include "fuzz/fuzzer.h"
#include "support/hooks.h"

enum { MOST_SIDE = 80, MOST_POINTS = 24 };

static void require(bool condition) {
    if (!condition) abort();
}

static int int_at(const uint8_t *bytes, int offset) {
    uint32_t value = 0;
    for (int i = 0; i < 4; i++) value |= (uint32_t)bytes[offset + i] << 8 * i;
    return (int32_t)value;
}

static int within(int value, int low, int high) { return value < low ? low : value > high ? high : value; }

static level level_for(const uint8_t *bytes) {
    const int far = TL_MAX_COORDINATE - 2 * MOST_SIDE;
    level l = empty_level(within(int_at(bytes, STORED_BOUNDS + 8), 1, MOST_SIDE),
                          within(int_at(bytes, STORED_BOUNDS + 12), 1, MOST_SIDE));
    l.world.layers[TL_BAKED] =
        (tl_layer_desc){bytes[STORED_CHANNELS] == 1 ? 1 : 3, within(bytes[STORED_MAX_LEVEL], 1, 255)};
    l.world.wrap_x = bytes[STORED_FLAGS] & 1;
    l.bounds.x = l.world.wrap_x ? 0 : within(int_at(bytes, STORED_BOUNDS), -far, far);
    l.bounds.y = within(int_at(bytes, STORED_BOUNDS + 4), -far, far);
    rng r = {1};
    scatter_walls(&l, &r, 3);
    scatter_filters(&l, &r, 1);
    return l;
}

static void check_shown_and_saved(const level *l, tl_world *world) {
    must(tl_update(world));
    uint8_t *levels = baked_levels(world);
    for (size_t i = baked_level_count(world); i-- > 0;) require(levels[i] <= l->world.layers[TL_BAKED].max_level);
    size_t size;
    uint8_t *bytes = stored_bake(world, &size);
    tl_world *copy = unbaked_world(l);
    must(tl_bake_load(copy, bytes, size));
    must(tl_update(copy));
    require(have_same_bake(world, copy));
    tl_world_destroy(copy);
    free(bytes);
    free(levels);
}

static void use(level *l, tl_world *world, const uint8_t *bytes) {
    check_shown_and_saved(l, world);
    if (int_at(bytes, STORED_PENUMBRA) * int_at(bytes, STORED_EMITTER_COUNT) > MOST_POINTS) return;
    must(tl_set_tile(world, l->bounds.x, l->bounds.y, RED_WALL));
    must(tl_rebake(world, NULL));
    move_level(l, world, l->bounds.x + (l->world.wrap_x ? 0 : 7), l->bounds.y - 3);
    must(tl_rebake(world, NULL));
    check_shown_and_saved(l, world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t header[STORED_EMITTERS] = {0}, *bytes = must_allocate(size, 1);
    for (size_t i = 0; i < size && i < sizeof header; i++) header[i] = data[i];
    heap_watch watch = {0};
    level l = level_for(header);
    l.world.allocator = watched_allocator(&watch);
    tl_world *world = unbaked_world(&l);
    if (size > 0) memcpy(bytes, data, size);
    tl_result result = tl_bake_load(world, bytes, size);
    if (result != TL_OK && size >= 20) {
        seal(bytes, size);
        result = tl_bake_load(world, bytes, size);
    }
    if (result == TL_OK) use(&l, world, header);
    else
        require(result == TL_ERROR_ARGUMENT && strstr(tl_last_error(), "stored bake") &&
                tl_rebake(world, NULL) != TL_OK);
    tl_world_destroy(world);
    require(watch.bytes == 0);
    free_level(&l);
    free(bytes);
    return 0;
}
