#include "shell/hud.h"

#include <math.h>

void hud_begin(stage *on) {
    const float scale = (float)on->scale;
    sprites_set_camera(on->sprites, (camera){0, 0, (float)on->width / scale, (float)on->height / scale});
}

void hud_text(stage *on, int x, int y, rgba color, const char *text) {
    font_draw(on->sprites, on->font, x, y, color, text);
}

void hud_box(stage *on, tl_rect area, rgba color) {
    sprites_draw(on->sprites, &(sprite){area.x, area.y, (float)area.width, (float)area.height, .tint = color});
}

void hud_outline(stage *on, tl_rect area, rgba color) {
    hud_box(on, (tl_rect){area.x + 1, area.y, area.width - 2, 1}, color);
    hud_box(on, (tl_rect){area.x + 1, area.y + area.height - 1, area.width - 2, 1}, color);
    hud_box(on, (tl_rect){area.x, area.y + 1, 1, area.height - 2}, color);
    hud_box(on, (tl_rect){area.x + area.width - 1, area.y + 1, 1, area.height - 2}, color);
}

void hud_panel(stage *on, tl_rect area) {
    hud_box(on, (tl_rect){area.x + 1, area.y + 1, area.width - 2, area.height - 2}, (rgba){0.05f, 0.05f, 0.11f, 0.74f});
    hud_outline(on, area, (rgba){0.24f, 0.24f, 0.38f, 0.85f});
}

tl_rect hud_area_of(const stage *on, camera view, tl_rect cells) {
    const double zoom = (double)on->width / on->scale / view.width;
    const int left = (int)lround((cells.x - view.x) * zoom), top = (int)lround((cells.y - view.y) * zoom);
    return (tl_rect){left - 1, top - 1, (int)lround(cells.width * zoom) + 2, (int)lround(cells.height * zoom) + 2};
}

bool hud_take_click(stage *on, tl_rect area) {
    button *left = &on->input.mouse[GLFW_MOUSE_BUTTON_LEFT];
    const int x = (int)on->input.mouse_x / on->scale - area.x, y = (int)on->input.mouse_y / on->scale - area.y;
    if (!on->shows_hud || !left->pressed || x < 0 || y < 0 || x >= area.width || y >= area.height) return false;
    *left = (button){0};
    return true;
}
