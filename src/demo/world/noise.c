#include "world/noise.h"

float noise_line(double x, uint32_t seed) {
    const int cell = floor_int(x);
    return 2 * blend(chance_at(cell, 0, seed), chance_at(cell + 1, 0, seed), ease(0, 1, (float)(x - cell))) - 1;
}

float noise_tiled(float x, float y, int columns, int rows, uint32_t seed) {
    const int column = floor_int(x), row = floor_int(y);
    const float across = ease(0, 1, x - (float)column), down = ease(0, 1, y - (float)row);
    const int left = floor_mod(column, columns), right = left + 1 == columns ? 0 : left + 1;
    const int top = floor_mod(row, rows), bottom = top + 1 == rows ? 0 : top + 1;
    const float upper = blend(chance_at(left, top, seed), chance_at(right, top, seed), across);
    const float lower = blend(chance_at(left, bottom, seed), chance_at(right, bottom, seed), across);
    return 2 * blend(upper, lower, down) - 1;
}
