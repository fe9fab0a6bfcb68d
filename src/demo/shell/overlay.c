#include "shell/overlay.h"

#include <stdio.h>
#include <string.h>

#include "shell/hud.h"

enum { MARGIN = 4, PADDING = 4, TAB_HEIGHT = 14, HINT_GAP = 9, NOTICE_WIDTH = 420, MAX_NOTICE_LINES = 12 };

static tl_rect tab_area(const shell *host, scene_tabs tabs, int index) {
    tl_rect area = {hud_width(host) - MARGIN + 1, MARGIN, 0, TAB_HEIGHT};
    for (int i = tabs.count - 1; i >= index; i--) {
        area.width = font_width(tabs.scenes[i]->name) + 2 * PADDING;
        area.x -= area.width + 1;
    }
    return area;
}

int overlay_clicked_tab(shell *host, scene_tabs tabs) {
    for (int i = 0; i < tabs.count; i++)
        if (hud_take_click(host, tab_area(host, tabs, i))) return i;
    return tabs.current;
}

static void draw_tabs(shell *host, scene_tabs tabs) {
    for (int i = 0; i < tabs.count; i++) {
        const tl_rect area = tab_area(host, tabs, i);
        hud_panel(host, area);
        if (i == tabs.current) hud_outline(host, area, HUD_GOLD);
        hud_text(host, area.x + PADDING, area.y + 3, i == tabs.current ? HUD_GOLD : HUD_PALE, tabs.scenes[i]->name);
    }
}

/* Means over the last few frames, so that they can be read. */
static void draw_figures(shell *host) {
    enum { ROWS = 4, WIDTH = 116 };
    const figures *shown = host->shown.frames ? &host->shown : &host->counting;
    const double frames = shown->frames;
    const char *const names[ROWS] = {shown->behind ? "update (behind)" : "light update", "cells relit",
                                     "bytes uploaded", "frame"};
    char values[ROWS][32];
    snprintf(values[0], sizeof values[0], "%.2f ms", 1e3 * shown->update_seconds / frames);
    snprintf(values[1], sizeof values[1], "%.0f", (double)shown->cells_relit / frames);
    snprintf(values[2], sizeof values[2], "%.0f", (double)shown->bytes_uploaded / frames);
    snprintf(values[3], sizeof values[3], "%.1f ms", 1e3 * shown->frame_seconds / frames);

    const int status_width = font_width(host->status) + 2 * PADDING,
              width = status_width > WIDTH ? status_width : WIDTH;
    hud_panel(host, (tl_rect){MARGIN, MARGIN, width, (ROWS + (*host->status != 0)) * FONT_LINE + PADDING + 1});
    int y = MARGIN + PADDING;
    for (int i = 0; i < ROWS; i++, y += FONT_LINE) {
        hud_text(host, MARGIN + PADDING, y, HUD_PALE, names[i]);
        hud_text(host, MARGIN + width - PADDING - font_width(values[i]), y, HUD_GOLD, values[i]);
    }
    hud_text(host, MARGIN + PADDING, y, HUD_PALE, host->status);
}

/* Flows the hints into lines from `top` down, and gives their height. */
static int flow_hints(shell *host, int top, bool draws) {
    int x = MARGIN, y = top;
    for (const key_hint *hint = host->hints; hint < host->hints + host->hint_count; hint++) {
        const int key_width = font_width(hint->key) + PADDING, width = key_width + font_width(hint->action);
        if (x > MARGIN && x + width > hud_width(host) - MARGIN) x = MARGIN, y += FONT_LINE;
        if (draws) hud_text(host, x, y, HUD_GOLD, hint->key), hud_text(host, x + key_width, y, HUD_PALE, hint->action);
        x += width + HINT_GAP;
    }
    return y + FONT_LINE - top;
}

static void draw_hints(shell *host) {
    const int height = flow_hints(host, 0, false) + PADDING, top = hud_height(host) - height;
    hud_box(host, (tl_rect){0, top, hud_width(host) + 1, height + 1}, (rgba){0.03f, 0.03f, 0.07f, 0.66f});
    flow_hints(host, top + PADDING - 1, true);
}

/* The bytes of `text` that make its first line. */
static int line_length(const char *text, int room) {
    int length = 0, last_space = 0;
    for (; text[length] && text[length] != '\n'; length++) {
        if (text[length] == ' ') last_space = length;
        room -= font_advance(text[length]);
        if (room < 0 && length) return last_space ? last_space : length;
    }
    return length;
}

static void draw_notice(shell *host) {
    const int room = hud_width(host) - 6 * MARGIN < NOTICE_WIDTH ? hud_width(host) - 6 * MARGIN : NOTICE_WIDTH;
    char lines[MAX_NOTICE_LINES][NOTICE_WIDTH];
    int count = 0, width = 0;
    for (const char *text = host->notice; *text && count < MAX_NOTICE_LINES; count++) {
        const int length = line_length(text, room);
        snprintf(lines[count], sizeof lines[count], "%.*s", length, text);
        if (font_width(lines[count]) > width) width = font_width(lines[count]);
        text += length + (text[length] == ' ' || text[length] == '\n');
    }
    const int x = (hud_width(host) - width) / 2, y = hud_height(host) / 5;
    hud_panel(host,
              (tl_rect){x - 2 * PADDING, y - PADDING - 2, width + 4 * PADDING, count * FONT_LINE + 2 * PADDING + 1});
    for (int i = 0; i < count; i++) hud_text(host, x, y + i * FONT_LINE, WHITE, lines[i]);
}

void overlay_draw(shell *host, scene_tabs tabs) {
    hud_begin(host);
    if (host->shows_hud) draw_tabs(host, tabs), draw_figures(host), draw_hints(host);
    if (host->notice_seconds > 0) draw_notice(host);
}
