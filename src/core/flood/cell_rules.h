/* Costs and sources from classes, a vector of cells at a time. */
#ifndef TL_FLOOD_CELL_RULES_H
#define TL_FLOOD_CELL_RULES_H

#include "base/bytes.h"
#include "flood/window.h"

typedef struct {
    const uint8_t *costs, *sources;
    int class_count;
    bool from_above;
    tl_bytes class_and_cover; /* the bits that bear on a source: TL_COVERED looks up 0 */
    tl_bytes daylight;
} tl_cell_rules;

TL_INLINE tl_cell_rules tl_cell_rules_of(const tl_plane *plane) {
    const tl_materials *materials = plane->materials;
    return (tl_cell_rules){materials->cost[plane->index],
                           materials->source[plane->index],
                           materials->class_count,
                           plane->from_above,
                           tl_bytes_of(TL_CLASS_MASK | (plane->from_behind ? TL_COVERED : 0)),
                           tl_bytes_of(plane->max_level)};
}

/* With no more classes than a lane holds. Copies of their tables stay in registers. */
typedef struct {
    uint8_t costs[TL_LANE], sources[TL_LANE];
} tl_few_classes;

TL_INLINE tl_cell_rules tl_few_cell_rules_of(const tl_plane *plane, tl_few_classes *copies, bool from_above) {
    tl_cell_rules rules = tl_cell_rules_of(plane);
    rules.costs = memcpy(copies->costs, rules.costs, TL_LANE);
    rules.sources = memcpy(copies->sources, rules.sources, TL_LANE);
    rules.class_count = tl_min(rules.class_count, TL_LANE), rules.from_above = from_above;
    return rules;
}

/* How many rows of each column, from `top` down, have direct sky light; at most 255. */
TL_INLINE void tl_count_open_rows(uint8_t *open_rows, const int *first_shade, int columns, int top) {
    for (int x = 0; x < columns; x += TL_LANE) {
        simde__m128i rows[4];
        TL_UNROLL
        for (int i = 0; i < 4; i++)
            rows[i] = simde_mm_sub_epi32(tl_lane_load(first_shade + x + 4 * i), simde_mm_set1_epi32(top));
        tl_lane_store(open_rows + x, simde_mm_packus_epi16(simde_mm_packs_epi32(rows[0], rows[1]),
                                                           simde_mm_packs_epi32(rows[2], rows[3])));
    }
}

TL_INLINE tl_bytes tl_costs_of(const tl_cell_rules *rules, tl_bytes classes) {
    return tl_bytes_look_up(rules->costs, rules->class_count, tl_bytes_and(classes, tl_bytes_of(TL_CLASS_MASK)));
}

/* `rows` counts from the top that `open_rows` does. */
TL_INLINE tl_bytes tl_sources_of(const tl_cell_rules *rules, tl_bytes classes, tl_bytes open_rows, tl_bytes rows) {
    if (rules->from_above) return tl_bytes_where(tl_bytes_minus(open_rows, rows), rules->daylight);
    return tl_bytes_look_up(rules->sources, rules->class_count, tl_bytes_and(classes, rules->class_and_cover));
}

#endif
