#include "gl/spy.h"

#include <string.h>

#include "scene/headless.h"
#include "support/scenes.h"

spy_record spy;

static void GLAD_API_PTR TexSubImage3D(GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                                       GLsizei height, GLsizei depth, GLenum layout, GLenum type, const void *texels) {
    spy.bytes_uploaded += (size_t)width * (size_t)height * (size_t)depth;
    gl.TexSubImage3D(target, level, x, y, z, width, height, depth, layout, type, texels);
}

static GLsizei granted(GLsizei width) { return ++spy.storage_calls == spy.fail_storage_at ? 0 : width; }

static void GLAD_API_PTR TexImage2D(GLenum target, GLint level, GLint format, GLsizei width, GLsizei height,
                                    GLint border, GLenum layout, GLenum type, const void *texels) {
    gl.TexImage2D(target, level, format, granted(width), height, border, layout, type, texels);
}

static void GLAD_API_PTR TexImage3D(GLenum target, GLint level, GLint format, GLsizei width, GLsizei height,
                                    GLsizei depth, GLint border, GLenum layout, GLenum type, const void *texels) {
    gl.TexImage3D(target, level, format, granted(width), height, depth, border, layout, type, texels);
}

static void GLAD_API_PTR ShaderSource(GLuint shader, GLsizei count, const GLchar *const *parts, const GLint *lengths) {
    if (spy.on_shader) spy.on_shader(shader, count, parts);
    if (spy.spoils_shaders) gl.ShaderSource(shader, 1, (const GLchar *[]){"spoilt"}, NULL);
    else gl.ShaderSource(shader, count, parts, lengths);
}

static const GLubyte *GLAD_API_PTR GetString(GLenum name) {
    return name == GL_VERSION && spy.version ? (const GLubyte *)spy.version : gl.GetString(name);
}

#define COUNT_OBJECTS(Kind)                                                     \
    static void GLAD_API_PTR Gen##Kind(GLsizei count, GLuint *names) {          \
        spy.objects += count;                                                   \
        gl.Gen##Kind(count, names);                                             \
    }                                                                           \
    static void GLAD_API_PTR Delete##Kind(GLsizei count, const GLuint *names) { \
        for (GLsizei i = 0; i < count; i++) spy.objects -= names[i] != 0;       \
        gl.Delete##Kind(count, names);                                          \
    }
COUNT_OBJECTS(Textures)
COUNT_OBJECTS(Framebuffers)
COUNT_OBJECTS(VertexArrays)

static GLuint GLAD_API_PTR CreateShader(GLenum stage) { return spy.objects++, gl.CreateShader(stage); }
static GLuint GLAD_API_PTR CreateProgram(void) { return spy.objects++, gl.CreateProgram(); }
static void GLAD_API_PTR DeleteShader(GLuint name) { spy.objects -= name != 0, gl.DeleteShader(name); }
static void GLAD_API_PTR DeleteProgram(GLuint name) { spy.objects -= name != 0, gl.DeleteProgram(name); }

#define WATCHED(name) \
    { "gl" #name, (tl_gl_proc)(name) }

tl_gl_proc spy_load(const char *name) {
    static const struct {
        const char *name;
        tl_gl_proc function;
    } CALLS[] = {WATCHED(TexSubImage3D),   WATCHED(TexImage2D),         WATCHED(TexImage3D),
                 WATCHED(ShaderSource),    WATCHED(GetString),          WATCHED(GenTextures),
                 WATCHED(DeleteTextures),  WATCHED(GenFramebuffers),    WATCHED(DeleteFramebuffers),
                 WATCHED(GenVertexArrays), WATCHED(DeleteVertexArrays), WATCHED(CreateShader),
                 WATCHED(DeleteShader),    WATCHED(CreateProgram),      WATCHED(DeleteProgram)};
    for (size_t i = 0; i < sizeof CALLS / sizeof *CALLS; i++)
        if (strcmp(name, CALLS[i].name) == 0) return CALLS[i].function;
    return headless_load(name);
}

tl_renderer *new_spied_renderer(tl_allocator allocator) {
    spy = (spy_record){0};
    tl_renderer *renderer;
    must(tl_renderer_create(&(tl_renderer_desc){spy_load, allocator}, &renderer));
    return renderer;
}
