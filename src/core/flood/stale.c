#include "flood/stale.h"

#include "base/compiler.h"

bool tl_stale_create(tl_stale *stale, tl_heap *heap, int width, int height, int shift) {
    stale->tiling = tl_tiling_for(width, height, shift);
    const size_t slots = tl_tiling_slots(&stale->tiling);
    stale->districts = tl_allocate_zeroed(heap, slots, sizeof *stale->districts);
    stale->listed = stale->districts ? tl_allocate(heap, slots, sizeof(tl_district *)) : NULL;
    return stale->listed != NULL;
}

void tl_stale_destroy(tl_stale *stale, tl_heap *heap) {
    tl_release(heap, stale->districts);
    tl_release(heap, stale->listed);
}

void tl_stale_mark(tl_stale *stale, const tl_grid *grid, tl_rect cells, unsigned planes) {
    const tl_tiling tiling = tl_block_tiling(stale);
    tl_rect parts[2];
    for (int i = planes ? tl_grid_parts(grid, cells, parts) : 0; i-- > 0;) {
        const tl_rect blocks = tl_patches_of(&tiling, parts[i]);
        for (int y = blocks.y; y < tl_bottom(blocks); y++) {
            for (int x = blocks.x; x < tl_right(blocks); x++) {
                tl_district *district = tl_district_at(stale, x, y);
                tl_block *block = tl_block_at(stale, x, y);
                const tl_rect part = tl_intersect(parts[i], tl_cells_of(&tiling, (tl_rect){x, y, 1, 1}));
                block->cells = block->planes ? tl_unite(block->cells, part) : part;
                block->planes |= (uint8_t)planes;
                if (tl_is_empty(district->cells)) stale->listed[stale->count++] = district;
                district->cells = tl_unite(district->cells, part);
            }
        }
    }
}

bool tl_stale_touches(const tl_stale *stale, const tl_grid *grid, tl_rect cells) {
    const tl_tiling tiling = tl_block_tiling(stale);
    tl_rect parts[2];
    for (int i = stale->count ? tl_grid_parts(grid, cells, parts) : 0; i-- > 0;) {
        const tl_rect blocks = tl_patches_of(&tiling, parts[i]);
        for (int y = blocks.y; y < tl_bottom(blocks); y++) {
            for (int x = blocks.x; x < tl_right(blocks); x++) {
                const tl_block *block = tl_block_at(stale, x, y);
                if (block->planes && tl_overlaps(block->cells, parts[i])) return true;
            }
        }
    }
    return false;
}

void tl_stale_review(tl_stale *stale, size_t index) {
    tl_district *district = stale->listed[index];
    district->cells = (tl_rect){0};
    for (int i = 0; i < TL_DISTRICT_BLOCKS; i++)
        if (district->blocks[i].planes) district->cells = tl_unite(district->cells, district->blocks[i].cells);
    if (tl_is_empty(district->cells)) stale->listed[index] = stale->listed[--stale->count];
}

unsigned tl_stale_planes_over(const tl_stale *stale, size_t cells) {
    size_t in_plane[TL_FLOOD_PLANES + 1] = {0};
    unsigned planes = 0;
    if ((uint64_t)stale->count << 2 * stale->tiling.shift <= cells) return 0;
    for (size_t i = 0; i < stale->count * TL_DISTRICT_BLOCKS; i++) {
        const tl_block *block = &stale->listed[i / TL_DISTRICT_BLOCKS]->blocks[i % TL_DISTRICT_BLOCKS];
        for (unsigned left = block->planes; left; left &= left - 1)
            if ((in_plane[tl_lowest_bit(left)] += tl_area(block->cells)) > cells) planes |= 1U << tl_lowest_bit(left);
    }
    return planes;
}

void tl_stale_clear(tl_stale *stale, unsigned planes) {
    for (size_t index = stale->count; index-- > 0;) {
        for (int i = 0; i < TL_DISTRICT_BLOCKS; i++) stale->listed[index]->blocks[i].planes &= (uint8_t)~planes;
        tl_stale_review(stale, index);
    }
}

void tl_stale_move(tl_stale *stale, tl_rect bounds) {
    for (size_t index = stale->count; index-- > 0;) {
        tl_district *district = stale->listed[index];
        if (tl_contains(bounds, district->cells)) continue;
        for (tl_block *block = district->blocks; block < district->blocks + TL_DISTRICT_BLOCKS; block++) {
            if (block->planes) block->cells = tl_intersect(block->cells, bounds);
            if (tl_is_empty(block->cells)) block->planes = 0;
        }
        tl_stale_review(stale, index);
    }
    tl_tiling_move(&stale->tiling, bounds.x, bounds.y);
}
