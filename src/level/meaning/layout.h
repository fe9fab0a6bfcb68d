/* One level as light and a player meet it: a grid of cells, and its lights. */
#ifndef LEVEL_MEANING_LAYOUT_H
#define LEVEL_MEANING_LAYOUT_H

#include "level/meaning/meaning.h"

typedef struct {
    float x, y;   /* cells */
    float radius; /* cells */
    tl_rgb color; /* times the intensity */
    const guess *source;
} placed_light;

typedef struct {
    const meaning *meaning;
    const level *level;
    int cell_size;          /* pixels */
    int origin_x, origin_y; /* the pixel at the corner of cell (0, 0): 0, or less in a level whose walls are offset */
    int columns, rows;
    uint8_t *roles;        /* of each cell, ROLE_NONE to ROLE_GLASS */
    const guess **sources; /* what gave each cell its role; may be null */
    placed_light *lights;
    int light_count;
    arena pool;
} layout;

/* On failure there is nothing to free. */
tl_result layout_create(const meaning *sense, const level *place, layout *out);
void layout_free(layout *plan);

/* The part of a cell that lies in the level. */
tl_rect layout_cell_pixels(const layout *plan, int column, int row);

/* Outside the grid is ROLE_NONE. */
static inline role layout_role(const layout *plan, int column, int row) {
    const bool inside = column >= 0 && row >= 0 && column < plan->columns && row < plan->rows;
    return inside ? (role)plan->roles[row * plan->columns + column] : ROLE_NONE;
}

/* The pixel at a cell's centre. */
static inline int layout_centre_x(const layout *plan, int column) {
    return plan->origin_x + column * plan->cell_size + plan->cell_size / 2;
}
static inline int layout_centre_y(const layout *plan, int row) {
    return plan->origin_y + row * plan->cell_size + plan->cell_size / 2;
}

/* From a level's pixels to cells, which are also the coordinates of its tl_world. */
static inline double layout_cell_x(const layout *plan, double x) { return (x - plan->origin_x) / plan->cell_size; }
static inline double layout_cell_y(const layout *plan, double y) { return (y - plan->origin_y) / plan->cell_size; }

static inline role layout_role_at(const layout *plan, double x, double y) {
    return layout_role(plan, (int)floor(layout_cell_x(plan, x)), (int)floor(layout_cell_y(plan, y)));
}

static inline bool role_blocks(role what) { return what == ROLE_SOLID || what == ROLE_GLASS; }

#endif
