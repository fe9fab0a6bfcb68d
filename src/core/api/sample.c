/* Mixed light at a cell, and between cells. */
#include <float.h>
#include <math.h>

#include "base/check.h"
#include "base/compiler.h"
#include "world/world.h"

typedef struct {
    float channels[3];
} light;

static inline float larger(float a, float b) { return a > b ? a : b; }
static inline float smaller(float a, float b) { return a < b ? a : b; }

/* The cell is in bounds. */
TL_INLINE light mix_cell(const tl_world *world, const tl_mix *mix, int x, int y, size_t cell) {
    light sum = {{0}};
    TL_UNROLL
    for (int layer = 0; layer < TL_LAYER_COUNT; layer++) {
        const tl_layer_desc *desc = &world->desc.layers[layer];
        if (desc->channels == 0 || (layer > TL_BLOCK && !world->ray_layers[layer])) continue;
        uint8_t levels[3];
        if (layer > TL_BLOCK) world->ray_layers[layer]->read_cell(world, x, y, levels);
        const float tint[3] = {mix->tint[layer].r, mix->tint[layer].g, mix->tint[layer].b};
        /* Lowering every level by one offset scales brightness too, on the geometric curve. */
        const float darkness = layer == TL_SKY ? mix->sky_darkness : 0;
        const bool geometric = layer == TL_SKY && desc->curve == TL_CURVE_GEOMETRIC;
        const float scale = geometric ? 1 - darkness * (31.F / 32) : 1, offset = geometric ? darkness / 32 : darkness;
        TL_UNROLL
        for (int c = 0; c < 3; c++) {
            const int own = desc->channels == 3 ? c : 0;
            const int level = layer > TL_BLOCK ? levels[own] : world->grid.levels[layer * 3 + own][cell];
            const float value = tint[c] * larger(world->brightness[layer][level] * scale - offset, 0);
            sum.channels[c] = mix->blend == TL_BLEND_ADD ? sum.channels[c] + value : larger(sum.channels[c], value);
        }
    }
    const float ambient[3] = {mix->ambient.r, mix->ambient.g, mix->ambient.b};
    for (int c = 0; c < 3; c++) sum.channels[c] = smaller(larger(sum.channels[c], ambient[c]), 1);
    return sum;
}

/* tl_mix_check's usual answer, in a few vector instructions: floats that are not negative sort as their bits do. */
static inline bool is_plainly_valid(const tl_mix *mix) {
    enum { FLOATS = 3 * TL_LAYER_COUNT + 4, INFINITE = 0x7F800000, PAST_ONE = 0x3F800001 };
    static const uint32_t LIMITS[FLOATS] = {INFINITE, INFINITE, INFINITE, INFINITE, INFINITE, INFINITE,
                                            INFINITE, INFINITE, INFINITE, INFINITE, INFINITE, INFINITE,
                                            PAST_ONE, PAST_ONE, PAST_ONE, PAST_ONE};
    uint32_t bits[FLOATS], all_below = UINT32_MAX;
    memcpy(bits, mix, sizeof bits);
    for (int i = 0; i < FLOATS; i++) all_below &= (bits[i] - LIMITS[i]) & ~bits[i];
    return all_below >> 31 && (unsigned)mix->blend <= TL_BLEND_ADD;
}

static inline tl_result check_reading(const tl_world *world, const tl_mix *mix) {
    TL_REQUIRE(world);
    return mix && is_plainly_valid(mix) ? TL_OK : tl_mix_check(mix);
}

static inline int nearest_column(const tl_grid *grid, int x) {
    const tl_rect bounds = grid->bounds;
    if (x >= bounds.x && x < tl_right(bounds)) return x;
    return grid->wrap_x ? tl_wrap(x, bounds.width) : tl_clamp(x, bounds.x, tl_right(bounds) - 1);
}

static inline int nearest_row(const tl_grid *grid, int y) {
    return tl_clamp(y, grid->bounds.y, tl_bottom(grid->bounds) - 1);
}

