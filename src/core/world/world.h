/* A world's state, and what the layers built on it may ask of it. Coordinates are the game's throughout. */
#ifndef TL_WORLD_WORLD_H
#define TL_WORLD_WORLD_H

#include "base/pace.h"
#include "world/changes.h"
#include "world/materials.h"

/* The dynamic and the baked layer attach themselves at their first use, and are dark until then.
 * Each is a struct that starts with this one. Only `update` may fail. */
typedef struct {
    /* These cells, all in bounds, may now differ in absorb, shadow or albedo. Called for each edit. */
    void (*note_tiles)(tl_world *world, tl_rect cells);
    /* The bounds have moved. Cells that came in are air and must read 0 until an update. */
    void (*note_move)(tl_world *world, tl_rect old_bounds);
    /* Does the pending work within the pace's range, nearest first. */
    tl_result (*update)(tl_world *world, tl_pace *pace);
    /* As tl_read_levels_spaced, with checked arguments and an area that is not empty. */
    void (*read)(const tl_world *world, int channel, tl_rect area, int spacing, uint8_t *out, size_t stride);
    /* One cell in bounds; fills as many levels as the layer has channels. */
    void (*read_cell)(const tl_world *world, int x, int y, uint8_t levels[3]);
    void (*destroy)(tl_world *world);
} tl_ray_layer;

/* The search of the grid, a band of rows at a time, for tiles whose material has changed. */
typedef struct {
    int rows_left, next_row; /* next_row counts from the top */
    tl_tile lowest, highest; /* of the changed ids */
    unsigned planes;         /* that the changes bear on */
    int restarts;            /* by changes that came while it was under way */
} tl_material_scan;

enum { TL_MOST_LISTED = 1024 };

/* The cells whose tiles tl_set_tile has changed, and which do not have their classes yet. */
typedef struct {
    int count;
    tl_tile last_replaced; /* needed only once classes have run out, when one cell at most is listed */
    size_t count_in_box;
    tl_rect box; /* takes in those that are not listed */
    int x[TL_MOST_LISTED], y[TL_MOST_LISTED];
} tl_set_tiles_list;

typedef struct tl_flood tl_flood;

struct tl_world {
    tl_grid grid;
    tl_flood *flood;
    tl_changes changes;
    tl_ray_layer *ray_layers[TL_LAYER_COUNT]; /* TL_DYNAMIC and TL_BAKED; null until used */
    tl_world_desc desc;                       /* `simd` is the set in use */
    tl_heap heap;
    uint64_t id;
    uint64_t cells_relit[TL_LAYER_COUNT];
    tl_tile highest_tile; /* no cell has held a higher one */
    tl_material_scan scan;
    tl_materials materials;
    float brightness[TL_LAYER_COUNT][256];
    tl_set_tiles_list set_tiles;
};

static inline bool tl_has_ray_layers(const tl_world *world) {
    return world->ray_layers[TL_DYNAMIC] || world->ray_layers[TL_BAKED];
}

/* Tells the change feed that reads of these cells, all in bounds, give something new. Not for jobs. */
void tl_mark_changed(tl_world *world, tl_layer layer, tl_rect cells);

/* Brings every cell's class and bits in line with the tiles and materials set so far. An update does this itself. */
void tl_settle_materials(tl_world *world);

/* The layer exists, is on, and has the channel. */
tl_result tl_check_channel(const tl_world *world, tl_layer layer, int channel);

#endif
