#include "cavern.h"

#include <math.h>
#include <stdio.h>

#include "level/io/image.h"
#include "support/random.h"

enum { AIR, WALL, WATER, LAVA, GRID = 16, VARIANTS = 8 };

static int cell_at(int x, int y, int rows) {
    if (y < 0.15 * rows * (1 + 0.5 * sin(x * 0.2))) return AIR;
    const double rock = sin(x * 0.31 + 2 * sin(y * 0.17)) + sin(y * 0.43 + 2 * sin(x * 0.11));
    if (rock > -0.1) return WALL;
    return rock > -1.8 ? AIR : 2 * y > rows ? LAVA : WATER;
}

static bool write_tileset(void) {
    static const uint8_t colors[][3] = {{30, 34, 50}, {130, 80, 40}, {40, 90, 200}, {220, 70, 20}};
    rng random = {1};
    image tiles;
    if (image_create(VARIANTS * GRID, 4 * GRID, &tiles) != TL_OK) return false;
    for (int i = 0; i < tiles.width * tiles.height; i++) {
        const int shade = 10 * rng_below(&random, 4);
        for (int k = 0; k < 3; k++) tiles.pixels[4 * i + k] = (uint8_t)(colors[i / tiles.width / GRID][k] + shade);
        tiles.pixels[4 * i + 3] = 255;
    }
    const bool written = image_write_png("tiles.png", &tiles) == TL_OK;
    image_free(&tiles);
    return written;
}

bool write_cavern(const char *path, int columns, int rows) {
    FILE *file = fopen(path, "w");
    if (!file) return false;
    fprintf(file,
            "{\"defs\":{\"tilesets\":[{\"uid\":1,\"relPath\":\"tiles.png\"}],\"layers\":[{\"__type\":\"IntGrid\","
            "\"identifier\":\"Map\",\"intGridValues\":[{\"identifier\":\"wall\"},{\"identifier\":\"water\"},"
            "{\"identifier\":\"lava\"},{\"identifier\":\"ladder\"}]}]},\"levels\":[{\"identifier\":\"Cavern\","
            "\"pxWid\":%d,\"pxHei\":%d,\"layerInstances\":[{\"__type\":\"Entities\",\"entityInstances\":["
            "{\"__identifier\":\"Player\",\"px\":[0,0]}",
            columns * GRID, rows * GRID);
    rng random = {2};
    for (int i = 0; i < columns * rows; i++)
        if (cell_at(i % columns, i / columns, rows) == AIR && rng_one_in(&random, 100))
            fprintf(file, ",\n{\"__identifier\":\"Torch\",\"px\":[%d,%d]}", i % columns * GRID, i / columns * GRID);
    fputs("]},{\"__identifier\":\"Map\",\"__tilesetDefUid\":1,\"intGridCsv\":[", file);
    for (int i = 0; i < columns * rows; i++)
        fprintf(file, "%s%d", i ? "," : "", cell_at(i % columns, i / columns, rows));
    fputs("],\"autoLayerTiles\":[", file);
    for (int i = 0; i < columns * rows; i++) {
        const int kind = cell_at(i % columns, i / columns, rows), variant = rng_below(&random, VARIANTS);
        fprintf(file, "%s\n{ \"px\": [%d,%d], \"src\": [%d,%d], \"f\": %d, \"t\": %d, \"d\": [7,%d], \"a\": 1 }",
                i ? "," : "", i % columns * GRID, i / columns * GRID, variant * GRID, kind * GRID, i % 2,
                kind * VARIANTS + variant, i);
    }
    fputs("]}]}]}\n", file);
    return fclose(file) == 0 && write_tileset();
}
