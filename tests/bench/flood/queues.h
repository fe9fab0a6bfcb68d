/* The plain baseline: what a game would write for itself. Each channel has flat arrays with a dark border, and is
 * kept by two queues of cells, one that takes light away and one that spreads it. */
#ifndef BENCH_QUEUES_H
#define BENCH_QUEUES_H

#include <tilelight/tilelight.h>

typedef struct queue_world queue_world;

/* `materials` is indexed by tile. */
queue_world *queues_load(const tl_world_desc *desc, const tl_material *materials, int material_count,
                         const tl_tile *tiles, const bool *covered);
void queues_free(queue_world *q);

void queues_set_tile(queue_world *q, int x, int y, tl_tile tile);
void queues_set_material(queue_world *q, tl_tile tile, const tl_material *material);
void queues_update(queue_world *q);

/* Sky and block light under a mix, with no checks. */
tl_rgb queues_light_at(const queue_world *q, const tl_mix *mix, int x, int y);

/* Ends the program if any level differs. */
void queues_compare(const queue_world *q, const tl_world *world);

#endif
