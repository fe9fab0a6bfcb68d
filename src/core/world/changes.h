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
    const int column = tiling.first_column + patches.x - tiling.first_x,
              row = tiling.first_row + patches.y - tiling.first_y;
    const bool is_thin = cells.width == 1;
    if (patches.width > 2 || patches.height > (is_thin ? 4 : 2) || column + patches.width > tiling.columns ||
        row + patches.height > tiling.rows) {
        tl_changes_stamp(changes, feed, patches);
        return;
    }
    /* Stamping some twice is quicker than loops whose ends cannot be predicted. */
    uint64_t *first = stamps + row * tiling.columns + column, *last = first + (patches.height - 1) * tiling.columns;
    const int inwards = is_thin && patches.height > 1 ? tiling.columns : 0;
    first[0] = revision, first[patches.width - 1 + inwards] = revision;
    last[-inwards] = revision, last[patches.width - 1] = revision;
}

/* As tl_changes_since, with checked arguments; gives the number of regions. */
size_t tl_changes_list(const tl_changes *changes, uint64_t revision, unsigned what, tl_rect within, tl_rect *regions,
                       size_t capacity);

#endif
