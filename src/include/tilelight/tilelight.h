/* tilelight: lighting for 2D tile games. This header is the core, which needs no GPU; gl.h draws it.
 *
 * Cells. x runs right and y down. Cell (x, y) covers x..x+1, y..y+1, in the game's own coordinates.
 * Strides count elements. Colours are display values, as picked in a paint program.
 *
 * Errors. A call that fails changes nothing, unless its comment says otherwise, and tl_last_error
 * names the cause. A null pointer, a NaN or a value outside its stated range is TL_ERROR_ARGUMENT;
 * a value past a TL_MAX_ constant is TL_ERROR_LIMIT. "Errors" below lists what a call adds to those.
 *
 * Threads. A "reader" takes a const world, and any number may run at once. A "writer" must have its
 * world to itself. Different worlds share nothing.
 *
 * Pointers. No call keeps a pointer that it was given, unless its comment says so. */
#ifndef TILELIGHT_TILELIGHT_H
#define TILELIGHT_TILELIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TL_BUILDING_SHARED_CORE)
#define TL_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TL_API __attribute__((visibility("default")))
#else
#define TL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define TL_VERSION "0.1.0"

/* ---- Limits ---- */

enum {
    TL_MAX_SIDE = 1 << 20,          /* cells along a world's side */
    TL_MAX_CELLS = 1 << 30,         /* cells in a world */
    TL_MAX_COORDINATE = 1000000000, /* a cell's distance from 0, along either axis */
    TL_MAX_WORKERS = 64,
    TL_MAX_LIGHTS = 1 << 20,
    TL_MAX_RADIUS = 256, /* a light's radius, an emitter's reach and the bounce's, in tiles */
    TL_MAX_EMITTERS = 1 << 16,
    TL_MAX_EMITTER_SIDE = 4096, /* cells along an emitter's side */
    TL_MAX_PENUMBRA = 256
};

/* ---- Errors ---- */

typedef enum {
    TL_OK = 0,
    TL_ERROR_ARGUMENT,
    TL_ERROR_LIMIT,
    TL_ERROR_MEMORY,
    TL_ERROR_CANCELLED,
    TL_ERROR_GL
} tl_result;

/* This thread's last failure: the argument, its value and what is allowed; "" before any.
 * Errors: none. Threads: any. The text lasts until this thread's next failure. */
TL_API const char *tl_last_error(void);

/* For renderers and other add-ons: sets this thread's error text, as printf would, and returns `result`.
 * Errors: none. Threads: any. */
TL_API tl_result tl_fail(tl_result result, const char *format, ...)
#if defined(__GNUC__) && !defined(_WIN32)
    __attribute__((format(printf, 2, 3)))
#endif
    ;

/* ---- Worlds ---- */

typedef struct {
    int x, y, width, height;
} tl_rect;

typedef struct {
    float r, g, b;
} tl_rgb;

typedef enum { TL_SKY, TL_BLOCK, TL_DYNAMIC, TL_BAKED, TL_LAYER_COUNT } tl_layer;
typedef enum { TL_SPREAD_DIAMOND, TL_SPREAD_ROUND } tl_spread;
typedef enum { TL_CURVE_LINEAR, TL_CURVE_GEOMETRIC } tl_curve;
typedef enum { TL_SKY_FROM_ABOVE, TL_SKY_FROM_BEHIND } tl_sky_source;
typedef enum { TL_PRESET_RETRO, TL_PRESET_CLASSIC, TL_PRESET_COLOR } tl_preset;

/* Vector instructions. TL_SIMD_128 is SSE2, NEON or wasm SIMD, whichever the build targets. */
typedef enum { TL_SIMD_BEST, TL_SIMD_128, TL_SIMD_AVX2, TL_SIMD_AVX512 } tl_simd;

typedef struct {
    int channels;     /* 0 off, 1 mono, 3 RGB */
    int max_level;    /* 1..255 */
    int step;         /* sky and block: levels lost per open tile, 1..max_level */
    tl_spread spread; /* sky and block */
    tl_curve curve;   /* sky and block; the others store brightness itself */
} tl_layer_desc;

/* Both functions or neither. They are called only on the thread that called tilelight, never in a job. */
typedef struct {
    void *(*allocate)(size_t size, void *user); /* aligned as by malloc; null on failure */
    void (*release)(void *memory, size_t size, void *user);
    void *user;
} tl_allocator;

