/* Text and boxes over the picture, in HUD pixels of shell.scale real ones each. */
#ifndef DEMO_HUD_H
#define DEMO_HUD_H

#include "shell/font.h"
#include "shell/shell.h"

#define HUD_GOLD ((rgba){1, 0.82f, 0.42f, 1})
#define HUD_PALE ((rgba){0.88f, 0.89f, 0.95f, 1})

static inline int hud_width(const shell *host) { return host->width / host->scale; }
static inline int hud_height(const shell *host) { return host->height / host->scale; }

/* Puts the sprites' camera on the HUD. */
void hud_begin(shell *host);

void hud_text(shell *host, int x, int y, rgba color, const char *text);
void hud_box(shell *host, tl_rect area, rgba color);
void hud_outline(shell *host, tl_rect area, rgba color);
void hud_panel(shell *host, tl_rect area);

/* Where some cells of a view lie on the HUD. */
tl_rect hud_area_of(const shell *host, camera view, tl_rect cells);

/* Whether the left button went down on an area. If so, the press is used up. */
bool hud_take_click(shell *host, tl_rect area);

#endif
