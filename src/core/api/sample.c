/* Mixed light at a cell, and between cells. */

#include <math.h>

#include "base/check.h"
#include "base/compiler.h"
#include "base/simde.h"
#include "world/world.h"

/* Red, green and blue; the fourth float means nothing. */
typedef simde__m128 light;

/* A mix, ready to be applied to cells. */
typedef struct {
    light tint[TL_LAYER_COUNT], ambient, sky_scale, sky_offset;
    bool adds;
} mixer;

static inline light splat(float value) { return simde_mm_set1_ps(value); }

static inline light load_floats(const tl_mix *mix, size_t offset) {
    light floats;
    memcpy(&floats, (const char *)mix + offset, sizeof floats);
    return floats;
}

TL_INLINE mixer mixer_for(const tl_world *world, const tl_mix *mix) {
    /* Lowering every level by one offset scales brightness too, on the geometric curve. */
    _Alignas(light) static const float PER_DARKNESS[][2][4] = {
        [TL_CURVE_LINEAR] = {{0}, {1, 1, 1}},
        [TL_CURVE_GEOMETRIC] = {{31.F / 32, 31.F / 32, 31.F / 32}, {1.F / 32, 1.F / 32, 1.F / 32}}};
    const float(*per_darkness)[4] = PER_DARKNESS[world->desc.layers[TL_SKY].curve == TL_CURVE_GEOMETRIC];
    const light darkness = splat(mix->sky_darkness);
    mixer m = {.ambient = simde_mm_castsi128_ps(
                   simde_mm_srli_si128(simde_mm_castps_si128(load_floats(mix, offsetof(tl_mix, sky_darkness))), 4)),
               .sky_scale = simde_mm_sub_ps(splat(1), simde_mm_mul_ps(darkness, simde_mm_load_ps(per_darkness[0]))),
               .sky_offset = simde_mm_mul_ps(darkness, simde_mm_load_ps(per_darkness[1])),
               .adds = mix->blend == TL_BLEND_ADD};
    TL_UNROLL
    for (size_t layer = 0; layer < TL_LAYER_COUNT; layer++) m.tint[layer] = load_floats(mix, layer * sizeof(tl_rgb));
    return m;
}

TL_INLINE light blend(const mixer *m, int layer, light sum, light brightness) {
    const light tinted = simde_mm_mul_ps(m->tint[layer], brightness);
    return m->adds ? simde_mm_add_ps(sum, tinted) : simde_mm_max_ps(sum, tinted);
}

TL_INLINE light flood_brightness(const tl_world *world, int layer, size_t cell) {
    uint8_t *const *levels = world->grid.levels + layer * 3;
    const float *of = world->brightness[layer];
    if (levels[1]) return simde_mm_setr_ps(of[levels[0][cell]], of[levels[1][cell]], of[levels[2][cell]], 0);
    return splat(levels[0] ? of[levels[0][cell]] : 0);
}

static TL_NOINLINE light ray_brightness(const tl_world *world, int layer, int x, int y) {
    const float *of = world->brightness[layer];
    uint8_t levels[3];
    world->ray_layers[layer]->read_cell(world, x, y, levels);
    if (world->desc.layers[layer].channels == 1) return splat(of[levels[0]]);
    return simde_mm_setr_ps(of[levels[0]], of[levels[1]], of[levels[2]], 0);
}

/* The cell is in bounds. */
TL_INLINE light mix_cell(const tl_world *world, const mixer *m, int x, int y, size_t cell, bool has_rays) {
    const light sky =
        simde_mm_sub_ps(simde_mm_mul_ps(flood_brightness(world, TL_SKY, cell), m->sky_scale), m->sky_offset);
    light sum = simde_mm_mul_ps(m->tint[TL_SKY], simde_mm_max_ps(sky, splat(0)));
    sum = blend(m, TL_BLOCK, sum, flood_brightness(world, TL_BLOCK, cell));
    TL_UNROLL
    for (int layer = TL_DYNAMIC; layer <= TL_BAKED; layer++)
        if (has_rays && world->ray_layers[layer]) sum = blend(m, layer, sum, ray_brightness(world, layer, x, y));
    return simde_mm_min_ps(simde_mm_max_ps(sum, m->ambient), splat(1));
}

