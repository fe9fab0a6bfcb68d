#include "scene/sprites.h"

#include <string.h>

#define GLAD_API_CALL static inline
#define GLAD_GL_IMPLEMENTATION
#include <glad/gl.h>

#include "level/io/memory.h"
#include "scene_shaders.h"

enum { BATCH_SPRITES = 1024, CORNERS = 6 };

typedef struct {
    float x, y, u, v;
    rgba tint;
} vertex;

struct sprite_batch {
    GladGLContext gl;
    GLuint program, vertex_array, buffer, framebuffer, offscreen;
    GLint premultiplied, largest_side;
    texture white;
    int width, height;
    camera view;

    /* What the waiting sprites share. */
    texture texture;
    sprite_blend blend;
    int vertex_count;
    vertex vertices[BATCH_SPRITES * CORNERS];
};

static void add_shader(sprite_batch *batch, GLenum stage, const char *source) {
    const GladGLContext *gl = &batch->gl;
    const char *const parts[] = {gl->ES_VERSION_3_0 ? "#version 300 es\n" : "#version 330 core\n", source};
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 2, parts, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(batch->program, shader);
    gl->DeleteShader(shader);
}

static tl_result build_program(sprite_batch *batch) {
    const GladGLContext *gl = &batch->gl;
    batch->program = gl->CreateProgram();
    add_shader(batch, GL_VERTEX_SHADER, SHADER_SPRITE_VERT);
    add_shader(batch, GL_FRAGMENT_SHADER, SHADER_SPRITE_FRAG);
    gl->LinkProgram(batch->program);
    GLint linked;
    gl->GetProgramiv(batch->program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[400] = "";
        gl->GetProgramInfoLog(batch->program, sizeof log, NULL, log);
        return tl_fail(TL_ERROR_GL, "the sprite shader does not link: %s", log);
    }
    batch->premultiplied = gl->GetUniformLocation(batch->program, "premultiplied");
    return TL_OK;
}

static void describe_vertices(sprite_batch *batch) {
    const GladGLContext *gl = &batch->gl;
    gl->GenVertexArrays(1, &batch->vertex_array);
    gl->GenBuffers(1, &batch->buffer);
    gl->BindVertexArray(batch->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    gl->VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(vertex), NULL);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer. */
    gl->VertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(vertex), (const void *)offsetof(vertex, tint));
    gl->EnableVertexAttribArray(0);
    gl->EnableVertexAttribArray(1);
}

static bool load_functions(GladGLContext *gl, GLADloadfunc load) {
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)load("glGetString");
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version) return false;
    if (strstr(version, "OpenGL ES") == version) return gladLoadGLES2Context(gl, load) && gl->ES_VERSION_3_0;
    return gladLoadGLContext(gl, load) && gl->VERSION_3_3;
}

tl_result sprites_create(sprite_gl_proc (*load)(const char *name), sprite_batch **batch) {
    *batch = NULL;
    sprite_batch *made = memory_zeroed(1, sizeof *made);
    if (!made) return TL_ERROR_MEMORY;
    if (!load_functions(&made->gl, load)) {
        memory_free(made);
        return tl_fail(TL_ERROR_GL, "drawing needs OpenGL 3.3 or OpenGL ES 3.0");
    }
    made->gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &made->largest_side);
    describe_vertices(made);
    uint8_t white[] = {255, 255, 255, 255};
    tl_result result = build_program(made);
    if (result == TL_OK) result = texture_create(made, &(image){1, 1, white}, 0, &made->white);
    if (result == TL_OK) *batch = made;
    else sprites_destroy(made);
    return result;
}

void sprites_destroy(sprite_batch *batch) {
    if (!batch) return;
    const GladGLContext *gl = &batch->gl;
    gl->DeleteTextures(1, &batch->white.name);
    gl->DeleteFramebuffers(1, &batch->framebuffer);
    gl->DeleteRenderbuffers(1, &batch->offscreen);
    gl->DeleteBuffers(1, &batch->buffer);
    gl->DeleteVertexArrays(1, &batch->vertex_array);
    gl->DeleteProgram(batch->program);
    memory_free(batch);
}

tl_result texture_create(sprite_batch *batch, const image *pixels, unsigned options, texture *out) {
    const GladGLContext *gl = &batch->gl;
    const GLint filter = options & TEXTURE_SMOOTH ? GL_LINEAR : GL_NEAREST;
    *out = (texture){.options = options};
    gl->GenTextures(1, &out->name);
    gl->BindTexture(GL_TEXTURE_2D, out->name);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    const tl_result result = texture_replace(batch, out, pixels);
    if (result != TL_OK) texture_destroy(batch, out);
    return result;
}

tl_result texture_replace(sprite_batch *batch, texture *target, const image *pixels) {
    const GladGLContext *gl = &batch->gl;
    const int width = pixels->width, height = pixels->height;
    if (width > batch->largest_side || height > batch->largest_side)
        return tl_fail(TL_ERROR_LIMIT, "a texture of %d x %d pixels is past this driver's limit of %d a side", width,
                       height, batch->largest_side);
    if (target->name == batch->texture.name) sprites_flush(batch);
    gl->BindTexture(GL_TEXTURE_2D, target->name);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels->pixels);
    target->width = width;
    target->height = height;
    return TL_OK;
}

