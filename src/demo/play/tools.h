/* The player's edits. */
#ifndef DEMO_TOOLS_H
#define DEMO_TOOLS_H

#include "play/debris.h"
#include "play/hero.h"

void tool_dig(terrain *land, debris *chips, int x, int y);

/* Digs a rough ball. */
void tool_blast(terrain *land, debris *chips, int x, int y, int radius);

/* Places a block where there is room for it, or else a wall. */
void tool_place(terrain *land, const hero *player, cell item, int x, int y);

#endif