static inline tl_rgb rgb_of(light mixed) {
    tl_rgb rgb;
    /* Red and green go as one integer, or GCC would pass them through memory and stall. */
    const int64_t red_and_green = simde_mm_cvtsi128_si64(simde_mm_castps_si128(mixed));
    memcpy(&rgb, &red_and_green, sizeof red_and_green);
    rgb.b = simde_mm_cvtss_f32(simde_mm_movehl_ps(mixed, mixed));
    return rgb;
}

/* tl_mix_check's usual answer, in a few instructions. Floats that are not negative sort as their bits do. The twelve
 * tints are finite if their top bytes are below 127, and each of the last four gets its sign bit set if it is past 1.
 */
static inline bool is_plainly_valid(const tl_mix *mix) {
    enum { PAST_ONE = 0x3F800001 };
    simde__m128i bits[4];
    TL_UNROLL
    for (size_t i = 0; i < 4; i++) bits[i] = simde_mm_castps_si128(load_floats(mix, i * sizeof *bits));
    const simde__m128i tints =
        simde_mm_adds_epu8(simde_mm_max_epu8(simde_mm_max_epu8(bits[0], bits[1]), bits[2]), simde_mm_set1_epi8(1));
    const simde__m128i shares = simde_mm_add_epi32(bits[3], simde_mm_set1_epi32(INT32_MAX - PAST_ONE + 1));
    const simde__m128i signs = simde_mm_or_si128(simde_mm_or_si128(tints, shares), bits[3]);
    return simde_mm_movemask_ps(simde_mm_castsi128_ps(signs)) == 0 && (unsigned)mix->blend <= TL_BLEND_ADD;
}

static inline tl_result check_reading(const tl_world *world, const tl_mix *mix) {
    TL_REQUIRE(world);
    TL_REQUIRE(mix);
    return is_plainly_valid(mix) ? TL_OK : tl_mix_check(mix);
}

static inline int nearest_column(const tl_grid *grid, int x) {
    const tl_rect bounds = grid->bounds;
    if (x >= bounds.x && x < tl_right(bounds)) return x;
    return grid->wrap_x ? tl_wrap(x, bounds.width) : tl_clamp(x, bounds.x, tl_right(bounds) - 1);
}

static inline int nearest_row(const tl_grid *grid, int y) {
    return tl_clamp(y, grid->bounds.y, tl_bottom(grid->bounds) - 1);
}

TL_INLINE tl_rgb light_at(const tl_world *world, const tl_mix *mix, int x, int y, bool has_rays) {
    const mixer m = mixer_for(world, mix);
    return rgb_of(mix_cell(world, &m, x, y, tl_grid_cell(&world->grid, x, y), has_rays));
}

static TL_NOINLINE tl_rgb any_light_at(const tl_world *world, const tl_mix *mix, int x, int y) {
    if (check_reading(world, mix) != TL_OK) return (tl_rgb){0};
    return light_at(world, mix, nearest_column(&world->grid, x), nearest_row(&world->grid, y), true);
}

tl_rgb tl_light_at(const tl_world *world, const tl_mix *mix, int x, int y) {
    /* The usual case makes no call, and so saves no registers. */
    if (world && mix && is_plainly_valid(mix) && tl_has_cell(world->grid.bounds, x, y) && !tl_has_ray_layers(world))
        return light_at(world, mix, x, y, false);
    return any_light_at(world, mix, x, y);
}

/* The four cells around the corner nearest a point. */
enum { OWN, BESIDE, ABOVE_OR_BELOW, ACROSS, QUAD };

/* Spreads `weight` over those of the cells in the mask that are open, or over all of them if none is. */
static inline light share_out(unsigned cells, unsigned open, float weight) {
#define THIRD (1.F / 3)
    static const float BY_MASK[16][QUAD] = {{0, 0, 0, 0},
                                            {1, 0, 0, 0},
                                            {0, 1, 0, 0},
                                            {0.5F, 0.5F, 0, 0},
                                            {0, 0, 1, 0},
                                            {0.5F, 0, 0.5F, 0},
                                            {0, 0.5F, 0.5F, 0},
                                            {THIRD, THIRD, THIRD, 0},
                                            {0, 0, 0, 1},
                                            {0.5F, 0, 0, 0.5F},
                                            {0, 0.5F, 0, 0.5F},
                                            {THIRD, THIRD, 0, THIRD},
                                            {0, 0, 0.5F, 0.5F},
                                            {THIRD, 0, THIRD, THIRD},
                                            {0, THIRD, THIRD, THIRD},
                                            {0.25F, 0.25F, 0.25F, 0.25F}};
    return simde_mm_mul_ps(simde_mm_loadu_ps(BY_MASK[cells & open ? cells & open : cells]), splat(weight));
}

