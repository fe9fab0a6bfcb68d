/* A windowless context and a target to draw into, for the renderer's tests and benchmark. These abort on failure. */
#ifndef GL_CANVAS_H
#define GL_CANVAS_H

#include <glad/gl.h>
#include <tilelight/gl.h>

extern GladGLContext gl;
extern bool is_es;

void open_context(bool es);
void close_context(void);

/* The context is at least this version, 33 for 3.3, of its own API; 0 means no version of it. */
bool has_version(int desktop, int es);
bool has_extension(const char *name);

typedef struct {
    GLuint framebuffer, color;
    int width, height;
} canvas;

/* Binds it, with a viewport over all of it. */
canvas open_canvas(int width, int height, GLenum format, int samples);
void close_canvas(const canvas *target);
void fill_canvas(float r, float g, float b, float a);

/* RGBA8 from the bound framebuffer, top row first. Free it. */
uint8_t *read_canvas(int width, int height);

/* Each source is GLSL without a version line; `library` goes before the fragment shader. */
GLuint link_program(const char *vertex, const char *library, const char *fragment);

tl_renderer *new_renderer(void);
tl_uploads uploads_of(const tl_renderer *renderer);

#endif
