/* tilelight in an SDL2 game: a lantern follows the mouse, a click places a torch, and Escape quits.
 *
 *     cc sdl2.c $(pkg-config --cflags --libs tilelight-gl sdl2 gl) */
#include <SDL.h>
#include <SDL_opengl.h>
#include <tilelight/gl.h>

#include "level.h"

/* SDL2 gives functions as data pointers, which ISO C cannot cast. */
static tl_gl_proc load(const char *name) {
    const union {
        void *address;
        tl_gl_proc function;
    } found = {SDL_GL_GetProcAddress(name)};
    return found.function;
}

static void draw_level(const tl_world *world) {
    glEnable(GL_SCISSOR_TEST);
    for (int cell = 0; cell < COLUMNS * ROWS; cell++) {
        const int x = cell % COLUMNS, y = cell / COLUMNS;
        const tl_rgb color = color_at(world, x, y);
        glScissor(x * TILE_PIXELS, (ROWS - 1 - y) * TILE_PIXELS, TILE_PIXELS, TILE_PIXELS);
        glClearColor(color.r, color.g, color.b, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glDisable(GL_SCISSOR_TEST);
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    if (SDL_Init(SDL_INIT_VIDEO) != 0) check(tl_fail(TL_ERROR_GL, "%s", SDL_GetError()));
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window = SDL_CreateWindow("tilelight and SDL2", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          COLUMNS * TILE_PIXELS, ROWS * TILE_PIXELS, SDL_WINDOW_OPENGL);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context) check(tl_fail(TL_ERROR_GL, "%s", SDL_GetError()));

    tl_world *world = create_level(TL_PRESET_COLOR);
    tl_renderer *renderer;
    check(tl_renderer_create(&(tl_renderer_desc){.load = load}, &renderer));
    tl_light lantern = {.x = 8.5, .y = 10.5, .radius = 7, .color = {0.6F, 0.9F, 1}};
    tl_light_id lantern_id;
    check(tl_light_add(world, &lantern, &lantern_id));

    for (bool playing = true; playing;) {
        tl_frame frame = tl_frame_for_view(0, 0, COLUMNS, ROWS);
        frame.mix = tl_mix_for_hour(17.5F);
        check(tl_light_set(world, lantern_id, &lantern));
        check(tl_update(world));
        draw_level(world);
        check(tl_draw(renderer, world, &frame));
        SDL_GL_SwapWindow(window);

        SDL_Event event;
        for (int got = SDL_WaitEvent(&event); got; got = SDL_PollEvent(&event)) {
            if (event.type == SDL_MOUSEMOTION) {
                lantern.x = (double)event.motion.x / TILE_PIXELS;
                lantern.y = (double)event.motion.y / TILE_PIXELS;
            }
            if (event.type == SDL_MOUSEBUTTONDOWN) place_torch(world, event.button.x, event.button.y);
            if (event.type == SDL_QUIT) playing = false;
            if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) playing = false;
        }
    }
    tl_renderer_destroy(renderer);
    tl_world_destroy(world);
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return EXIT_SUCCESS;
}
