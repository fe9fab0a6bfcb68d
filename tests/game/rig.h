/* A journey through a small project that is drawn in letters, and saved in a scratch folder. */
#ifndef GAME_RIG_H
#define GAME_RIG_H

#include "game/systems/journey.h"
#include "level/fixtures.h"

#define PROJECT "world.ldtk"
#define FRAME (1.0 / 60)
#define CELL 16.0

/* Rows end in a space: # wall, - one-way, H ladder, ~ water, ! lava, G glass, P and Q spawns, E exit. A spawn's iid is
 * its letter and then the level's name. */
typedef struct {
    const char *name, *rows;
    const char *link; /* the exit's one field: the rest of its JSON after the name */
    int x, y;         /* cells, in the world */
} sketch;

#define TO_ENTITY(iid) "'__type':'EntityRef','__value':{'entityIid':'" iid "'}"
#define TO_LEVEL(name) "'__type':'String','__value':'" name "'"

typedef struct {
    journey game;
    int shown, reports;
    char report[800]; /* the last */
    bool refuses_to_show;
} game_rig;

extern game_rig rig;

/* `levels` ends in one with no name. */
void save_world(const char *arrangement, const sketch *levels);
#define SAVE(...) save_world("Free", (const sketch[]){__VA_ARGS__, {0}})

/* `view` is "side" or "top-down". */
void open_saved(const char *view);
void open_project(const char *path);

void play(intent wish, double seconds);

/* Plays until a fade begins, which must be within ten seconds. */
void play_until_trip(intent wish);

/* Waits until play has resumed, and gives the number of frames that took. */
int finish_trip(void);

/* Where the feet are, in cells. */
#define assert_at(level_name, column, row)                               \
    do {                                                                 \
        assert_string_equal(journey_level(&rig.game)->name, level_name); \
        assert_near(rig.game.player.x / CELL, column);                   \
        assert_near(rig.game.player.y / CELL, row);                      \
    } while (0)

#define assert_near(got, wanted) assert_float_equal((float)(got), (float)(wanted), 0.01f)

int close_rig(void **state);
#define ON_RIG(test) cmocka_unit_test_setup_teardown(test, enter_scratch, close_rig)

#define STILL ((intent){0})
#define LEFT ((intent){.x = -1})
#define RIGHT ((intent){.x = 1})
#define UP ((intent){.y = -1})
#define DOWN ((intent){.y = 1})
#define JUMP ((intent){.jump_pressed = true, .jump_held = true})

#endif
