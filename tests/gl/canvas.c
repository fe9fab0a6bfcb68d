#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene/headless.h"
#include "support/scenes.h"

#define GLAD_GL_IMPLEMENTATION
#include "gl/canvas.h"

GladGLContext gl;
bool is_es;
static headless *context;
static int version;

void open_context(bool es) {
    must(headless_create(es ? HEADLESS_ES_3_0 : HEADLESS_GL_3_3, &context));
    is_es = es;
    const int loaded = es ? gladLoadGLES2Context(&gl, headless_load) : gladLoadGLContext(&gl, headless_load);
    version = 10 * GLAD_VERSION_MAJOR(loaded) + GLAD_VERSION_MINOR(loaded);
}

void close_context(void) { headless_destroy(context); }

bool has_version(int desktop, int es) { return (is_es ? es : desktop) != 0 && version >= (is_es ? es : desktop); }

bool has_extension(const char *name) {
    GLint count = 0;
    gl.GetIntegerv(GL_NUM_EXTENSIONS, &count);
    while (count > 0 && strcmp((const char *)gl.GetStringi(GL_EXTENSIONS, (GLuint)count - 1), name) != 0) count--;
    return count > 0;
}

canvas open_canvas(int width, int height, GLenum format, int samples) {
    canvas target = {.width = width, .height = height};
    gl.GenRenderbuffers(1, &target.color);
    gl.BindRenderbuffer(GL_RENDERBUFFER, target.color);
    gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    gl.GenFramebuffers(1, &target.framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target.color);
    if (gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) abort();
    gl.Viewport(0, 0, width, height);
    return target;
}

void close_canvas(const canvas *target) {
    gl.DeleteFramebuffers(1, &target->framebuffer);
    gl.DeleteRenderbuffers(1, &target->color);
}

void fill_canvas(float r, float g, float b, float a) { gl.ClearBufferfv(GL_COLOR, 0, (const GLfloat[]){r, g, b, a}); }

uint8_t *read_canvas(int width, int height) {
    const size_t row = 4 * (size_t)width;
    uint8_t *upward = must_allocate((size_t)height, row), *downward = must_allocate((size_t)height, row);
    gl.ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, upward);
    for (size_t y = 0; y < (size_t)height; y++)
        memcpy(downward + y * row, upward + ((size_t)height - 1 - y) * row, row);
    free(upward);
    return downward;
}

static void attach(GLuint program, GLenum stage, const char *library, const char *source) {
    const char *const parts[] = {is_es ? "#version 300 es\n" : "#version 330 core\n", library,
                                 "precision highp float;\n", source};
    const GLuint shader = gl.CreateShader(stage);
    gl.ShaderSource(shader, 4, parts, NULL);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
    gl.DeleteShader(shader);
}

GLuint link_program(const char *vertex, const char *library, const char *fragment) {
    const GLuint program = gl.CreateProgram();
    attach(program, GL_VERTEX_SHADER, "", vertex);
    attach(program, GL_FRAGMENT_SHADER, library, fragment);
    gl.LinkProgram(program);
    GLint is_linked = GL_FALSE;
    gl.GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked) return program;
    char log[1000] = "";
    gl.GetProgramInfoLog(program, sizeof log, NULL, log);
    (void)fprintf(stderr, "%s\n", log);
    abort();
}

tl_renderer *new_renderer(void) {
    tl_renderer *renderer;
    must(tl_renderer_create(&(tl_renderer_desc){.load = headless_load}, &renderer));
    return renderer;
}

tl_uploads uploads_of(const tl_renderer *renderer) {
    tl_uploads uploads;
    must(tl_renderer_uploads(renderer, &uploads));
    return uploads;
}
