#include "game/systems/spaces.h"

/* Marks the open cells that join `first`, lists them in `cells`, and gives their number. */
static int gather(const layout *plan, int first, bool *seen, int *cells) {
    static const int ways[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    int count = 0;
    seen[cells[count++] = first] = true;
    for (int next = 0; next < count; next++)
        for (int way = 0; way < 4; way++) {
            const int x = cells[next] % plan->columns + ways[way][0], y = cells[next] / plan->columns + ways[way][1];
            if (x < 0 || y < 0 || x >= plan->columns || y >= plan->rows) continue;
            const int i = y * plan->columns + x;
            if (!seen[i] && !role_blocks((role)plan->roles[i])) seen[cells[count++] = i] = true;
        }
    return count;
}

tl_result spaces_find_main(layout *plan, const bool **in_main) {
    const int count = plan->columns * plan->rows;
    bool *marks = arena_zeroed(&plan->pool, (size_t)count, sizeof *marks);
    int *cells = marks ? memory_zeroed((size_t)count, sizeof *cells) : NULL;
    if (!cells) return TL_ERROR_MEMORY;
    int largest = 0, its_first = 0;
    for (int i = 0; i < count; i++) {
        const int size = marks[i] || role_blocks((role)plan->roles[i]) ? 0 : gather(plan, i, marks, cells);
        if (size > largest) largest = size, its_first = i;
    }
    for (int i = 0; i < count; i++) marks[i] = false;
    gather(plan, its_first, marks, cells);
    memory_free(cells);
    *in_main = marks;
    return TL_OK;
}
