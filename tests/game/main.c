/* The game's tests. None opens a window. */
#include "suites.h"

int main(void) {
    int failures = test_transition();
    failures += test_controls();
    failures += test_movement();
    failures += test_travel();
    failures += test_reloading();
    return failures + test_playthrough();
}
