/* Writes a side-view LDtk project of any size: hills over caves, with lava, water and torches. */
#ifndef BENCH_LEVELS_CAVERN_H
#define BENCH_LEVELS_CAVERN_H

#include <stdbool.h>

/* Cells are 16 pixels. Its tileset goes beside it, as tiles.png in the working folder. */
bool write_cavern(const char *path, int columns, int rows);

#endif
