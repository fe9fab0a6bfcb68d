/* The change feed: for each patch of 16 x 16 cells, the revision at which each layer, and opacity, last changed. */
#ifndef TL_WORLD_CHANGES_H
#define TL_WORLD_CHANGES_H

#include "base/compiler.h"
#include "base/memory.h"
#include "world/tiling.h"

enum { TL_OPACITY_FEED = TL_LAYER_COUNT, TL_FEEDS };
enum { TL_PATCH_SHIFT = 4 };

typedef struct {
    tl_tiling tiling;
    uint64_t revision, latest[TL_FEEDS];
    uint64_t *stamps[TL_FEEDS]; /* null for a layer that is off */
} tl_changes;

bool tl_changes_create(tl_changes *changes, tl_heap *heap, const tl_world_desc *desc);
void tl_changes_destroy(tl_changes *changes, tl_heap *heap);

void tl_changes_stamp(tl_changes *changes, int feed, tl_rect patches);

/* `feed` is a layer or TL_OPACITY_FEED; the cells are in bounds. */
TL_INLINE void tl_changes_mark(tl_changes *changes, int feed, tl_rect cells) {
    uint64_t *stamps = changes->stamps[feed];
    if (!stamps || tl_is_empty(cells)) return;
    tl_tiling tiling = changes->tiling;
    tiling.shift = TL_PATCH_SHIFT;
    const uint64_t revision = changes->latest[feed] = ++changes->revision;
    const tl_rect patches = tl_patches_of(&tiling, cells);
    if (patches.width > 2 || patches.height > 2) {
        tl_changes_stamp(changes, feed, patches);
        return;
    }
    /* Stamping some twice is quicker than loops whose ends cannot be predicted. */
    TL_UNROLL
    for (int i = 0; i < 4; i++)
        stamps[tl_slot_of(&tiling, i % 2 ? tl_right(patches) - 1 : patches.x,
                          i / 2 ? tl_bottom(patches) - 1 : patches.y)] = revision;
}

/* As tl_changes_since, with checked arguments; gives the number of regions. */
size_t tl_changes_list(const tl_changes *changes, uint64_t revision, unsigned what, tl_rect within, tl_rect *regions,
                       size_t capacity);

#endif
