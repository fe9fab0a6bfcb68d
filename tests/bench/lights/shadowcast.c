#include "shadowcast.h"

#include <math.h>
#include <string.h>

#include "support/scenes.h"

/* A quarter of a light's view: rows lie along (dx, dy), and columns at a right angle to that. */
typedef struct {
    const plain_map *map;
    int x, y, dx, dy;
    float radius, color[3];
} quarter;

/* Lights a cell, and says whether it is a wall. */
static bool light_cell(const quarter *q, int row, int column) {
    const int x = q->x + row * q->dx - column * q->dy, y = q->y + row * q->dy + column * q->dx;
    if (x < 0 || y < 0 || x >= q->map->width || y >= q->map->height) return true;
    const int cell = y * q->map->width + x;
    const float share = 1 - sqrtf((float)(row * row + column * column)) / q->radius;
    for (int channel = 0; channel < (q->map->channels == 1 ? 1 : 3) && share > 0 && (column < row || row == 0);
         channel++) {
        uint8_t *level = q->map->levels + cell * q->map->channels + channel;
        const int sum = *level + (int)(255 * q->color[channel] * share);
        *level = (uint8_t)(sum < 255 ? sum : 255);
    }
    return q->map->tiles[cell] == ROCK || q->map->tiles[cell] == WALL;
}

static void scan(const quarter *q, int row, float low, float high) {
    if ((float)row >= q->radius) return;
    const int first = (int)((float)row * (low + 1) + 0.5F) - row, last = (int)((float)row * (high + 1) + 0.499F) - row;
    bool after_wall = true;
    for (int column = first; column <= last; column++) {
        const bool is_wall = light_cell(q, row, column);
        if (is_wall && !after_wall) scan(q, row + 1, low, ((float)column - 0.5F) / (float)row);
        if (!is_wall && after_wall && column > first) low = ((float)column - 0.5F) / (float)row;
        after_wall = is_wall;
    }
    if (!after_wall) scan(q, row + 1, low, high);
}

void shadowcast_frame(const plain_map *map, const tl_light *lights, int count) {
    static const int DIRECTIONS[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    memset(map->levels, 0, (size_t)map->width * (size_t)map->height * (size_t)map->channels);
    for (const tl_light *light = lights; light < lights + count; light++)
        for (int i = 0; i < 4; i++) {
            const quarter q = {map,
                               (int)light->x,
                               (int)light->y,
                               DIRECTIONS[i][0],
                               DIRECTIONS[i][1],
                               light->radius,
                               {light->color.r, light->color.g, light->color.b}};
            if (i == 0) light_cell(&q, 0, 0);
            scan(&q, 1, -1, 1);
        }
}
