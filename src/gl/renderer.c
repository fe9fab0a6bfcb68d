#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "light.h"

struct tl_renderer {
    tl_allocator allocator;
    tl_context context;
    tl_programs programs;
    tl_light_cache light;
    tl_view view;
    int white_rows; /* at the top of the view, where multiplying would change nothing */
    bool is_prepared;
    tl_levels levels;
};

tl_result tl_renderer_create(const tl_renderer_desc *desc, tl_renderer **renderer) {
    TL_GL_REQUIRE(renderer);
    *renderer = NULL;
    TL_GL_REQUIRE(desc);
    TL_GL_REQUIRE(desc->load);
    const tl_allocator hooks = desc->allocator;
    TL_TRY(tl_check_allocator(hooks));
    tl_context context = {0};
    TL_TRY(tl_context_load(&context, desc->load));

    tl_renderer *made = hooks.allocate ? hooks.allocate(sizeof *made, hooks.user) : malloc(sizeof *made);
    if (!made) return tl_fail(TL_ERROR_MEMORY, "out of memory: %d more bytes are needed", (int)sizeof *made);
    memset(made, 0, sizeof *made);
    made->allocator = hooks;
    made->context = context;
    tl_levels_init(&made->levels);
    tl_light_cache_init(&made->light);
    const tl_result result = tl_programs_create(&made->programs, &made->context);
    if (result == TL_OK) *renderer = made;
    else tl_renderer_destroy(made);
    return result;
}

void tl_renderer_destroy(tl_renderer *renderer) {
    if (!renderer) return;
    const GladGLContext *gl = &renderer->context.gl;
    tl_programs_destroy(&renderer->programs, gl);
    tl_ring_destroy(&renderer->levels.ring, gl);
    tl_ring_destroy(&renderer->light.cells, gl);
    tl_ring_destroy(&renderer->light.corners, gl);
    tl_renderer_abandon(renderer);
}

void tl_renderer_abandon(tl_renderer *renderer) {
    if (renderer && renderer->allocator.release)
        renderer->allocator.release(renderer, sizeof *renderer, renderer->allocator.user);
    else free(renderer);
}

/* A finer target has no bands to hide. */
static float steps_for(const tl_target *target) { return target->is_coarse ? 255 : 65536; }

static bool full_sky_is_white(const tl_frame *frame) {
    const tl_rgb tint = frame->mix.tint[TL_SKY];
    return frame->fade == 0 && fminf(tint.r, fminf(tint.g, tint.b)) * (1 - frame->mix.sky_darkness) >= 1;
}

static tl_result prepare(tl_renderer *renderer, tl_host *host, const tl_world *world, const tl_frame *frame) {
    tl_info info;
    TL_TRY(tl_world_info(world, &info));
    const GLfloat *viewport = host->target.viewport;
    tl_view *view = &renderer->view;
    *view = tl_view_of(frame, &info, tl_max((int)viewport[2], 1), tl_max((int)viewport[3], 1),
                       tl_min(renderer->context.largest_texture, TL_LARGEST_RING));

    /* A failure may have left the levels ahead of the light. */
    if (!renderer->is_prepared) renderer->levels.ring.is_filled = false;
    renderer->is_prepared = false;
    tl_stale stale = {0};
    TL_TRY(tl_levels_sync(&renderer->levels, host, world, &info, view, &stale));
    const tl_mix_settings settings = tl_mix_settings_for(frame, view, &info.desc, &renderer->levels);
    TL_TRY(
        tl_light_cache_update(&renderer->light, host, &renderer->programs, &renderer->levels, &settings, view, &stale));
    renderer->white_rows = 0;
    if (full_sky_is_white(frame))
        TL_TRY(tl_levels_count_sky_rows(&renderer->levels, world, &info, &renderer->white_rows));
    renderer->is_prepared = true;
    return TL_OK;
}

static void apply(const tl_renderer *renderer, tl_host *host) {
    const tl_target *target = &host->target;
    if (!target->has_color || target->viewport[3] < 1) return;
    const tl_view *view = &renderer->view;
    tl_view_settings settings = tl_view_settings_for(view, steps_for(target));
    tl_view_skip_rows(view, renderer->white_rows, target->viewport[3], &settings);
    settings.clip_y_direction = target->clip_y_runs_down ? -1.0F : 1.0F;
    settings.blends_as_srgb = target->blends_as_srgb ? 1.0F : 0.0F;

    const GladGLContext *gl = &renderer->context.gl;
    gl->BindTexture(GL_TEXTURE_2D, tl_light_cache_ring(&renderer->light, view)->texture);
    tl_program_use(&renderer->programs.apply[view->style][view->source], gl, (const float *)&settings, sizeof settings);
    tl_host_multiply(host);
}

/* Prepares if there is a frame, and then applies if asked to, all in one visit to the game's state. */
static tl_result run(tl_renderer *renderer, const tl_world *world, const tl_frame *frame, bool applies,
                     tl_prepared *prepared) {
    tl_host host;
    TL_TRY(tl_host_enter(&host, &renderer->context));
    renderer->context.gl.BindVertexArray(renderer->programs.vertex_array);
    tl_result result = TL_OK;
    if (applies && !host.target.is_complete)
        result = tl_fail(TL_ERROR_GL, "draw framebuffer %u is not complete, or the context is lost",
                         host.target.framebuffer);
    if (result == TL_OK && frame) result = prepare(renderer, &host, world, frame);
    if (result == TL_OK && applies) apply(renderer, &host);
    if (result == TL_OK && prepared) {
        prepared->texture = tl_light_cache_ring(&renderer->light, &renderer->view)->texture;
        const tl_view_settings settings = tl_view_settings_for(&renderer->view, steps_for(&host.target));
        memcpy(prepared->view, &settings, sizeof prepared->view);
    }
    tl_host_leave(&host);
    return result;
}

static tl_result check_scene(const tl_renderer *renderer, const tl_world *world, const tl_frame *frame) {
    TL_GL_REQUIRE(renderer);
    TL_GL_REQUIRE(world);
    TL_GL_REQUIRE(frame);
    return tl_frame_check(frame);
}

tl_result tl_draw(tl_renderer *renderer, const tl_world *world, const tl_frame *frame) {
    TL_TRY(check_scene(renderer, world, frame));
    return run(renderer, world, frame, true, NULL);
}

tl_result tl_prepare(tl_renderer *renderer, const tl_world *world, const tl_frame *frame, tl_prepared *prepared) {
    TL_TRY(check_scene(renderer, world, frame));
    return run(renderer, world, frame, false, prepared);
}

tl_result tl_apply(tl_renderer *renderer) {
    TL_GL_REQUIRE(renderer);
    if (!renderer->is_prepared)
        return tl_fail(TL_ERROR_ARGUMENT, "renderer has no light to apply; call tl_prepare first");
    return run(renderer, NULL, NULL, true, NULL);
}

tl_result tl_renderer_uploads(const tl_renderer *renderer, tl_uploads *uploads) {
    TL_GL_REQUIRE(renderer);
    TL_GL_REQUIRE(uploads);
    *uploads = renderer->levels.uploads;
    return TL_OK;
}
