#include "base/bytes.h"
#include "world/rows.h"

enum { WORD = 64, ROWS_AHEAD = 4 };

static inline uint64_t lowest_bits(int count) { return count >= WORD ? UINT64_MAX : (UINT64_C(1) << count) - 1; }

static tl_tile classify_singly(uint8_t *classes, const tl_tile *tiles, int count, const tl_materials *materials) {
    const uint8_t *class_of = materials->class_of;
    const size_t id_count = materials->id_count;
    tl_tile highest = 0;
    for (int x = 0; x < count; x++) highest = tiles[x] > highest ? tiles[x] : highest;
    if (highest < id_count) {
        for (int x = 0; x < count; x++) classes[x] = (classes[x] & TL_COVERED) | class_of[tiles[x]];
    } else {
        for (int x = 0; x < count; x++) classes[x] = (classes[x] & TL_COVERED) | tl_class_of(materials, tiles[x]);
    }
    return highest;
}

static tl_tile classify(tl_grid *grid, const tl_materials *materials, tl_rect area) {
    const uint8_t *class_of = materials->class_of;
    tl_bytes highest_small = tl_bytes_of(0);
    int highest = 0, small_ids = 1;
    for (int id = 1; id < TL_CLASSES; id++)
        if (class_of[id]) small_ids = id + 1;
    const tl_bytes too_large = TL_OP(set1_epi16)((int16_t)(small_ids <= TL_LANE ? -TL_LANE : -TL_CLASSES));
    for (int y = area.y; y < tl_bottom(area); y++) {
        const size_t cell = tl_grid_cell(grid, area.x, y);
        const tl_tile *tiles = grid->tiles + cell;
        uint8_t *classes = grid->classes + cell;
        int x = 0;
        for (; x + TL_SIMD_BYTES <= area.width; x += TL_SIMD_BYTES) {
            const tl_bytes first = tl_bytes_load(tiles + x), second = tl_bytes_load(tiles + x + TL_SIMD_BYTES / 2);
            if (tl_bytes_any(tl_bytes_and(tl_bytes_or(first, second), too_large))) {
                highest = tl_max(highest, classify_singly(classes + x, tiles + x, TL_SIMD_BYTES, materials));
                continue;
            }
            const tl_bytes ids = tl_bytes_deal(first, second, 0);
            const tl_bytes cover = tl_bytes_and(tl_bytes_load(classes + x), tl_bytes_of(TL_COVERED));
            highest_small = tl_bytes_max(highest_small, ids);
            tl_bytes_store(classes + x, tl_bytes_or(cover, tl_bytes_look_up(class_of, small_ids, ids)));
        }
        highest = tl_max(highest, classify_singly(classes + x, tiles + x, area.width - x, materials));
    }
    return (tl_tile)tl_max(highest, tl_bytes_largest(highest_small));
}

TL_INLINE uint64_t flag_word(const tl_grid *grid, const tl_materials *materials, int class_count, size_t cell,
                             uint64_t wanted, int flag) {
    uint64_t bits = 0, others = 0;
    TL_UNROLL
    for (int x = 0; x < WORD; x += TL_SIMD_BYTES) {
        if (!(wanted >> x & TL_ALL_BYTES)) continue;
        const tl_bytes classes = tl_bytes_and(tl_bytes_load(grid->classes + cell + x), tl_bytes_of(TL_CLASS_MASK));
        const tl_bytes flags = tl_bytes_look_up(materials->flags, class_count, classes);
        bits |= tl_bytes_nonzero_bits(tl_bytes_and(flags, tl_bytes_of(flag))) << x;
        if (class_count == TL_CLASSES) others |= tl_bytes_equal_bits(classes, tl_bytes_of(TL_CLASS_OTHER)) << x;
    }
    for (others &= wanted; others; others &= others - 1) {
        const int x = tl_lowest_bit(others);
        bits |= (uint64_t)((tl_kind_of(materials, grid->tiles[cell + (size_t)x])->traits.flags & flag) != 0) << x;
    }
    return bits & wanted;
}

static uint64_t flag_bits(const tl_grid *grid, const tl_materials *materials, size_t cell, int count, int flag) {
    return flag_word(grid, materials, materials->class_count, cell, lowest_bits(count), flag);
}

static tl_rect copy_flag(tl_grid *to, const tl_materials *materials, tl_rect area, tl_bit_plane plane, int flag) {
    const tl_grid grid = *to;
    const int class_count = materials->class_count;
    int top = tl_bottom(area), bottom = area.y;
    for (int y = area.y; y < tl_bottom(area); y++) {
        const size_t start = tl_grid_cell(&grid, area.x, y), end = start + (size_t)area.width;
        const size_t ahead = tl_grid_cell(&grid, area.x, tl_min(y + ROWS_AHEAD, tl_bottom(area) - 1)) - start;
        uint64_t any_flips = 0, wanted = UINT64_MAX << start % 8;
        for (size_t cell = start - start % 8; cell < end; cell += WORD, wanted = UINT64_MAX) {
            if (end - cell < WORD) wanted &= lowest_bits((int)(end - cell));
            TL_PREFETCH(grid.classes + (cell + ahead + 7));
            uint64_t word;
            memcpy(&word, grid.bits[plane] + cell / 8, sizeof word);
            const uint64_t flips = (word & wanted) ^ flag_word(&grid, materials, class_count, cell, wanted, flag);
            word ^= flips, any_flips |= flips;
            memcpy(grid.bits[plane] + cell / 8, &word, sizeof word);
        }
        if (any_flips) top = tl_min(top, y), bottom = y + 1;
    }
    return tl_between(area.x, top, tl_right(area), bottom);
}

static int peak_level(const tl_grid *grid, int plane, tl_rect area) {
    uint8_t mask[2 * TL_SIMD_BYTES];
    tl_bytes_store(mask, tl_bytes_of(255)), tl_bytes_store(mask + TL_SIMD_BYTES, tl_bytes_of(0));
    tl_bytes peak = tl_bytes_of(0);
    for (int x = 0; x < area.width; x += TL_SIMD_BYTES) {
        tl_bytes strip = tl_bytes_of(0);
        for (int y = area.y; y < tl_bottom(area); y++)
            strip = tl_bytes_max(strip, tl_bytes_load(grid->levels[plane] + tl_grid_cell(grid, area.x + x, y)));
        peak =
            tl_bytes_max(peak, tl_bytes_and(strip, tl_bytes_load(mask + tl_max(TL_SIMD_BYTES - (area.width - x), 0))));
    }
    return tl_bytes_largest(peak);
}

const tl_row_kernel TL_KERNEL(tl_rows) = {classify, copy_flag, flag_bits, peak_level};
