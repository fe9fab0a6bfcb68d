#include "art/sky_art.h"

static pixel grey(int level) { return (pixel){(uint8_t)level, (uint8_t)level, (uint8_t)level, 255}; }

static float wave(int x, int features, uint32_t seed) {
    return noise_tiled((float)(x * features) / RANGE_WIDTH, 0, features, 1, seed);
}

/* Each peak has a lit and a shaded face, parted by a ridge that wanders down from its top. */
static void paint_peaks(const canvas *sheet, int floor) {
    enum { PEAKS = 13 };
    for (int peak = 0; peak < PEAKS; peak++) {
        const int middle = peak * 5 % PEAKS * RANGE_WIDTH / PEAKS + (int)(hash_at(peak, 0, 41) % 30);
        const float top = 98 - 3.6f * (float)peak, slope = 0.72f + 0.25f * chance_at(peak, 1, 41);
        for (int dx = -140; dx <= 140; dx++) {
            const int x = floor_mod(middle + dx, RANGE_WIDTH);
            const float height = top - slope * fabsf((float)dx) + 5 * wave(x, 48, 42) + 1.5f * wave(x, 170, 43);
            for (int up = 0; (float)up < height; up++) {
                const float ridge = (top - (float)up) * (0.25f + 0.3f * noise_line(up / 6.0, (uint32_t)peak));
                const bool shaded = (float)dx > ridge, snowy = (float)up > 70 + 8 * wave(x, 190, 44);
                const int level = snowy ? (shaded ? 222 : 255) : shaded ? 180 : 200;
                *canvas_at(sheet, x, floor - up) =
                    pixel_mix(grey(RANGE_FOOT_GREY), grey(level), min_int(256, up / 5 * 26));
            }
        }
    }
}

static void paint_wooded_hills(const canvas *sheet, int floor, float height, int tree_height, uint32_t seed) {
    for (int x = 0; x < RANGE_WIDTH; x++) {
        const int ground = (int)(height * (1 + 0.42f * wave(x, 6, seed) + 0.14f * wave(x, 19, seed + 1)));
        for (int up = 0; up < ground; up++) *canvas_at(sheet, x, floor - up) = grey(RANGE_FOOT_GREY - up / 5 * 3);
        if (chance_at(x, 0, seed) > (1.6f + 2 * wave(x, 13, seed + 2)) / (float)tree_height) continue;
        const int tall = tree_height / 2 + (int)(hash_at(x, 1, seed) % (unsigned)tree_height);
        for (int down = 0; down < tall + 2; down++) {
            const int half = down / 3 - (down % 3 == 0 && down > 3);
            for (int dx = -half; dx <= half; dx++)
                *canvas_at(sheet, floor_mod(x + dx, RANGE_WIDTH), floor - ground - tall + down) =
                    grey(RANGE_FOOT_GREY - ground / 5 * 3);
        }
    }
}

void paint_ranges(const canvas *sheet) {
    paint_wooded_hills(sheet, RANGE_HEIGHT - 1, 22, 12, 50);
    paint_wooded_hills(sheet, 2 * RANGE_HEIGHT - 1, 40, 6, 60);
    paint_peaks(sheet, 3 * RANGE_HEIGHT - 1);
}

void paint_clouds(const canvas *sheet) {
    enum { PUFFS = 16, BASE = CLOUD_HEIGHT - 3 };
    for (int kind = 0; kind < CLOUD_KINDS; kind++)
        for (int puff = 0; puff < PUFFS; puff++) {
            const float along = 2 * chance_at(puff, kind, 70) - 1, size = 1 - 0.17f * (float)kind;
            const float radius = size * (4 + 10 * (1 - fabsf(along))) * (1.1f - 0.5f * (float)puff / PUFFS);
            const float middle_x = CLOUD_WIDTH / 2.0f + along * 44 * size;
            const float middle_y = BASE - radius * (1.05f - (float)puff / PUFFS);
            for (int y = 1; y <= BASE; y++)
                for (int x = 0; x < CLOUD_WIDTH; x++) {
                    const float dx = ((float)x - middle_x) / 1.35f, dy = (float)y - middle_y;
                    if (dx * dx + dy * dy > radius * radius) continue;
                    const bool lit = (dx + 1) * (dx + 1) + (dy + 3) * (dy + 3) < radius * radius && y < BASE - 3;
                    *canvas_at(sheet, x, kind * CLOUD_HEIGHT + y) = lit            ? grey(255)
                                                                    : y < BASE - 1 ? COLOR(0xE6E8F6)
                                                                                   : COLOR(0xCCD0EA);
                }
        }
}

void paint_bodies(const canvas *sheet) {
    const float middle = (BODY_SIDE - 1) / 2.0f;
    for (int y = 0; y < BODY_SIDE; y++)
        for (int x = 0; x < BODY_SIDE; x++) {
            const float dx = (float)x - middle, dy = (float)y - middle, distance = hypotf(dx, dy);
            if (distance < 13) *canvas_at(sheet, x, y) = distance < 11 ? COLOR(0xFFFFF0) : COLOR(0xFFF0B0);
            const bool crater = noise_tiled((float)x / 3.2f, (float)y / 3.2f, 16, 16, 80) > 0.3f;
            const pixel moon = crater ? COLOR(0xC4CCE4) : COLOR(0xF2F4FF);
            if (distance < 11)
                *canvas_at(sheet, BODY_SIDE + x, y) = pixel_darken(moon, hypotf(dx + 3, dy + 2) > 11 ? 60 : 0);
        }
}

void paint_halo(const canvas *sheet) {
    const float middle = (float)(sheet->width - 1) / 2;
    for (int y = 0; y < sheet->height; y++)
        for (int x = 0; x < sheet->width; x++) {
            const float near = fmaxf(0, 1 - hypotf((float)x - middle, (float)y - middle) / middle);
            const uint8_t level = (uint8_t)(255 * near * near * (0.4f + 0.6f * near));
            *canvas_at(sheet, x, y) = (pixel){level, level, level, level};
        }
}