typedef void (*tl_job)(int index, void *context);

/* Lends the game's threads. `run` calls job(i, context) once for each i in 0..count-1, in any order and
 * on any threads, and returns when all have returned. `count` is at most `workers`. */
typedef struct {
    void (*run)(tl_job job, void *context, int count, void *user);
    int workers; /* with `run`: 1..TL_MAX_WORKERS */
    void *user;
} tl_jobs;

typedef struct {
    int width, height;
    tl_layer_desc layers[TL_LAYER_COUNT];
    tl_sky_source sky_source;
    bool wrap_x;            /* the first and last columns are neighbours */
    tl_allocator allocator; /* zero means malloc and free */
    tl_jobs jobs;           /* zero means the calling thread */
    tl_simd simd;           /* the widest to use, if the CPU has it */
} tl_world_desc;

typedef struct tl_world tl_world;

/* A description to use as it is or to adjust.
 * Errors: an unknown preset gives a description that tl_world_create refuses. Threads: any. */
TL_API tl_world_desc tl_world_preset(tl_preset preset, int width, int height);

/* Makes a world at (0, 0), all tile 0 and uncovered, and dark until its first update.
 * Errors: TL_ERROR_MEMORY; on any error *world is null. Threads: any.
 * The hooks in `desc` and their `user` pointers must last until tl_world_destroy. */
TL_API tl_result tl_world_create(const tl_world_desc *desc, tl_world **world);

/* Frees a world; null is ignored. Errors: none. Threads: writer. */
TL_API void tl_world_destroy(tl_world *world);

/* Moves the world's top-left cell to (x, y). Cells in both the old and the new place keep their tiles
 * and light. New cells are tile 0, uncovered, and dark until an update. The cost follows their number.
 * Errors: a sideways move with `wrap_x`. Threads: writer. */
TL_API tl_result tl_world_move(tl_world *world, int x, int y);

/* ---- Tiles ---- */

typedef uint16_t tl_tile; /* any id that the game picks for a material; every cell starts as 0 */

typedef struct {                     /* all zero is air */
    tl_rgb emission, absorb, albedo; /* 0..1 */
    bool blocks_sky;                 /* ends direct sky light, even with no absorb */
    bool casts_shadow;               /* opaque to dynamic and baked light, whatever its absorb */
} tl_material;

/* Gives a tile id its material, also where it is already placed. An id with none is air.
 * Errors: TL_ERROR_MEMORY. Threads: writer. */
TL_API tl_result tl_set_material(tl_world *world, tl_tile tile, const tl_material *material);

/* Place tiles. The light follows at the next update.
 * Errors: a cell outside the world; a stride below the width. Threads: writer. */
TL_API tl_result tl_set_tile(tl_world *world, int x, int y, tl_tile tile);
TL_API tl_result tl_set_tiles(tl_world *world, tl_rect area, const tl_tile *tiles, size_t stride);

/* Copies out the tiles as set so far. Errors: as tl_set_tiles. Threads: reader. */
TL_API tl_result tl_read_tiles(const tl_world *world, tl_rect area, tl_tile *out, size_t stride);

/* Cover cells with a back wall or a roof, which keeps out sky from behind.
 * Errors: as tl_set_tiles. Threads: writer. */
TL_API tl_result tl_set_backdrop(tl_world *world, int x, int y, bool covered);
TL_API tl_result tl_set_backdrops(tl_world *world, tl_rect area, const bool *covered, size_t stride);

/* Says, for columns x..x+count-1, whether something above the world's top row already blocks sky from
 * above. A column starts unblocked, and keeps its setting for as long as it stays in the world.
 * Errors: a column outside the world. Threads: writer. */
TL_API tl_result tl_set_sky_blocked(tl_world *world, int x, int count, const bool *blocked);

/* ---- Updates ---- */

/* Does all the lighting work for the edits since the last update.
 * Errors: TL_ERROR_MEMORY; each cell then has its old light or its new, and the rest stays pending.
 * Threads: writer. */
TL_API tl_result tl_update(tl_world *world);

typedef struct {
    int focus_x, focus_y;            /* the camera's or the player's cell, which may be outside the world */
    bool (*should_stop)(void *user); /* asked between small steps, on the calling thread */
    void *user;
} tl_budget;