/* Gives the point's cell, brought near enough to the world to be an int, and its offset from that cell's centre. */
static inline int split(double position, int first, int count, bool wraps, float *offset) {
    if (wraps && (position < 0 || position > count)) position = fmod(position, count);
    else if (position < first - 2) position = first - 2;
    else if (position > first + count + 2) position = first + count + 2;
    const int cell = tl_floor(position);
    *offset = (float)(position - cell) - 0.5F;
    return cell;
}

TL_INLINE tl_rgb sample(const tl_world *world, const tl_mix *mix, double x, double y, bool has_rays) {
    const tl_grid *grid = &world->grid;
    float dx, dy;
    const int column = split(x, grid->bounds.x, grid->bounds.width, grid->wrap_x, &dx);
    const int row = split(y, grid->bounds.y, grid->bounds.height, false, &dy);
    const int columns[2] = {nearest_column(grid, column), nearest_column(grid, column + (dx < 0 ? -1 : 1))};
    const int rows[2] = {nearest_row(grid, row), nearest_row(grid, row + (dy < 0 ? -1 : 1))};
    const mixer m = mixer_for(world, mix);
    const size_t first = tl_grid_cell(grid, columns[0], rows[0]), other = tl_grid_cell(grid, columns[0], rows[1]);
    light lights[QUAD];
    unsigned open = 0;
    TL_UNROLL
    for (int i = 0; i < QUAD; i++) {
        const size_t cell = (i / 2 ? other : first) + (size_t)(columns[i % 2] - columns[0]);
        lights[i] = mix_cell(world, &m, columns[i % 2], rows[i / 2], cell, has_rays);
        open |= (unsigned)(~tl_grid_bits(grid, TL_SHOWN_OPAQUE, cell) & 1) << i;
    }
    const float u = 2 * fabsf(dx), v = 2 * fabsf(dy);
    light weights = simde_mm_add_ps(share_out(1 << OWN | 1 << BESIDE, open, u * (1 - v)),
                                    share_out(1 << OWN | 1 << ABOVE_OR_BELOW, open, (1 - u) * v));
    light sum = simde_mm_mul_ps(lights[OWN], splat((1 - u) * (1 - v)));
    /* Two open cells that touch only at the corner give it the darker light. */
    if (open == (1 << OWN | 1 << ACROSS))
        sum = simde_mm_add_ps(sum, simde_mm_mul_ps(simde_mm_min_ps(lights[OWN], lights[ACROSS]), splat(u * v)));
    else if (open == (1 << BESIDE | 1 << ABOVE_OR_BELOW))
        sum = simde_mm_add_ps(sum,
                              simde_mm_mul_ps(simde_mm_min_ps(lights[BESIDE], lights[ABOVE_OR_BELOW]), splat(u * v)));
    else weights = simde_mm_add_ps(weights, share_out((1 << QUAD) - 1, open, u * v));
    float weight[QUAD];
    simde_mm_storeu_ps(weight, weights);
    TL_UNROLL
    for (int i = 0; i < QUAD; i++) sum = simde_mm_add_ps(sum, simde_mm_mul_ps(lights[i], splat(weight[i])));
    return rgb_of(simde_mm_min_ps(sum, splat(1)));
}

tl_rgb tl_sample(const tl_world *world, const tl_mix *mix, double x, double y) {
    if (check_reading(world, mix) != TL_OK) return (tl_rgb){0};
    if (!isfinite(x) || !isfinite(y)) {
        tl_fail(TL_ERROR_ARGUMENT, "(x, y) is (%g, %g); both must be finite", x, y);
        return (tl_rgb){0};
    }
    return tl_has_ray_layers(world) ? sample(world, mix, x, y, true) : sample(world, mix, x, y, false);
}
