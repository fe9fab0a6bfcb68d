/* Writes every shader, as the renderer hands it to OpenGL and to ES, into the current folder. */
#include <stdio.h>
#include <stdlib.h>

#include "gl/spy.h"
#include "support/scenes.h"

static void write_shader(GLuint shader, GLsizei count, const GLchar *const *parts) {
    static int written;
    GLint stage;
    gl.GetShaderiv(shader, GL_SHADER_TYPE, &stage);
    char name[64];
    (void)snprintf(name, sizeof name, "%s_%d.%s", is_es ? "es" : "gl", written++,
                   stage == GL_VERTEX_SHADER ? "vert" : "frag");
    FILE *file = fopen(name, "w");
    if (!file) abort();
    for (GLsizei i = 0; i < count; i++) (void)fputs(parts[i], file);
    if (fclose(file) != 0) abort();
}

int main(void) {
    spy.on_shader = write_shader;
    for (int es = 0; es < 2; es++) {
        open_context(es);
        tl_renderer *renderer;
        must(tl_renderer_create(&(tl_renderer_desc){.load = spy_load}, &renderer));
        tl_renderer_destroy(renderer);
        close_context();
    }
    return 0;
}
