/* The game's GL context: its functions, and which state it has beyond OpenGL 3.3 or ES 3.0. */
#ifndef TL_GL_CONTEXT_H
#define TL_GL_CONTEXT_H

#include <tilelight/gl.h>

/* Only context.c calls glad's loaders. Kept static there, they cannot clash with a game's glad. */
#ifdef GLAD_GL_IMPLEMENTATION
#define GLAD_API_CALL static inline
#endif
#include <glad/gl.h>

enum { TL_MAX_SWITCHES = 32, TL_MAX_DRAW_BUFFERS = 16 };

/* Where a game can set some state for each draw buffer or viewport, a plain call would overwrite them all. */
typedef struct {
    void(GLAD_API_PTR *enable)(GLenum name, GLuint index);
    void(GLAD_API_PTR *disable)(GLenum name, GLuint index);
    void(GLAD_API_PTR *color_mask)(GLuint index, GLboolean r, GLboolean g, GLboolean b, GLboolean a);
    void(GLAD_API_PTR *blend_factors)(GLuint index, GLenum rgb_from, GLenum rgb_to, GLenum a_from, GLenum a_to);
    void(GLAD_API_PTR *blend_equations)(GLuint index, GLenum rgb, GLenum alpha);
    void(GLAD_API_PTR *blend_equation)(GLuint index, GLenum both);
    void(GLAD_API_PTR *viewport)(GLuint index, GLfloat x, GLfloat y, GLfloat width, GLfloat height);
} tl_indexed_calls; /* each is null where the state is not indexed */

typedef struct {
    GladGLContext gl;
    tl_indexed_calls indexed;
    bool is_es, has_clip_origin, has_srgb_switch;
    int largest_texture, draw_buffers;
    GLenum switches[TL_MAX_SWITCHES]; /* all that glEnable can turn on and that would change our drawing */
    int switch_count;
} tl_context;

tl_result tl_context_load(tl_context *context, tl_gl_proc (*load)(const char *name));

#endif
