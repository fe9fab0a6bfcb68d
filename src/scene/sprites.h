/* Draws textured quads in batches, on OpenGL 3.3, OpenGL ES 3.0 and WebGL 2. */
#ifndef SCENE_SPRITES_H
#define SCENE_SPRITES_H

#include <tilelight/tilelight.h>

#include "level/io/image.h"

/* Every driver takes a texture with sides of this length. */
enum { SAFE_TEXTURE_SIDE = 2048 };

typedef struct sprite_batch sprite_batch;
typedef void (*sprite_gl_proc)(void);

typedef struct {
    unsigned name; /* 0 is plain white */
    int width, height;
    unsigned options;
} texture;

enum {
    TEXTURE_SMOOTH = 1,       /* blends between its pixels */
    TEXTURE_PREMULTIPLIED = 2 /* its colours are multiplied by alpha already */
};

typedef struct {
    float r, g, b, a;
} rgba;

#define WHITE ((rgba){1, 1, 1, 1})

/* The rectangle that fills the viewport, in any unit, with y down. */
typedef struct {
    double x, y;
    float width, height;
} camera;

enum { FLIP_X = 1, FLIP_Y = 2 };

/* BEHIND shows only where the picture is still transparent. */
typedef enum { BLEND_OVER, BLEND_ADD, BLEND_BEHIND } sprite_blend;

typedef struct {
    float x, y, width, height;
} texture_area;

typedef struct {
    double x, y; /* the top-left corner, in the camera's unit */
    float width, height;
    texture texture;
    texture_area source; /* in the texture's pixels; all zero is all of it */
    rgba tint;           /* multiplies the texture; straight alpha */
    unsigned flip;
    sprite_blend blend;
} sprite;

/* Needs a current context, as does every call below. */
tl_result sprites_create(sprite_gl_proc (*load)(const char *name), sprite_batch **batch);
void sprites_destroy(sprite_batch *batch);

tl_result texture_create(sprite_batch *batch, const image *pixels, unsigned options, texture *out);

/* Gives a texture new pixels, of any size. */
tl_result texture_replace(sprite_batch *batch, texture *target, const image *pixels);
void texture_destroy(sprite_batch *batch, texture *target);

/* From now on, draws to a new picture of this size in place of the window. */
tl_result sprites_use_offscreen(sprite_batch *batch, int width, int height);

/* Starts a frame: sets the viewport to this many pixels and fills it. */
void sprites_clear(sprite_batch *batch, int width, int height, rgba color);

/* Sprites wait in the batch: flush before tl_draw and at a frame's end. */
void sprites_set_camera(sprite_batch *batch, camera view);
void sprites_draw(sprite_batch *batch, const sprite *quad);
void sprites_flush(sprite_batch *batch);

/* Reads the frame back into a new, opaque image. */
tl_result sprites_read(sprite_batch *batch, image *out);

#endif