/* An update that works nearest the focus first, takes at least one step, and stops when told to; the
 * next update goes on from there. Until then each cell has its old light or its new. `caught_up` may
 * be null. `should_stop` must not use the world. Errors and threads: as tl_update. */
TL_API tl_result tl_update_within(tl_world *world, const tl_budget *budget, bool *caught_up);

/* ---- Reading light. Reads only copy, and show the last update. ---- */

/* Errors: a cell outside the world; a layer that is off or lacks the channel; a stride below the width.
 * Threads: reader. */
TL_API tl_result tl_read_levels(const tl_world *world, tl_layer layer, int channel, tl_rect area, uint8_t *out,
                                size_t stride);

/* For far zoom: reads every `spacing`-th cell of every `spacing`-th row, from the area's top-left one.
 * A row of `out` has ceil(width / spacing) levels. Errors and threads: as tl_read_levels. */
TL_API tl_result tl_read_levels_spaced(const tl_world *world, tl_layer layer, int channel, tl_rect area, int spacing,
                                       uint8_t *out, size_t stride);

/* Writes 255 for each cell that absorbs 1 in every channel, and 0 for the others.
 * Errors: a cell outside the world; a stride below the width. Threads: reader. */
TL_API tl_result tl_read_opacity(const tl_world *world, tl_rect area, uint8_t *out, size_t stride);

typedef enum { TL_BLEND_MAX, TL_BLEND_ADD } tl_blend;

/* Per channel: light = min(1, max(ambient, the largest or the sum of tint * brightness over the layers)). */
typedef struct {
    tl_rgb tint[TL_LAYER_COUNT]; /* 0 or more */
    float sky_darkness;          /* 0..1: lowers all sky levels, so that full sky has brightness 1 - this */
    tl_rgb ambient;              /* 0..1 */
    tl_blend blend;
} tl_mix;

/* White tints, noon and black ambient. Errors: none. Threads: any. */
TL_API tl_mix tl_mix_default(void);

/* The default mix with the sky of an hour: white at 12, red at 6 and 18, dark blue at 0. Hours wrap at 24.
 * Errors: an hour that is not finite gives a mix that tl_mix_check refuses. Threads: any. */
TL_API tl_mix tl_mix_for_hour(float hour);

/* Says whether a mix is valid. Threads: any. */
TL_API tl_result tl_mix_check(const tl_mix *mix);

/* A cell's light. Outside the world it is the nearest cell's; with `wrap_x`, x wraps.
 * Errors: gives black and sets tl_last_error. Threads: reader. */
TL_API tl_rgb tl_light_at(const tl_world *world, const tl_mix *mix, int x, int y);

/* The light at a point, as TL_STYLE_SMOOTH draws it. Errors and threads: as tl_light_at. */
TL_API tl_rgb tl_sample(const tl_world *world, const tl_mix *mix, double x, double y);

/* ---- The change feed, for renderers ---- */

typedef struct {
    uint64_t id;        /* never 0, and never used for another world in this process */
    tl_world_desc desc; /* `simd` is the set in use */
    tl_rect bounds;
    uint64_t revision;                    /* grows whenever a read could give something new */
    uint64_t cells_relit[TL_LAYER_COUNT]; /* cells worked out so far, once per channel */
    size_t bytes;                         /* memory held */
} tl_info;

/* Threads: reader. */
TL_API tl_result tl_world_info(const tl_world *world, tl_info *info);

/* A layer's flag is 1 << layer. */
enum {
    TL_CHANGED_SKY = 1,
    TL_CHANGED_BLOCK = 2,
    TL_CHANGED_DYNAMIC = 4,
    TL_CHANGED_BAKED = 8,
    TL_CHANGED_OPACITY = 16,
    TL_CHANGED_ANY = 31
};

/* Gives regions that cover every cell of `within` where one of `what` changed after `revision`, which
 * is 0 or an earlier tl_info.revision; cells that a move brought in count as changed. Regions lie in
 * `within`, and also take in unchanged cells near the changed ones; after edits all over the world,
 * anywhere. Where `capacity` (1 or more) is too small, the last region grows to cover the rest. The caller
 * keeps the revision, so any number of readers can follow one world.
 * Errors: a cell outside the world; a revision that the world has not reached. Threads: reader. */
