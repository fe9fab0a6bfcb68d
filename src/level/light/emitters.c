#include "level/light/emitters.h"

/* Lights are a little too bright, so that they have a core of full colour. */
static const float LIGHT_GAIN = 1.3F;

/* Lights its own cells and no others. */
static const float NO_REACH = 0.25F;

static tl_result add(layout *plan, emitter_list *list, tl_emitter emitter) {
    if (list->count == TL_MAX_EMITTERS)
        return tl_fail(TL_ERROR_LIMIT, "%s: level %s has more than %d lights, pools of lava and openings to the sky",
                       plan->meaning->project->path, plan->level->name, TL_MAX_EMITTERS);
    tl_emitter *all = arena_grow(&plan->pool, list->items, list->count, sizeof *all);
    if (!all) return TL_ERROR_MEMORY;
    list->items = all;
    all[list->count++] = emitter;
    return TL_OK;
}

/* Clears and gives the rectangle of marks that grows from cell `first`, to the right and then down. */
static tl_rect take_rectangle(const layout *plan, bool *marks, int first) {
    tl_rect area = {first % plan->columns, first / plan->columns, 1, 0};
    bool *row = marks + first;
    while (area.x + area.width < plan->columns && area.width < TL_MAX_EMITTER_SIDE && row[area.width]) area.width++;
    while (area.y + area.height < plan->rows && area.height < TL_MAX_EMITTER_SIDE) {
        row = marks + first + area.height * plan->columns;
        if (memchr(row, false, (size_t)area.width)) break;
        memset(row, false, (size_t)area.width);
        area.height++;
    }
    return area;
}

/* A wide opening is a wide piece of sky, and shines further in. A post does not split it, or the halves would add up.
 */
static tl_result add_openings(layout *plan, const bool *openings, emitter_list *list) {
    enum { WIDEST_POST = 2, CELLS_PER_POST = 6 };
    for (int x = 0; x < plan->columns; x++) {
        if (!openings[x]) continue;
        int width = 1;
        for (int next = 1; x + next < plan->columns && next < TL_MAX_EMITTER_SIDE; next++) {
            const int post = next - width;
            if (post > WIDEST_POST || post * CELLS_PER_POST > width) break;
            if (openings[x + next]) width = next + 1;
        }
        const float reach = fminf(fminf(24 + 8 * (float)width, 3 * (float)plan->rows), TL_MAX_RADIUS);
        TRY(add(plan, list, (tl_emitter){{x, 0, width, 1}, {1, 1, 1}, reach}));
        x += width - 1;
    }
    return TL_OK;
}

/* The sunny cells and the walls that they touch. Past a number of pieces, the walls in between are lit as well. */
static tl_result add_open_sky(layout *plan, const bool *sunny, bool *marks, emitter_list *list) {
    enum { MOST_PIECES = 4096 };
    const int columns = plan->columns, count = columns * plan->rows;
    for (int pass = 0; pass == 0 || (pass == 1 && list->count > MOST_PIECES); pass++) {
        list->count = 0;
        for (int i = 0; i < count; i++) {
            const int x = i % columns;
            const bool touched = (x > 0 && sunny[i - 1]) || (x + 1 < columns && sunny[i + 1]) ||
                                 (i >= columns && sunny[i - columns]) || (i + columns < count && sunny[i + columns]);
            marks[i] = sunny[i] || (plan->roles[i] == ROLE_SOLID && (touched || pass == 1));
        }
        for (int i = 0; i < count && (pass == 1 || list->count <= MOST_PIECES); i++)
            if (marks[i]) TRY(add(plan, list, (tl_emitter){take_rectangle(plan, marks, i), {1, 1, 1}, NO_REACH}));
    }
    return TL_OK;
}

static tl_result add_lava(layout *plan, bool *marks, emitter_list *list) {
    const int count = plan->columns * plan->rows;
    for (int i = 0; i < count; i++) marks[i] = plan->roles[i] == ROLE_LAVA;
    for (int i = 0; i < count; i++) {
        if (!marks[i]) continue;
        const guess *kind = plan->sources[i];
        const tl_rgb color = rgb_scale(color_to_rgb(kind->color), kind->intensity);
        TRY(add(plan, list, (tl_emitter){take_rectangle(plan, marks, i), color, kind->radius}));
    }
    return TL_OK;
}

static tl_result add_all(layout *plan, const daylight *day, const bool *sunny, bool *marks, emitter_list *list) {
    if (day->guess.sky == SKY_ABOVE) TRY(add_openings(plan, day->openings, list));
    if (day->guess.sky == SKY_EVERYWHERE) TRY(add_open_sky(plan, sunny, marks, list));
    list->sky_count = list->count;
    TRY(add_lava(plan, marks, list));
    list->lava_count = list->count - list->sky_count;
    for (int i = 0; i < plan->light_count; i++) {
        const placed_light *light = &plan->lights[i];
        const tl_rect cell = {(int)floorf(light->x), (int)floorf(light->y), 1, 1};
        TRY(add(plan, list, (tl_emitter){cell, rgb_scale(light->color, LIGHT_GAIN), light->radius}));
    }
    return TL_OK;
}

tl_result emitters_find(layout *plan, const daylight *day, const bool *sunny, emitter_list *out) {
    *out = (emitter_list){0};
    bool *marks = memory_zeroed((size_t)plan->columns * (size_t)plan->rows, sizeof *marks);
    if (!marks) return TL_ERROR_MEMORY;
    const tl_result result = add_all(plan, day, sunny, marks, out);
    memory_free(marks);
    return result;
}
