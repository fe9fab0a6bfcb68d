#include "level/light/daylight.h"

#include "level/meaning/words.h"

enum { LEVELS_ABOVE = 3 };

/* A column is open to the sky only if it also runs through the levels above. */
static tl_result find_openings(const layout *plan, int levels_above, bool *openings) {
    const level *place = plan->level;
    layout upper = {0};
    bool *upper_openings = NULL;
    tl_result result = TL_OK;
    for (int column = 0; result == TL_OK && column < plan->columns; column++) {
        openings[column] = layout_role(plan, column, 0) != ROLE_SOLID;
        if (!openings[column] || place->linear || levels_above == 0) continue;
        const int x = layout_centre_x(plan, column);
        const level *above = project_neighbour(plan->meaning->project, place, x, -1);
        if (!above || above->world_y + above->height > place->world_y) continue;
        if (above != upper.level) {
            layout_free(&upper);
            TRY(layout_create(plan->meaning, above, &upper));
            upper_openings = arena_zeroed(&upper.pool, (size_t)upper.columns, sizeof(bool));
            result = upper_openings ? find_openings(&upper, levels_above - 1, upper_openings) : TL_ERROR_MEMORY;
        }
        if (result != TL_OK || !upper_openings) break;
        const int there = (int)layout_cell_x(&upper, x + place->world_x - above->world_x);
        openings[column] = upper_openings[there];
        for (int row = 0; row < upper.rows; row++) openings[column] &= layout_role(&upper, there, row) != ROLE_SOLID;
    }
    layout_free(&upper);
    return result;
}

static bool walled_in(const layout *plan) {
    int walls = 0;
    for (int x = 0; x < plan->columns; x++)
        walls += role_blocks(layout_role(plan, x, 0)) + role_blocks(layout_role(plan, x, plan->rows - 1));
    for (int y = 0; y < plan->rows; y++)
        walls += role_blocks(layout_role(plan, 0, y)) + role_blocks(layout_role(plan, plan->columns - 1, y));
    return 10 * walls >= 8 * 2 * (plan->columns + plan->rows);
}

#define INDOOR_WORDS "dungeon cave cavern crypt cellar basement mine tomb sewer indoor interior inside underground"

static bool is_indoors(const level *place) {
    for (int i = 0; i < place->fields.count; i++) {
        const field *item = &place->fields.items[i];
        if (item->type == FIELD_BOOL && item->count && has_word(item->name, "dark " INDOOR_WORDS))
            return item->values->number != 0;
    }
    return has_word(place->name, INDOOR_WORDS);
}

static void guess_sky(const layout *plan, daylight *day) {
    level_guess *about = &day->guess;
    if (about->ruled & RULED_SKY) {
        about->reason = "a rule";
    } else if (about->view == VIEW_SIDE && memchr(day->openings, true, (size_t)plan->columns)) {
        about->sky = SKY_ABOVE;
        about->reason = "its top is open";
    } else if (day->own_light && (about->view == VIEW_SIDE || is_indoors(plan->level) || walled_in(plan))) {
        about->sky = SKY_NONE;
        about->reason = "it is closed and has its own light";
    } else {
        about->sky = SKY_EVERYWHERE;
        about->reason = day->own_light ? "it is outdoors" : "it has no light of its own";
    }
    if (!(about->ruled & RULED_FILL)) about->fill = day->own_light ? 0.625F : 0.75F;
}

tl_result daylight_guess(layout *plan, daylight *out) {
    const size_t count = (size_t)plan->columns * (size_t)plan->rows;
    *out = (daylight){.guess = plan->meaning->levels[plan->level->index],
                      .openings = arena_zeroed(&plan->pool, (size_t)plan->columns, sizeof(bool)),
                      .own_light = plan->light_count > 0 || memchr(plan->roles, ROLE_LAVA, count)};
    if (!out->openings) return TL_ERROR_MEMORY;
    TRY(find_openings(plan, LEVELS_ABOVE, out->openings));
    guess_sky(plan, out);
    return TL_OK;
}

/* Whether what lies behind the level's tiles is a picture of the sky. */
static bool backdrop_is_sky(const layout *plan) {
    const level *place = plan->level;
    const tl_rgb color = color_to_rgb(place->color);
    bool has_tiles = false;
    for (int i = 0; i < place->layer_count; i++) has_tiles |= place->layers[i].tile_count > 0;
    return place->background.file || (has_tiles && color.b > 0.65F && color.b > color.r + 0.1F);
}

static bool shows_backdrop(const layout *plan, const image *terrain, int column, int row) {
    const tl_rect area = layout_cell_pixels(plan, column, row);
    return image_at(terrain, area.x + area.width / 2, area.y + area.height / 2)[3] < 128;
}

/* Spreads from the openings through the air, and lights the cells in which the sky is to be seen. */
static tl_result light_visible_sky(const layout *plan, const daylight *day, const image *terrain, bool *sunny) {
    const int columns = plan->columns, count = columns * plan->rows;
    const bool backdrop = backdrop_is_sky(plan);
    if (!backdrop && !memchr(plan->roles, ROLE_SKY, (size_t)count)) return TL_OK;
    int *queue = memory_zeroed((size_t)count, sizeof(int) + sizeof(bool)), queued = 0;
    if (!queue) return TL_ERROR_MEMORY;
    bool *reached = (bool *)(queue + count);
    for (int x = 0; x < columns; x++)
        if (day->openings[x]) reached[queue[queued++] = x] = true;
    for (int next = 0; next < queued; next++) {
        const int i = queue[next], x = i % columns;
        const role what = (role)plan->roles[i];
        if (what != ROLE_ROOF && (backdrop || what == ROLE_SKY) && shows_backdrop(plan, terrain, x, i / columns))
            sunny[i] = true;
        const int around[] = {x > 0 ? i - 1 : -1, x + 1 < columns ? i + 1 : -1, i - columns, i + columns};
        for (int k = 0; k < 4; k++) {
            const int other = around[k];
            if (other < 0 || other >= count || reached[other] || role_blocks((role)plan->roles[other])) continue;
            reached[queue[queued++] = other] = true;
        }
    }
    memory_free(queue);
    return TL_OK;
}

static bool lets_sun_through(role what) { return !role_blocks(what) && what != ROLE_WATER && what != ROLE_LAVA; }

tl_result daylight_cells(const layout *plan, const daylight *day, const image *terrain, bool *sunny) {
    const int columns = plan->columns;
    const bool roofs_count = day->guess.view == VIEW_TOP_DOWN;
    for (int i = 0; i < columns * plan->rows; i++) {
        const role what = (role)plan->roles[i];
        if (day->guess.sky == SKY_EVERYWHERE) sunny[i] = what != ROLE_SOLID && (what != ROLE_ROOF || !roofs_count);
        else if (day->guess.sky == SKY_NONE) sunny[i] = false;
        else sunny[i] = lets_sun_through(what) && (i < columns ? day->openings[i] : sunny[i - columns]);
    }
    return day->guess.sky == SKY_ABOVE ? light_visible_sky(plan, day, terrain, sunny) : TL_OK;
}
