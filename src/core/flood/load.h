/* Fills a sheet from a window's cells. */
#ifndef TL_FLOOD_LOAD_H
#define TL_FLOOD_LOAD_H

#include "flood/diamond.h"
#include "flood/round.h"

typedef enum { FROM_STAGE, FROM_GRID, FROM_SHEET /* the classes that the lead left there */ } cell_origin;

/* What is constant in one copy of the loading. */
typedef struct {
    bool round;
    cell_origin origin;
    bool has_few_classes;
    bool is_daylight; /* set only with few classes: the sky from above, whose sources are the same in every channel */
} loading;

/* For round spread. A vector that is not all 0 stands for true. */
typedef struct {
    tl_bytes has_new_costs, has_new_light; /* unless known to be the lead's */
    tl_bytes has_glow;
    tl_bytes brightest; /* of the floors, in some byte */
} findings;

typedef struct {
    tl_bytes level, cost, source, live;
} cell_vector;

TL_INLINE void note_round_cells(const sheet *s, int at, cell_vector cells, tl_bytes step, loading how,
                                findings *found) {
    if (how.origin != FROM_GRID)
        found->has_new_costs = tl_bytes_or(found->has_new_costs, tl_bytes_xor(s->cost[at], cells.cost));
    if (how.origin != FROM_SHEET) s->live[at] = cells.live;
    else if (how.is_daylight)
        found->has_new_light = tl_bytes_or(found->has_new_light, tl_bytes_xor(s->lead_old_level[at], cells.level));
    if (!how.is_daylight)
        found->has_glow = tl_bytes_or(found->has_glow, tl_bytes_min(cells.source, tl_bytes_minus(cells.cost, step)));
    const tl_bytes floor = tl_bytes_choose(cells.live, cells.source, cells.level);
    found->brightest = tl_bytes_max(found->brightest, floor);
    s->cost[at] = cells.cost, s->floor[at] = floor;
}

TL_INLINE void load_classes(tl_bytes *classes, const sheet *s, const tl_cells *cells, int line, loading how,
                            int phases) {
    if (how.origin == FROM_SHEET) {
        EACH_PHASE(k) classes[k] = s->classes[line * phases + k];
        fetch_next_channel(cells, line, phases);
        return;
    }
    const uint8_t *row = cells->classes + (size_t)line * cells->stride;
    load_line(classes, row, lane_gap(s, cells), phases);
    fetch_next_window(row, lane_gap(s, cells), phases);
    if (how.round) EACH_PHASE(k) s->classes[line * phases + k] = classes[k];
}

TL_INLINE findings load_as(const sheet *s, const tl_plane *plane, const tl_window *window, loading how, int phases) {
    const tl_cells cells = window->cells;
    tl_few_classes few;
    const tl_cell_rules rules =
        how.has_few_classes ? tl_few_cell_rules_of(plane, &few, how.is_daylight) : tl_cell_rules_of(plane);
    const tl_bytes zero = tl_bytes_of(0), step = tl_bytes_of(plane->step);
    findings found = {zero, tl_bytes_of(how.origin == FROM_SHEET && how.is_daylight ? 0 : 255), zero, zero};
    tl_bytes open[MAX_PHASES], rows = s->first_rows;
    EACH_PHASE(k) open[k] = zero;
    if (how.origin != FROM_STAGE && rules.from_above) load_open_rows(open, cells.first_shade, window->frame.y, phases);
    for (int i = 0; i < s->lines; i++, rows = next_rows(rows)) {
        const size_t row = (size_t)i * cells.stride, gap = lane_gap(s, &cells);
        tl_bytes level[MAX_PHASES], cost[MAX_PHASES], source[MAX_PHASES], classes[MAX_PHASES];
        load_line(level, cells.levels + row, gap, phases);
        if (how.origin == FROM_STAGE) {
            load_line(cost, cells.costs + row, gap, phases);
            load_line(source, cells.sources + row, gap, phases);
        } else {
            load_classes(classes, s, &cells, i, how, phases);
            EACH_PHASE(k) cost[k] = tl_costs_of(&rules, classes[k]);
            EACH_PHASE(k) source[k] = tl_sources_of(&rules, classes[k], open[k], rows);
        }
        EACH_PHASE(k) {
            const int at = i * phases + k;
            const tl_bytes held = are_held(s, rows, k);
            const tl_bytes live = how.origin == FROM_SHEET ? s->live[at] : tl_bytes_xor(held, tl_bytes_of(255));
            s->old_level[at] = level[k], s->source[at] = source[k];
            if (how.round)
                note_round_cells(s, at, (cell_vector){level[k], cost[k], source[k], live}, step, how, &found);
            else start_diamond_cell(s, at, level[k], cost[k], source[k], held, step);
        }
    }
    return found;
}

TL_INLINE findings load_by_class(const sheet *s, const tl_plane *plane, const tl_window *window, bool round,
                                 cell_origin origin, int phases) {
    if (plane->materials->class_count > TL_LANE)
        return load_as(s, plane, window, (loading){round, origin, false, false}, phases);
    return plane->from_above ? load_as(s, plane, window, (loading){round, origin, true, true}, phases)
                             : load_as(s, plane, window, (loading){round, origin, true, false}, phases);
}

TL_INLINE findings load(const sheet *s, const tl_plane *plane, const tl_window *window, bool round, int phases) {
    if (!window->cells.classes) return load_as(s, plane, window, (loading){round, FROM_STAGE, false, false}, phases);
    return round && window->turn > 0 ? load_by_class(s, plane, window, round, FROM_SHEET, phases)
                                     : load_by_class(s, plane, window, round, FROM_GRID, phases);
}

#endif
