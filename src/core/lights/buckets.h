/* Finds the lamps near an area. Each lamp is in one chain, by its cell, so filing it never allocates. */
#ifndef TL_LIGHTS_BUCKETS_H
#define TL_LIGHTS_BUCKETS_H

#include "base/compiler.h"
#include "lights/lamps.h"

enum { TL_FIRST_TIER_REACH = 16 };

_Static_assert(TL_FIRST_TIER_REACH << (TL_LAMP_TIERS - 1) == TL_MAX_RADIUS, "every radius has a tier");

/* Buckets start one reach before a chunk, so that a chunk's lamps lie in the fewest. */
static inline uint32_t tl_bucket_line(int coordinate, int tier) {
    return ((uint32_t)(coordinate + (TL_FIRST_TIER_REACH << tier)) + (UINT32_C(1) << 31)) / (2 * TL_FIRST_TIER_REACH) >>
           tier;
}

static inline uint32_t *tl_chain_of(const tl_lights *lights, tl_bucket bucket) {
    return lights->chains +
           tl_hash_place((int)bucket.x, (int)bucket.y * TL_LAMP_TIERS + bucket.tier, 2 * lights->capacity);
}

static inline bool tl_same_bucket(tl_bucket a, tl_bucket b) {
    return ((a.x ^ b.x) | (a.y ^ b.y) | (uint32_t)(a.tier ^ b.tier)) == 0;
}

/* Files the lamp by its light, or takes it out if its reach is empty. */
void tl_file_lamp(tl_lights *lights, uint32_t number);

/* Fills empty chains with the lamps that were filed. */
void tl_refile_lamps(tl_lights *lights);

typedef void (*tl_lamp_visit)(void *context, tl_lamp *lamp);

TL_INLINE void tl_visit_tier(const tl_lights *lights, int tier, tl_rect cells, tl_lamp_visit visit, void *context) {
    const uint32_t left = tl_bucket_line(cells.x, tier), right = tl_bucket_line(tl_right(cells) - 1, tier);
    const uint32_t bottom = tl_bucket_line(tl_bottom(cells) - 1, tier);
    for (tl_bucket at = {left, tl_bucket_line(cells.y, tier), tier}; at.y <= bottom; at.y++)
        for (at.x = left; at.x <= right; at.x++)
            for (uint32_t number = *tl_chain_of(lights, at); number != TL_NO_LAMP; number = lights->lamps[number].next)
                if (tl_same_bucket(lights->lamps[number].bucket, at)) visit(context, &lights->lamps[number]);
}

/* Visits each lamp whose reach touches the area once, and some others. The visit must not file lamps. */
TL_INLINE void tl_visit_lamps(const tl_lights *lights, tl_rect area, tl_lamp_visit visit, void *context) {
    enum { SMALLEST_BUCKET = 2 * TL_FIRST_TIER_REACH };
    if (lights->last_lamp <= (size_t)(area.width / SMALLEST_BUCKET + 2) * (size_t)(area.height / SMALLEST_BUCKET + 2)) {
        for (uint32_t number = 1; number <= lights->last_lamp; number++)
            if (lights->lamps[number].bucket.tier >= 0) visit(context, &lights->lamps[number]);
        return;
    }
    const tl_grid *grid = &lights->world->grid;
    for (int tier = 0; tier < TL_LAMP_TIERS; tier++) {
        if (!lights->tier_counts[tier]) continue;
        const int reach = TL_FIRST_TIER_REACH << tier;
        tl_rect cells = tl_grow(area, reach);
        /* The two sides of the seam must not share a bucket. */
        if (grid->wrap_x && cells.width + 2 * reach > grid->bounds.width) cells.x = 0, cells.width = grid->bounds.width;
        for (int done = 0; done < cells.width;) {
            const tl_run run = grid->wrap_x ? tl_grid_run(grid, cells.x + done, cells.width - done)
                                            : (tl_run){cells.width, cells.x, true};
            tl_visit_tier(lights, tier, (tl_rect){run.x, cells.y, run.length, cells.height}, visit, context);
            done += run.length;
        }
    }
}

#endif
