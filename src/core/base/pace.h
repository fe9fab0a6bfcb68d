/* An update's budget, as the layers see it. They are called with growing ranges, so that all work near the
 * focus comes before any that is far from it. */
#ifndef TL_BASE_PACE_H
#define TL_BASE_PACE_H

#include "base/rect.h"

typedef struct {
    const tl_budget *budget; /* null: do everything, in any order */
    int focus_x, focus_y;    /* inside the world */
    int wrap_width;          /* 0 without wrap_x */
    int range;               /* leave work that is farther from the focus than this */
    bool has_stepped, stopped;
} tl_pace;

/* Ask before each step, and only when there is one to take. With the presets a step is under 0.1 ms. */
static inline bool tl_pace_allows(tl_pace *pace) {
    if (pace->budget && pace->has_stepped && !pace->stopped)
        pace->stopped = pace->budget->should_stop(pace->budget->user);
    pace->has_stepped = true;
    return !pace->stopped;
}

/* Cells from the focus to the area, along the farther axis. The area is in or near the world. */
static inline int tl_pace_distance(const tl_pace *pace, tl_rect area) {
    int across = tl_max(area.x - pace->focus_x, pace->focus_x - tl_right(area) + 1);
    if (pace->wrap_width) across = tl_min(across, pace->wrap_width - across - area.width + 1);
    return tl_max(tl_max(across, 0), tl_max(area.y - pace->focus_y, pace->focus_y - tl_bottom(area) + 1));
}

#endif
