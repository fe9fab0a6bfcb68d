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
    uint64_t changed = tl_bytes_equal_bits(cells.old, cells.now) ^ TL_ALL_BYTES;
    while (TL_RARELY(changed &= ~bits_of_pair(cells, *last))) {
        uint8_t olds[TL_SIMD_BYTES], nows[TL_SIMD_BYTES];
        tl_bytes_store(olds, cells.old), tl_bytes_store(nows, cells.now);
        const int was = olds[tl_lowest_bit(changed)], is = nows[tl_lowest_bit(changed)];
        tl_difference_add(difference, tl_difference_between(&materials->traits[was & TL_CLASS_MASK],
                                                            &materials->traits[is & TL_CLASS_MASK], is & TL_COVERED));
        *last = (class_pair){tl_bytes_of(was), tl_bytes_of(is)};
    }
}

/* What classifying keeps from vector to vector. */
typedef struct {
    const uint8_t *class_of;
    int small_ids, highest;
    tl_bytes too_large, highest_small;
    class_pair last;
} classifier;

/* The first `count` cells, for which `inside` is 255. */
TL_INLINE void classify_vector(classifier *c, const tl_tile *tiles, uint8_t *classes, int count, tl_bytes inside,
                               const tl_materials *materials, tl_difference *difference) {
    const tl_bytes ids = tl_bytes_and(tl_bytes_narrow(tiles), inside);
    tl_bytes found;
    if (TL_RARELY(tl_bytes_any(tl_bytes_and(ids, c->too_large)))) {
        uint8_t singles[TL_SIMD_BYTES] = {0};
        c->highest = tl_max(c->highest, look_up_singly(singles, tiles, count, materials));
        found = tl_bytes_load(singles);
    } else {
        c->highest_small = tl_bytes_max(c->highest_small, ids);
        found = tl_bytes_look_up(c->class_of, c->small_ids, ids);
    }
    const tl_bytes old = tl_bytes_load(classes), replaced = tl_bytes_and(inside, tl_bytes_of(TL_CLASS_MASK));
    const tl_bytes now = tl_bytes_or(tl_bytes_without(old, replaced), tl_bytes_and(found, replaced));
    tl_bytes_store(classes, now);
    if (difference) compare((class_pair){old, now}, &c->last, materials, difference);
}

TL_INLINE tl_tile classify_rows(const tl_grid *grid, const tl_materials *materials, int small_ids, tl_rect area,
                                tl_difference *difference) {
    const tl_tile *tiles = grid->tiles;
    uint8_t *classes = grid->classes;
    const int rest = (area.width - 1) % TL_SIMD_BYTES + 1;
    const tl_bytes zero = tl_bytes_of(0), last_inside = first_bytes(rest);
    classifier c = {materials->class_of, small_ids, 0, tl_bytes_of(small_ids <= TL_LANE ? -TL_LANE : -TL_CLASSES), zero,
                    {zero, zero}};
    tl_descent rows = tl_descent_from(grid, area.x, area.y);
    for (int y = 0; y < area.height; y++) {
        size_t cell = tl_descend(&rows);
        for (const size_t end = cell + (size_t)(area.width - rest); cell < end; cell += TL_SIMD_BYTES)
            classify_vector(&c, tiles + cell, classes + cell, TL_SIMD_BYTES, tl_bytes_of(255), materials, difference);
        classify_vector(&c, tiles + cell, classes + cell, rest, last_inside, materials, difference);
    }
    return (tl_tile)tl_max(c.highest, tl_bytes_largest(c.highest_small));
}

static tl_tile classify(tl_grid *grid, const tl_materials *materials, tl_rect area, tl_difference *difference) {
    const int ids = materials->small_id_count;
    if (ids > TL_LANE) return classify_rows(grid, materials, ids, area, difference);
    if (!difference) return classify_rows(grid, materials, tl_min(ids, TL_LANE), area, NULL);
    return classify_rows(grid, materials, tl_min(ids, TL_LANE), area, difference);
}

/* One flag of every class. */
typedef struct {
    const tl_materials *materials;
    const uint8_t *flags;
    int class_count, flag;
    simde__m128i shift; /* that takes the flag to the top of its byte */
} flag_table;

