/* What the digging scenes share: a terrain, a player with tools and lights, and the order in which all is drawn. */
#ifndef DEMO_PLAY_H
#define DEMO_PLAY_H

#include "art/painter.h"
#include "art/sky.h"
#include "play/fireflies.h"
#include "play/glow.h"
#include "play/hotbar.h"
#include "play/tools.h"

typedef struct {
    terrain land;
    int horizon; /* the row at which the far hills stand */
    lens eye;
    hero player;
    bool lantern, flashlight;
    point aim, last_aim; /* under the mouse, in this frame and the one before */
    point blast_at;
    float blast_flash; /* 1 at a blast, dying to 0 */
    double next_flow;
    int flow_tick;

    tl_preset preset; /* of the world in `land` */
    tl_sky_source sky_source;
    light_list lights;
    swarm fireflies;
    glow glowing;
    debris chips;

    hotbar bar;
    painter brush;
    sky heavens;
    texture figure;
} play;

/* Takes a zeroed `game` whose land is described and whose lens is started, loads the view and places the player.
 * It needs play_close even after a failure. */
tl_result play_open(play *game, shell *host, point start);
void play_close(play *game, shell *host);

/* Whether the land has no tl_world yet, or one for another preset or sky source than the look's. */
bool play_needs_world(const play *game, const shell *host);

/* The look's preset and sky source. */
tl_world_desc play_world_desc(const shell *host);
tl_result play_make_world(play *game, const shell *host, tl_world_desc desc);

/* A frame's three steps: the player's input and all movement; the light; the picture. */
void play_act(play *game, shell *host);
tl_result play_light(play *game, shell *host);
tl_result play_draw(play *game, shell *host, tl_mix mix);

#endif
