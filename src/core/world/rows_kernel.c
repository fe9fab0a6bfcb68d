#include "base/bytes.h"
#include "world/rows.h"

enum { WORD = 64 };

static inline uint64_t lowest_bits(int count) { return count >= WORD ? UINT64_MAX : (UINT64_C(1) << count) - 1; }

/* 255 in the first `count` bytes. */
TL_INLINE tl_bytes first_bytes(int count) {
    static const uint8_t NUMBERS[] = {TL_SIXTEEN(0, 1), TL_SIXTEEN(16, 1), TL_SIXTEEN(32, 1), TL_SIXTEEN(48, 1)};
    return tl_bytes_where(tl_bytes_minus(tl_bytes_of(tl_min(count, TL_SIMD_BYTES)), tl_bytes_load(NUMBERS)),
                          tl_bytes_of(255));
}

static TL_NOINLINE int look_up_singly(uint8_t *classes, const tl_tile *tiles, int count,
                                      const tl_materials *materials) {
    const uint8_t *class_of = materials->class_of;
    const size_t id_count = materials->id_count;
    tl_tile highest = 0;
    for (int x = 0; x < count; x++) highest = tiles[x] > highest ? tiles[x] : highest;
    if (highest < id_count) {
        for (int x = 0; x < count; x++) classes[x] = class_of[tiles[x]];
    } else {
        for (int x = 0; x < count; x++) classes[x] = tl_class_of(materials, tiles[x]);
    }
    return highest;
}

typedef struct {
    tl_bytes old, now;
} class_pair;

TL_INLINE uint64_t bits_of_pair(class_pair cells, class_pair pair) {
    return tl_bytes_equal_bits(cells.old, pair.old) & tl_bytes_equal_bits(cells.now, pair.now);
}

/* Adds what differs in each distinct pair of an old and a new class, but for the `last` one added. */
TL_INLINE void compare(class_pair cells, class_pair *last, const tl_materials *materials, tl_difference *difference) {
    uint64_t changed = tl_bytes_nonzero_bits(tl_bytes_xor(cells.old, cells.now));
    while ((changed &= ~bits_of_pair(cells, *last))) {
        uint8_t olds[TL_SIMD_BYTES], nows[TL_SIMD_BYTES];
        tl_bytes_store(olds, cells.old), tl_bytes_store(nows, cells.now);
        const int was = olds[tl_lowest_bit(changed)], is = nows[tl_lowest_bit(changed)];
        tl_difference_add(difference, tl_difference_between(&materials->traits[was & TL_CLASS_MASK],
                                                            &materials->traits[is & TL_CLASS_MASK], is & TL_COVERED));
        *last = (class_pair){tl_bytes_of(was), tl_bytes_of(is)};
    }
}

