/* What the calls that change cells share. */
#ifndef TL_API_CELLS_H
#define TL_API_CELLS_H

#include "world/world.h"

/* Gives cells in bounds the classes and bits of their tiles, and tells every layer. No plane but `planes`
 * can differ. */
void tl_cells_refresh(tl_world *world, tl_rect cells, unsigned planes);

/* The same for the open batch. Comes before anything but tl_set_tile that reads or changes classes. */
void tl_close_batch(tl_world *world);

/* The search for tiles whose material has changed. Light waits for its end, unless it was restarted TL_PATIENCE
 * times: a game that changes a material in every frame must still get light. */
enum { TL_PATIENCE = 8 };
void tl_restart_scan(tl_world *world);
void tl_scan_materials(tl_world *world, tl_pace *pace);

/* Checks a call that copies an area of cells to or from rows. */
tl_result tl_check_rows(const tl_world *world, tl_rect area, size_t stride);

#endif
