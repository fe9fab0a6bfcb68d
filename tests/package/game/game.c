/* A game with a GL loader of its own: it lights a white screen, and checks each cell against tl_light_at. */
#include "loader.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <tilelight/gl.h>

enum { SIDE = 16, TILE_PIXELS = 4, PIXELS = SIDE * TILE_PIXELS };

static tl_gl_proc find_function(const char *name) {
    void *address = SDL_GL_GetProcAddress(name);
    tl_gl_proc function;
    SDL_memcpy(&function, &address, sizeof function);
    return function;
}

static void expect(bool fine, const char *what) {
    if (fine) return;
    printf("failed: %s\ntilelight: %s\nSDL: %s\n", what, tl_last_error(), SDL_GetError());
    exit(EXIT_FAILURE);
}

static void compare_picture(const tl_world *world, const tl_mix *mix) {
    static uint8_t pixels[PIXELS][PIXELS][4];
    GL(ReadPixels)(0, 0, PIXELS, PIXELS, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    int lit = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const int shown = pixels[PIXELS - 2 - y * TILE_PIXELS][x * TILE_PIXELS + 1][0];
            expect(abs(shown - (int)(tl_light_at(world, mix, x, y).r * 255 + 0.25F)) <= 1, "a cell shows its light");
            lit += shown > 0;
        }
    }
    expect(lit == 61, "the torch lights a diamond of radius 5");
}

int main(void) {
    expect(SDL_Init(SDL_INIT_VIDEO) == 0, "a display");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window *window = SDL_CreateWindow("game", 0, 0, PIXELS, PIXELS, SDL_WINDOW_OPENGL);
    expect(window && SDL_GL_CreateContext(window), "a GL context");
    expect(load_gl(), "the game's loader");

    const tl_world_desc desc = tl_world_preset(TL_PRESET_RETRO, SIDE, SIDE);
    tl_world *world;
    tl_renderer *renderer;
    expect(!tl_world_create(&desc, &world) && !tl_set_material(world, 1, &(tl_material){.emission = {1, 1, 1}}) &&
               !tl_set_tile(world, 6, 9, 1) && !tl_update(world),
           "a world");
    expect(!tl_renderer_create(&(tl_renderer_desc){.load = find_function}, &renderer), "a renderer");

    tl_frame frame = tl_frame_for_view(0, 0, SIDE, SIDE);
    frame.style = TL_STYLE_TILES;
    frame.mix.sky_darkness = 1;
    GL(ClearColor)(1, 1, 1, 1);
    GL(Clear)(GL_COLOR_BUFFER_BIT);
    expect(!tl_draw(renderer, world, &frame), "drawing");
    compare_picture(world, &frame.mix);
    tl_renderer_destroy(renderer);
    tl_world_destroy(world);

    GLint64 major = 0;
    GL(GetInteger64v)(GL_MAJOR_VERSION, &major); /* newer than GL 1.1, so every loader has had to find it */
    expect(major >= 3 && GL(GetError)() == GL_NO_ERROR, "the game's loader still works");
    SDL_Quit();
    puts("the picture matches");
    return EXIT_SUCCESS;
}
