#include "play/hotbar.h"

#include "art/painter.h"
#include "shell/hud.h"

enum { SLOT = 16, GAP = 1, NUMBERED = 10, ROOM_BESIDE = 170 /* for the figures and the tabs */ };

static const struct {
    const char *name;
    cell places;
} items[] = {
    {"torch", {BLOCK_TORCH}},
    {"red lamp", {BLOCK_LAMP_RED}},
    {"green lamp", {BLOCK_LAMP_GREEN}},
    {"blue lamp", {BLOCK_LAMP_BLUE}},
    {"orb: casts shadows", {BLOCK_ORB}},
    {"red glass", {BLOCK_GLASS_RED}},
    {"green glass", {BLOCK_GLASS_GREEN}},
    {"blue glass", {BLOCK_GLASS_BLUE}},
    {"bricks", {BLOCK_BRICK}},
    {"planks", {BLOCK_PLANK}},
    {"back wall", {BLOCK_AIR, WALL_BRICK}},
    {"water", {BLOCK_WATER}},
    {"lava", {BLOCK_LAVA}},
    {"amethyst", {BLOCK_AMETHYST}},
};

enum { ITEM_COUNT = COUNT_OF(items), WIDTH = ITEM_COUNT * (SLOT + GAP) - GAP };

static void paint_icons(const canvas *sheet) {
    for (int i = 0; i < ITEM_COUNT; i++) painter_icon(sheet, i * TILE, 0, items[i].places);
}

tl_result hotbar_create(hotbar *bar, sprite_batch *sprites) {
    return paint_texture(sprites, ITEM_COUNT * TILE, TILE, paint_icons, 0, &bar->icons);
}

void hotbar_free(hotbar *bar, sprite_batch *sprites) { texture_destroy(sprites, &bar->icons); }

cell hotbar_item(const hotbar *bar) { return items[bar->chosen].places; }

static tl_rect slot_area(const shell *host, int index) {
    const int top = hud_width(host) < WIDTH + 2 * ROOM_BESIDE ? 64 : 4;
    return (tl_rect){(hud_width(host) - WIDTH) / 2 + index * (SLOT + GAP), top, SLOT, SLOT};
}

void hotbar_update(hotbar *bar, shell *host) {
    const button *keys = host->input.keys;
    shell_key(host, 0, "1-0 Q E", "item");
    bar->chosen = floor_mod(bar->chosen + keys[GLFW_KEY_E].pressed - keys[GLFW_KEY_Q].pressed, ITEM_COUNT);
    for (int i = 0; i < ITEM_COUNT; i++)
        if (hud_take_click(host, slot_area(host, i)) || (i < NUMBERED && keys[GLFW_KEY_0 + (i + 1) % NUMBERED].pressed))
            bar->chosen = i;
}

void hotbar_draw(const hotbar *bar, shell *host) {
    hud_begin(host);
    for (int i = 0; i < ITEM_COUNT; i++) hud_panel(host, slot_area(host, i));
    const tl_rect slot = slot_area(host, bar->chosen);
    hud_outline(host, slot, HUD_GOLD);
    const int width = font_width(items[bar->chosen].name);
    const tl_rect label = {slot.x + (SLOT - width) / 2 - 4, slot.y + SLOT + GAP, width + 8, FONT_LINE + 3};
    hud_panel(host, label);
    hud_text(host, label.x + 4, label.y + 3, HUD_GOLD, items[bar->chosen].name);

    /* As large as fits with whole pixels. */
    const int pixel_size = host->scale * 3 / 2;
    const float side = (float)(TILE * pixel_size) / (float)host->scale, inset = (SLOT - side) / 2;
    for (int i = 0; i < ITEM_COUNT; i++) {
        const tl_rect area = slot_area(host, i);
        sprites_draw(host->sprites, &(sprite){(float)area.x + inset,
                                              (float)area.y + inset,
                                              side,
                                              side,
                                              bar->icons,
                                              {(float)(i * TILE), 0, TILE, TILE},
                                              WHITE});
    }
}
