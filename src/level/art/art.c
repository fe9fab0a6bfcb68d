#include "level/art/art.h"

#include "level/art/paint.h"
#include "level/meaning/links.h"

static tl_result paint_background(project *game, const level *place, image *canvas) {
    const background *back = &place->background;
    const region all = {0, 0, place->width, place->height};
    const image *art;
    paint_color(canvas, (tl_rect){0, 0, place->width, place->height}, place->color, 255);
    TRY(project_image(game, back->file, &art));
    if (!art->pixels) return TL_OK;
    region source = {0, 0, art->width, art->height}, target = source;
    if (back->repeats) {
        target.x = floor(back->pivot_x * (all.width - source.width));
        target.y = floor(back->pivot_y * (all.height - source.height));
    } else if (back->placed) {
        source = (region){back->crop[0], back->crop[1], back->crop[2], back->crop[3]};
        target =
            (region){back->corner[0], back->corner[1], source.width * back->scale[0], source.height * back->scale[1]};
    }
    paint_scaled(canvas, all, target, art, source, back->repeats, 255);
    return TL_OK;
}

static tl_result paint_tiles(project *game, const layer *on, image *canvas) {
    if (!on->tileset || on->tile_count == 0) return TL_OK;
    const image *art;
    TRY(project_image(game, on->tileset->file, &art));
    const int size = on->tileset->grid;
    for (int i = 0; art->pixels && i < on->tile_count; i++) {
        const tile *piece = &on->tiles[i];
        if (piece->source_x < 0 || piece->source_y < 0) continue;
        paint_tile(canvas, piece->x, piece->y, art, (tl_rect){piece->source_x, piece->source_y, size, size},
                   piece->flip, color_byte((float)piece->alpha / 255 * on->opacity));
    }
    return TL_OK;
}

/* One of three parts of a length: the first border, the middle or the last border. */
static void slice(double *start, double *length, int first, int last, int part) {
    *start += part == 0 ? 0 : part == 1 ? first : *length - last;
    *length = part == 0 ? first : part == 1 ? *length - first - last : last;
}

static void paint_nine_slices(const entity *thing, const image *art, unsigned opacity, image *canvas) {
    const int *border = thing->def->borders;
    for (int i = 0; i < 9; i++) {
        region source = region_of(thing->source), clip = region_of(thing->area);
        slice(&source.x, &source.width, border[3], border[1], i % 3);
        slice(&source.y, &source.height, border[0], border[2], i / 3);
        slice(&clip.x, &clip.width, border[3], border[1], i % 3);
        slice(&clip.y, &clip.height, border[0], border[2], i / 3);
        paint_scaled(canvas, clip, (region){clip.x, clip.y, source.width, source.height}, art, source, true, opacity);
    }
}

static tl_result paint_entity(project *game, const entity *thing, image *canvas) {
    const image *art;
    TRY(project_image(game, thing->tileset ? thing->tileset->file : NULL, &art));
    if (!art->pixels) return TL_OK;
    const tile_fit fit = thing->def->fit;
    const unsigned opacity = color_byte(thing->layer->opacity);
    if (fit == FIT_NINE_SLICE) {
        paint_nine_slices(thing, art, opacity, canvas);
        return TL_OK;
    }
    const region area = region_of(thing->area), source = region_of(thing->source);
    const double across = area.width / source.width, down = area.height / source.height;
    const double scale = fit == FIT_INSIDE ? fmin(across, down) : fit == FIT_COVER ? fmax(across, down) : 1;
    region target = fit == FIT_STRETCH ? area : (region){area.x, area.y, source.width * scale, source.height * scale};
    if (fit != FIT_REPEAT) {
        target.x += (area.width - target.width) * thing->pivot_x;
        target.y += (area.height - target.height) * thing->pivot_y;
    }
    paint_scaled(canvas, fit == FIT_UNCROPPED ? target : area, target, art, source, fit == FIT_REPEAT, opacity);
    return TL_OK;
}

