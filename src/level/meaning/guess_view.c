/* Guesses whether a project is seen from the side or from above. Evidence for the side is positive. */
#include "level/io/paths.h"
#include "level/meaning/guessing.h"
#include "level/meaning/layout.h"
#include "level/meaning/words.h"

enum { SAMPLED_LEVELS = 24, SAMPLED_CELLS = 1 << 20 };

typedef struct {
    float total, strongest[VIEW_COUNT];
    const char *reasons[VIEW_COUNT];
} verdict;

static void weigh(verdict *votes, float weight, const char *reason) {
    const view_kind view = weight > 0 ? VIEW_SIDE : VIEW_TOP_DOWN;
    votes->total += weight;
    if (fabsf(weight) <= votes->strongest[view]) return;
    votes->strongest[view] = fabsf(weight);
    votes->reasons[view] = reason;
}

static bool any_title_has(const project *game, const char *words) {
    bool found = has_word(path_file_name(game->path), words);
    for (int i = 0; i < game->tileset_count; i++) found |= has_word(game->tilesets[i].name, words);
    for (int i = 0; i < game->image_count; i++) found |= has_word(path_file_name(game->images[i]->path), words);
    return found;
}

static bool any_subject_has(const meaning *sense, const char *words) {
    for (int kind = 0; kind < SUBJECT_COUNT; kind++)
        for (int i = 0; i < sense->counts[kind]; i++)
            if (has_word(sense->guesses[kind][i].name, words)) return true;
    return false;
}

static void weigh_names(const meaning *sense, verdict *votes) {
    if (any_title_has(sense->project, "platformer sidescroller sideview metroidvania"))
        weigh(votes, 5, "the name of the project or a tileset");
    if (any_title_has(sense->project, "topdown overhead")) weigh(votes, -5, "the name of the project or a tileset");
    if (any_title_has(sense->project, "rpg overworld roguelike zelda dungeon town village farm sokoban"))
        weigh(votes, -1.5F, "the name of the project or a tileset");
    if (any_subject_has(sense, "ladder oneway platform jump spring slope")) weigh(votes, 3, "ladders or platforms");
    if (any_subject_has(sense, "sky parallax cloud")) weigh(votes, 2, "a sky");
    if (any_subject_has(sense, "floor walkable road carpet")) weigh(votes, -2, "a floor");
}

typedef struct {
    int entities, standing, hanging, buried;
    int top_solid, bottom_solid, edge_cells;
    double tile_area, solid_area, area;
} shapes;

static bool holds_up(role what) { return role_blocks(what) || what == ROLE_ONE_WAY; }

static void measure(const layout *plan, shapes *seen) {
    for (int i = 0; i < plan->level->entity_count; i++) {
        const entity *thing = &plan->level->entities[i];
        const tl_rect area = thing->area;
        const role what = meaning_of_entity(plan->meaning, thing)->role;
        const bool actor = what == ROLE_NONE || what == ROLE_SPAWN || what == ROLE_EXIT;
        if (!actor || area.width > 3 * plan->cell_size) continue;
        const int weight = what == ROLE_SPAWN ? 3 : 1;
        const double x = area.x + area.width / 2.0, step = plan->cell_size / 2.0;
        seen->entities += weight;
        if (role_blocks(layout_role_at(plan, x, area.y + area.height / 2.0))) seen->buried += weight;
        else if (holds_up(layout_role_at(plan, x, area.y + area.height + step))) seen->standing += weight;
        if (holds_up(layout_role_at(plan, x, area.y - step))) seen->hanging += weight;
    }
    for (int column = 0; column < plan->columns; column++) {
        seen->top_solid += role_blocks(layout_role(plan, column, 0));
        seen->bottom_solid += role_blocks(layout_role(plan, column, plan->rows - 1));
    }
    const double cell_area = plan->cell_size * plan->cell_size;
    for (int i = 0; i < plan->columns * plan->rows; i++)
        seen->solid_area += role_blocks((role)plan->roles[i]) * cell_area;
    for (int i = 0; i < plan->level->layer_count; i++) {
        const layer *on = &plan->level->layers[i];
        seen->tile_area += (double)on->tile_count * on->grid * on->grid;
    }
    seen->area += plan->columns * plan->rows * cell_area;
    seen->edge_cells += plan->columns;
}

static tl_result weigh_shapes(const meaning *sense, verdict *votes) {
    shapes seen = {0};
    for (int i = 0, cells = 0; i < sense->project->level_count && i < SAMPLED_LEVELS && cells < SAMPLED_CELLS; i++) {
        layout plan;
        TRY(layout_create(sense, &sense->project->levels[i], &plan));
        measure(&plan, &seen);
        cells += plan.columns * plan.rows;
        layout_free(&plan);
    }
    if (seen.entities >= 3) {
        const float all = (float)seen.entities, standing = (float)(seen.standing - seen.hanging) / all;
        if (2 * seen.buried > seen.entities) weigh(votes, -3, "entities stand on what would be solid ground");
        else if (standing >= 0.4F) weigh(votes, 3, "entities stand on the ground");
        else if (standing < 0.2F && seen.entities >= 6) weigh(votes, -2, "entities do not stand on the ground");
    }
    const bool bare = seen.tile_area > 0 && seen.tile_area - seen.solid_area < (seen.area - seen.solid_area) / 2;
    if (bare && seen.solid_area < 0.9 * seen.area) weigh(votes, 2, "no floor is drawn between the walls");
    if (4 * (seen.bottom_solid - seen.top_solid) > seen.edge_cells) weigh(votes, 2.5F, "ground below and air above");
    return TL_OK;
}

tl_result guess_view(meaning *sense) {
    if (sense->view_ruled) return TL_OK;
    verdict votes = {0};
    weigh(&votes, 0.5F, "nothing speaks against it");
    weigh_names(sense, &votes);
    TRY(weigh_shapes(sense, &votes));
    sense->view = votes.total >= 0 ? VIEW_SIDE : VIEW_TOP_DOWN;
    sense->view_reason = votes.reasons[sense->view];
    return TL_OK;
}
