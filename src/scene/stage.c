#include "scene/stage.h"

#include "level/art/art.h"
#include "level/light/haze.h"

static int pieces_along(int pixels) { return (pixels + SAFE_TEXTURE_SIDE - 1) / SAFE_TEXTURE_SIDE; }
static int piece_length(int rest) { return rest < SAFE_TEXTURE_SIDE ? rest : SAFE_TEXTURE_SIDE; }

static tl_result upload_piece(sprite_batch *batch, const image *art, int x, int y, texture *out) {
    if (art->width <= SAFE_TEXTURE_SIDE && art->height <= SAFE_TEXTURE_SIDE) return texture_create(batch, art, 0, out);
    image piece;
    TRY(image_create(piece_length(art->width - x), piece_length(art->height - y), &piece));
    for (int row = 0; row < piece.height; row++)
        memcpy(image_at(&piece, 0, row), image_at(art, x, y + row), 4 * (size_t)piece.width);
    const tl_result result = texture_create(batch, &piece, 0, out);
    image_free(&piece);
    return result;
}

static tl_result paint_mural(const stage *scene, art_part part, mural *out) {
    const layout *plan = &scene->lighting.layout;
    image art;
    TRY(art_paint(plan->meaning, plan->level, part, &art));
    const int columns = pieces_along(art.width), rows = pieces_along(art.height);
    texture *pieces = memory_zeroed((size_t)columns * (size_t)rows, sizeof *pieces);
    tl_result result = pieces ? TL_OK : TL_ERROR_MEMORY;
    if (pieces && (part == ART_WHOLE || part == ART_BEHIND_PLAYER)) result = haze_paint(&scene->lighting, &art);
    if (pieces) *out = (mural){pieces, columns, rows};
    for (int i = 0; result == TL_OK && i < columns * rows; i++)
        result = upload_piece(scene->batch, &art, i % columns * SAFE_TEXTURE_SIDE, i / columns * SAFE_TEXTURE_SIDE,
                              &pieces[i]);
    image_free(&art);
    return result;
}

static void free_mural(sprite_batch *batch, const mural *art) {
    for (int i = 0; i < art->columns * art->rows; i++) texture_destroy(batch, &art->pieces[i]);
    memory_free(art->pieces);
}

static void draw_mural(sprite_batch *batch, const mural *art, camera view, rgba tint, sprite_blend blend) {
    sprites_set_camera(batch, view);
    for (int i = 0; i < art->columns * art->rows; i++) {
        const texture piece = art->pieces[i];
        const int x = i % art->columns * SAFE_TEXTURE_SIDE, y = i / art->columns * SAFE_TEXTURE_SIDE;
        sprites_draw(batch,
                     &(sprite){x, y, (float)piece.width, (float)piece.height, piece, .tint = tint, .blend = blend});
    }
}

tl_result stage_create(sprite_batch *batch, const meaning *sense, const level *place, const lighting_options *options,
                       bool for_play, stage *out) {
    *out = (stage){.batch = batch};
    TRY(lighting_create(sense, place, options, &out->lighting));
    tl_result result = paint_mural(out, for_play ? ART_BEHIND_PLAYER : ART_WHOLE, &out->behind);
    if (result == TL_OK)
        result = for_play ? paint_mural(out, ART_BEFORE_PLAYER, &out->before) : paint_mural(out, ART_SKY, &out->sky);
    if (result != TL_OK) stage_free(out);
    return result;
}

void stage_free(stage *scene) {
    free_mural(scene->batch, &scene->behind);
    free_mural(scene->batch, &scene->before);
    free_mural(scene->batch, &scene->sky);
    lighting_free(&scene->lighting);
    *scene = (stage){0};
}

void stage_draw_behind(const stage *scene, camera view) {
    draw_mural(scene->batch, &scene->behind, view, WHITE, BLEND_OVER);
}
void stage_draw_before(const stage *scene, camera view) {
    draw_mural(scene->batch, &scene->before, view, WHITE, BLEND_OVER);
}

void stage_draw_sky(const stage *scene, camera view) {
    const tl_rgb tint = scene->lighting.mix.tint[TL_SKY];
    draw_mural(scene->batch, &scene->sky, view, (rgba){tint.r, tint.g, tint.b, 1}, BLEND_BEHIND);
}

tl_result stage_draw_light(const stage *scene, tl_renderer *renderer, camera view, tl_style style, float fade) {
    const layout *plan = &scene->lighting.layout;
    const float size = (float)plan->cell_size;
    tl_frame frame = tl_frame_for_view(layout_cell_x(plan, view.x), layout_cell_y(plan, view.y), view.width / size,
                                       view.height / size);
    frame.mix = scene->lighting.mix;
    frame.style = style;
    frame.fade = fade;
    frame.pixels_per_tile_x = frame.pixels_per_tile_y = plan->cell_size;
    sprites_flush(scene->batch);
    return tl_draw(renderer, scene->lighting.world, &frame);
}
