/* The change feed: for each patch of 16 x 16 cells, the revision at which each layer, and opacity, last changed. */
#ifndef TL_WORLD_CHANGES_H
#define TL_WORLD_CHANGES_H

#include "base/memory.h"
#include "world/tiling.h"

enum { TL_OPACITY_FEED = TL_LAYER_COUNT, TL_FEEDS };

typedef struct {
    tl_tiling tiling;
    uint64_t revision, latest[TL_FEEDS];
    uint64_t *stamps[TL_FEEDS]; /* null for a layer that is off */
} tl_changes;

bool tl_changes_create(tl_changes *changes, tl_heap *heap, const tl_world_desc *desc);
void tl_changes_destroy(tl_changes *changes, tl_heap *heap);

/* `feed` is a layer or TL_OPACITY_FEED; the cells are in bounds. */
void tl_changes_mark(tl_changes *changes, int feed, tl_rect cells);

/* As tl_changes_since, with checked arguments; gives the number of regions. */
size_t tl_changes_list(const tl_changes *changes, uint64_t revision, unsigned what, tl_rect within, tl_rect *regions,
                       size_t capacity);

#endif