TL_INLINE flag_table flag_table_of(const tl_materials *materials, int flag) {
    return (flag_table){materials, materials->flags, materials->class_count, flag,
                        simde_mm_cvtsi32_si128(7 - tl_lowest_bit((uint64_t)flag))};
}

TL_INLINE uint64_t flag_word(const tl_grid *grid, const flag_table *table, size_t cell, uint64_t wanted) {
    uint64_t bits = 0, others = 0;
    TL_UNROLL
    for (int x = 0; x < WORD; x += TL_SIMD_BYTES) {
        if (x > 0 && !(wanted >> x)) continue;
        const tl_bytes classes = tl_bytes_and(tl_bytes_load(grid->classes + cell + x), tl_bytes_of(TL_CLASS_MASK));
        const tl_bytes flags = tl_bytes_look_up(table->flags, table->class_count, classes);
        bits |= tl_bytes_top_bits(TL_OP(sll_epi16)(flags, table->shift)) << x;
        if (table->class_count == TL_CLASSES) others |= tl_bytes_equal_bits(classes, tl_bytes_of(TL_CLASS_OTHER)) << x;
    }
    for (others &= wanted; others; others &= others - 1) {
        const int x = tl_lowest_bit(others);
        const tl_kind *kind = tl_kind_of(table->materials, grid->tiles[cell + (size_t)x]);
        bits |= (uint64_t)((kind->traits.flags & table->flag) != 0) << x;
    }
    return bits & wanted;
}

static uint64_t flag_bits(const tl_grid *grid, const tl_materials *materials, size_t cell, int count, int flag) {
    const flag_table table = flag_table_of(materials, flag);
    return flag_word(grid, &table, cell, lowest_bits(count));
}

/* The wanted cells end within a word of the byte that has `cell`. Gives the bits that flipped. */
TL_INLINE uint64_t copy_word(const tl_grid *grid, const flag_table *table, uint8_t *bits, size_t cell,
                             uint64_t wanted) {
    uint64_t word;
    memcpy(&word, bits + cell / 8, sizeof word);
    const uint64_t flips = (word >> cell % 8 & wanted) ^ flag_word(grid, table, cell, wanted);
    word ^= flips << cell % 8;
    memcpy(bits + cell / 8, &word, sizeof word);
    return flips;
}

TL_INLINE uint64_t copy_long_row(const tl_grid *grid, const flag_table *table, uint8_t *bits, size_t start,
                                 size_t end) {
    size_t byte = (start + TL_BITS_AT_ONCE) / 8;
    uint64_t flips = copy_word(grid, table, bits, start, lowest_bits((int)(byte * 8 - start)));
    for (; byte * 8 + WORD < end; byte += WORD / 8) flips |= copy_word(grid, table, bits, byte * 8, UINT64_MAX);
    return flips | copy_word(grid, table, bits, byte * 8, lowest_bits((int)(end - byte * 8)));
}

TL_INLINE tl_rect copy_rows(const tl_grid *grid, const flag_table *table, tl_rect area, uint8_t *bits, bool is_wide) {
    int top = tl_bottom(area), bottom = area.y;
    tl_descent descent = tl_descent_from(grid, area.x, area.y);
    const uint64_t wanted = lowest_bits(area.width);
    for (int y = area.y; y < tl_bottom(area); y++) {
        const size_t start = tl_descend(&descent);
        if (is_wide ? copy_long_row(grid, table, bits, start, start + (size_t)area.width)
                    : copy_word(grid, table, bits, start, wanted))
            top = tl_min(top, y), bottom = y + 1;
    }
    return tl_between(area.x, top, tl_right(area), bottom);
}

static tl_rect copy_flag(tl_grid *to, const tl_materials *materials, tl_rect area, tl_bit_plane plane, int flag) {
    /* Copies stay in registers. */
    const tl_grid grid = *to;
    uint8_t *bits = to->bits[plane], few_flags[TL_LANE];
    flag_table table = flag_table_of(materials, flag);
    const bool is_wide = area.width > TL_BITS_AT_ONCE;
    if (table.class_count > TL_LANE) return copy_rows(&grid, &table, area, bits, is_wide);
    table.flags = memcpy(few_flags, table.flags, TL_LANE), table.class_count = TL_LANE;
    return is_wide ? copy_rows(&grid, &table, area, bits, true) : copy_rows(&grid, &table, area, bits, false);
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