void texture_destroy(sprite_batch *batch, texture *target) {
    if (target->name == batch->texture.name) sprites_flush(batch);
    batch->gl.DeleteTextures(1, &target->name);
    *target = (texture){0};
}

tl_result sprites_use_offscreen(sprite_batch *batch, int width, int height) {
    const GladGLContext *gl = &batch->gl;
    if (!batch->framebuffer) {
        gl->GenFramebuffers(1, &batch->framebuffer);
        gl->GenRenderbuffers(1, &batch->offscreen);
    }
    gl->BindRenderbuffer(GL_RENDERBUFFER, batch->offscreen);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    gl->BindFramebuffer(GL_FRAMEBUFFER, batch->framebuffer);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, batch->offscreen);
    if (gl->GetError() == GL_NO_ERROR && gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return TL_OK;
    return tl_fail(TL_ERROR_GL, "the driver cannot draw a picture of %d x %d pixels", width, height);
}

void sprites_clear(sprite_batch *batch, int width, int height, rgba color) {
    const GladGLContext *gl = &batch->gl;
    batch->vertex_count = 0;
    batch->width = width;
    batch->height = height;
    gl->Viewport(0, 0, width, height);
    gl->ClearColor(color.r, color.g, color.b, color.a);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

void sprites_set_camera(sprite_batch *batch, camera view) { batch->view = view; }

void sprites_draw(sprite_batch *batch, const sprite *quad) {
    const camera view = batch->view;
    const float x[] = {(float)((quad->x - view.x) / view.width * 2 - 1),
                       (float)((quad->x + quad->width - view.x) / view.width * 2 - 1)};
    const float y[] = {(float)(1 - (quad->y - view.y) / view.height * 2),
                       (float)(1 - (quad->y + quad->height - view.y) / view.height * 2)};
    if (x[1] < -1 || x[0] > 1 || y[0] < -1 || y[1] > 1) return;

    const texture art = quad->texture.name ? quad->texture : batch->white;
    const float width = (float)art.width, height = (float)art.height;
    const texture_area source = quad->source.width > 0 ? quad->source : (texture_area){0, 0, width, height};
    const float u[] = {source.x / width, (source.x + source.width) / width};
    const float v[] = {source.y / height, (source.y + source.height) / height};

    if (art.name != batch->texture.name || quad->blend != batch->blend ||
        batch->vertex_count == BATCH_SPRITES * CORNERS)
        sprites_flush(batch);
    batch->texture = art;
    batch->blend = quad->blend;
    static const unsigned corners[CORNERS] = {0, FLIP_Y, FLIP_X, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y};
    for (int i = 0; i < CORNERS; i++) {
        const unsigned corner = corners[i], flipped = (corner ^ quad->flip) & (FLIP_X | FLIP_Y);
        batch->vertices[batch->vertex_count++] =
            (vertex){x[corner & 1], y[corner >> 1], u[flipped & 1], v[flipped >> 1], quad->tint};
    }
}

void sprites_flush(sprite_batch *batch) {
    if (batch->vertex_count == 0) return;
    const GladGLContext *gl = &batch->gl;
    gl->UseProgram(batch->program);
    gl->Uniform1i(batch->premultiplied, (batch->texture.options & TEXTURE_PREMULTIPLIED) != 0);
    gl->BindTexture(GL_TEXTURE_2D, batch->texture.name);
    gl->Enable(GL_BLEND);
    switch (batch->blend) {
    case BLEND_OVER: gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); break;
    case BLEND_ADD: gl->BlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE); break;
    case BLEND_BEHIND: gl->BlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE); break;
    }
    gl->BindVertexArray(batch->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    gl->BufferData(GL_ARRAY_BUFFER, batch->vertex_count * (GLsizeiptr)sizeof(vertex), batch->vertices, GL_STREAM_DRAW);
    gl->DrawArrays(GL_TRIANGLES, 0, batch->vertex_count);
    batch->vertex_count = 0;
}

tl_result sprites_read(sprite_batch *batch, image *out) {
    sprites_flush(batch);
    TRY(image_create(batch->width, batch->height, out));
    batch->gl.ReadPixels(0, 0, out->width, out->height, GL_RGBA, GL_UNSIGNED_BYTE, out->pixels);
    /* GL gives the bottom row first. */
    for (int top = 0, bottom = out->height - 1; top <= bottom; top++, bottom--) {
        uint8_t *upper = image_at(out, 0, top), *lower = image_at(out, 0, bottom);
        for (int i = 0; i < 4 * out->width; i++) {
            const uint8_t alpha = i % 4 == 3 ? 255 : 0, kept = upper[i];
            upper[i] = lower[i] | alpha;
            lower[i] = kept | alpha;
        }
    }
    return TL_OK;
}
