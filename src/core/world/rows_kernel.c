#include "base/bytes.h"
#include "world/rows.h"

enum { WORD = 64 };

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
            const tl_bytes ids = tl_bytes_narrow(first, second);
            const tl_bytes cover = tl_bytes_and(tl_bytes_load(classes + x), tl_bytes_of(TL_COVERED));
            highest_small = tl_bytes_max(highest_small, ids);
            tl_bytes_store(classes + x, tl_bytes_or(cover, tl_bytes_look_up(class_of, small_ids, ids)));
        }
        highest = tl_max(highest, classify_singly(classes + x, tiles + x, area.width - x, materials));
    }
    return (tl_tile)tl_max(highest, tl_bytes_largest(highest_small));
}

TL_INLINE uint64_t flag_word(const tl_grid *grid, const tl_materials *materials, size_t cell, uint64_t wanted, int flag) {
    uint64_t bits = 0, others = 0;
    TL_UNROLL
    for (int x = 0; x < WORD; x += TL_SIMD_BYTES) {
        if (!(wanted >> x & TL_ALL_BYTES)) continue;
        const tl_bytes classes = tl_bytes_and(tl_bytes_load(grid->classes + cell + x), tl_bytes_of(TL_CLASS_MASK));
        const tl_bytes flags = tl_bytes_look_up(materials->flags, materials->class_count, classes);
        bits |= tl_bytes_nonzero_bits(tl_bytes_and(flags, tl_bytes_of(flag))) << x;
        others |= tl_bytes_equal_bits(classes, tl_bytes_of(TL_CLASS_OTHER)) << x;
    }
    for (others &= wanted; others; others &= others - 1) {
        const int x = tl_lowest_bit(others);
        bits |= (uint64_t)((tl_kind_of(materials, grid->tiles[cell + (size_t)x])->traits.flags & flag) != 0) << x;
    }
    return bits & wanted;
}

static uint64_t flag_bits(const tl_grid *grid, const tl_materials *materials, size_t cell, int count, int flag) {
    return flag_word(grid, materials, cell, lowest_bits(count), flag);
}

static tl_rect copy_flag(tl_grid *grid, const tl_materials *materials, tl_rect area, tl_bit_plane plane, int flag) {
    int left = area.width, right = 0, top = tl_bottom(area), bottom = area.y;
    for (int y = area.y; y < tl_bottom(area); y++) {
        const size_t start = tl_grid_cell(grid, area.x, y), first_word = start - start % 8;
        uint8_t *bits = grid->bits[plane] + start / 8;
        for (int x = -(int)(start % 8), i = 0; x < area.width; x += WORD, i += WORD) {
            const uint64_t wanted = lowest_bits(area.width - x) & UINT64_MAX << tl_max(-x, 0);
            uint64_t word;
            memcpy(&word, bits + i / 8, sizeof word);
            const uint64_t flips = (word & wanted) ^ flag_word(grid, materials, first_word + (size_t)i, wanted, flag);
            if (!flips) continue;
            word ^= flips;
            memcpy(bits + i / 8, &word, sizeof word);
            left = tl_min(left, x + tl_lowest_bit(flips)), right = tl_max(right, x + tl_highest_bit(flips) + 1);
            top = tl_min(top, y), bottom = y + 1;
        }
    }
    return tl_between(area.x + left, top, area.x + right, bottom);
}

static int peak_level(const tl_grid *grid, int plane, tl_rect area) {
    uint8_t mask[2 * TL_SIMD_BYTES];
    tl_bytes_store(mask, tl_bytes_of(255)), tl_bytes_store(mask + TL_SIMD_BYTES, tl_bytes_of(0));
    tl_bytes peak = tl_bytes_of(0);
    for (int x = 0; x < area.width; x += TL_SIMD_BYTES) {
        tl_bytes strip = tl_bytes_of(0);
        for (int y = area.y; y < tl_bottom(area); y++)
            strip = tl_bytes_max(strip, tl_bytes_load(grid->levels[plane] + tl_grid_cell(grid, area.x + x, y)));
        peak = tl_bytes_max(peak, tl_bytes_and(strip, tl_bytes_load(mask + tl_max(TL_SIMD_BYTES - (area.width - x), 0))));
    }
    return tl_bytes_largest(peak);
}

const tl_row_kernel TL_KERNEL(tl_rows) = {classify, copy_flag, flag_bits, peak_level};
