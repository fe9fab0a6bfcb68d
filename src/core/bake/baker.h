/* The baker's state, and the stages of a bake: plan, direct light, bounce, publish. A bake is a rebake in which
 * every cell is new, and a cell's light never depends on which other cells are worked out with it. */
#ifndef TL_BAKE_BAKER_H
#define TL_BAKE_BAKER_H

#include "rays/chunks.h"
#include "world/world.h"

/* What the baker knows of a chunk where tiles can matter. It lives in the chunk's notes. */
typedef struct {
    uint64_t fingerprint; /* of the tiles as baked; 0 if they never were */
    tl_chunk *next_listed;
    bool is_listed;
    bool lacks_direct; /* its direct light is not in the cache */
} tl_site;

/* What a bake was made from, so that a rebake can tell what has changed. */
typedef struct {
    tl_bake_desc desc;    /* with no progress callback */
    tl_emitter *emitters; /* those of `desc`, sorted */
    tl_rect bounds;       /* the world's when it was baked */
    tl_rect kept;         /* the cells that have been in the world ever since */
    tl_chunks sites;      /* `dirty` covers the edits since the bake */
    tl_chunk *listed;     /* the sites whose fingerprints may be out of date */
    tl_chunks direct;     /* a cache, in 16 bits a channel; `dirty` covers the lit cells */
} tl_basis;

typedef struct {
    tl_ray_layer layer;
    tl_basis basis;
    tl_chunks shown, pending; /* a pending chunk replaces the shown one at the next update */
} tl_baker;

/* One call's work. */
typedef struct {
    tl_world *world;
    tl_basis *basis;
    const tl_baker *earlier; /* has the levels that a rebake starts from; null for a bake */
    tl_progress progress;
    /* Regions: stores with no levels, where each chunk's `dirty` covers the cells meant. */
    tl_chunks relight;  /* direct light that may have changed */
    tl_chunks rebounce; /* levels that may have changed */
    tl_chunks missing;  /* direct light that the bounce needs and the cache lacks */
    tl_chunks levels;   /* the result */
} tl_baking;

enum { TL_FULL_DIRECT = 65535 };

_Static_assert(sizeof(tl_site) <= sizeof((tl_chunk *)0)->notes, "a site fits in a chunk's notes");
static inline tl_site *tl_site_of(tl_chunk *chunk) { return (void *)chunk->notes; }
static inline uint16_t *tl_direct_of(tl_chunk *chunk) { return (void *)chunk->levels; }
static inline tl_baker *tl_baker_of(const tl_world *world) { return (tl_baker *)world->ray_layers[TL_BAKED]; }
static inline int tl_baked_channels(const tl_world *world) { return world->desc.layers[TL_BAKED].channels; }

/* A mono layer takes this of an emitter's colour and of an albedo. */
static inline float tl_largest_channel(tl_rgb c) {
    const float larger = c.r > c.g ? c.r : c.g;
    return larger > c.b ? larger : c.b;
}

static inline tl_result tl_report(const tl_baking *baking, double done) {
    if (!baking->progress.report || baking->progress.report((float)done, baking->progress.user)) return TL_OK;
    return tl_fail(TL_ERROR_CANCELLED, "the progress callback cancelled the bake at %.0f%%", 100 * done);
}

/* ---- basis.c ---- */

tl_result tl_check_bake_settings(const tl_bake_desc *desc);
tl_result tl_check_emitter(const tl_emitter *emitter, size_t index);

/* Starts a basis in which every cell is new. The caller fills `emitters`, then sorts them. */
tl_result tl_basis_create(tl_basis *basis, tl_world *world, const tl_bake_desc *desc);
void tl_basis_sort_emitters(tl_basis *basis);
void tl_basis_destroy(tl_basis *basis, tl_heap *heap);

/* Of all that a bake reads from the chunk's tiles; never 0. */
uint64_t tl_fingerprint(const tl_world *world, const tl_chunk *site);

/* Lists the site and adds `edited`, which may be empty, to its edits. */
void tl_list_site(tl_basis *basis, tl_chunk *site, tl_rect edited);

/* Takes the world as it is now for what was baked. */
void tl_basis_catch_up(tl_basis *basis, tl_world *world);

/* ---- plan.c ---- */

/* Fills `relight` and `rebounce` from the edits and moves since the bake. */
tl_result tl_plan(tl_baking *baking);

/* Fills `missing`, once `rebounce` is complete. */
tl_result tl_plan_missing_direct(tl_baking *baking);

/* Adds to `rebounce` whatever a change in these cells can reach. */
tl_result tl_plan_bounce_around(tl_baking *baking, tl_rect cells);

/* ---- direct.c and bounce.c ---- */

/* Brings the cache up to date within a region, which it shrinks to the cells that have changed. Both stages report
 * progress from `first` to `last`. */
tl_result tl_bake_direct(tl_baking *baking, tl_chunks *region, double first, double last);

/* Fills `levels` within `rebounce`. */
tl_result tl_bake_bounce(tl_baking *baking, double first, double last);

/* ---- layer.c ---- */

/* The last bake's chunk that holds the cell, shown or not; null where it is dark. */
const tl_chunk *tl_latest_chunk(const tl_baker *baker, int x, int y);

/* Queues `levels` for the next update: over the last bake if `basis` is the world's own, or else in its place. What
 * it leaves in both is for the caller to free. */
tl_result tl_publish(tl_world *world, tl_basis *basis, tl_chunks *levels);

tl_result tl_check_has_bake(const tl_world *world);

#endif