static bool shows_tiles(const level *place) {
    for (int i = 0; i < place->layer_count; i++) {
        const layer *on = &place->layers[i];
        if (on->visible && on->tile_count && on->tileset && on->tileset->file && on->tileset->file->pixels.pixels)
            return true;
    }
    return false;
}

static void paint_flat_cells(const meaning *sense, const layer *on, image *canvas) {
    for (int i = 0; on->cells && i < on->columns * on->rows; i++) {
        if (!on->cells[i]) continue;
        const role what = meaning_of_cell(sense, on->def, on->cells[i])->role;
        const float opacity = on->opacity * (what == ROLE_WATER || what == ROLE_GLASS ? 0.7F : 1);
        paint_color(canvas, layer_cell_area(on, i), on->def->values[on->cells[i] - 1].color, color_byte(opacity));
    }
}

/* The spawn's layer, else the top layer of entities, else the top layer. */
static int player_layer(const meaning *sense, const level *place) {
    const entity *spawn = level_spawn(sense, place);
    if (spawn) return (int)(spawn->layer - place->layers);
    for (int i = place->layer_count - 1; i >= 0; i--)
        if (place->layers[i].def->type == LAYER_ENTITIES) return i;
    return place->layer_count - 1;
}

static tl_result paint_part(const meaning *sense, const level *place, art_part part, image *canvas) {
    project *game = sense->project;
    const int split = player_layer(sense, place) + 1;
    const int first = part == ART_BEFORE_PLAYER ? split : 0;
    const int end = part == ART_BEHIND_PLAYER ? split : place->layer_count;
    if (first >= end && part == ART_BEFORE_PLAYER) return TL_OK;
    for (int i = 0; i < place->layer_count; i++) {
        const layer *on = &place->layers[i];
        const image *art;
        if (on->visible && on->tile_count && on->tileset) TRY(project_image(game, on->tileset->file, &art));
    }
    const bool flat = !shows_tiles(place);
    TRY(image_create(place->width, place->height, canvas));
    if ((part == ART_WHOLE || part == ART_BEHIND_PLAYER) && !level_has_live_sky(place))
        TRY(paint_background(game, place, canvas));
    for (int i = first; i < end; i++) {
        const layer *on = &place->layers[i];
        if (!on->visible || (part == ART_TERRAIN && sense->guesses[SUBJECT_LAYER][on->def->index].role == ROLE_SKY))
            continue;
        if (flat) paint_flat_cells(sense, on, canvas);
        TRY(paint_tiles(game, on, canvas));
        for (int k = 0; part != ART_TERRAIN && on->def->type == LAYER_ENTITIES && k < place->entity_count; k++) {
            const entity *thing = &place->entities[k];
            if (thing->layer == on && (part == ART_WHOLE || meaning_of_entity(sense, thing)->role != ROLE_SPAWN))
                TRY(paint_entity(game, thing, canvas));
        }
    }
    return TL_OK;
}

static tl_result paint_sky(project *game, const level *place, image *canvas) {
    if (!level_has_live_sky(place)) return TL_OK;
    TRY(image_create(place->width, place->height, canvas));
    return paint_background(game, place, canvas);
}

tl_result art_paint(const meaning *sense, const level *place, art_part part, image *out) {
    *out = (image){0};
    const tl_result result =
        part == ART_SKY ? paint_sky(sense->project, place, out) : paint_part(sense, place, part, out);
    if (result != TL_OK) image_free(out);
    return result;
}

tl_result art_export(project *game, const level *place, image *out) {
    TRY(image_create(place->width, place->height, out));
    tl_result result = paint_background(game, place, out);
    for (int i = 0; result == TL_OK && i < place->layer_count; i++) result = paint_tiles(game, &place->layers[i], out);
    if (result != TL_OK) image_free(out);
    return result;
}
