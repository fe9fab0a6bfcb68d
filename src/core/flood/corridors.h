/* Diamond block light that goes far along corridors. A window would sweep all its cells for every two that such light
 * moves, so it is followed cell by cell. */
#ifndef TL_FLOOD_CORRIDORS_H
#define TL_FLOOD_CORRIDORS_H

#include "flood/flood.h"

/* Relights a change to the one cell in `touched`, for as long as it keeps to corridors clear of the world's edge. No
 * cell may be stale. Says whether that was all; if not, all that is left lies in the new `touched` or beside it. */
bool tl_follow_corridors(tl_world *world, const tl_plane *plane, tl_rect *touched);

#endif
