/* The faces of walls in a window, with the light that each gives back. */
#ifndef TL_BAKE_FACES_H
#define TL_BAKE_FACES_H

#include "bake/baker.h"

/* The bounce is traced row by row for directions that are nearer the vertical, and column by column for the others.
 * Both go by a frame (u, v), where v counts the rows or columns. */
typedef enum { TL_BY_ROWS, TL_BY_COLUMNS } tl_axis;

/* Where a face looks, in a frame. */
typedef enum { TL_TO_MORE_U, TL_TO_LESS_U, TL_TO_MORE_V, TL_TO_LESS_V, TL_FACINGS } tl_facing;

typedef struct {
    float power[3];   /* the fourth power of what it gives back */
    uint16_t keys[2]; /* by axis: TL_FACINGS * v + facing, for the open cell before it, from the window's corner */
} tl_face;

/* Gives the number of faces whose open cell is in the window, and writes them unless `faces` is null.
 * The window lies in the world, but for wrap_x. */
size_t tl_find_faces(const tl_world *world, const tl_basis *basis, tl_rect window, tl_face *faces);

/* Sorts by one axis's key, below `key_count`. Those with key k are then starts[k]..starts[k + 1] - 1,
 * in the order of u.
 * `starts` has room for key_count + 2. */
void tl_sort_faces(const tl_face *faces, size_t count, tl_axis axis, int key_count, tl_face *sorted, uint32_t *starts);

#endif
