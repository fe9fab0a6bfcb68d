#include "gl/snapshot.h"

#include <string.h>

static const GLenum NAMES[] = {
    GL_ACTIVE_TEXTURE, GL_ARRAY_BUFFER_BINDING, GL_BLEND, GL_BLEND_COLOR, GL_BLEND_DST_ALPHA, GL_BLEND_DST_RGB,
    GL_BLEND_EQUATION_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_SRC_RGB, GL_COLOR_CLEAR_VALUE,
    GL_COLOR_WRITEMASK, GL_CULL_FACE, GL_CULL_FACE_MODE, GL_CURRENT_PROGRAM, GL_DEPTH_FUNC, GL_DEPTH_RANGE,
    GL_DEPTH_TEST, GL_DEPTH_WRITEMASK, GL_DITHER, GL_DRAW_BUFFER0, GL_DRAW_BUFFER1, GL_DRAW_FRAMEBUFFER_BINDING,
    GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_FRONT_FACE, GL_PACK_ALIGNMENT, GL_PIXEL_PACK_BUFFER_BINDING,
    GL_PIXEL_UNPACK_BUFFER_BINDING, GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD, GL_READ_BUFFER,
    GL_READ_FRAMEBUFFER_BINDING, GL_RENDERBUFFER_BINDING, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE,
    GL_SCISSOR_BOX, GL_SCISSOR_TEST, GL_STENCIL_FUNC, GL_STENCIL_TEST, GL_STENCIL_WRITEMASK, GL_UNIFORM_BUFFER_BINDING,
    GL_UNPACK_ALIGNMENT, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_SKIP_ROWS, GL_VERTEX_ARRAY_BINDING, GL_VIEWPORT,
    /* Not in every context. */
    GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE7, GL_COLOR_LOGIC_OP, GL_DEPTH_CLAMP, GL_FRAMEBUFFER_SRGB, GL_LOGIC_OP_MODE,
    GL_MULTISAMPLE, GL_POLYGON_MODE, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART, GL_PROVOKING_VERTEX, GL_SAMPLE_MASK,
    GL_SAMPLE_ALPHA_TO_ONE, GL_UNPACK_SWAP_BYTES, ALPHA_TEST, POLYGON_STIPPLE, SAMPLE_SHADING, CLIP_ORIGIN,
    CLIP_DEPTH_MODE};
static const GLenum PER_UNIT[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_BINDING_3D,
                                  GL_SAMPLER_BINDING};
static const GLenum INDEXED[] = {GL_BLEND,           GL_COLOR_WRITEMASK,    GL_BLEND_SRC_RGB,
                                 GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_VIEWPORT,
                                 GL_SCISSOR_TEST};

static GLfloat *add(snapshot *state, GLenum name) {
    state->items[state->count].name = name;
    return state->items[state->count++].values;
}

/* State that the context lacks raises an error and reads as zeros. */
snapshot take_snapshot(void) {
    snapshot state = {0};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) gl.GetFloatv(NAMES[i], add(&state, NAMES[i]));
    for (size_t i = 0; i < sizeof INDEXED / sizeof *INDEXED; i++) {
        GLint second[4] = {0};
        gl.GetIntegeri_v(INDEXED[i], 1, second);
        GLfloat *values = add(&state, INDEXED[i]);
        for (int j = 0; j < 4; j++) values[j] = (GLfloat)second[j];
    }
    GLint active;
    gl.GetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLenum unit = 0; unit < 16; unit++) {
        gl.ActiveTexture(GL_TEXTURE0 + unit);
        for (int i = 0; i < 4; i++) gl.GetFloatv(PER_UNIT[i], add(&state, PER_UNIT[i]));
    }
    gl.ActiveTexture((GLenum)active);
    while (gl.GetError() != GL_NO_ERROR) continue;
    return state;
}

GLenum first_change(const snapshot *before, const snapshot *after) {
    for (int i = 0; i < before->count; i++)
        for (int j = 0; j < 4; j++)
            if (before->items[i].values[j] != after->items[i].values[j]) return before->items[i].name;
    return 0;
}
