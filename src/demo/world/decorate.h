/* Passes that dress bare caves. Each stays inside its chunk. */
#ifndef DEMO_DECORATE_H
#define DEMO_DECORATE_H

#include "world/chunk.h"

/* Fills closed hollows from row `top` down, at most `depth` tiles deep. */
void decorate_pools(chunk *part, int top, int depth, block liquid);

/* Grows things on floors and ceilings; none that glow inside `unlit`. */
void decorate_caves(chunk *part, tl_rect unlit);

#endif
