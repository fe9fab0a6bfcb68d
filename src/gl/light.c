#include "light.h"

#include <string.h>

#include "check.h"

void tl_light_cache_init(tl_light_cache *light) {
    light->cells = (tl_ring){GL_TEXTURE_2D, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};
    light->corners = (tl_ring){GL_TEXTURE_2D, GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
}

tl_mix_settings tl_mix_settings_for(const tl_frame *frame, const tl_view *view, const tl_world_desc *desc,
                                    const tl_levels *levels) {
    const tl_mix *mix = &frame->mix;
    tl_mix_settings settings = {.ambient = {mix->ambient.r, mix->ambient.g, mix->ambient.b},
                                .unfaded = 1 - frame->fade,
                                .texel_width = 1.0F / (float)view->x.ring,
                                .texel_height = 1.0F / (float)view->y.ring,
                                .steps = (float)(view->shades - 1),
                                .style = (float)view->style,
                                .adds = mix->blend == TL_BLEND_ADD ? 1.0F : 0.0F};
    int count = 0;
    for (int i = 0; i < TL_LAYER_COUNT; i++) {
        const tl_layer_desc *layer = &desc->layers[i];
        const tl_rgb tint = mix->tint[i];
        if (!levels->is_lit[i] || (tint.r == 0 && tint.g == 0 && tint.b == 0)) continue;
        const float darkness = i == TL_SKY ? mix->sky_darkness : 0, share = 255.0F / (float)layer->max_level;
        const bool is_geometric = i <= TL_BLOCK && layer->curve == TL_CURVE_GEOMETRIC;
        memcpy(settings.layers[count].tint, &tint, sizeof tint);
        settings.layers[count].first_plane = (float)levels->first_plane[i];
        settings.layers[count].scale = is_geometric ? 5 * share : share;
        settings.layers[count].gain = is_geometric ? (32 - 31 * darkness) / 32 / 31 : 1;
        settings.layers[count].drop = is_geometric ? 1.0F / 31 : darkness;
        settings.layers[count++].kind = (float)((layer->channels > 1) + 2 * is_geometric);
    }
    settings.layer_count = (float)tl_max(count, TL_FEWEST_MIXED);
    return settings;
}

static void draw_area(tl_host *host, const tl_ring *ring, tl_rect area) {
    tl_rect pieces[4];
    const int count = tl_ring_split(ring, area, pieces);
    for (int i = 0; i < count; i++) {
        tl_host_draw_into(host, ring->framebuffer, tl_ring_place(ring, pieces[i]));
        host->context->gl.DrawArrays(GL_TRIANGLES, 0, 3);
    }
}

/* A sample's light reaches half a cell into its neighbours. */
static tl_rect half_cells_reached(const tl_ring *cells, tl_rect samples, tl_rect window) {
    const tl_rect place = tl_ring_place(cells, window);
    const tl_rect own = {2 * (place.x + samples.x - window.x), 2 * (place.y + samples.y - window.y), 2 * samples.width,
                         2 * samples.height};
    return tl_intersect(tl_grow(own, 1), (tl_rect){2 * place.x, 2 * place.y, 2 * place.width, 2 * place.height});
}

tl_result tl_light_cache_update(tl_light_cache *light, tl_host *host, const tl_programs *programs,
                                const tl_levels *levels, const tl_mix_settings *settings, const tl_view *view,
                                const tl_stale *stale) {
    const GladGLContext *gl = &host->context->gl;
    const tl_stale everything = {{levels->window}, 1};
    const int width = view->x.ring, height = view->y.ring;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): floats that differ only in their bits cost one redraw. */
    if (memcmp(settings, &light->settings, sizeof *settings) != 0) light->cells.is_filled = false;
    if (!light->cells.is_filled || view->source != TL_FROM_CORNERS) light->corners.is_filled = false;
    light->settings = *settings;

    TL_TRY(tl_ring_fit(&light->cells, host, width, height, 1));
    const tl_stale *redraw = light->cells.is_filled ? stale : &everything;
    if (redraw->count)
        tl_program_use(&programs->mix[(int)settings->layer_count], gl, (const float *)settings, sizeof *settings);
    for (size_t i = 0; i < redraw->count; i++) draw_area(host, &light->cells, redraw->areas[i]);
    light->cells.is_filled = true;
    if (view->source != TL_FROM_CORNERS) return TL_OK;

    TL_TRY(tl_ring_fit(&light->corners, host, 2 * width, 2 * height, 1));
    redraw = light->corners.is_filled ? stale : &everything;
    const float cell_settings[] = {settings->texel_width, settings->texel_height, settings->style, 0};
    gl->BindTexture(GL_TEXTURE_2D, light->cells.texture);
    if (redraw->count) tl_program_use(&programs->corners, gl, cell_settings, sizeof cell_settings);
    for (size_t i = 0; i < redraw->count; i++)
        draw_area(host, &light->corners, half_cells_reached(&light->cells, redraw->areas[i], levels->window));
    light->corners.is_filled = true;
    return TL_OK;
}
