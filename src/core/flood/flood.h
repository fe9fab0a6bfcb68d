/* The sky and block layers. A change waits in one of two forms until an update:
 *
 * - An edit is a small box of changed cells. It is relit in place (in_place.c), by a shortcut or
 *   breadth-first from the box.
 * - A stale cell is worked out afresh from the tiles in its reach, whatever the light around it (afresh.c). That
 *   suits large changes, threads and budgets, as no cell waits for another and none ever holds an interim value.
 *   Without a budget, a plane that is mostly stale is worked out whole (whole.c).
 *
 * Every cell that is not stale, and is out of reach of every edit, is exact. Relighting in place reads the cells
 * around it, so an edit that meets a stale cell turns into stale cells too. */
#ifndef TL_FLOOD_FLOOD_H
#define TL_FLOOD_FLOOD_H

#include "flood/ripple.h"
#include "flood/sky.h"
#include "flood/stage.h"
#include "flood/stale.h"
#include "world/rows.h"

enum { TL_EDIT_SIDE = 48, TL_EDIT_GAP = 12, TL_EDITS_SEARCHED = 4 };
enum { TL_LONG_REACH = 40 }; /* past this, far more cells lie in reach of a change than it is likely to alter */
enum { TL_CROWD = 10 };      /* with more edits than this in a block, it is quicker to work it out afresh */

typedef struct {
    tl_rect cells;
    unsigned planes;  /* in which costs or sources differ, or opacity does */
    unsigned sources; /* those of them in which sources do */
    int shade_end;    /* direct sky light may differ down to this row; TL_SAME_SHADE if it does not */
} tl_edit;

/* One worker's memory. */
typedef struct {
    void *window;
    uint8_t *stage;
    uint64_t cells_relit[2];
} tl_workspace;

struct tl_flood {
    tl_edit *edits;
    size_t edit_count, edit_capacity;
    tl_sky sky;
    tl_stale stale;
    tl_plane planes[TL_FLOOD_PLANES];
    unsigned planes_on; /* with TL_OPACITY_PLANE */
    int reach;          /* the longest of any plane */
    const tl_window_kernel *windows;
    const tl_ripple_kernel *ripples;
    const tl_stage_kernel *stages;
    const tl_row_kernel *rows;
    size_t stage_size; /* of each of a stage's planes */
    bool is_new;       /* until the first update ends: no cell has light that it should lose */
    int workers;
    tl_workspace workspaces[TL_MAX_WORKERS];
};

/* flood.c */
bool tl_flood_create(tl_world *world);
void tl_flood_destroy(tl_world *world);
tl_jobs tl_flood_jobs(const tl_world *world); /* with no more workers than there are workspaces */
tl_stage tl_flood_stage(const tl_flood *flood, int worker, tl_rect area);

/* opacity.c */
void tl_flood_show_opacity(tl_world *world, tl_rect cells);
void tl_flood_show_opacity_by_jobs(tl_world *world, const tl_jobs *jobs, tl_rect cells);
/* Shows the stale opacity of these listed districts if it fills a rectangle, whose long rows are quicker than blocks'.
 */
void tl_flood_show_opacity_as_one(tl_world *world, const tl_jobs *jobs, size_t first, size_t count);

/* pending.c. The cells are in bounds, and have their new classes. */
void tl_flood_merge_edit(tl_world *world, const tl_edit *edit); /* joins one nearby, or the end of the log */
void tl_flood_note_area(tl_world *world, tl_rect cells, unsigned planes);
void tl_flood_note_shade(tl_world *world, tl_rect cells); /* whether they shade may have changed */
void tl_flood_note_move(tl_world *world, tl_rect old_bounds);
void tl_flood_spoil_edit(tl_world *world, size_t index); /* turns it into stale cells; the last takes its place */
void tl_flood_spoil_crowded_edits(tl_world *world);

/* in_place.c: relights the edits from `first` on, and drops them. */
void tl_flood_relight_edits(tl_world *world, size_t first);

/* whole.c: those that are mostly stale. No edit may be waiting. */
void tl_flood_relight_whole_planes(tl_world *world);

/* afresh.c */
void tl_flood_relight_stale(tl_world *world);
void tl_flood_relight_block(tl_world *world, tl_block *block); /* one layer of it */

/* schedule.c */
void tl_flood_update(tl_world *world, tl_pace *pace);

/* Gives the first cell of a frame in bounds, and says whether it is clear of the ring's end, and classes say all. */
static inline bool tl_is_plain(const tl_world *world, tl_rect frame, size_t *cell) {
    return tl_grid_is_unbroken(&world->grid, frame, cell) && world->materials.class_count < TL_CLASSES;
}

/* Widens the box to take in the cells, if they are near it and it stays small enough for one edit. */
static inline bool tl_join_if_near(tl_rect *box, tl_rect cells) {
    if (!tl_overlaps(tl_grow(cells, TL_EDIT_GAP), *box)) return false;
    const tl_rect both = tl_unite(*box, cells);
    if (both.width > TL_EDIT_SIDE || both.height > TL_EDIT_SIDE) return false;
    *box = both;
    return true;
}

static inline void tl_flood_add_edit(tl_world *world, tl_edit edit) {
    tl_flood *flood = world->flood;
    if (flood->edit_count == 0) flood->edits[flood->edit_count++] = edit;
    else tl_flood_merge_edit(world, &(tl_edit){edit.cells, edit.planes, edit.sources, edit.shade_end});
}

static inline unsigned tl_planes_of(tl_difference difference) {
    return difference.costs | difference.sources | (difference.flags & TL_OPAQUE ? TL_OPACITY_PLANE : 0);
}

static inline tl_edit tl_edit_of(tl_rect cells, tl_difference difference) {
    return (tl_edit){cells, tl_planes_of(difference), difference.sources, TL_SAME_SHADE};
}

/* All the cells whose cost or source may differ. */
static inline tl_rect tl_edit_area(const tl_edit *edit) {
    return tl_between(edit->cells.x, edit->cells.y, tl_right(edit->cells),
                      tl_max(tl_bottom(edit->cells), edit->shade_end));
}

#endif
