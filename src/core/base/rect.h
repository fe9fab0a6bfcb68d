/* Integer and rectangle arithmetic. Callers keep coordinates within TL_MAX_COORDINATE, give or take a reach. */
#ifndef TL_BASE_RECT_H
#define TL_BASE_RECT_H

#include <tilelight/tilelight.h>

static inline int tl_min(int a, int b) { return a < b ? a : b; }
static inline int tl_max(int a, int b) { return a > b ? a : b; }
static inline int tl_clamp(int value, int low, int high) { return tl_min(tl_max(value, low), high); }
static inline int tl_ceil_div(int value, int divisor) { return (value + divisor - 1) / divisor; }
static inline int tl_round_up(int value, int multiple) { return tl_ceil_div(value, multiple) * multiple; }

/* For values that fit an int. */
static inline int tl_floor(double value) { return (int)value - (value < (int)value); }

/* The remainder in 0..divisor-1, also of a negative value. */
static inline int tl_wrap(int value, int divisor) {
    const int rest = value % divisor;
    return rest < 0 ? rest + divisor : rest;
}

typedef struct {
    int start, length;
} tl_span;

static inline int tl_right(tl_rect r) { return r.x + r.width; }
static inline int tl_bottom(tl_rect r) { return r.y + r.height; }
static inline bool tl_is_empty(tl_rect r) { return r.width <= 0 || r.height <= 0; }
static inline size_t tl_area(tl_rect r) { return (size_t)r.width * (size_t)r.height; }

static inline tl_rect tl_between(int left, int top, int right, int bottom) {
    return (tl_rect){left, top, right - left, bottom - top};
}

static inline tl_rect tl_grow(tl_rect r, int margin) {
    return (tl_rect){r.x - margin, r.y - margin, r.width + 2 * margin, r.height + 2 * margin};
}

/* About the diagonal: x and y change places. */
static inline tl_rect tl_turned(tl_rect r) { return (tl_rect){r.y, r.x, r.height, r.width}; }

static inline tl_rect tl_intersect(tl_rect a, tl_rect b) {
    return tl_between(tl_max(a.x, b.x), tl_max(a.y, b.y), tl_min(tl_right(a), tl_right(b)),
                      tl_min(tl_bottom(a), tl_bottom(b)));
}

static inline tl_rect tl_unite(tl_rect a, tl_rect b) {
    if (tl_is_empty(a)) return b;
    if (tl_is_empty(b)) return a;
    return tl_between(tl_min(a.x, b.x), tl_min(a.y, b.y), tl_max(tl_right(a), tl_right(b)),
                      tl_max(tl_bottom(a), tl_bottom(b)));
}

static inline bool tl_overlaps(tl_rect a, tl_rect b) { return !tl_is_empty(tl_intersect(a, b)); }

/* Safe for any x and y. */
static inline bool tl_has_cell(tl_rect r, int x, int y) {
    return (unsigned)x - (unsigned)r.x < (unsigned)r.width && (unsigned)y - (unsigned)r.y < (unsigned)r.height;
}

static inline bool tl_contains(tl_rect outer, tl_rect inner) {
    return inner.x >= outer.x && inner.y >= outer.y && tl_right(inner) <= tl_right(outer) &&
           tl_bottom(inner) <= tl_bottom(outer);
}

/* The parts of `area` that are outside `hole`. Gives how many there are. */
static inline int tl_rect_minus(tl_rect area, tl_rect hole, tl_rect parts[4]) {
    tl_rect kept = tl_intersect(area, hole);
    if (tl_is_empty(kept)) kept = (tl_rect){area.x, area.y, 0, 0};
    const tl_rect sides[] = {tl_between(area.x, area.y, tl_right(area), kept.y),
                             tl_between(area.x, tl_bottom(kept), tl_right(area), tl_bottom(area)),
                             tl_between(area.x, kept.y, kept.x, tl_bottom(kept)),
                             tl_between(tl_right(kept), kept.y, tl_right(area), tl_bottom(kept))};
    int count = 0;
    for (int i = 0; i < 4; i++)
        if (!tl_is_empty(sides[i])) parts[count++] = sides[i];
    return count;
}

#endif
