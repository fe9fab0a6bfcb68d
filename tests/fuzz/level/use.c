#include "use.h"

#include <stdlib.h>

#include "level/art/art.h"
#include "level/light/emitters.h"
#include "level/meaning/links.h"

void require_message(const char *folder) {
    if (strncmp(tl_last_error(), folder, strlen(folder)) != 0) abort();
}

static void require(bool holds) {
    if (!holds) abort();
}

static void use_level(const meaning *sense, const level *place) {
    for (int i = 0; i < place->entity_count; i++) {
        const exit_link link = follow_exit(sense, &place->entities[i]);
        require((link.state == LINK_FOUND) == (link.level != NULL));
    }
    image art;
    require(art_paint(sense, place, ART_BEHIND_PLAYER, &art) == TL_OK);
    image_free(&art);

    layout plan;
    daylight day;
    emitter_list emitters;
    require(layout_create(sense, place, &plan) == TL_OK && daylight_guess(&plan, &day) == TL_OK);
    bool *sunny = arena_zeroed(&plan.pool, (size_t)plan.columns * (size_t)plan.rows, sizeof *sunny);
    require(art_paint(sense, place, ART_TERRAIN, &art) == TL_OK && daylight_cells(&plan, &day, &art, sunny) == TL_OK);
    require(emitters_find(&plan, &day, sunny, &emitters) == TL_OK);
    for (int i = 0; i < emitters.count; i++) {
        const tl_emitter *item = &emitters.items[i];
        require(item->reach >= 0 && item->reach <= TL_MAX_RADIUS && rgb_brightness(item->color) <= 2 * MAX_INTENSITY);
        require(abs(item->area.x) <= TL_MAX_COORDINATE && abs(item->area.y) <= TL_MAX_COORDINATE);
    }
    image_free(&art);
    layout_free(&plan);
}

void use_levels(const meaning *sense) {
    for (int i = 0; i < sense->project->level_count && i < 2; i++) use_level(sense, &sense->project->levels[i]);
}
