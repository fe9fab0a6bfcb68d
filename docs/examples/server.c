/* A server with no GL asks where it is dark enough for monsters, and marks those places M.
 *
 *     cc server.c $(pkg-config --cflags --libs tilelight) */
#include "level.h"

static const float DARK_ENOUGH = 0.3F;

static bool can_spawn(const tl_world *world, const tl_mix *mix, int x, int y) {
    if (y + 1 == ROWS) return false;
    tl_tile column[2];
    check(tl_read_tiles(world, (tl_rect){x, y, 1, 2}, column, 1));
    const tl_rgb light = tl_light_at(world, mix, x, y);
    const bool dark = light.r < DARK_ENOUGH && light.g < DARK_ENOUGH && light.b < DARK_ENOUGH;
    return dark && column[0] == AIR && column[1] == ROCK;
}

static void show_spawns(const tl_world *world, const char *when, float sky_darkness) {
    tl_mix mix = tl_mix_default();
    mix.sky_darkness = sky_darkness; /* night relights nothing */
    int count = 0;
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            tl_tile tile;
            check(tl_read_tiles(world, (tl_rect){x, y, 1, 1}, &tile, 1));
            const bool spawn = can_spawn(world, &mix, x, y);
            count += spawn;
            putchar(spawn ? 'M' : tile);
        }
        putchar('\n');
    }
    printf("%s: %d places for monsters\n\n", when, count);
}

int main(void) {
    tl_world *world = create_level(TL_PRESET_CLASSIC);
    check(tl_update(world));
    show_spawns(world, "Noon", 0);
    show_spawns(world, "Midnight", 0.8F);

    check(tl_set_tile(world, 22, 15, TORCH));
    check(tl_update(world));
    show_spawns(world, "Noon, with a torch in the cave", 0);
    tl_world_destroy(world);
    return EXIT_SUCCESS;
}
