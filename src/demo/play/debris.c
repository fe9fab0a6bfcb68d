#include "play/debris.h"

#include "art/tileset.h"

#define GRAVITY 50.0f

void debris_scatter(debris *all, int x, int y, int block_id, int count) {
    const pixel color = tileset_get()->block_dots[block_id];
    for (int i = 0; i < count && color.a; i++) {
        const int slot = all->next = (all->next + 1) % MAX_CHIPS;
        const float across = chance_at(x, slot, 120), up = chance_at(y, slot, 121);
        all->chips[slot] = (chip){{(double)x + across, (double)y + up},
                                  12 * across - 6,
                                  -3 - 9 * up,
                                  0.3f + 0.3f * up,
                                  pixel_darken(color, i % 3 * 40)};
    }
}

void debris_fall(debris *all, float seconds) {
    for (chip *one = all->chips; one < all->chips + MAX_CHIPS; one++) {
        if (one->life <= 0) continue;
        one->life -= seconds, one->speed_y += GRAVITY * seconds;
        one->at.x += one->speed_x * seconds, one->at.y += one->speed_y * seconds;
    }
}

void debris_draw(const debris *all, sprite_batch *sprites) {
    for (const chip *one = all->chips; one < all->chips + MAX_CHIPS; one++) {
        const float side = (one->life > 0.15f ? 2.0f : 1.0f) / TILE;
        if (one->life > 0)
            sprites_draw(sprites, &(sprite){one->at.x, one->at.y, side, side, .tint = pixel_tint(one->color, 1)});
    }
}
