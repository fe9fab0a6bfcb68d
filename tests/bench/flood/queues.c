#include "bench/flood/queues.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/scenes.h"

enum { BORDER = 2, PLANES = 6 };

typedef struct {
    int cell, gave; /* what it gave its neighbours before it was darkened */
} loss;

typedef struct {
    tl_layer layer;
    int channel;
    tl_layer_desc desc;
    uint8_t *level, *cost, *source;
    uint8_t *cost_of, *source_of; /* by tile */
    float brightness[256];
    int *gains;
    loss *losses;
    size_t gain_count, gain_room, loss_count, loss_room;
} plane;

struct queue_world {
    tl_world_desc desc;
    int stride, plane_count;
    tl_tile *tiles;
    const bool *covered;
    bool *shades; /* by tile */
    int *open_rows;
    plane planes[PLANES];
};

static int larger(int a, int b) { return a > b ? a : b; }
static int aslant(int cost) { return (181 * cost + 64) >> 7; }
static int cell_of(const queue_world *q, int x, int y) { return (y + BORDER) * q->stride + x + BORDER; }

static void *enlarge(void *items, size_t *room, size_t size) {
    void *larger_items = realloc(items, (*room = *room * 2 + 4096) * size);
    if (!larger_items) abort();
    return larger_items;
}

static inline void gain(plane *p, int cell) {
    if (p->gain_count == p->gain_room) p->gains = enlarge(p->gains, &p->gain_room, sizeof *p->gains);
    p->gains[p->gain_count++] = cell;
}

static inline int gives(const plane *p, int cell) {
    return larger(p->level[cell] - p->cost[cell], p->source[cell] - p->desc.step);
}

static inline void lose(plane *p, int cell) {
    if (p->loss_count == p->loss_room) p->losses = enlarge(p->losses, &p->loss_room, sizeof *p->losses);
    p->losses[p->loss_count++] = (loss){cell, gives(p, cell)};
    p->level[cell] = 0;
}

static inline void settle(plane *p, int stride, const int neighbours) {
    const int offsets[8] = {-1, 1, -stride, stride, -stride - 1, -stride + 1, stride - 1, stride + 1};
    uint8_t *restrict level = p->level;
    for (size_t i = 0; i < p->loss_count; i++) {
        const loss lost = p->losses[i];
        if (p->source[lost.cell]) level[lost.cell] = p->source[lost.cell], gain(p, lost.cell);
        for (int n = 0; n < neighbours; n++) {
            const int next = lost.cell + offsets[n];
            if (level[next] > p->source[next] && level[next] <= lost.gave) lose(p, next);
            else if (level[next]) gain(p, next);
        }
    }
    for (size_t i = 0; i < p->gain_count; i++) {
        const int cell = p->gains[i], given = gives(p, cell);
        for (int n = 0; given > 0 && n < neighbours; n++) {
            const int next = cell + offsets[n];
            int arriving = given;
            if (level[next] >= arriving) continue;
            if (n >= 4) {
                const int beside = p->cost[cell + offsets[n % 2]], over = p->cost[cell + offsets[n / 2]];
                const int gap = beside < over ? beside : over;
                arriving = larger(level[cell] - aslant(larger(p->cost[cell], gap)), p->source[cell] - aslant(gap));
            }
            if (level[next] < arriving) level[next] = (uint8_t)arriving, gain(p, next);
        }
    }
    p->gain_count = p->loss_count = 0;
}

void queues_update(queue_world *q) {
    for (plane *p = q->planes; p < q->planes + q->plane_count; p++) {
        if (p->desc.spread == TL_SPREAD_ROUND) settle(p, q->stride, 8);
        else settle(p, q->stride, 4);
    }
}

static inline uint8_t source_at(const queue_world *q, const plane *p, int x, int y) {
    const size_t i = (size_t)y * (size_t)q->desc.width + (size_t)x;
    if (p->layer == TL_BLOCK) return p->source_of[q->tiles[i]];
    const bool is_direct = q->covered ? !q->covered[i] && !q->shades[q->tiles[i]] : y < q->open_rows[x];
    return is_direct ? (uint8_t)p->desc.max_level : 0;
}

