#include "play/glow.h"

#include "art/painter.h"
#include "art/props.h"
#include "art/sky_art.h"
#include "level/io/memory.h"

enum { FLAME_FRAMES = 4, ORB_RADIUS = 17, FLICKER_RADIUS = 11 };

static void paint_flames(const canvas *sheet) {
    static const char *const frames[FLAME_FRAMES] = {
        "........ ...r.... ...o.... ...oo... ..oyo... ..oyyo.. ..yYYo.. ..oYYy..",
        "....r... ........ ....o... ...oo... ...yyo.. ..oyYo.. ..oYYy.. ..yYYo..",
        "........ ........ ....r... ....o... ...oyo.. ..oyyo.. ..yYYy.. ..oYYo..",
        "........ ..r..... ...o.... ..oo.... ..oyo... ..oYyo.. ..yYYo.. ..oYYo..",
    };
    for (int i = 0; i < FLAME_FRAMES; i++) canvas_sketch(sheet, i * TILE, 0, frames[i], (pixel){0});
}

tl_result glow_create(glow *near, sprite_batch *sprites) {
    TRY(paint_texture(sprites, FLAME_FRAMES * TILE, TILE, paint_flames, 0, &near->flames));
    return paint_texture(sprites, HALO_SIDE, HALO_SIDE, paint_halo, 0, &near->halo);
}

void glow_free(glow *near, sprite_batch *sprites) {
    texture_destroy(sprites, &near->flames);
    texture_destroy(sprites, &near->halo);
}

void glow_find(glow *near, const terrain *land, camera view) {
    near->count = 0;
    if (!painter_shows_detail(view)) return;
    const tl_rect area = cells_in_view(view, ORB_RADIUS);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width && near->count < MAX_GLOWING; x++) {
            const int id = terrain_at(land, x, y).block;
            const bool is_lava_top = id == BLOCK_LAVA && terrain_at(land, x, y - 1).block == BLOCK_AIR;
            if (is_lava_top || (id >= BLOCK_TORCH && id <= BLOCK_BERRIES))
                near->blocks[near->count++] = (glowing_block){x, y, id};
        }
}

/* About 1, in a rhythm of the block's own. */
static float flicker(const glowing_block *at, double time) {
    const uint32_t seed = hash_at(at->x, at->y, 110);
    return 1 + 0.09f * noise_line(time * 9, seed) + 0.07f * noise_line(time * 2.7, seed + 1);
}

/* A torch's steady light is in the block layer. Its flicker is a small dynamic light on top, so no block light is
 * redone. */
tl_result glow_shine(const glow *near, light_list *lights, tl_world *world, double time) {
    for (const glowing_block *at = near->blocks; at < near->blocks + near->count; at++) {
        const float strength = 1.15f * flicker(at, time);
        const tl_light flame = {
            at->x + 0.5, at->y + 0.3, FLICKER_RADIUS, {strength, 0.68f * strength, 0.34f * strength}};
        const tl_light orb = {at->x + 0.5, at->y + 0.5, ORB_RADIUS, {1.6f, 1.6f, 1.6f}};
        if (at->id == BLOCK_TORCH || at->id == BLOCK_ORB)
            TRY(light_list_put(lights, world, at->id == BLOCK_ORB ? &orb : &flame));
    }
    return TL_OK;
}

void glow_draw_halos(const glow *near, sprite_batch *sprites, double time) {
    for (const glowing_block *at = near->blocks; at < near->blocks + near->count; at++) {
        const pixel color = glow_color(at->id);
        const bool is_lava = at->id == BLOCK_LAVA, is_faint = at->id >= BLOCK_MUSHROOM;
        const float pulse = flicker(at, at->id == BLOCK_TORCH ? time : time / 6);
        const float side = (is_faint ? 3.5f : 6.5f) * pulse, strength = (is_lava ? 0.24f : 0.5f) * pulse;
        sprites_draw(sprites, &(sprite){at->x + 0.5 - side / 2, at->y + 0.4 - side / 2, side, side, near->halo,
                                        .tint = pixel_tint(color, strength), .blend = BLEND_ADD});
    }
}

/* One spark at a time rises from each fire and dies. */
static void draw_ember(const glowing_block *at, sprite_batch *sprites, double time) {
    const double clock = time * 0.5 + 9 * chance_at(at->x, at->y, 111);
    const float age = (float)(clock - floor(clock)), luck = chance_at(at->x, (int)clock, 112);
    const double x = at->x + 0.5 + age * noise_line(clock * 3, (uint32_t)at->x),
                 y = (double)at->y - age * (1.5f + 4 * luck);
    sprites_draw(sprites, &(sprite){floor(x * TILE) / TILE, floor(y * TILE) / TILE, 1.0f / TILE, 1.0f / TILE,
                                    .tint = {1, 0.85f - 0.5f * age, 0.25f, 1 - age * age}});
}

void glow_draw_flames(const glow *near, sprite_batch *sprites, double time) {
    const glowing_block *end = near->blocks + near->count;
    for (const glowing_block *at = near->blocks; at < end; at++) {
        if (at->id != BLOCK_TORCH) continue;
        const float frame = (float)floor(fmod(time * 9 + hash_at(at->x, at->y, 113) % 64, FLAME_FRAMES));
        sprites_draw(sprites,
                     &(sprite){at->x, at->y - 5.0 / TILE, 1, 1, near->flames, {frame * TILE, 0, TILE, TILE}, WHITE});
    }
    for (const glowing_block *at = near->blocks; at < end; at++)
        if (at->id == BLOCK_TORCH || at->id == BLOCK_LAVA) draw_ember(at, sprites, time);
}
