#include "ring.h"

#include "base/rect.h"

tl_result tl_ring_fit(tl_ring *ring, tl_host *host, int width, int height, int depth) {
    if (ring->width == width && ring->height == height && ring->depth == depth) return TL_OK;
    ring->is_filled = false;
    const GladGLContext *gl = &host->context->gl;
    if (!ring->texture) gl->GenTextures(1, &ring->texture);
    if (!ring->framebuffer) gl->GenFramebuffers(1, &ring->framebuffer);
    gl->BindTexture(ring->target, ring->texture);
    gl->TexParameteri(ring->target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(ring->target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->TexParameteri(ring->target, GL_TEXTURE_MAX_LEVEL, 0);
    tl_host_take_unpack(host);
    tl_host_draw_into(host, ring->framebuffer, (tl_rect){0, 0, width, height});
    if (ring->target == GL_TEXTURE_2D) {
        gl->TexImage2D(ring->target, 0, (GLint)ring->format, width, height, 0, ring->layout, ring->type, NULL);
        gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, ring->target, ring->texture, 0);
    } else {
        gl->TexImage3D(ring->target, 0, (GLint)ring->format, width, height, depth, 0, ring->layout, ring->type, NULL);
        gl->FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, ring->texture, 0, 0);
    }
    /* This shows a failure without glGetError, which would take the game's errors too. */
    if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        ring->width = ring->height = ring->depth = 0;
        return tl_fail(TL_ERROR_GL,
                       "the GL driver gave no texture of %d x %d x %d: it is out of memory, or the "
                       "context is lost",
                       width, height, depth);
    }
    ring->width = width, ring->height = height, ring->depth = depth;
    return TL_OK;
}

void tl_ring_destroy(const tl_ring *ring, const GladGLContext *gl) {
    gl->DeleteFramebuffers(1, &ring->framebuffer);
    gl->DeleteTextures(1, &ring->texture);
}

int tl_ring_split(const tl_ring *ring, tl_rect area, tl_rect pieces[4]) {
    const tl_rect place = tl_ring_place(ring, area);
    const int xs[] = {area.x, area.x + tl_min(area.width, ring->width - place.x), tl_right(area)};
    const int ys[] = {area.y, area.y + tl_min(area.height, ring->height - place.y), tl_bottom(area)};
    int count = 0;
    for (int i = 0; i < 4; i++) {
        pieces[count] = tl_between(xs[i % 2], ys[i / 2], xs[i % 2 + 1], ys[i / 2 + 1]);
        if (!tl_is_empty(pieces[count])) count++;
    }
    return count;
}
