/* tilelight's renderer, for OpenGL 3.3, OpenGL ES 3.0 and WebGL 2. It needs no GL header and no particular loader.
 *
 * Errors. As in tilelight.h.
 *
 * Threads. A "context" call needs its renderer to itself, on a thread where the GL context that the renderer was made
 * in is current. A call that takes a world is a reader of it.
 *
 * GL state. Every call leaves all of it as found, raises no GL error and reads none, and draws the same whatever
 * state it finds. Transform feedback and conditional rendering must not be active.
 *
 * Pointers. No call keeps a pointer that it was given, unless its comment says so. */
#ifndef TILELIGHT_GL_H
#define TILELIGHT_GL_H

#include <tilelight/tilelight.h>

#if defined(_WIN32) && defined(TL_BUILDING_SHARED_GL)
#define TL_GL_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TL_GL_API __attribute__((visibility("default")))
#else
#define TL_GL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TL_MAX_SHADES = 256,
    TL_MAX_PIXELS_PER_TILE = 4096,
    TL_MAX_UPLOAD_REGIONS = 64, /* listed in tl_uploads */
    TL_LIGHT_VIEW_VECTORS = 5   /* in the GLSL uniform tl_light_view */
};

/* ---- Renderers ---- */

typedef void (*tl_gl_proc)(void);

typedef struct {
    tl_gl_proc (*load)(const char *name); /* such as glfwGetProcAddress; used during the call only */
    tl_allocator allocator;               /* zero means malloc and free */
} tl_renderer_desc;

/* Caches one view of one world at a time: split screen takes one for each view. */
typedef struct tl_renderer tl_renderer;

/* Makes a renderer in the current GL context. No later call uses the allocator to get memory.
 * Errors: TL_ERROR_MEMORY; TL_ERROR_GL if no context is current or it is too old; on any error *renderer is null.
 * Threads: context. The allocator and its `user` pointer must last as long as the renderer. */
TL_GL_API tl_result tl_renderer_create(const tl_renderer_desc *desc, tl_renderer **renderer);

/* Frees a renderer and its GL objects; null is ignored. Errors: none. Threads: context. */
TL_GL_API void tl_renderer_destroy(tl_renderer *renderer);

/* Frees a renderer with no GL call, for when its context is lost or gone; null is ignored.
 * Errors: none. Threads: any that has the renderer to itself. */
TL_GL_API void tl_renderer_abandon(tl_renderer *renderer);

/* ---- Frames ---- */

/* Brightness is the largest channel. Patterns are fixed to the world. */
typedef enum {
    TL_STYLE_SMOOTH, /* tl_sample: blended between cells, never through an opaque wall */
    TL_STYLE_TILES,  /* tl_light_at: one colour a cell */
    TL_STYLE_DITHER, /* the smooth light, ordered-dithered between `shades` brightnesses, hue kept */
    TL_STYLE_STIPPLE /* per cell, the nearest of `shades` as a share of pixels at full brightness; the rest black */
} tl_style;

typedef struct {
    int origin_x, origin_y; /* a tile near the view, so that floats stay exact far from 0 */
    /* Maps (x - origin_x, y - origin_y, 0, 1) to clip space, where y is up; column-major, as a cglm mat4.
     * It may pan, zoom, rotate, shear and flip. Its z is ignored. */
    float tile_to_clip[16];
    tl_mix mix;
    tl_style style;
    int shades; /* dither and stipple: evenly spaced from black to full, 2..TL_MAX_SHADES; 0 means 5 */
    int pixels_per_tile_x, pixels_per_tile_y; /* the pattern's grid: the art's, or 0 for the screen's */
    float fade;                               /* 0..1: scales the light by 1 - fade, before the style */
} tl_frame;

/* A smooth frame with the default mix, for an upright view with this top-left corner and size, in tiles.
 * Errors: an empty view, or one past TL_MAX_COORDINATE, gives a frame that tl_draw refuses. Threads: any. */
TL_GL_API tl_frame tl_frame_for_view(double x, double y, float width, float height);

/* ---- Drawing ---- */

/* Uploads what changed in view, then multiplies the colour in the viewport of the bound framebuffer's first draw
 * buffer by the light, and keeps its alpha. It is tl_prepare followed by tl_apply.
 * Errors: a singular or perspective matrix; TL_ERROR_GL if the framebuffer is not complete, if the driver has no
 * room for the view, or if the program in use has been deleted, so that it could not be put back. Threads: context. */
TL_GL_API tl_result tl_draw(tl_renderer *renderer, const tl_world *world, const tl_frame *frame);

/* What the GLSL function needs. It holds until the renderer's next tl_prepare or tl_draw. */
typedef struct {
    unsigned texture;                      /* bind as GL_TEXTURE_2D, with no sampler object, for tl_light_texture */
    float view[4 * TL_LIGHT_VIEW_VECTORS]; /* glUniform4fv(tl_light_view, TL_LIGHT_VIEW_VECTORS, view) */
} tl_prepared;

/* Uploads what changed in view and works out its light, for a target the size of the current viewport. It draws
 * nothing there. `prepared` may be null; its texture belongs to the renderer.
 * Errors: as tl_draw, but any framebuffer will do. Threads: context. */
TL_GL_API tl_result tl_prepare(tl_renderer *renderer, const tl_world *world, const tl_frame *frame,
                               tl_prepared *prepared);

/* Multiplies the viewport by the light last prepared, as tl_draw does.
 * Errors: nothing prepared; TL_ERROR_GL for the framebuffer or the program, as in tl_draw. Threads: context. */
TL_GL_API tl_result tl_apply(tl_renderer *renderer);

/* GLSL for a game's fragment shader, to go after its #version line (330, 300 es or later). It declares the uniforms
 * tl_light_texture and tl_light_view, and
 *
 *     vec3 tl_light(vec2 tile)
 *
 * which gives what tl_apply would multiply by at (x - origin_x, y - origin_y), in the frame's style. Outside the
 * view it gives the light near the view's edge. The same text is shaders/tilelight.glsl.
 * Errors: none. Threads: any. The text lasts for ever. */
TL_GL_API const char *tl_light_glsl(void);

/* ---- Counters ---- */

typedef struct {
    uint64_t total_bytes; /* since the renderer was made */
    size_t bytes;         /* by the last tl_prepare or tl_draw */
    size_t region_count;
    tl_rect regions[TL_MAX_UPLOAD_REGIONS]; /* the cells that it uploaded; the last grows to cover any more */
} tl_uploads;

/* Threads: any that has the renderer to itself. */
TL_GL_API tl_result tl_renderer_uploads(const tl_renderer *renderer, tl_uploads *uploads);

#ifdef __cplusplus
}
#endif

#endif
