/* A world, and beside it a plain copy of all that it was told, from which its light is solved by brute force. */
#ifndef CORE_MODEL_H
#define CORE_MODEL_H

#include <tilelight/tilelight.h>

enum { MODEL_TILES = 400, MODEL_LIGHTS = 12, MODEL_PLANES = 10 }; /* planes: 3 layers of 3, and opacity */

typedef struct {
    tl_world *world;
    tl_world_desc desc;
    tl_rect bounds;
    size_t cells;
    uint16_t *kinds; /* indices of `materials` */
    bool *covered, *sky_blocked;
    tl_material materials[MODEL_TILES];
    int id_spacing; /* kind k is tile id k * id_spacing */
    tl_light lights[MODEL_LIGHTS];
    tl_light_id light_ids[MODEL_LIGHTS];
    uint8_t *shown[MODEL_PLANES]; /* kept by the change feed alone */
    uint64_t revision;
    int updates_behind;
} model;

model *model_create(const tl_world_desc *desc, int id_spacing);
void model_destroy(model *m);

void model_set_material(model *m, int kind, tl_material material);
void model_set_tile(model *m, int x, int y, int kind);
void model_set_tiles(model *m, tl_rect area, const uint16_t *kinds);
void model_set_backdrops(model *m, tl_rect area, const bool *covered);
void model_block_sky(model *m, int x, bool blocked);
void model_move(model *m, int x, int y);
void model_set_light(model *m, int slot, const tl_light *light); /* null removes it */

/* Each prints the first wrong cell and gives false. All also check that the change feed told of every change. */
bool model_update_is_exact(model *m);
bool model_steps_show_old_or_new(model *m, int steps, int focus_x, int focus_y);

/* For after updates that were made on the world directly. */
void model_catch_up_with_feed(model *m);

/* brute_force.c: one channel of the sky or the block layer, straight from its definition. */
void brute_force(const model *m, tl_layer layer, int channel, uint8_t *levels);

#endif
