#include "world/cave_mouth.h"

#include "world/decorate.h"
#include "world/noise.h"
#include "world/sculpt.h"

static const float ground[][2] = {{-80, -2}, {-45, -5}, {-27, -4}, {-21, -17}, {-10, -26}, {20, -33}, {80, -28}};

static const stroke rock[] = {
    {-29, -10, 5.5f, -17, -6, 5.6f},
    {-15, -4, 7, 0, 2, 13},
    {2, 2, 13, 21, 3, 13.5f},
    {24, 10, 6, 33, 13, 3.5f},
    /* The outcrops that throw the shadows. */
    {-7, 13, 3.4f, -7, 4, 1, BLOCK_CLAY},
    {1, -12, 3.4f, 2, -5, 0.9f, BLOCK_CLAY},
    {7, 4, 1.6f, 9, 4.5f, 1.4f, BLOCK_CLAY},
    {21, 17, 2.6f, 21, 12, 1, BLOCK_CLAY},
    {20, -11, 2.4f, 20, -6, 0.8f, BLOCK_CLAY},
};

static int surface_at(int x) { return CAVE_Y + (int)sculpt_profile(ground, COUNT_OF(ground), (float)(x - CAVE_X)); }

void cave_mouth_generate(chunk *out) {
    for (int x = 0; x < CHUNK_SIDE; x++) {
        const int surface = surface_at(out->x + x);
        for (int y = 0; y < CHUNK_SIDE; y++) {
            const int depth = out->y + y - surface;
            out->block[y][x] = depth < 0 ? BLOCK_AIR : depth < 2 ? BLOCK_GRASS : BLOCK_CLAY;
            out->wall[y][x] = depth < 1 ? WALL_NONE : WALL_CHALK;
        }
    }
    sculpt_strokes((site){out, CAVE_X, CAVE_Y}, rock, COUNT_OF(rock));
    decorate_caves(out, (tl_rect){0, 0, CAVE_WIDTH, CAVE_HEIGHT});
    for (int x = CAVE_X - 38; x > 0; x -= 9) sculpt_tree((site){out, 0, 0}, x, surface_at(x) - 1, 5 + x % 3);
}

void cave_mouth_daylight(const terrain *land, tl_emitter out[CAVE_EMITTERS]) {
    for (int x = 0; x < CAVE_WIDTH; x++) {
        int height = 1;
        while (height < CAVE_HEIGHT && !is_solid(terrain_at(land, x, height).block)) height++;
        out[x] = (tl_emitter){{x, 0, 1, height}, {1, 1, 1}, 3};
    }
    out[CAVE_WIDTH] = (tl_emitter){{CAVE_X - 30, CAVE_Y - 18, 2, 12}, {1.6f, 1.6f, 1.6f}, 82};
}