tl_rgb tl_light_at(const tl_world *world, const tl_mix *mix, int x, int y) {
    if (check_reading(world, mix) != TL_OK) return (tl_rgb){0};
    x = nearest_column(&world->grid, x), y = nearest_row(&world->grid, y);
    const light mixed = mix_cell(world, mix, x, y, tl_grid_cell(&world->grid, x, y));
    return (tl_rgb){mixed.channels[0], mixed.channels[1], mixed.channels[2]};
}

/* The four cells around the corner nearest a point. */
enum { OWN, BESIDE, ABOVE_OR_BELOW, ACROSS, QUAD };

/* Spreads `weight` over those of the cells in the mask that are open, or over all of them if none is. */
static inline void share_out(float weights[QUAD], unsigned cells, unsigned open, float weight) {
    static const float SHARES[16] = {0, 1,    1,    0.5F,    1,    0.5F,    0.5F,    1.F / 3,
                                     1, 0.5F, 0.5F, 1.F / 3, 0.5F, 1.F / 3, 1.F / 3, 0.25F};
    if (cells & open) cells &= open;
    for (int i = 0; i < QUAD; i++) weights[i] += (float)(cells >> i & 1) * SHARES[cells] * weight;
}

/* Gives the point's cell, brought near enough to the world to be an int, and its offset from that cell's centre. */
static inline int split(double position, int first, int count, bool wraps, float *offset) {
    if (wraps && (position < 0 || position > count)) position = fmod(position, count);
    else if (position < first - 2) position = first - 2;
    else if (position > first + count + 2) position = first + count + 2;
    const int cell = (int)position - (position < (int)position);
    *offset = (float)(position - cell) - 0.5F;
    return cell;
}

tl_rgb tl_sample(const tl_world *world, const tl_mix *mix, double x, double y) {
    if (check_reading(world, mix) != TL_OK) return (tl_rgb){0};
    if (!isfinite(x) || !isfinite(y)) {
        tl_fail(TL_ERROR_ARGUMENT, "(x, y) is (%g, %g); both must be finite", x, y);
        return (tl_rgb){0};
    }
    const tl_grid *grid = &world->grid;
    float dx, dy;
    const int column = split(x, grid->bounds.x, grid->bounds.width, grid->wrap_x, &dx);
    const int row = split(y, grid->bounds.y, grid->bounds.height, false, &dy);
    const int columns[2] = {nearest_column(grid, column), nearest_column(grid, column + (dx < 0 ? -1 : 1))};
    const int rows[2] = {nearest_row(grid, row), nearest_row(grid, row + (dy < 0 ? -1 : 1))};
    light lights[QUAD];
    unsigned open = 0;
    for (int i = 0; i < QUAD; i++) {
        const size_t cell = tl_grid_cell(grid, columns[i % 2], rows[i / 2]);
        lights[i] = mix_cell(world, mix, columns[i % 2], rows[i / 2], cell);
        open |= (unsigned)(~tl_grid_bits(grid, TL_SHOWN_OPAQUE, cell) & 1) << i;
    }
    const float u = 2 * fabsf(dx), v = 2 * fabsf(dy);
    float weights[QUAD] = {[OWN] = (1 - u) * (1 - v)}, out[3];
    share_out(weights, 1 << OWN | 1 << BESIDE, open, u * (1 - v));
    share_out(weights, 1 << OWN | 1 << ABOVE_OR_BELOW, open, (1 - u) * v);
    /* Two open cells that touch only at the corner give it the darker light. */
    const bool pinched = open == (1 << OWN | 1 << ACROSS) || open == (1 << BESIDE | 1 << ABOVE_OR_BELOW);
    const int first = open & 1 << OWN ? OWN : BESIDE;
    if (!pinched) share_out(weights, (1 << QUAD) - 1, open, u * v);
    for (int c = 0; c < 3; c++) {
        out[c] = pinched ? u * v * smaller(lights[first].channels[c], lights[ACROSS - first].channels[c]) : 0;
        for (int i = 0; i < QUAD; i++) out[c] += weights[i] * lights[i].channels[c];
    }
    return (tl_rgb){smaller(out[0], 1), smaller(out[1], 1), smaller(out[2], 1)};
}
