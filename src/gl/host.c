#include "host.h"

#include <string.h>

enum { CLIP_ORIGIN = 0x935C, UNPACK_FLIP_Y_WEBGL = 0x9240, UNPACK_PREMULTIPLY_ALPHA_WEBGL = 0x9241 };

static const struct {
    GLenum name;
    GLint wanted;
} UNPACK[] = {
    {GL_UNPACK_ALIGNMENT, 1},    {GL_UNPACK_ROW_LENGTH, 0},
    {GL_UNPACK_IMAGE_HEIGHT, 0}, {GL_UNPACK_SKIP_PIXELS, 0},
    {GL_UNPACK_SKIP_ROWS, 0},    {GL_UNPACK_SKIP_IMAGES, 0},
#ifdef __EMSCRIPTEN__
    {UNPACK_FLIP_Y_WEBGL, 0},    {UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0},
#endif
};

static const GLboolean ALL_CHANNELS[4] = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE};

/* Factors for colour and alpha, from source and destination; then the two equations. */
static const GLenum BLEND_NAMES[] = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                     GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
static const GLenum MULTIPLY[] = {GL_DST_COLOR, GL_ZERO, GL_DST_ALPHA, GL_ZERO, GL_FUNC_ADD, GL_FUNC_ADD};

static GLint get(const GladGLContext *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

/* ---- Setters that touch only the first draw buffer or viewport ---- */

static void set_switch(const tl_context *context, GLenum name, bool on) {
    const tl_indexed_calls *indexed = &context->indexed;
    if (indexed->enable && (name == GL_BLEND || (name == GL_SCISSOR_TEST && indexed->viewport)))
        (on ? indexed->enable : indexed->disable)(name, 0);
    else (on ? context->gl.Enable : context->gl.Disable)(name);
}

static void set_color_mask(const tl_context *context, const GLboolean mask[4]) {
    if (context->indexed.color_mask) context->indexed.color_mask(0, mask[0], mask[1], mask[2], mask[3]);
    else context->gl.ColorMask(mask[0], mask[1], mask[2], mask[3]);
}

static void set_viewport(const tl_context *context, const GLfloat box[4]) {
    if (context->indexed.viewport) context->indexed.viewport(0, box[0], box[1], box[2], box[3]);
    else context->gl.Viewport((GLint)box[0], (GLint)box[1], (GLsizei)box[2], (GLsizei)box[3]);
}

/* The advanced equations, such as GL_MULTIPLY_KHR, can only be set for colour and alpha at once. */
static void set_blend(const tl_context *context, const GLenum blend[6]) {
    const tl_indexed_calls *indexed = &context->indexed;
    if (indexed->blend_factors) {
        indexed->blend_factors(0, blend[0], blend[1], blend[2], blend[3]);
        if (blend[4] == blend[5]) indexed->blend_equation(0, blend[4]);
        else indexed->blend_equations(0, blend[4], blend[5]);
    } else {
        context->gl.BlendFuncSeparate(blend[0], blend[1], blend[2], blend[3]);
        if (blend[4] == blend[5]) context->gl.BlendEquation(blend[4]);
        else context->gl.BlendEquationSeparate(blend[4], blend[5]);
    }
}

/* ---- The target ---- */

static GLint attachment_property(const GladGLContext *gl, GLenum attachment, GLenum name) {
    GLint value = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

static tl_target find_target(const tl_context *context) {
    const GladGLContext *gl = &context->gl;
    tl_target target = {.framebuffer = (GLuint)get(gl, GL_DRAW_FRAMEBUFFER_BINDING), .is_coarse = true};
    gl->GetFloatv(GL_VIEWPORT, target.viewport);
    target.clip_y_runs_down = context->has_clip_origin && get(gl, CLIP_ORIGIN) == GL_UPPER_LEFT;
    target.is_complete = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    GLenum attachment = target.is_complete ? (GLenum)get(gl, GL_DRAW_BUFFER0) : GL_NONE;
    target.has_color = attachment != GL_NONE;
    if (!target.has_color) return target;
    if (target.framebuffer == 0) attachment = context->is_es ? GL_BACK : GL_BACK_LEFT;
    if (attachment_property(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) return target;
    target.is_coarse = attachment_property(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE) <= 8;
    target.blends_as_srgb = !context->has_srgb_switch &&
                            attachment_property(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
    return target;
}

void tl_host_draw_into(tl_host *host, GLuint framebuffer, tl_rect area) {
    host->took_target = true;
    host->context->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    set_viewport(host->context, (GLfloat[]){(float)area.x, (float)area.y, (float)area.width, (float)area.height});
}

static void return_target(tl_host *host) {
    if (!host->took_target) return;
    host->took_target = false;
    host->context->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, host->target.framebuffer);
    set_viewport(host->context, host->target.viewport);
}

/* Gives the number of draw buffers up to the last one in use. */
static int find_draw_buffers(const tl_host *host, GLenum buffers[TL_MAX_DRAW_BUFFERS]) {
    int count = 0;
    for (int i = 0; host->target.framebuffer && i < host->context->draw_buffers; i++) {
        buffers[i] = (GLenum)get(&host->context->gl, GL_DRAW_BUFFER0 + (GLenum)i);
        if (buffers[i] != GL_NONE) count = i + 1;
    }
    return count;
}

void tl_host_multiply(tl_host *host) {
    const tl_context *context = host->context;
    const GladGLContext *gl = &context->gl;
    return_target(host);
    GLenum buffers[TL_MAX_DRAW_BUFFERS];
    const int buffer_count = find_draw_buffers(host, buffers);

    /* Any other draw buffer would get undefined colours. */
    if (buffer_count > 1) gl->DrawBuffers(1, buffers);
    set_switch(context, GL_BLEND, true);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    set_switch(context, GL_BLEND, false);
    if (buffer_count > 1) gl->DrawBuffers(buffer_count, buffers);
}

/* ---- Uploads ---- */

void tl_host_take_unpack(tl_host *host) {
    if (host->took_unpack) return;
    const GladGLContext *gl = &host->context->gl;
    host->took_unpack = true;
    host->unpack_buffer = get(gl, GL_PIXEL_UNPACK_BUFFER_BINDING);
    if (host->unpack_buffer) gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (size_t i = 0; i < sizeof UNPACK / sizeof *UNPACK; i++) {
        host->unpack[i] = get(gl, UNPACK[i].name);
        if (host->unpack[i] != UNPACK[i].wanted) gl->PixelStorei(UNPACK[i].name, UNPACK[i].wanted);
    }
}

static void return_unpack(const tl_host *host) {
    if (!host->took_unpack) return;
    const GladGLContext *gl = &host->context->gl;
    if (host->unpack_buffer) gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)host->unpack_buffer);
    for (size_t i = 0; i < sizeof UNPACK / sizeof *UNPACK; i++)
        if (host->unpack[i] != UNPACK[i].wanted) gl->PixelStorei(UNPACK[i].name, host->unpack[i]);
}

/* ---- State that every draw depends on ---- */

static bool fills_polygons(const tl_host *host) {
    return host->polygon_modes[0] == GL_FILL && host->polygon_modes[1] == GL_FILL;
}

static bool masks_color(const tl_host *host) {
    return memcmp(host->color_mask, ALL_CHANNELS, sizeof ALL_CHANNELS) != 0;
}

tl_result tl_host_enter(tl_host *host, const tl_context *context) {
    const GladGLContext *gl = &context->gl;
    *host = (tl_host){.context = context, .program = get(gl, GL_CURRENT_PROGRAM), .polygon_modes = {GL_FILL}};
    GLint is_deleted = GL_FALSE;
    if (host->program) gl->GetProgramiv((GLuint)host->program, GL_DELETE_STATUS, &is_deleted);
    if (is_deleted)
        return tl_fail(TL_ERROR_GL,
                       "program %d is in use but deleted, so it could not be put back; call glUseProgram "
                       "with another or with 0 first",
                       host->program);

    host->target = find_target(context);
    host->vertex_array = get(gl, GL_VERTEX_ARRAY_BINDING);
    host->active_texture = get(gl, GL_ACTIVE_TEXTURE);
    if (host->active_texture != GL_TEXTURE0) gl->ActiveTexture(GL_TEXTURE0);
    host->texture = get(gl, GL_TEXTURE_BINDING_2D);
    host->texture_array = get(gl, GL_TEXTURE_BINDING_2D_ARRAY);
    host->sampler = get(gl, GL_SAMPLER_BINDING);
    for (int i = 0; i < 6; i++) host->blend[i] = (GLenum)get(gl, BLEND_NAMES[i]);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, host->color_mask);
    if (!context->is_es) gl->GetIntegerv(GL_POLYGON_MODE, host->polygon_modes);
    if (!host->polygon_modes[1]) host->polygon_modes[1] = host->polygon_modes[0]; /* a core profile may give one */
    for (int i = 0; i < context->switch_count; i++)
        if (gl->IsEnabled(context->switches[i])) host->switches_on |= 1U << i;

    if (host->sampler) gl->BindSampler(0, 0);
    set_blend(context, MULTIPLY); /* now, since an advanced equation can fail even the draws that do not blend */
    if (masks_color(host)) set_color_mask(context, ALL_CHANNELS);
    if (!fills_polygons(host)) gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    for (int i = 0; i < context->switch_count; i++)
        if (host->switches_on >> i & 1) set_switch(context, context->switches[i], false);
    return TL_OK;
}

void tl_host_leave(tl_host *host) {
    const tl_context *context = host->context;
    const GladGLContext *gl = &context->gl;
    return_target(host);
    return_unpack(host);
    for (int i = 0; i < context->switch_count; i++)
        if (host->switches_on >> i & 1) set_switch(context, context->switches[i], true);
    if (!fills_polygons(host)) {
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)host->polygon_modes[0]);
        if (host->polygon_modes[1] != host->polygon_modes[0]) gl->PolygonMode(GL_BACK, (GLenum)host->polygon_modes[1]);
    }
    if (masks_color(host)) set_color_mask(context, host->color_mask);
    set_blend(context, host->blend);
    if (host->sampler) gl->BindSampler(0, (GLuint)host->sampler);
    gl->BindTexture(GL_TEXTURE_2D, (GLuint)host->texture);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, (GLuint)host->texture_array);
    if (host->active_texture != GL_TEXTURE0) gl->ActiveTexture((GLenum)host->active_texture);
    gl->BindVertexArray((GLuint)host->vertex_array);
    gl->UseProgram((GLuint)host->program);
}