TL_API tl_result tl_changes_since(const tl_world *world, uint64_t revision, unsigned what, tl_rect within,
                                  tl_rect *regions, size_t capacity, size_t *count);

/* ---- Dynamic lights ---- */

typedef struct {
    uint32_t index, generation;
} tl_light_id; /* zero is no light */

typedef struct {
    double x, y;           /* tiles; anywhere, also outside the world */
    float radius;          /* tiles, 0..TL_MAX_RADIUS */
    tl_rgb color;          /* 0 or more; may exceed 1 */
    float direction, cone; /* radians from +x towards +y; the full opening angle, 0 for all round */
    bool ignores_walls;
} tl_light;

/* Add, change and remove a light. It shows at the next update, and costs nothing while it and the walls
 * in its reach stay as they are.
 * Errors: the dynamic layer is off; a stale id; TL_ERROR_MEMORY. Threads: writer. */
TL_API tl_result tl_light_add(tl_world *world, const tl_light *light, tl_light_id *id);
TL_API tl_result tl_light_set(tl_world *world, tl_light_id id, const tl_light *light);
TL_API tl_result tl_light_remove(tl_world *world, tl_light_id id);

/* ---- Baked light ---- */

typedef struct {
    tl_rect area; /* anywhere, also outside the world */
    tl_rgb color; /* 0 or more; may exceed 1 */
    float reach;  /* tiles, 0..TL_MAX_RADIUS */
} tl_emitter;

/* `report` is called on the calling thread with the share done, 0..1, and returns false to cancel.
 * It must not use the world. */
typedef struct {
    bool (*report)(float done, void *user);
    void *user;
} tl_progress;

typedef struct {
    const tl_emitter *emitters; /* copied */
    size_t emitter_count;
    tl_curve decay;       /* linear by default */
    int penumbra;         /* points on each side of an emitter, amid equal parts; 16 by default */
    float reflectivity;   /* 0 for no bounce, up to 1, the default */
    float bounce_reach;   /* tiles; 64 by default */
    bool twelve_bit;      /* snaps each channel to 16 values */
    tl_progress progress; /* optional; used during the call only */
} tl_bake_desc;

/* Errors: none. Threads: any. */
TL_API tl_bake_desc tl_bake_default(void);

/* Replaces the baked layer, from the tiles as set so far. It shows after the next update.
 * Errors: the baked layer is off; TL_ERROR_MEMORY; TL_ERROR_CANCELLED. Threads: writer. */
TL_API tl_result tl_bake(tl_world *world, const tl_bake_desc *desc);

/* Redoes what edits and moves since the last bake can reach; the result equals a full bake.
 * `progress` may be null. Errors: as tl_bake, and no earlier bake. Threads: writer. */
TL_API tl_result tl_rebake(tl_world *world, const tl_progress *progress);

/* Stores the last bake. *size gets the bytes needed; with null `bytes` nothing else is written.
 * Errors: no earlier bake; a capacity below *size. Threads: reader. */
TL_API tl_result tl_bake_save(const tl_world *world, uint8_t *bytes, size_t capacity, size_t *size);

/* Replaces the baked layer with a stored bake. It shows after the next update.
 * Errors: bytes that are cut off, damaged, of a newer format or for another world; TL_ERROR_MEMORY.
 * Threads: writer. */
TL_API tl_result tl_bake_load(tl_world *world, const uint8_t *bytes, size_t size);

/* Gives an area's baked light as its distinct colours (0xRRGGBB, ascending) and one index a cell.
 * With `twelve_bit` there are at most 4096.
 * Errors: as tl_read_levels; TL_ERROR_LIMIT for more colours than `capacity`, after which `colors` may
 * hold some of them. Threads: reader. */
TL_API tl_result tl_read_baked_palette(const tl_world *world, tl_rect area, uint32_t *colors, size_t capacity,
                                       size_t *color_count, uint32_t *indices, size_t stride);

/* The average colour of a tile's RGBA8 pixels, weighted by alpha; black if all are transparent.
 * `stride` counts pixels. Errors: a stride below the width. Threads: any. */
TL_API tl_result tl_average_albedo(const uint8_t *rgba, int width, int height, size_t stride, tl_rgb *albedo);

#ifdef __cplusplus
}
#endif

#endif
