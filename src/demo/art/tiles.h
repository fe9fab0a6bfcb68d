/* Paints one cell, fitted to its neighbours. */
#ifndef DEMO_TILES_H
#define DEMO_TILES_H

#include "art/tileset.h"

typedef struct {
    const tileset *set;
    const canvas *target;
    int left, top;   /* the tile's corner on the canvas */
    int x, y;        /* the cell in the world */
    cell near[3][3]; /* by rows, with the cell in the middle */
    double time;
} tile_job;

/* In this order, each for all cells before the next. The first two need the tile to lie on the canvas. */
void tile_paint_back(const tile_job *job);
void tile_paint_ground(const tile_job *job);
void tile_paint_growth(const tile_job *job);

#endif
