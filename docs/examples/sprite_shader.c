/* Sprites that are lit in the game's own shader, so that some can glow. A click places a torch, and Escape quits.
 *
 *     cc sprite_shader.c $(pkg-config --cflags --libs tilelight-gl glfw3 epoxy) */
#include <epoxy/gl.h>
/* After the GL header. */
#include <GLFW/glfw3.h>
#include <tilelight/gl.h>

#include "level.h"

static const char VERTEX_SHADER[] = "uniform mat4 tile_to_clip;\n"
                                    "uniform vec4 area;\n"
                                    "out vec2 tile;\n"
                                    "void main() {\n"
                                    "    tile = area.xy + area.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                                    "    gl_Position = tile_to_clip * vec4(tile, 0, 1);\n"
                                    "}\n";

static const char FRAGMENT_SHADER[] = "uniform vec3 color;\n"
                                      "uniform float glow;\n"
                                      "in vec2 tile;\n"
                                      "out vec4 pixel;\n"
                                      "void main() { pixel = vec4(color * max(tl_light(tile), vec3(glow)), 1); }\n";

static void attach(GLuint program, GLenum stage, const char *library, const char *text) {
    const char *const parts[] = {"#version 330 core\n", library, text};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint create_program(void) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, "", VERTEX_SHADER);
    attach(program, GL_FRAGMENT_SHADER, tl_light_glsl(), FRAGMENT_SHADER);
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) check(tl_fail(TL_ERROR_GL, "the sprite shader does not link"));
    return program;
}

static void use_light(GLuint program, const tl_frame *frame, const tl_prepared *light) {
    glActiveTexture(GL_TEXTURE1); /* unit 0 is left for the art */
    glBindTexture(GL_TEXTURE_2D, light->texture);
    glUniform1i(glGetUniformLocation(program, "tl_light_texture"), 1);
    glUniform4fv(glGetUniformLocation(program, "tl_light_view"), TL_LIGHT_VIEW_VECTORS, light->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "tile_to_clip"), 1, GL_FALSE, frame->tile_to_clip);
}

/* The matrix and tl_light both count tiles from the frame's origin. */
static void draw_sprite(GLuint program, const tl_frame *frame, double x, double y, float size, tl_rgb color,
                        float glow) {
    glUniform4f(glGetUniformLocation(program, "area"), (float)(x - frame->origin_x), (float)(y - frame->origin_y), size,
                size);
    glUniform3f(glGetUniformLocation(program, "color"), color.r, color.g, color.b);
    glUniform1f(glGetUniformLocation(program, "glow"), glow);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void draw_scene(GLuint program, tl_renderer *renderer, const tl_world *world) {
    tl_frame frame = tl_frame_for_view(0, 0, COLUMNS, ROWS);
    frame.style = TL_STYLE_DITHER;
    frame.pixels_per_tile_x = frame.pixels_per_tile_y = 10;
    tl_prepared light;
    check(tl_prepare(renderer, world, &frame, &light));
    use_light(program, &frame, &light);

    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) draw_sprite(program, &frame, x, y, 1, color_at(world, x, y), 0);
    /* A monster that the dark hides, but for its eyes. */
    draw_sprite(program, &frame, 26, 14.5, 1.5F, (tl_rgb){0.3F, 0.6F, 0.3F}, 0);
    draw_sprite(program, &frame, 26.2, 14.9, 0.3F, (tl_rgb){1, 0.2F, 0.1F}, 1);
    draw_sprite(program, &frame, 26.8, 14.9, 0.3F, (tl_rgb){1, 0.2F, 0.1F}, 1);
}

static GLFWwindow *open_window(void) {
    const int hints[][2] = {{GLFW_CONTEXT_VERSION_MAJOR, 3},
                            {GLFW_CONTEXT_VERSION_MINOR, 3},
                            {GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE},
                            {GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE},
                            {GLFW_RESIZABLE, GLFW_FALSE}};
    if (!glfwInit()) return NULL;
    for (size_t i = 0; i < sizeof hints / sizeof *hints; i++) glfwWindowHint(hints[i][0], hints[i][1]);
    return glfwCreateWindow(COLUMNS * TILE_PIXELS, ROWS * TILE_PIXELS, "tilelight in a sprite shader", NULL, NULL);
}

int main(void) {
    GLFWwindow *window = open_window();
    if (!window) check(tl_fail(TL_ERROR_GL, "there is no display with OpenGL 3.3"));
    glfwMakeContextCurrent(window);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfwSetInputMode(window, GLFW_STICKY_MOUSE_BUTTONS, GLFW_TRUE);

    tl_world *world = create_level(TL_PRESET_COLOR);
    tl_renderer *renderer;
    check(tl_renderer_create(&(tl_renderer_desc){.load = glfwGetProcAddress}, &renderer));
    const GLuint program = create_program();
    GLuint vertices;
    glGenVertexArrays(1, &vertices);
    glBindVertexArray(vertices); /* tilelight leaves these two as it finds them */
    glUseProgram(program);

    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        double x, y;
        glfwGetCursorPos(window, &x, &y);
        if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT)) place_torch(world, (int)x, (int)y);
        check(tl_update(world));
        draw_scene(program, renderer, world);
        glfwSwapBuffers(window);
        glfwWaitEvents();
    }
    tl_renderer_destroy(renderer);
    tl_world_destroy(world);
    glfwTerminate();
    return EXIT_SUCCESS;
}
