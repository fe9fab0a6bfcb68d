/* What the calls that change cells share. */
#ifndef TL_API_CELLS_H
#define TL_API_CELLS_H

#include "flood/flood.h"

/* Gives cells in bounds the classes and bits of their tiles, and tells every layer. No plane but `planes`
 * can differ. */
void tl_cells_refresh(tl_world *world, tl_rect cells, unsigned planes);

static inline void tl_tell_ray_layers(tl_world *world, tl_rect cells) {
    for (tl_layer layer = TL_DYNAMIC; layer <= TL_BAKED; layer++)
        if (world->ray_layers[layer]) world->ray_layers[layer]->note_tiles(world, cells);
}

/* Gives the tiles that tl_set_tile has set their classes; there must be some. An update that will do all the work may
 * show their opacity at once. */
void tl_apply_set_tiles(tl_world *world, bool shows_opacity);

static inline bool tl_has_set_tiles(const tl_world *world) {
    return world->set_tiles.count || world->set_tiles.count_in_box;
}

/* Comes before any other call that depends on classes. */
static inline void tl_apply_any_set_tiles(tl_world *world) {
    if (tl_has_set_tiles(world)) tl_apply_set_tiles(world, false);
}

/* The search for tiles whose material has changed. Light waits for its end, unless it was restarted TL_PATIENCE
 * times: a game that changes a material in every frame must still get light. */
enum { TL_PATIENCE = 8 };
void tl_restart_scan(tl_world *world);
void tl_scan_materials(tl_world *world, tl_pace *pace);

/* The error for a null world, or a cell outside it. */
tl_result tl_refuse_cell(const tl_world *world, int x, int y);

/* Checks a call that copies an area of cells to or from rows. */
tl_result tl_check_rows(const tl_world *world, tl_rect area, size_t stride);

#endif
