/* A GL loader that watches the renderer's calls, and can play a driver that fails. */
#ifndef GL_SPY_H
#define GL_SPY_H

#include "gl/canvas.h"

typedef struct {
    size_t bytes_uploaded;
    int objects;         /* textures, framebuffers, vertex arrays, shaders and programs, made less deleted */
    int storage_calls;   /* that give a texture its memory */
    int fail_storage_at; /* that call, counted from 1, gives none */
    bool spoils_shaders;
    const char *version; /* replaces GL_VERSION */
    void (*on_shader)(GLuint shader, GLsizei count, const GLchar *const *parts);
} spy_record;

extern spy_record spy;

tl_gl_proc spy_load(const char *name);

/* Clears the record first. */
tl_renderer *new_spied_renderer(tl_allocator allocator);

#endif
