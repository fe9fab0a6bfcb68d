/* Draws one level: its art behind the player, its art before the player, then its light. Cameras are in the
 * level's pixels. */
#ifndef SCENE_STAGE_H
#define SCENE_STAGE_H

#include <tilelight/gl.h>

#include "level/light/lighting.h"
#include "scene/sprites.h"

/* An image of any size, as textures that every driver takes. All zero is empty. */
typedef struct {
    texture *pieces;
    int columns, rows;
} mural;

typedef struct {
    lighting lighting;
    sprite_batch *batch;
    mural behind, before, sky;
} stage;

/* With `for_play`, spawns show no tile, since the player stands in for them. The project and the batch must outlast
 * the stage. On failure there is nothing to free. */
tl_result stage_create(sprite_batch *batch, const meaning *sense, const level *place, const lighting_options *options,
                       bool for_play, stage *out);
void stage_free(stage *scene);

/* Both set the batch's camera; draw the player between them. */
void stage_draw_behind(const stage *scene, camera view);
void stage_draw_before(const stage *scene, camera view);

/* After the light, if not for play: fills what is still transparent with a live sky, in the daylight's colour. */
void stage_draw_sky(const stage *scene, camera view);

/* Flushes the batch and multiplies the viewport by the light. Patterns lie on the art's pixels. */
tl_result stage_draw_light(const stage *scene, tl_renderer *renderer, camera view, tl_style style, float fade);

#endif
