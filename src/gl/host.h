/* Borrows the game's GL state for the length of one call, and puts it back. */
#ifndef TL_GL_HOST_H
#define TL_GL_HOST_H

#include "context.h"

enum { TL_UNPACK_SETTINGS = 8 };

/* What the game is drawing into. */
typedef struct {
    GLuint framebuffer;
    GLfloat viewport[4];
    bool is_complete, has_color;
    bool is_coarse;        /* 8 bits a channel or fewer */
    bool blends_as_srgb;   /* and we cannot turn that off */
    bool clip_y_runs_down; /* glClipControl */
} tl_target;

typedef struct {
    const tl_context *context;
    tl_target target;
    uint32_t switches_on;
    GLint program, vertex_array, active_texture, texture, texture_array, sampler, polygon_modes[2];
    GLenum blend[6];
    GLboolean color_mask[4];
    bool took_unpack, took_target;
    GLint unpack[TL_UNPACK_SETTINGS], unpack_buffer;
} tl_host;

/* Turns off all that would change our drawing and selects texture unit 0. Until tl_host_leave, the caller may bind
 * any program, vertex array and 2D or array texture. It changes nothing if it fails. */
tl_result tl_host_enter(tl_host *host, const tl_context *context);
void tl_host_leave(tl_host *host);

/* From here on, uploads read packed rows from memory. */
void tl_host_take_unpack(tl_host *host);

/* From here on, draws go to this area of one of our framebuffers. */
void tl_host_draw_into(tl_host *host, GLuint framebuffer, tl_rect area);

/* Multiplies the game's target by the bound program's triangle. */
void tl_host_multiply(tl_host *host);

#endif
