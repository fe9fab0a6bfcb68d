/* A small proportional pixel font, one camera unit to the pixel. Text is UTF-8. */
#ifndef DEMO_FONT_H
#define DEMO_FONT_H

#include "scene/sprites.h"

enum { FONT_LINE = 10 };

tl_result font_create(sprite_batch *sprites, texture *font);
int font_advance(char byte);
int font_width(const char *text);
void font_draw(sprite_batch *sprites, texture font, int x, int y, rgba color, const char *text);

#endif
