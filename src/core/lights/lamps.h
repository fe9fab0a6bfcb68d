/* The dynamic layer's state. A lamp is a light with its footprint: its falloff and shadows, kept until it or a tile
 * in its sight changes. An update makes the pending footprints, then adds up the lamps over each dirty chunk. */
#ifndef TL_LIGHTS_LAMPS_H
#define TL_LIGHTS_LAMPS_H

#include "base/simd.h"
#include "rays/chunks.h"
#include "rays/sweep.h"

enum {
    TL_NO_LAMP = 0,           /* lamps are numbered from 1 */
    TL_FULL = UINT16_MAX,     /* brightness 1, in footprints and in their sums */
    TL_BRIGHTEST = INT16_MAX, /* a colour's limit, so that one lamp's light fits a sum */
    TL_FOOTPRINT_SIZES = 64,
    TL_BLOCK_SIDE = 16, /* changes are found and reported in blocks */
    TL_LAMP_TIERS = 5,
    TL_SUMS_STRIDE = TL_CHUNK_SIDE + TL_BLOCK_SIDE
};

/* Where a lamp is filed: lamps of like radius have a tier, whose buckets are as wide as they are. */
typedef struct {
    uint32_t x, y;
    int tier; /* -1 for a lamp that can light no world */
} tl_bucket;

typedef struct {
    tl_bucket bucket;
    uint32_t next; /* in the bucket's chain, or among the unused lamps */
    tl_rect lit;   /* the cells that may have its light; with wrap_x they may pass the seam */
    uint16_t *footprint;
    float color[3];
    float peak;             /* its largest channel, which is all that a mono layer adds */
    uint8_t planes;         /* in the footprint: 3 behind tinted filters, otherwise 1 */
    uint8_t size_class;     /* the footprint's pool */
    bool is_swept;          /* the footprint is up to date */
    uint8_t quarters_swept; /* under a budget, a large lamp takes a step for each */
    uint32_t previous;
    tl_rect frame; /* the footprint's cells, which take in `lit` */

    tl_light light;      /* x is wrapped */
    tl_rect reach;       /* the cells that it would light without walls */
    tl_rect watched;     /* edits elsewhere leave the footprint as it is */
    uint32_t generation; /* odd while in use */
    uint32_t pending_at; /* its place in `pending`, plus 1; 0 if it is not there */
} tl_lamp;

/* Keeps the lamp's reach beside its number, so that finding the nearest reads one small array. */
typedef struct {
    tl_rect reach;
    uint32_t lamp;
} tl_pending;

typedef struct {
    tl_chunk *chunk;
    tl_rect cells;    /* in: the part to add up, whole blocks wide */
    unsigned changed; /* out: a bit for each block of the chunk, row by row */
    bool has_lamps;   /* out */
} tl_blending;

/* Sums over a chunk. The columns between rows take what spills over a side. */
enum { TL_SUMS = TL_BLOCK_SIDE + TL_CHUNK_SIDE * TL_SUMS_STRIDE };

static inline int tl_sum_at(int column, int row) { return TL_BLOCK_SIDE + row * TL_SUMS_STRIDE + column; }

typedef struct {
    int32_t narrow[TL_SUMS];
    int64_t wide[TL_CHUNK_CELLS]; /* only for light so bright that `narrow` would overflow */
} tl_rgb_sums;

typedef union {
    uint16_t *mono;
    tl_rgb_sums *rgb; /* one a channel */
    void *memory;
} tl_sums;

typedef struct {
    tl_sweep_scratch sweep;
    tl_sums sums;
} tl_workbench;

