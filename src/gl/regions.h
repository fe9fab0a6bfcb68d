/* A short list of rectangles that covers all that was added to it. */
#ifndef TL_GL_REGIONS_H
#define TL_GL_REGIONS_H

#include "base/rect.h"

/* An area that lines up with a listed one joins it. Once the list is full, the last one grows. */
static inline void tl_regions_add(tl_rect *regions, size_t *count, size_t capacity, tl_rect area) {
    for (size_t i = 0; i < *count; i++) {
        const tl_rect both = tl_unite(regions[i], area);
        if (i + 1 == capacity || tl_area(both) <= tl_area(regions[i]) + tl_area(area)) {
            regions[i] = both;
            return;
        }
    }
    regions[(*count)++] = area;
}

enum { TL_MAX_STALE_AREAS = 12 };

/* Samples whose light must be mixed again. */
typedef struct {
    tl_rect areas[TL_MAX_STALE_AREAS];
    size_t count;
} tl_stale;

#endif
