/* The renderer's shader programs. All are built at the start, so that no frame waits for a compiler. */
#ifndef TL_GL_PROGRAMS_H
#define TL_GL_PROGRAMS_H

#include "context.h"
#include "view.h"

enum { TL_STYLE_COUNT = TL_STYLE_STIPPLE + 1, TL_FEWEST_MIXED = 2 };

/* Each takes its settings in one uniform array of vec4. */
typedef struct {
    GLuint id;
    GLint settings;
} tl_program;

typedef struct {
    tl_program mix[TL_LAYER_COUNT + 1]; /* by the number of layers */
    tl_program corners, apply[TL_STYLE_COUNT][TL_SOURCE_COUNT];
    GLuint vertex_array; /* empty: vertices come from their index */
} tl_programs;

/* Neither binds anything. Destroy also after a failure. */
tl_result tl_programs_create(tl_programs *programs, const tl_context *context);
void tl_programs_destroy(const tl_programs *programs, const GladGLContext *gl);

void tl_program_use(const tl_program *program, const GladGLContext *gl, const float *settings, size_t bytes);

#endif
