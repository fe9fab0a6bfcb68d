#include "cli/commands.h"
#include "level/art/art.h"
#include "level/art/paint.h"
#include "scene/headless.h"

static tl_result draw_unlit(project *game, const level *place, int scale, image *out) {
    if (scale == 1) return art_export(game, place, out);
    TRY(image_create(place->width * scale, place->height * scale, out));
    image art;
    TRY(art_export(game, place, &art));
    const region all = {0, 0, out->width, out->height};
    paint_scaled(out, all, all, &art, (region){0, 0, art.width, art.height}, false, 255);
    image_free(&art);
    return TL_OK;
}

static tl_result draw_lit(const job *work, image *out) {
    headless *context;
    TRY(headless_create(HEADLESS_GL_3_3, &context));
    const tl_result result = snapshot_take(headless_load, work->meaning, work->first, &work->options->picture, out);
    headless_destroy(context);
    return result;
}

tl_result run_render(const job *work) {
    const options *given = work->options;
    TRY(check_output(work, given->output));
    image picture = {0};
    tl_result result = given->unlit ? draw_unlit(work->meaning->project, work->first, given->picture.scale, &picture)
                                    : draw_lit(work, &picture);
    if (result == TL_OK) result = image_write_png(given->output, &picture);
    image_free(&picture);
    return result;
}
