#include "scene/snapshot.h"

#include "level/art/paint.h"

/* The picture may be larger than any framebuffer, so it is drawn in equal parts. */
static int part_length(int length) {
    const int parts = (length + SAFE_TEXTURE_SIDE - 1) / SAFE_TEXTURE_SIDE;
    return (length + parts - 1) / parts;
}

static tl_result draw_parts(const stage *scene, tl_renderer *renderer, const snapshot_options *options, image *out) {
    const int width = part_length(out->width), height = part_length(out->height);
    const double scale = options->scale;
    TRY(sprites_use_offscreen(scene->batch, width, height));
    for (int y = 0; y < out->height; y += height) {
        for (int x = 0; x < out->width; x += width) {
            const camera view = {x / scale, y / scale, (float)(width / scale), (float)(height / scale)};
            sprites_clear(scene->batch, width, height, options->light_only ? WHITE : (rgba){0});
            if (!options->light_only) stage_draw_behind(scene, view);
            TRY(stage_draw_light(scene, renderer, view, options->style, 0));
            stage_draw_sky(scene, view);
            image part;
            TRY(sprites_read(scene->batch, &part));
            paint_tile(out, x, y, &part, (tl_rect){0, 0, width, height}, 0, 255);
            image_free(&part);
        }
    }
    return TL_OK;
}

tl_result snapshot_take(tl_gl_proc (*load)(const char *name), const meaning *sense, const level *place,
                        const snapshot_options *options, image *out) {
    sprite_batch *batch = NULL;
    tl_renderer *renderer = NULL;
    stage scene = {0};
    tl_result result = image_create(place->width * options->scale, place->height * options->scale, out);
    if (result == TL_OK) result = sprites_create(load, &batch);
    if (result == TL_OK) result = tl_renderer_create(&(tl_renderer_desc){.load = load}, &renderer);
    if (result == TL_OK) result = stage_create(batch, sense, place, &options->lighting, false, &scene);
    if (result == TL_OK) result = draw_parts(&scene, renderer, options, out);
    stage_free(&scene);
    tl_renderer_destroy(renderer);
    sprites_destroy(batch);
    if (result != TL_OK) image_free(out);
    return result;
}
