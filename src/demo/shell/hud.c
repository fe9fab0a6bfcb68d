#include "shell/hud.h"

#include <math.h>

void hud_begin(shell *host) {
    const float scale = (float)host->scale;
    sprites_set_camera(host->sprites, (camera){0, 0, (float)host->width / scale, (float)host->height / scale});
}

void hud_text(shell *host, int x, int y, rgba color, const char *text) {
    font_draw(host->sprites, host->font, x, y, color, text);
}

void hud_box(shell *host, tl_rect area, rgba color) {
    sprites_draw(host->sprites, &(sprite){area.x, area.y, (float)area.width, (float)area.height, .tint = color});
}

void hud_outline(shell *host, tl_rect area, rgba color) {
    hud_box(host, (tl_rect){area.x + 1, area.y, area.width - 2, 1}, color);
    hud_box(host, (tl_rect){area.x + 1, area.y + area.height - 1, area.width - 2, 1}, color);
    hud_box(host, (tl_rect){area.x, area.y + 1, 1, area.height - 2}, color);
    hud_box(host, (tl_rect){area.x + area.width - 1, area.y + 1, 1, area.height - 2}, color);
}

void hud_panel(shell *host, tl_rect area) {
    hud_box(host, (tl_rect){area.x + 1, area.y + 1, area.width - 2, area.height - 2},
            (rgba){0.05f, 0.05f, 0.11f, 0.74f});
    hud_outline(host, area, (rgba){0.24f, 0.24f, 0.38f, 0.85f});
}

tl_rect hud_area_of(const shell *host, camera view, tl_rect cells) {
    const double zoom = (double)host->width / host->scale / view.width;
    const int left = (int)lround((cells.x - view.x) * zoom), top = (int)lround((cells.y - view.y) * zoom);
    return (tl_rect){left - 1, top - 1, (int)lround(cells.width * zoom) + 2, (int)lround(cells.height * zoom) + 2};
}

bool hud_take_click(shell *host, tl_rect area) {
    button *left = &host->input.mouse[GLFW_MOUSE_BUTTON_LEFT];
    const int x = (int)host->input.press_x / host->scale - area.x, y = (int)host->input.press_y / host->scale - area.y;
    if (!host->shows_hud || !left->pressed || x < 0 || y < 0 || x >= area.width || y >= area.height) return false;
    *left = (button){0};
    return true;
}