static void revise(queue_world *q, plane *p, int x, int y) {
    const int cell = cell_of(q, x, y);
    const uint8_t cost = p->cost_of[q->tiles[y * q->desc.width + x]], source = source_at(q, p, x, y);
    if (cost == p->cost[cell] && source == p->source[cell]) return;
    if (p->level[cell] && (cost > p->cost[cell] || source < p->source[cell])) lose(p, cell);
    /* Round light also passes between a cell's neighbours. */
    for (int n = 0; p->desc.spread == TL_SPREAD_ROUND && cost != p->cost[cell] && n < 4; n++) {
        const int next = cell + (n < 2 ? 1 : q->stride) * (n % 2 * 2 - 1);
        if (cost > p->cost[cell] && p->level[next] > p->source[next]) lose(p, next);
        else if (p->level[next]) gain(p, next);
    }
    p->cost[cell] = cost, p->source[cell] = source;
    p->level[cell] = (uint8_t)larger(p->level[cell], source);
    if (p->level[cell]) gain(p, cell);
}

void queues_set_tile(queue_world *q, int x, int y, tl_tile tile) {
    q->tiles[y * q->desc.width + x] = tile;
    int end = y + 1;
    if (!q->covered && y <= q->open_rows[x]) {
        int open = y;
        while (open < q->desc.height && !q->shades[q->tiles[open * q->desc.width + x]]) open++;
        end = larger(end, larger(open, q->open_rows[x]));
        q->open_rows[x] = open;
    }
    for (plane *p = q->planes; p < q->planes + q->plane_count; p++)
        for (int row = y; row < (p->layer == TL_SKY ? end : y + 1); row++) revise(q, p, x, row);
}

static void tabulate(queue_world *q, tl_tile tile, const tl_material *material) {
    const float absorbs[] = {material->absorb.r, material->absorb.g, material->absorb.b};
    const float emissions[] = {material->emission.r, material->emission.g, material->emission.b};
    q->shades[tile] = material->blocks_sky || absorbs[0] + absorbs[1] + absorbs[2] > 0;
    for (plane *p = q->planes; p < q->planes + q->plane_count; p++) {
        const bool mono = p->desc.channels == 1;
        const float absorb = mono ? fminf(absorbs[0], fminf(absorbs[1], absorbs[2])) : absorbs[p->channel];
        float emission = mono ? fmaxf(emissions[0], fmaxf(emissions[1], emissions[2])) : emissions[p->channel];
        if (p->desc.curve == TL_CURVE_GEOMETRIC) emission = (float)(log2(1 + 31. * emission) / 5);
        p->cost_of[tile] = (uint8_t)fminf(255, (float)p->desc.step + roundf(absorb * (float)p->desc.max_level));
        p->source_of[tile] = (uint8_t)roundf(emission * (float)p->desc.max_level);
    }
}

void queues_set_material(queue_world *q, tl_tile tile, const tl_material *material) {
    tabulate(q, tile, material);
    const int width = q->desc.width, cells = width * q->desc.height;
    for (int i = 0; i < cells; i++)
        if (q->tiles[i] == tile) queues_set_tile(q, i % width, i / width, tile);
}

static void light_plane(const queue_world *q, plane *p) {
    const size_t size = (size_t)q->stride * (size_t)(q->desc.height + 2 * BORDER);
    p->level = must_allocate(size, 1), p->source = must_allocate(size, 1);
    p->cost = memset(must_allocate(size, 1), 255, size);
    for (int y = 0; y < q->desc.height; y++) {
        for (int x = 0, cell = cell_of(q, 0, y); x < q->desc.width; x++, cell++) {
            p->cost[cell] = p->cost_of[q->tiles[y * q->desc.width + x]];
            p->level[cell] = p->source[cell] = source_at(q, p, x, y);
        }
    }
    /* Only a source beside a dimmer cell has anything to spread. */
    for (int cell = cell_of(q, 0, 0); cell < cell_of(q, 0, q->desc.height); cell++) {
        const uint8_t *at = p->source + cell;
        if (*at && (at[-1] < *at || at[1] < *at || at[-q->stride] < *at || at[q->stride] < *at)) gain(p, cell);
    }
    for (int level = 0; level <= p->desc.max_level; level++) {
        const float share = (float)level / (float)p->desc.max_level;
        p->brightness[level] = p->desc.curve == TL_CURVE_GEOMETRIC ? (powf(32, share) - 1) / 31 : share;
    }
}

