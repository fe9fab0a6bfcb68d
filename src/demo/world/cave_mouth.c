#include "world/cave_mouth.h"

#include "world/decorate.h"
#include "world/noise.h"
#include "world/sculpt.h"

static const float ground[][2] = {{-80, 4}, {-45, 1}, {-27, 2}, {-21, -15}, {-10, -26}, {20, -33}, {80, -28}};

static const stroke rock[] = {
    {-29, -4, 5.5f, -16, -2, 6},
    {-14, -2, 7, 2, 1, 13},
    {2, 1, 13, 22, 3, 13.5f},
    {24, 9, 6, 36, 12, 3.5f},
    /* The brow over the mouth, and the outcrops that throw the shadows. */
    {-19, -14, 4, -27, -11, 1.8f, BLOCK_CLAY},
    {-4, 14, 4, -5, 4, 1.3f, BLOCK_CLAY},
    {3, -13, 3.4f, 4, -5, 0.9f, BLOCK_CLAY},
    {12, 3, 1.9f, 15, 3.5f, 1.6f, BLOCK_CLAY},
    {20, 17, 3, 21, 11, 1, BLOCK_CLAY},
    {24, -11, 2.4f, 24, -5, 0.8f, BLOCK_CLAY},
};

/* The first pours in through the mouth; the others only light the hillside. */
static const tl_emitter daylight[] = {
    {{CAVE_X - 32, CAVE_Y - 9, 2, 9}, {1.5f, 1.45f, 1.3f}, 78},
    {{0, 0, CAVE_X - 30, CAVE_Y + 6}, {1, 1, 1}, 6},
    {{0, 0, CAVE_X - 14, CAVE_Y - 13}, {1, 1, 1}, 4},
    {{0, 0, CAVE_WIDTH, CAVE_Y - 20}, {1, 1, 1}, 2},
};

static int surface_at(int x) { return CAVE_Y + (int)sculpt_profile(ground, COUNT_OF(ground), (float)(x - CAVE_X)); }

void cave_mouth_generate(chunk *out) {
    for (int x = 0; x < CHUNK_SIDE; x++) {
        const int surface = surface_at(out->x + x);
        for (int y = 0; y < CHUNK_SIDE; y++) {
            const int depth = out->y + y - surface;
            out->block[y][x] = depth < 0 ? BLOCK_AIR : depth < 2 ? BLOCK_GRASS : BLOCK_CLAY;
            out->wall[y][x] = depth < 1 ? WALL_NONE : WALL_ROCK;
        }
    }
    sculpt_strokes((site){out, CAVE_X, CAVE_Y}, rock, COUNT_OF(rock));
    decorate_caves(out, (tl_rect){0, 0, CAVE_WIDTH, CAVE_HEIGHT});
    for (int x = CAVE_X - 37; x > 0; x -= 9) sculpt_tree((site){out, 0, 0}, x, surface_at(x) - 1, 5 + x % 3);
}

const tl_emitter *cave_mouth_emitters(size_t *count) {
    *count = COUNT_OF(daylight);
    return daylight;
}
