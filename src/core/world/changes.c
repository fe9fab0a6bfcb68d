#include "world/changes.h"

bool tl_changes_create(tl_changes *changes, tl_heap *heap, const tl_world_desc *desc) {
    changes->tiling = tl_tiling_for(desc->width, desc->height, TL_PATCH_SHIFT);
    for (int feed = 0; feed < TL_FEEDS; feed++) {
        if (feed != TL_OPACITY_FEED && desc->layers[feed].channels == 0) continue;
        changes->stamps[feed] = tl_allocate_zeroed(heap, tl_tiling_slots(&changes->tiling), sizeof(uint64_t));
        if (!changes->stamps[feed]) return false;
    }
    return true;
}

void tl_changes_destroy(tl_changes *changes, tl_heap *heap) {
    for (int feed = 0; feed < TL_FEEDS; feed++) tl_release(heap, changes->stamps[feed]);
}

void tl_changes_stamp(tl_changes *changes, int feed, tl_rect patches) {
    uint64_t *stamps = changes->stamps[feed];
    const tl_tiling tiling = changes->tiling;
    const uint64_t revision = changes->revision;
    for (int y = patches.y; y < tl_bottom(patches); y++)
        for (int x = patches.x; x < tl_right(patches); x++) stamps[tl_slot_of(&tiling, x, y)] = revision;
}

typedef struct {
    tl_rect *regions;
    size_t count, capacity;
    size_t open; /* no region before this one ends at the row in hand */
} region_list;

/* A run joins the region that ends just above it, if the two are equally wide. */
static void add_run(region_list *list, tl_rect run) {
    while (list->open < list->count && tl_bottom(list->regions[list->open]) < run.y) list->open++;
    for (tl_rect *region = list->regions + list->open; region < list->regions + list->count; region++) {
        if (region->x != run.x || region->width != run.width || tl_bottom(*region) != run.y) continue;
        region->height += run.height;
        return;
    }
    if (list->count < list->capacity) list->regions[list->count++] = run;
    else list->regions[list->count - 1] = tl_unite(list->regions[list->count - 1], run);
}

size_t tl_changes_list(const tl_changes *changes, uint64_t revision, unsigned what, tl_rect within, tl_rect *regions,
                       size_t capacity) {
    const uint64_t *feeds[TL_FEEDS];
    int feed_count = 0;
    for (int feed = 0; feed < TL_FEEDS; feed++)
        if (what >> feed & 1 && changes->latest[feed] > revision) feeds[feed_count++] = changes->stamps[feed];
    if (feed_count == 0 || tl_is_empty(within)) return 0;

    const tl_tiling *tiling = &changes->tiling;
    const tl_rect patches = tl_patches_of(tiling, within);
    region_list list = {.capacity = capacity};
    list.regions = regions;
    for (int y = patches.y; y < tl_bottom(patches); y++) {
        for (int x = patches.x, start = x; x <= tl_right(patches); x++) {
            bool changed = false;
            for (int i = 0; x < tl_right(patches) && i < feed_count; i++)
                changed |= feeds[i][tl_slot_of(tiling, x, y)] > revision;
            if (changed) continue;
            if (x > start) add_run(&list, tl_intersect(tl_cells_of(tiling, (tl_rect){start, y, x - start, 1}), within));
            start = x + 1;
        }
    }
    return list.count;
}
