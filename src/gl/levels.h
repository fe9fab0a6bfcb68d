/* Keeps the levels in view on the GPU, in one R8 plane for opacity and one for each channel of each layer. */
#ifndef TL_GL_LEVELS_H
#define TL_GL_LEVELS_H

#include "regions.h"
#include "ring.h"
#include "view.h"

enum { TL_LARGEST_RING = 16384 };

typedef struct {
    tl_ring ring;
    int first_plane[TL_LAYER_COUNT];
    /* What the ring holds. */
    uint64_t world_id, revision;
    tl_lattice lattice;
    tl_rect window;
    bool is_lit[TL_LAYER_COUNT]; /* false where all its levels are 0 */
    tl_uploads uploads;
    uint8_t staging[3 * 4 * TL_LARGEST_RING];
} tl_levels;

void tl_levels_init(tl_levels *levels);

/* Uploads what the view needs and the ring lacks, and adds that to `stale`. */
tl_result tl_levels_sync(tl_levels *levels, tl_host *host, const tl_world *world, const tl_info *info,
                         const tl_view *view, tl_stale *stale);

/* Counts the window's rows, from the top, that have full sky light throughout. */
tl_result tl_levels_count_sky_rows(tl_levels *levels, const tl_world *world, const tl_info *info, int *rows);

#endif
