/* Light only multiplies, so a lamp before a dark backdrop would not show. This paints the lit air round it. */
#ifndef LEVEL_LIGHT_HAZE_H
#define LEVEL_LIGHT_HAZE_H

#include "level/light/lighting.h"

/* Brightens the dark pixels of a level's art where its lights and lava reach; bright ones stay as they are. */
tl_result haze_paint(const lighting *light, image *art);

#endif