typedef struct {
    tl_ray_layer hooks;
    tl_world *world;
    tl_chunks chunks;

    tl_lamp *lamps;
    size_t capacity;
    uint32_t last_lamp, first_unused, lamp_count;

    uint32_t *chains; /* by a bucket's hash; 2 * capacity of them */
    uint32_t tier_counts[TL_LAMP_TIERS];

    tl_pending *pending; /* has room for every lamp */
    size_t pending_count;
    tl_blending *dirty; /* the chunks with a `dirty` area; has room for every chunk */
    size_t dirty_count, dirty_capacity;

    tl_pool footprints[TL_FOOTPRINT_SIZES];
    tl_workbench benches[TL_MAX_WORKERS];
} tl_lights;

/* In a kernel, the width of a footprint's strips. */
#define TL_STRIP (TL_SIMD_BYTES == 64 ? 16 : 8)
#define TL_STRIP_BYTES (2 * TL_STRIP)

static inline size_t tl_footprint_plane(const tl_lamp *lamp) {
    return (size_t)((lamp->frame.width + TL_STRIP - 1) & -TL_STRIP) * (size_t)lamp->frame.height;
}

/* With wrap_x an area is seen once for every turn round the world. These are the sideways shifts, from `first` up to
 * `end`, that put it over the target's columns. */
typedef struct {
    int first, end, step;
} tl_shifts;

static inline tl_shifts tl_shifts_onto(const tl_grid *grid, tl_rect area, tl_rect target) {
    if (tl_is_empty(area) || area.y >= tl_bottom(target) || tl_bottom(area) <= target.y) return (tl_shifts){0, 0, 1};
    if (!grid->wrap_x) return (tl_shifts){0, area.x < tl_right(target) && tl_right(area) > target.x, 1};
    const int least = target.x - tl_right(area) + 1, width = grid->bounds.width;
    return (tl_shifts){least + tl_wrap(-least, width), tl_right(target) - area.x, width};
}

static inline bool tl_touches(const tl_grid *grid, tl_rect area, tl_rect target) {
    const tl_shifts shifts = tl_shifts_onto(grid, area, target);
    return shifts.first < shifts.end;
}

static inline tl_rect tl_shifted(tl_rect area, int shift) {
    return (tl_rect){area.x + shift, area.y, area.width, area.height};
}

/* pending.c: what the next update has to do. Only tl_show_footprint allocates. */

/* The lamp's light is about to change: marks the cells that have it as dirty. */
void tl_withdraw(tl_lights *lights, const tl_lamp *lamp);
/* Withdraws the lamp's light and queues the lamp, to be swept again unless its footprint still holds. */
void tl_queue_lamp(tl_lights *lights, tl_lamp *lamp, bool keeps_footprint);
void tl_swap_pending(tl_lights *lights, size_t first, size_t second);
void tl_unqueue_lamp(tl_lights *lights, tl_lamp *lamp);
/* Marks the footprint's cells as dirty, making chunks for them. False if memory runs out. */
bool tl_show_footprint(tl_lights *lights, const tl_lamp *lamp);

/* footprints.c */

/* The most cells along a side of the lamp's reach, wherever it is. */
int tl_lamp_side(const tl_lamp *lamp);
/* Gives the lamp room for its planes. False if memory runs out. */
bool tl_fit_footprint(tl_lights *lights, tl_lamp *lamp);
void tl_release_footprint(tl_lights *lights, tl_lamp *lamp);

/* update.c */
tl_result tl_update_lights(tl_world *world, tl_pace *pace);

/* The kernels. Jobs may run them, on different lamps and different chunks. */
typedef struct {
    void (*shine)(const tl_world *world, tl_lamp *lamp, const tl_sweep_scratch *scratch);
    void (*shine_quarter)(const tl_world *world, tl_lamp *lamp, const tl_sweep_scratch *scratch);
} tl_shine_kernel;

typedef struct {
    void (*blend)(const tl_lights *lights, tl_blending *blending, tl_sums sums);
} tl_blend_kernel;

TL_DECLARE_KERNEL(const tl_shine_kernel, tl_shiner);
TL_DECLARE_KERNEL(const tl_blend_kernel, tl_blender);

#endif
