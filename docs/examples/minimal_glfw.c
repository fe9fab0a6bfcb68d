/* A whole game in one file: the left button places a torch, the right one digs, and Escape quits.
 *
 *     cc minimal_glfw.c $(pkg-config --cflags --libs tilelight-gl glfw3 gl) */
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <tilelight/gl.h>

enum { COLUMNS = 48, ROWS = 27, TILE_PIXELS = 20 };
enum { AIR, ROCK, TORCH };

static tl_tile tiles[ROWS][COLUMNS];

static void check(tl_result result) {
    if (result == TL_OK) return;
    (void)fprintf(stderr, "%s\n", tl_last_error());
    exit(EXIT_FAILURE);
}

static void make_hill_and_cave(void) {
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            const bool in_cave = (x - 30) * (x - 30) + 9 * (y - 21) * (y - 21) < 170;
            tiles[y][x] = y > 4 + abs(x - 30) / 5 && !in_cave ? ROCK : AIR;
        }
    }
}

/* Stands in for the game's own renderer. */
static void draw_tiles(int width, int height) {
    static const tl_rgb COLORS[] = {[AIR] = {0.8F, 0.8F, 0.9F}, [ROCK] = {0.6F, 0.45F, 0.3F}, [TORCH] = {1, 1, 0.6F}};
    glEnable(GL_SCISSOR_TEST);
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            const tl_rgb color = COLORS[tiles[y][x]];
            glScissor(x * width / COLUMNS, (ROWS - 1 - y) * height / ROWS, width / COLUMNS + 1, height / ROWS + 1);
            glClearColor(color.r, color.g, color.b, 1);
            glClear(GL_COLOR_BUFFER_BIT);
        }
    }
    glDisable(GL_SCISSOR_TEST);
}

static void on_click(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    double mouse_x, mouse_y;
    int width, height;
    glfwGetCursorPos(window, &mouse_x, &mouse_y);
    glfwGetWindowSize(window, &width, &height);
    if (action != GLFW_PRESS || mouse_x < 0 || mouse_x >= width || mouse_y < 0 || mouse_y >= height) return;
    const int x = (int)(mouse_x * COLUMNS / width), y = (int)(mouse_y * ROWS / height);
    tiles[y][x] = button == GLFW_MOUSE_BUTTON_LEFT ? TORCH : AIR;
    check(tl_set_tile(glfwGetWindowUserPointer(window), x, y, tiles[y][x]));
}

int main(void) {
    if (!glfwInit()) check(tl_fail(TL_ERROR_GL, "there is no display"));
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(COLUMNS * TILE_PIXELS, ROWS * TILE_PIXELS, "tilelight and GLFW", NULL, NULL);
    if (!window) check(tl_fail(TL_ERROR_GL, "there is no OpenGL 3.3"));
    glfwMakeContextCurrent(window);
    make_hill_and_cave();

    /* Once: a world, what its tiles do to light, where they are, and a renderer. */
    tl_world *world;
    tl_renderer *renderer;
    const tl_world_desc desc = tl_world_preset(TL_PRESET_COLOR, COLUMNS, ROWS);
    check(tl_world_create(&desc, &world));
    check(tl_set_material(world, ROCK, &(tl_material){.absorb = {0.15F, 0.15F, 0.15F}}));
    check(tl_set_material(world, TORCH, &(tl_material){.emission = {1, 0.7F, 0.35F}}));
    check(tl_set_tiles(world, (tl_rect){0, 0, COLUMNS, ROWS}, &tiles[0][0], COLUMNS));
    check(tl_renderer_create(&(tl_renderer_desc){.load = glfwGetProcAddress}, &renderer));

    glfwSetWindowUserPointer(window, world);
    glfwSetMouseButtonCallback(window, on_click);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        draw_tiles(width, height);

        /* Each frame, after the world and before the interface. */
        const tl_frame frame = tl_frame_for_view(0, 0, COLUMNS, ROWS);
        check(tl_update(world));
        check(tl_draw(renderer, world, &frame));

        glfwSwapBuffers(window);
        glfwWaitEvents();
    }
    tl_renderer_destroy(renderer);
    tl_world_destroy(world);
    glfwTerminate();
    return EXIT_SUCCESS;
}
