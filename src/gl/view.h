/* What a frame shows of a world: which cells, how coarsely, and where they fall on screen. No GL here. */
#ifndef TL_GL_VIEW_H
#define TL_GL_VIEW_H

#include <tilelight/gl.h>

/* Sample (i, j) is the cell at phase + spacing * (i, j). Unless cells are smaller than pixels, it is cell (i, j). */
typedef struct {
    int spacing, phase_x, phase_y;
} tl_lattice;

/* As in tilelight.glsl. */
typedef enum { TL_FROM_CELL, TL_FROM_CELLS, TL_FROM_CORNERS, TL_SOURCE_COUNT } tl_source;

/* Along x or y. Shader positions count samples from `anchor`. */
typedef struct {
    int first, count; /* the samples in view and a margin, cut to the world unless it wraps */
    int ring;         /* a power of two that holds `count` wherever the camera is */
    int anchor;
    double offset;       /* position = (tile - origin) / spacing + offset */
    double from_clip[3]; /* position = dot(from_clip, (clip x, clip y, 1)) */
    int grid;            /* pattern pixels in a sample */
} tl_axis;

typedef struct {
    tl_lattice lattice;
    tl_axis x, y;
    tl_style style;
    tl_source source;
    int shades;
} tl_view;

/* The frame must be valid. `largest_ring` is a power of two. */
tl_view tl_view_of(const tl_frame *frame, const tl_info *world, int pixels_x, int pixels_y, int largest_ring);

static inline tl_rect tl_view_window(const tl_view *view) {
    return (tl_rect){view->x.first, view->y.first, view->x.count, view->y.count};
}

/* The settings of apply.vert, which start with tl_light_view. Pairs are x and y. */
typedef struct {
    float scale[2], offset[2];
    float low[2], high[2];
    float ring_scale[2], ring_offset[2];
    float grid_in_unit[2], grid[2];
    float steps, step[2], program;
    float from_clip[2][4];
    float first_row, row_direction, clip_y_direction, blends_as_srgb;
} tl_view_settings;

/* Smooth light is rounded to `steps` from black to white. The last two fields are left to the caller. */
tl_view_settings tl_view_settings_for(const tl_view *view, float steps);

/* Leaves out the pixels that only the window's first `rows` light, if rows of cells lie along rows of pixels. */
void tl_view_skip_rows(const tl_view *view, int rows, double pixels_y, tl_view_settings *settings);

#endif
