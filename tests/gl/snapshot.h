/* Every piece of GL state that a 2D game might set, as numbers to compare. */
#ifndef GL_SNAPSHOT_H
#define GL_SNAPSHOT_H

#include "gl/canvas.h"

/* From versions and profiles that our glad leaves out. */
enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42, SAMPLE_SHADING = 0x8C36, CLIP_ORIGIN = 0x935C, CLIP_DEPTH_MODE };

typedef struct {
    struct {
        GLenum name;
        GLfloat values[4];
    } items[200];
    int count;
} snapshot;

snapshot take_snapshot(void);

/* The name of the first state that differs, or 0. */
GLenum first_change(const snapshot *before, const snapshot *after);

#endif
