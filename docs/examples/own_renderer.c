/* A renderer of the game's own, on the change feed and SDL's 2D API; one for Vulkan or Metal has the same shape.
 * A click places a torch, and Escape quits.
 *
 *     cc own_renderer.c $(pkg-config --cflags --libs tilelight sdl2) */
#include <SDL.h>

#include "level.h"

/* One texel a cell, and what it shows. Zero the id when the mix changes, since that changes every cell. */
typedef struct {
    SDL_Texture *texture;
    uint64_t world_id, revision;
} lightmap;

static SDL_Color to_bytes(tl_rgb color) {
    return (SDL_Color){(Uint8)SDL_lroundf(color.r * 255), (Uint8)SDL_lroundf(color.g * 255),
                       (Uint8)SDL_lroundf(color.b * 255), 255};
}

static void upload(SDL_Texture *texture, const tl_world *world, const tl_mix *mix, tl_rect area) {
    static SDL_Color texels[ROWS][COLUMNS];
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++) texels[y][x] = to_bytes(tl_light_at(world, mix, area.x + x, area.y + y));
    SDL_UpdateTexture(texture, &(SDL_Rect){area.x, area.y, area.width, area.height}, texels, sizeof texels[0]);
    printf("uploaded %d x %d cells at (%d, %d)\n", area.width, area.height, area.x, area.y);
}

static void catch_up(lightmap *map, const tl_world *world, const tl_mix *mix) {
    tl_info info;
    check(tl_world_info(world, &info));
    tl_rect regions[16] = {info.bounds};
    size_t count = 1;
    if (map->world_id == info.id)
        check(tl_changes_since(world, map->revision, TL_CHANGED_ANY, info.bounds, regions, SDL_arraysize(regions),
                               &count));
    for (size_t i = 0; i < count; i++) upload(map->texture, world, mix, regions[i]);
    map->world_id = info.id;
    map->revision = info.revision;
}

static void draw_level(SDL_Renderer *screen, const tl_world *world) {
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            const SDL_Color color = to_bytes(color_at(world, x, y));
            SDL_SetRenderDrawColor(screen, color.r, color.g, color.b, color.a);
            SDL_RenderFillRect(screen, &(SDL_Rect){x * TILE_PIXELS, y * TILE_PIXELS, TILE_PIXELS, TILE_PIXELS});
        }
    }
}

/* Waits for input, and returns false when it is time to quit. */
static bool play(tl_world *world) {
    SDL_Event event;
    for (int got = SDL_WaitEvent(&event); got; got = SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) return false;
        if (event.type == SDL_MOUSEBUTTONDOWN) place_torch(world, event.button.x, event.button.y);
    }
    return true;
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    SDL_Window *window;
    SDL_Renderer *screen;
    if (SDL_CreateWindowAndRenderer(COLUMNS * TILE_PIXELS, ROWS * TILE_PIXELS, 0, &window, &screen) != 0) {
        SDL_Log("%s", SDL_GetError());
        return EXIT_FAILURE;
    }
    SDL_SetWindowTitle(window, "tilelight with a renderer of the game's own");
    lightmap map = {SDL_CreateTexture(screen, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, COLUMNS, ROWS)};
    SDL_SetTextureBlendMode(map.texture, SDL_BLENDMODE_MOD);

    tl_world *world = create_level(TL_PRESET_COLOR);
    const tl_mix mix = tl_mix_default();
    do {
        check(tl_update(world));
        catch_up(&map, world, &mix);
        draw_level(screen, world);
        SDL_RenderCopy(screen, map.texture, NULL, NULL);
        SDL_RenderPresent(screen);
    } while (play(world));
    tl_world_destroy(world);
    SDL_DestroyRenderer(screen);
    SDL_Quit();
    return EXIT_SUCCESS;
}
