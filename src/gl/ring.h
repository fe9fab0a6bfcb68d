/* A texture that holds each sample at its coordinates modulo the size, so that scrolling moves nothing. */
#ifndef TL_GL_RING_H
#define TL_GL_RING_H

#include "host.h"

typedef struct {
    GLenum target, format, layout, type; /* as glTexImage takes them */
    GLuint texture, framebuffer;         /* 0 until first used */
    int width, height, depth;            /* 0 while it has no storage; the first two are powers of two */
    bool is_filled;                      /* it holds the view last prepared */
} tl_ring;

/* Gives it this size. If that is new, it is bound and no longer filled. */
tl_result tl_ring_fit(tl_ring *ring, tl_host *host, int width, int height, int depth);

void tl_ring_destroy(const tl_ring *ring, const GladGLContext *gl);

/* Cuts an area no larger than the ring where the ring wraps, and gives the number of pieces. */
int tl_ring_split(const tl_ring *ring, tl_rect area, tl_rect pieces[4]);

/* Where a piece lies in the texture. */
static inline tl_rect tl_ring_place(const tl_ring *ring, tl_rect piece) {
    return (tl_rect){piece.x & (ring->width - 1), piece.y & (ring->height - 1), piece.width, piece.height};
}

#endif
