/* Paints a level's art into images, with no GPU. */
#ifndef LEVEL_ART_ART_H
#define LEVEL_ART_ART_H

#include "level/meaning/meaning.h"

/* The background and every layer's tiles, as the editor exports them: hidden layers too, and no entities. */
tl_result art_export(project *game, const level *place, image *out);

typedef enum {
    ART_WHOLE,         /* the background unless it is a live sky, visible layers and entities' tiles */
    ART_BEHIND_PLAYER, /* that, up to the spawn's layer and without the spawns */
    ART_BEFORE_PLAYER, /* the layers above; no image if they are empty */
    ART_SKY,           /* the background if it is a live sky; else no image */
    ART_TERRAIN        /* the tiles that are not sky, on a clear ground */
} art_part;

/* The level as a game shows it. One with no tiles to show gets its IntGrids' flat colours. */
tl_result art_paint(const meaning *sense, const level *place, art_part part, image *out);

#endif
