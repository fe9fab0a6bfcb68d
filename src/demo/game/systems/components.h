/* The plain data that the systems share. Places are in a level's pixels, with y down. */
#ifndef GAME_COMPONENTS_H
#define GAME_COMPONENTS_H

#include <stdbool.h>

/* In units. */
#define BODY_HALF_WIDTH 0.3
#define BODY_HEIGHT 0.9

typedef struct {
    double left, top, right, bottom;
} box;

/* What the player asks for in this frame. */
typedef struct {
    float x, y; /* -1..1 */
    bool jump_pressed, jump_held;
} intent;

typedef enum { STANCE_AIRBORNE, STANCE_GROUNDED, STANCE_CLIMBING, STANCE_SWIMMING } stance;

typedef struct {
    double x, y;             /* between the feet */
    double unit;             /* the figure's height in pixels */
    double speed_x, speed_y; /* units a second */
    double stride;           /* units walked since standing still */
    double ledge_grace;      /* seconds left in which a jump still works after leaving the ground */
    double jump_wish;        /* seconds left in which an early press still counts */
    stance stance;
    bool faces_left;
    bool jumping; /* rising in a jump that letting go cuts short */
} body;

static inline double body_middle_y(const body *who) { return who->y - BODY_HEIGHT / 2 * who->unit; }

static inline box body_box(const body *who) {
    const double half = BODY_HALF_WIDTH * who->unit;
    return (box){who->x - half, who->y - BODY_HEIGHT * who->unit, who->x + half, who->y};
}

#endif
