#include "programs.h"

#include <stdio.h>

#include "check.h"
#include "shaders.h"

/* The pairs that a view can ask for. */
static const struct {
    tl_style style;
    tl_source source;
} APPLIED[] = {{TL_STYLE_SMOOTH, TL_FROM_CELLS}, {TL_STYLE_SMOOTH, TL_FROM_CORNERS}, {TL_STYLE_TILES, TL_FROM_CELL},
               {TL_STYLE_DITHER, TL_FROM_CELL},  {TL_STYLE_DITHER, TL_FROM_CELLS},   {TL_STYLE_DITHER, TL_FROM_CORNERS},
               {TL_STYLE_STIPPLE, TL_FROM_CELL}};

/* Nothing that we draw has perspective, and saying so is faster. */
static const char DESKTOP_START[] = "#version 330 core\n#define UNSCALED noperspective\n";
static const char ES_START[] = "#version 300 es\n#define UNSCALED\n";

const char *tl_light_glsl(void) { return SHADER_TILELIGHT_GLSL; }

static GLuint compile(const tl_context *context, GLenum stage, const char *defines, const char *source) {
    const char *const parts[] = {context->is_es ? ES_START : DESKTOP_START, defines,
                                 stage == GL_FRAGMENT_SHADER ? SHADER_TILELIGHT_GLSL : "", source};
    const GLuint shader = context->gl.CreateShader(stage);
    context->gl.ShaderSource(shader, sizeof parts / sizeof *parts, parts, NULL);
    context->gl.CompileShader(shader);
    return shader;
}

static tl_result build(tl_program *program, const tl_context *context, GLuint vertex, const char *defines,
                       const char *source) {
    const GladGLContext *gl = &context->gl;
    const GLuint fragment = compile(context, GL_FRAGMENT_SHADER, defines, source);
    program->id = gl->CreateProgram();
    gl->AttachShader(program->id, vertex);
    gl->AttachShader(program->id, fragment);
    gl->LinkProgram(program->id);
    GLint is_linked = GL_FALSE;
    gl->GetProgramiv(program->id, GL_LINK_STATUS, &is_linked);
    char log[400] = "";
    if (is_linked) program->settings = gl->GetUniformLocation(program->id, "settings");
    else gl->GetShaderInfoLog(fragment, sizeof log, NULL, log);
    if (!is_linked && !*log) gl->GetProgramInfoLog(program->id, sizeof log, NULL, log);
    gl->DeleteShader(fragment);
    return is_linked ? TL_OK : tl_fail(TL_ERROR_GL, "the GL driver refused one of our shaders: %s", log);
}

static tl_result build_all(tl_programs *programs, const tl_context *context, GLuint cover, GLuint apply) {
    char defines[64];
    for (int layers = TL_FEWEST_MIXED; layers <= TL_LAYER_COUNT; layers++) {
        (void)snprintf(defines, sizeof defines, "#define LAYERS %d\n", layers);
        TL_TRY(build(&programs->mix[layers], context, cover, defines, SHADER_MIX_FRAG));
    }
    TL_TRY(build(&programs->corners, context, cover, "", SHADER_CORNERS_FRAG));
    for (size_t i = 0; i < sizeof APPLIED / sizeof *APPLIED; i++) {
        const int style = (int)APPLIED[i].style, source = (int)APPLIED[i].source;
        (void)snprintf(defines, sizeof defines, "#define STYLE %d\n#define SOURCE %d\n", style, source);
        TL_TRY(build(&programs->apply[style][source], context, apply, defines, SHADER_APPLY_FRAG));
    }
    return TL_OK;
}

tl_result tl_programs_create(tl_programs *programs, const tl_context *context) {
    context->gl.GenVertexArrays(1, &programs->vertex_array);
    const GLuint cover = compile(context, GL_VERTEX_SHADER, "", SHADER_COVER_VERT);
    const GLuint apply = compile(context, GL_VERTEX_SHADER, "", SHADER_APPLY_VERT);
    const tl_result result = build_all(programs, context, cover, apply);
    context->gl.DeleteShader(cover);
    context->gl.DeleteShader(apply);
    return result;
}

void tl_programs_destroy(const tl_programs *programs, const GladGLContext *gl) {
    gl->DeleteVertexArrays(1, &programs->vertex_array);
    for (int layers = TL_FEWEST_MIXED; layers <= TL_LAYER_COUNT; layers++) gl->DeleteProgram(programs->mix[layers].id);
    gl->DeleteProgram(programs->corners.id);
    for (size_t i = 0; i < sizeof APPLIED / sizeof *APPLIED; i++)
        gl->DeleteProgram(programs->apply[APPLIED[i].style][APPLIED[i].source].id);
}

void tl_program_use(const tl_program *program, const GladGLContext *gl, const float *settings, size_t bytes) {
    gl->UseProgram(program->id);
    gl->Uniform4fv(program->settings, (GLsizei)(bytes / (4 * sizeof *settings)), settings);
}
