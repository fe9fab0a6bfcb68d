#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* glad would copy each extension's name behind the back of the game's allocator. Given no memory, it loads every
 * function, skips that last step and returns 0. */
#define malloc(size) ((void)(size), NULL)
#define GLAD_GL_IMPLEMENTATION
#include "context.h"
#undef malloc

#include "base/rect.h"

/* From versions and profiles that our glad leaves out. */
enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42, SAMPLE_SHADING = 0x8C36, NEVER = 99 };

typedef struct {
    tl_context *context;
    tl_gl_proc (*load)(const char *name);
    int version; /* 33 for 3.3 */
} probe;

static bool has_extension(const GladGLContext *gl, const char *name) {
    GLint count = 0;
    if (name) gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++)
        if (strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0) return true;
    return false;
}

/* Null if the context lacks a feature, and otherwise the ending of its functions' names. */
static const char *feature(const probe *p, int version, const char *extension, int es_version,
                           const char *es_extension) {
    const bool is_es = p->context->is_es;
    if (p->version >= (is_es ? es_version : version)) return "";
    if (!has_extension(&p->context->gl, is_es ? es_extension : extension)) return NULL;
    return is_es ? "OES" : "ARB";
}

static tl_gl_proc find(const probe *p, const char *stem, const char *ending) {
    if (!ending) return NULL;
    char name[64];
    (void)snprintf(name, sizeof name, "%s%s", stem, ending);
    return p->load(name);
}

/* Assigns through the field's own function type. */
#define FIND(field, stem, ending) memcpy(&(field), &(tl_gl_proc){find(p, stem, ending)}, sizeof(field))

static void find_indexed_calls(const probe *p, tl_indexed_calls *calls) {
    const char *masks = feature(p, 30, NULL, 32, "GL_OES_draw_buffers_indexed");
    const char *blends = feature(p, 40, "GL_ARB_draw_buffers_blend", 32, "GL_OES_draw_buffers_indexed");
    const char *viewports = feature(p, 41, "GL_ARB_viewport_array", NEVER, "GL_OES_viewport_array");
    FIND(calls->enable, "glEnablei", masks);
    FIND(calls->disable, "glDisablei", masks);
    FIND(calls->color_mask, "glColorMaski", masks);
    FIND(calls->blend_factors, "glBlendFuncSeparatei", blends);
    FIND(calls->blend_equations, "glBlendEquationSeparatei", blends);
    FIND(calls->blend_equation, "glBlendEquationi", blends);
    FIND(calls->viewport, "glViewportIndexedf", viewports && !p->context->is_es ? "" : viewports);
}

static void add_switch(tl_context *context, bool exists, GLenum name) {
    if (exists) context->switches[context->switch_count++] = name;
}

static void list_switches(const probe *p) {
    static const GLenum EVERYWHERE[] = {GL_BLEND,           GL_SCISSOR_TEST,       GL_DEPTH_TEST,
                                        GL_STENCIL_TEST,    GL_CULL_FACE,          GL_DITHER,
                                        GL_SAMPLE_COVERAGE, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE};
    static const GLenum ON_DESKTOP[] = {GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART};
    tl_context *context = p->context;
    for (size_t i = 0; i < sizeof EVERYWHERE / sizeof *EVERYWHERE; i++) add_switch(context, true, EVERYWHERE[i]);
    for (size_t i = 0; i < sizeof ON_DESKTOP / sizeof *ON_DESKTOP; i++)
        add_switch(context, !context->is_es, ON_DESKTOP[i]);
    GLint profile = 0;
    if (!context->is_es) context->gl.GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    add_switch(context, profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT, ALPHA_TEST);
    add_switch(context, profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT, POLYGON_STIPPLE);
    add_switch(context, context->has_srgb_switch, GL_FRAMEBUFFER_SRGB);
    add_switch(context, feature(p, 32, NULL, 31, NULL), GL_SAMPLE_MASK);
    add_switch(context, feature(p, 40, "GL_ARB_sample_shading", 32, "GL_OES_sample_shading"), SAMPLE_SHADING);
    GLint clip_distances = 0;
    if (feature(p, 30, NULL, NEVER, "GL_EXT_clip_cull_distance"))
        context->gl.GetIntegerv(GL_MAX_CLIP_DISTANCES, &clip_distances);
    for (GLint i = 0; i < clip_distances; i++)
        add_switch(context, context->switch_count < TL_MAX_SWITCHES, GL_CLIP_DISTANCE0 + (GLenum)i);
}

/* From a GL_VERSION such as "4.5 (Core Profile)" or "OpenGL ES 3.0". */
static int version_in(const char *name) {
    char *end;
    const long major = strtol(name + strcspn(name, "0123456789"), &end, 10);
    return *end == '.' ? (int)(10 * major + strtol(end + 1, NULL, 10)) : 0;
}

tl_result tl_context_load(tl_context *context, tl_gl_proc (*load)(const char *name)) {
    GladGLContext *gl = &context->gl;
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)load("glGetString");
    const char *name = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!name) return tl_fail(TL_ERROR_GL, "no GL context is current on this thread, or desc.load does not find it");
    context->is_es = strncmp(name, "OpenGL ES", strlen("OpenGL ES")) == 0;
    if (context->is_es) gladLoadGLES2Context(gl, load);
    else gladLoadGLContext(gl, load);
    const probe p = {context, load, version_in(name)};
    if (!feature(&p, 33, NULL, 30, NULL) || !gl->GetStringi || !gl->GetIntegerv)
        return tl_fail(TL_ERROR_GL, "the GL context is \"%s\"; it must be OpenGL 3.3, ES 3.0, WebGL 2 or later", name);

    GLint largest_viewport[2] = {0};
    context->has_clip_origin = feature(&p, 45, "GL_ARB_clip_control", NEVER, "GL_EXT_clip_control");
    context->has_srgb_switch = feature(&p, 30, NULL, NEVER, "GL_EXT_sRGB_write_control");
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &context->largest_texture);
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, largest_viewport);
    context->largest_texture = tl_min(context->largest_texture, tl_min(largest_viewport[0], largest_viewport[1]));
    gl->GetIntegerv(GL_MAX_DRAW_BUFFERS, &context->draw_buffers);
    context->draw_buffers = tl_min(context->draw_buffers, TL_MAX_DRAW_BUFFERS);
    find_indexed_calls(&p, &context->indexed);
    list_switches(&p);
    return TL_OK;
}
