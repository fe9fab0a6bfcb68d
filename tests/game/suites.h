/* Each runs one file's tests, and gives the number that failed. */
#ifndef GAME_SUITES_H
#define GAME_SUITES_H

int test_controls(void);
int test_movement(void);
int test_playthrough(void);
int test_reloading(void);
int test_transition(void);
int test_travel(void);

#endif
