#include <math.h>
#include <stdlib.h>

#include "core/model.h"
#include "support/scenes.h"

typedef struct {
    int width, height, step;
    bool round, wraps;
    uint8_t *cost, *source, *level;
} plane;

static int larger(int a, int b) { return a > b ? a : b; }
static int smaller(int a, int b) { return a < b ? a : b; }
static int diagonal(int cost) { return (181 * cost + 64) >> 7; }

static float pick(tl_rgb color, int channels, int channel, float (*mono)(float, float)) {
    if (channels == 1) return mono(color.r, mono(color.g, color.b));
    return channel == 0 ? color.r : channel == 1 ? color.g : color.b;
}

static bool shades(const tl_material *material) {
    return material->blocks_sky || pick(material->absorb, 1, 0, fmaxf) > 0;
}

static void describe_cells(const model *m, tl_layer layer, int channel, const plane *p) {
    const tl_layer_desc desc = m->desc.layers[layer];
    const float top = (float)desc.max_level;
    for (int x = 0; x < p->width; x++) {
        bool is_direct = !m->sky_blocked[x];
        for (int i = x; i < p->width * p->height; i += p->width) {
            const tl_material *material = &m->materials[m->kinds[i]];
            const float absorb = pick(material->absorb, desc.channels, channel, fminf);
            float emission = pick(material->emission, desc.channels, channel, fmaxf);
            if (desc.curve == TL_CURVE_GEOMETRIC && emission > 0) emission = (float)(log2(1 + 31. * emission) / 5);
            is_direct = !shades(material) && (m->desc.sky_source == TL_SKY_FROM_ABOVE ? is_direct : !m->covered[i]);
            p->cost[i] = (uint8_t)smaller(255, desc.step + (int)roundf(absorb * top));
            p->level[i] = p->source[i] =
                (uint8_t)(layer == TL_SKY ? is_direct * desc.max_level : (int)roundf(emission * top));
        }
    }
}

static int best_given(const plane *p, int x, int y) {
    int best = 0;
    for (int from_y = larger(y - 1, 0); from_y <= smaller(y + 1, p->height - 1); from_y++) {
        for (int dx = -1; dx <= 1; dx++) {
            int from_x = x + dx;
            if (from_x < 0 || from_x == p->width) {
                if (!p->wraps) continue;
                from_x = from_x < 0 ? p->width - 1 : 0;
            }
            const int from = from_y * p->width + from_x;
            if ((dx == 0) != (from_y == y)) {
                best = larger(best, larger(p->level[from] - p->cost[from], p->source[from] - p->step));
            } else if (dx != 0 && p->round) {
                const int gap = smaller(p->cost[y * p->width + from_x], p->cost[from_y * p->width + x]);
                best = larger(best, p->level[from] - diagonal(larger(p->cost[from], gap)));
                best = larger(best, p->source[from] - diagonal(larger(p->step, gap)));
            }
        }
    }
    return best;
}

void brute_force(const model *m, tl_layer layer, int channel, uint8_t *levels) {
    const tl_layer_desc desc = m->desc.layers[layer];
    plane p = {m->desc.width, m->desc.height, desc.step, desc.spread == TL_SPREAD_ROUND, m->desc.wrap_x};
    p.cost = must_allocate(m->cells, 1), p.source = must_allocate(m->cells, 1), p.level = levels;
    describe_cells(m, layer, channel, &p);
    /* Passes in all four directions, until one raises nothing. */
    for (int pass = 0, raised = 1; raised; pass++) {
        raised = 0;
        for (int row = 0; row < p.height; row++) {
            for (int column = 0; column < p.width; column++) {
                const int x = pass & 2 ? p.width - 1 - column : column, y = pass & 1 ? p.height - 1 - row : row;
                const int given = best_given(&p, x, y);
                if (given > levels[y * p.width + x]) levels[y * p.width + x] = (uint8_t)given, raised = 1;
            }
        }
    }
    free(p.cost), free(p.source);
}
