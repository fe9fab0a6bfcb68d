/* Ten million mixed edits, light moves and window moves: the light must stay exact, and memory flat. */
#include <stdio.h>
#include <stdlib.h>

#include "core/play.h"
#include "support/hooks.h"
#include "support/scenes.h"

enum { CHECKS = 10, OPERATIONS_PER_CHECK = 500000 };

static bool soak(tl_preset preset, const char *name) {
    heap_watch watch = {0};
    tl_world_desc desc = tl_world_preset(preset, 256, 160);
    desc.allocator = watched_allocator(&watch);
    dice d = {{preset}};
    model *m = furnished_model(&d, &desc);
    size_t early_peak = 0;
    bool exact = true;
    for (int check = 1; exact && check <= CHECKS; check++) {
        for (int i = 0; i < OPERATIONS_PER_CHECK; i++) {
            const int choice = roll(&d, 0, 999);
            if (choice == 0) move_and_refill(&d, m);
            else if (choice < 200) move_one_light(&d, m);
            else edit_one_tile(&d, m);
            int steps = roll(&d, 0, 40);
            const tl_budget budget = budget_of_steps(&steps, m->bounds.x + 100, m->bounds.y + 100);
            if (steps < 4) must(steps > 1 ? tl_update(m->world) : tl_update_within(m->world, &budget, NULL));
        }
        must(tl_update(m->world));
        model_catch_up_with_feed(m);
        exact = model_update_is_exact(m);
        if (check == CHECKS / 2) early_peak = watch.peak_bytes;
        printf("%s: %d operations, %s, %lu bytes held, %lu at most\n", name, check * OPERATIONS_PER_CHECK,
               exact ? "exact" : "WRONG", (unsigned long)watch.bytes, (unsigned long)watch.peak_bytes);
    }
    model_destroy(m);
    /* The lights may yet spread over more chunks than they ever had, but not by much. */
    const bool flat = watch.peak_bytes <= early_peak + early_peak / 20 && watch.bytes == 0;
    if (!flat) printf("%s: memory grew or leaked\n", name);
    return exact && flat;
}

int main(void) {
    return soak(TL_PRESET_CLASSIC, "CLASSIC") && soak(TL_PRESET_COLOR, "COLOR") ? EXIT_SUCCESS : EXIT_FAILURE;
}
