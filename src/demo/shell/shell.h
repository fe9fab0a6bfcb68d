/* What the shell offers a scene: input, time, settings and the means to draw. */
#ifndef DEMO_SHELL_H
#define DEMO_SHELL_H

#include "scene/sprites.h"
#include "shell/input.h"
#include "shell/options.h"

enum { MAX_HINTS = 40 };

typedef struct {
    char key[16], action[40];
} key_hint;

typedef struct {
    double update_seconds, frame_seconds;
    uint64_t cells_relit, bytes_uploaded;
    int frames;
    bool behind; /* the budget ran out */
} figures;

typedef struct {
    const options *options;
    const char *program; /* argv[0] */
    input input;
    look look;

    double time;        /* seconds of play; it stands still while paused */
    float seconds;      /* of play since the last frame, at most 0.1; 1/60 with --frames */
    float real_seconds; /* the same, but never paused */

    sprite_batch *sprites;
    tl_renderer *renderer;
    int width, height; /* of the picture, in pixels */
    int scale;         /* pixels to one of the HUD's: 2 at 1280 x 720, and more in larger or denser windows */

    /* Cleared before each update, for the scene to set. */
    char status[120];    /* a line under the figures */
    bool takes_all_keys; /* leaves the shell only Escape and the function keys */

    /* The shell's. */
    bool paused, shows_hud;
    texture font;
    key_hint hints[MAX_HINTS];
    int hint_count;
    char notice[1024];
    float notice_seconds;
    figures counting, shown;
    uint64_t last_world; /* the id of the one last updated */
} shell;

/* Lists a key on screen for this frame, with its action formatted as by printf, and says whether it was pressed.
 * A `key` of 0 is only listed. */
bool shell_key(shell *host, int key, const char *label, const char *action, ...);

/* Shows a message in the middle of the window, also with the HUD hidden; 0 seconds takes it away. */
void shell_notice(shell *host, float seconds, const char *format, ...);

enum { LOOK_PRESET = 1, LOOK_SKY_SOURCE = 2 };

/* Lists and handles the keys for shell.look; those that need a new world only if they are in `also`. */
void shell_look_keys(shell *host, unsigned also);

/* Updates a world within the frame's budget, nearest the focus first, and counts the work for the figures.
 * With --screenshot it always finishes. */
tl_result shell_update_light(shell *host, tl_world *world, int focus_x, int focus_y);

/* Flushes the sprites and lights a view, given in tiles. Of `frame` it takes the mix, the fade and the pattern's
 * grid, and adds the look's style, blend and lone layer. It leaves the sprites' camera on `view`. */
tl_result shell_draw_light(shell *host, const tl_world *world, camera view, tl_frame frame);

/* Outlines what shell_draw_light uploaded, if the look asks for it. Call it last. */
void shell_draw_uploads(shell *host, camera view);

#endif