static tl_tile classify(tl_grid *to, const tl_materials *materials, tl_rect area, tl_difference *difference) {
    const tl_grid grid = *to;
    const uint8_t *class_of = materials->class_of;
    const int small_ids = materials->small_id_count;
    const tl_bytes too_large = tl_bytes_of(small_ids <= TL_LANE ? -TL_LANE : -TL_CLASSES);
    tl_bytes highest_small = tl_bytes_of(0);
    class_pair last = {tl_bytes_of(0), tl_bytes_of(0)};
    int highest = 0;
    for (int y = area.y; y < tl_bottom(area); y++) {
        size_t cell = tl_grid_cell(&grid, area.x, y);
        for (int left = area.width; left > 0; left -= TL_SIMD_BYTES, cell += TL_SIMD_BYTES) {
            const tl_bytes inside = left >= TL_SIMD_BYTES ? tl_bytes_of(255) : first_bytes(left);
            const tl_bytes first = tl_bytes_load(grid.tiles + cell),
                           second = tl_bytes_load(grid.tiles + cell + TL_SIMD_BYTES / 2);
            const tl_bytes ids = tl_bytes_and(tl_bytes_deal(first, second, 0), inside);
            tl_bytes classes;
            if (tl_bytes_any(
                    tl_bytes_or(tl_bytes_and(tl_bytes_deal(first, second, 1), inside), tl_bytes_and(ids, too_large)))) {
                uint8_t found[TL_SIMD_BYTES] = {0};
                highest =
                    tl_max(highest, look_up_singly(found, grid.tiles + cell, tl_min(left, TL_SIMD_BYTES), materials));
                classes = tl_bytes_load(found);
            } else {
                highest_small = tl_bytes_max(highest_small, ids);
                classes = tl_bytes_look_up(class_of, small_ids, ids);
            }
            const tl_bytes old = tl_bytes_load(grid.classes + cell),
                           replaced = tl_bytes_and(inside, tl_bytes_of(TL_CLASS_MASK));
            const tl_bytes now = tl_bytes_or(tl_bytes_without(old, replaced), tl_bytes_and(classes, replaced));
            tl_bytes_store(grid.classes + cell, now);
            if (difference) compare((class_pair){old, now}, &last, materials, difference);
        }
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

/* `cell` starts a byte. Gives the bits that flipped. */
TL_INLINE uint64_t copy_word(const tl_grid *grid, const tl_materials *materials, int class_count, uint8_t *bits,
                             size_t cell, uint64_t wanted, int flag) {
    uint64_t word;
    memcpy(&word, bits + cell / 8, sizeof word);
    const uint64_t flips = (word & wanted) ^ flag_word(grid, materials, class_count, cell, wanted, flag);
    word ^= flips;
    memcpy(bits + cell / 8, &word, sizeof word);
    return flips;
}

TL_INLINE tl_rect copy_rows(const tl_grid *grid, const tl_materials *materials, int class_count, tl_rect area,
                            uint8_t *restrict bits, int flag) {
    int top = tl_bottom(area), bottom = area.y;
    tl_descent descent = tl_descent_from(grid, area.x, area.y);
    for (int y = area.y; y < tl_bottom(area); y++) {
        const size_t start = tl_descend(&descent), end = start + (size_t)area.width;
        size_t cell = start - start % 8;
        uint64_t flips = 0, wanted = UINT64_MAX << start % 8;
        if (end - cell > WORD) {
            flips = copy_word(grid, materials, class_count, bits, cell, wanted, flag), wanted = UINT64_MAX;
            for (cell += WORD; end - cell > WORD; cell += WORD)
                flips |= copy_word(grid, materials, class_count, bits, cell, UINT64_MAX, flag);
        }
        flips |=
            copy_word(grid, materials, class_count, bits, cell, wanted & UINT64_MAX >> (WORD - (end - cell)), flag);
        top = tl_min(top, flips ? y : top), bottom = flips ? y + 1 : bottom;
    }
    return tl_between(area.x, top, tl_right(area), bottom);
}

static tl_rect copy_flag(tl_grid *to, const tl_materials *materials, tl_rect area, tl_bit_plane plane, int flag) {
    const tl_grid grid = *to;
    if (materials->class_count <= TL_LANE) return copy_rows(&grid, materials, TL_LANE, area, grid.bits[plane], flag);
    return copy_rows(&grid, materials, materials->class_count, area, grid.bits[plane], flag);
}

static bool is_dark(const tl_grid *grid, int plane, tl_rect area) {
    /* The middle cell alone usually shows any light. */
    if (grid->levels[plane][tl_grid_cell(grid, area.x + area.width / 2, area.y + area.height / 2)]) return false;
    tl_bytes light = tl_bytes_of(0);
    for (int x = 0; x < area.width; x += TL_SIMD_BYTES) {
        tl_bytes strip = tl_bytes_of(0);
        for (int y = area.y; y < tl_bottom(area); y++)
            strip = tl_bytes_or(strip, tl_bytes_load(grid->levels[plane] + tl_grid_cell(grid, area.x + x, y)));
        light = tl_bytes_or(light, tl_bytes_and(strip, first_bytes(area.width - x)));
    }
    return !tl_bytes_any(light);
}

static tl_rect box_around(const int *x, const int *y, int count) {
    int left = x[0], right = left, top = y[0], bottom = top;
    for (int i = 0; i < count; i++)
        left = tl_min(left, x[i]), right = tl_max(right, x[i]), top = tl_min(top, y[i]), bottom = tl_max(bottom, y[i]);
    return tl_between(left, top, right + 1, bottom + 1);
}

const tl_row_kernel TL_KERNEL(tl_rows) = {classify, copy_flag, flag_bits, is_dark, box_around};
