#include "game/systems/ground.h"

#include "game/systems/spaces.h"

/* Cells; a box that rests against a cell does not overlap it. */
#define SKIN 1e-6

static bool touch(const level *a, const level *b) {
    const int64_t x = (int64_t)b->world_x - a->world_x, y = (int64_t)b->world_y - a->world_y;
    return a != b && a->world == b->world && a->depth == b->depth && x <= a->width && x >= -b->width &&
           y <= a->height && y >= -b->height;
}

static tl_result add_neighbours(const meaning *sense, const level *place, ground *land) {
    const level *first = sense->project->levels, *end = first + sense->project->level_count;
    for (const level *other = first; other < end; other++) {
        /* In a list from top to bottom, a pit does not lead to the next level. */
        const bool only_listed = place->linear && !land->top_down && other->world_y != place->world_y;
        if (!touch(place, other) || only_listed) continue;
        layout *all = arena_grow(&land->plan.pool, land->neighbours, land->neighbour_count, sizeof *all);
        if (!all) return TL_ERROR_MEMORY;
        land->neighbours = all;
        TRY(layout_create(sense, other, &all[land->neighbour_count]));
        land->neighbour_count++;
    }
    return TL_OK;
}

tl_result ground_create(const meaning *sense, const level *place, ground *out) {
    *out = (ground){.top_down = true};
    TRY(layout_create(sense, place, &out->plan));
    for (int i = 0; sense->levels[place->index].view == VIEW_SIDE && i < out->plan.columns * out->plan.rows; i++)
        if (role_blocks((role)out->plan.roles[i]) || out->plan.roles[i] == ROLE_ONE_WAY) out->top_down = false;
    tl_result result = spaces_find_main(&out->plan, &out->in_main_space);
    if (result == TL_OK) result = add_neighbours(sense, place, out);
    if (result != TL_OK) ground_free(out);
    return result;
}

void ground_free(ground *land) {
    for (int i = 0; i < land->neighbour_count; i++) layout_free(&land->neighbours[i]);
    layout_free(&land->plan);
    *land = (ground){0};
}

const layout *ground_neighbour_at(const ground *land, double x, double y) {
    const level *place = land->plan.level;
    const level *next = project_neighbour(land->plan.meaning->project, place, (int)floor(x), (int)floor(y));
    for (int i = 0; i < land->neighbour_count; i++)
        if (land->neighbours[i].level == next) return &land->neighbours[i];
    return NULL;
}

static role role_of(const ground *land, int column, int row) {
    const layout *plan = &land->plan;
    if (column >= 0 && row >= 0 && column < plan->columns && row < plan->rows) return layout_role(plan, column, row);
    const level *place = plan->level;
    const int x = layout_centre_x(plan, column);
    const int y = layout_centre_y(plan, row);
    const layout *other = ground_neighbour_at(land, x, y);
    if (other)
        return layout_role_at(other, x + place->world_x - other->level->world_x,
                              y + place->world_y - other->level->world_y);
    if (land->top_down || column < 0 || column >= plan->columns) return ROLE_SOLID;
    /* A wall that reaches the top goes on up, so that nobody gets onto the roof of a closed level. */
    return row < 0 && role_blocks(layout_role(plan, column, 0)) ? ROLE_SOLID : ROLE_NONE;
}

role ground_role_at(const ground *land, double x, double y) {
    return role_of(land, (int)floor(layout_cell_x(&land->plan, x)), (int)floor(layout_cell_y(&land->plan, y)));
}

/* Inclusive. */
typedef struct {
    int left, top, right, bottom;
} cell_range;

static cell_range cells_of(const layout *plan, box area) {
    return (cell_range){
        (int)floor(layout_cell_x(plan, area.left) + SKIN), (int)floor(layout_cell_y(plan, area.top) + SKIN),
        (int)floor(layout_cell_x(plan, area.right) - SKIN), (int)floor(layout_cell_y(plan, area.bottom) - SKIN)};
}

static bool any_stops(const ground *land, cell_range cells, bool on_platforms) {
    for (int row = cells.top; row <= cells.bottom; row++)
        for (int column = cells.left; column <= cells.right; column++) {
            const role what = role_of(land, column, row);
            if (role_blocks(what) || (on_platforms && what == ROLE_ONE_WAY)) return true;
            if (on_platforms && what == ROLE_LADDER && role_of(land, column, row - 1) != ROLE_LADDER) return true;
        }
    return false;
}

bool ground_has_room(const ground *land, box area) { return !any_stops(land, cells_of(&land->plan, area), false); }

double ground_sweep_x(const ground *land, box area, double distance) {
    const layout *plan = &land->plan;
    const cell_range cells = cells_of(plan, area);
    const int step = distance > 0 ? 1 : -1;
    for (int column = (step > 0 ? cells.right : cells.left) + step;; column += step) {
        const double gap =
            plan->origin_x + (column + (step < 0)) * plan->cell_size - (step > 0 ? area.right : area.left);
        if (gap * step >= distance * step) return distance;
        if (any_stops(land, (cell_range){column, cells.top, column, cells.bottom}, false)) return gap;
    }
}

double ground_sweep_y(const ground *land, box area, double distance, bool on_platforms) {
    const layout *plan = &land->plan;
    const cell_range cells = cells_of(plan, area);
    const int step = distance > 0 ? 1 : -1;
    for (int row = (step > 0 ? cells.bottom : cells.top) + step;; row += step) {
        const double gap = plan->origin_y + (row + (step < 0)) * plan->cell_size - (step > 0 ? area.bottom : area.top);
        if (gap * step >= distance * step) return distance;
        if (any_stops(land, (cell_range){cells.left, row, cells.right, row}, on_platforms && step > 0)) return gap;
    }
}
