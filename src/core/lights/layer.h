/* The dynamic layer's life in its world. */
#ifndef TL_LIGHTS_LAYER_H
#define TL_LIGHTS_LAYER_H

#include "lights/lamps.h"

/* Null before the first light. */
static inline tl_lights *tl_lights_of(const tl_world *world) { return (tl_lights *)world->ray_layers[TL_DYNAMIC]; }

/* Gives the number of an unused lamp, attaching the layer if need be; TL_NO_LAMP if memory runs out. */
uint32_t tl_take_lamp(tl_world *world);
void tl_return_lamp(tl_lights *lights, uint32_t number);

#endif