queue_world *queues_load(const tl_world_desc *desc, const tl_material *materials, int material_count,
                         const tl_tile *tiles, const bool *covered) {
    queue_world *q = must_allocate(1, sizeof *q);
    const size_t cells = (size_t)desc->width * (size_t)desc->height, ids = (size_t)material_count;
    q->desc = *desc, q->stride = desc->width + 2 * BORDER, q->covered = covered;
    q->tiles = memcpy(must_allocate(cells, sizeof *tiles), tiles, cells * sizeof *tiles);
    q->shades = must_allocate(ids, sizeof *q->shades), q->open_rows = must_allocate((size_t)desc->width, sizeof(int));
    for (tl_layer layer = TL_SKY; layer <= TL_BLOCK; layer++)
        for (int channel = 0; channel < desc->layers[layer].channels; channel++)
            q->planes[q->plane_count++] = (plane){layer, channel, desc->layers[layer], .cost_of = must_allocate(ids, 1),
                                                  .source_of = must_allocate(ids, 1)};
    for (int tile = 0; tile < material_count; tile++) {
        const tl_material *m = &materials[tile];
        /* Most ids of a scattered table are air, like the first. */
        if (tile == 0 || m->absorb.r + m->absorb.g + m->absorb.b + m->emission.r > 0) tabulate(q, (tl_tile)tile, m);
        else
            for (plane *p = q->planes; p < q->planes + q->plane_count; p++) p->cost_of[tile] = p->cost_of[0];
    }
    for (int y = 0; !covered && y < desc->height; y++)
        for (int x = 0; x < desc->width; x++)
            q->open_rows[x] += q->open_rows[x] == y && !q->shades[tiles[y * desc->width + x]];
    for (plane *p = q->planes; p < q->planes + q->plane_count; p++) light_plane(q, p);
    queues_update(q);
    return q;
}

void queues_free(queue_world *q) {
    for (plane *p = q->planes; p < q->planes + q->plane_count; p++)
        free(p->level), free(p->cost), free(p->source), free(p->cost_of), free(p->source_of), free(p->gains),
            free(p->losses);
    free(q->tiles), free(q->shades), free(q->open_rows), free(q);
}

static inline int within(int value, int count) { return value < 0 ? 0 : value >= count ? count - 1 : value; }
static inline float brighter(float a, float b) { return a > b ? a : b; }

static inline float channel_at(const queue_world *q, const tl_mix *mix, int cell, int channel, float sky_tint,
                               float block_tint, float ambient) {
    const int channels = q->plane_count / 2;
    const plane *sky = &q->planes[channels == 3 ? channel : 0], *block = sky + channels;
    const float daylight = sky_tint * (sky->brightness[sky->level[cell]] - mix->sky_darkness);
    const float light = brighter(ambient, brighter(daylight, block_tint * block->brightness[block->level[cell]]));
    return light < 1 ? light : 1;
}

tl_rgb queues_light_at(const queue_world *q, const tl_mix *mix, int x, int y) {
    const int cell = cell_of(q, within(x, q->desc.width), within(y, q->desc.height));
    const tl_rgb sky = mix->tint[TL_SKY], block = mix->tint[TL_BLOCK];
    return (tl_rgb){channel_at(q, mix, cell, 0, sky.r, block.r, mix->ambient.r),
                    channel_at(q, mix, cell, 1, sky.g, block.g, mix->ambient.g),
                    channel_at(q, mix, cell, 2, sky.b, block.b, mix->ambient.b)};
}

void queues_compare(const queue_world *q, const tl_world *world) {
    const size_t width = (size_t)q->desc.width;
    uint8_t *row = must_allocate(width, 1);
    for (const plane *p = q->planes; p < q->planes + q->plane_count; p++) {
        for (int y = 0; y < q->desc.height; y++) {
            must(tl_read_levels(world, p->layer, p->channel, (tl_rect){0, y, q->desc.width, 1}, row, width));
            if (memcmp(row, p->level + cell_of(q, 0, y), width) == 0) continue;
            printf("tilelight and the baseline differ in layer %d, row %d\n", (int)p->layer, y);
            exit(EXIT_FAILURE);
        }
    }
    free(row);
}
