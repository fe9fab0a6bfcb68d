/* Cells that may have lost light are darkened, breadth-first. Then each takes its due, and passes it on. */
#include "flood/corridors.h"

#include "flood/on_grid.h"

enum {
    LEAST_WALLS = 3, /* among the eight cells around a corridor's */
    WIDEST = 32,     /* once the queue has grown by more, the change has come into the open */
    ROOM = 2048,
    SIDES = 4,
    ROW = 1 << 16
};

/* A place is row * ROW + column, in the maze. */
typedef uint32_t place;

static const place STEPS[SIDES] = {UINT32_MAX, 1, UINT32_MAX - ROW + 1, ROW};

/* A cell that gives light, or gave it. */
typedef struct {
    place at;
    int given;
} giver;

typedef struct {
    place darkened[ROOM + 2 * SIDES];
    giver givers[ROOM + 4 * SIDES];
} lists;

_Static_assert(sizeof(lists) <= TL_DIAMOND_SCRATCH, "the lists must fit");

/* Cells that lie plainly in the grid. Light is followed in all but the two outermost rings. */
typedef struct {
    uint8_t *levels;
    const uint8_t *classes, *costs, *sources;
    ptrdiff_t stride;
    int step;
    unsigned inner_width, inner_height;
} maze;

typedef struct {
    lists *lists;
    size_t darkened, givers;
    int left, top, right, bottom; /* of all the givers */
} walk;

TL_INLINE ptrdiff_t cell_at(const maze *m, place at) {
    return (ptrdiff_t)(at / ROW) * m->stride + (ptrdiff_t)(at % ROW);
}

TL_INLINE ptrdiff_t beside(const maze *m, ptrdiff_t cell, int side) {
    return cell + (side < 2 ? 1 : m->stride) * (side % 2 ? 1 : -1);
}

TL_INLINE int cost_at(const maze *m, ptrdiff_t cell) { return m->costs[m->classes[cell] & TL_CLASS_MASK]; }
TL_INLINE int source_at(const maze *m, ptrdiff_t cell) { return m->sources[m->classes[cell] & TL_CLASS_MASK]; }

TL_INLINE int due_to(const maze *m, ptrdiff_t cell) {
    int passed = source_at(m, cell), brightest_source = 0;
    TL_UNROLL
    for (int side = 0; side < SIDES; side++) {
        const ptrdiff_t next = beside(m, cell, side);
        passed = tl_max(passed, m->levels[next] - cost_at(m, next));
        brightest_source = tl_max(brightest_source, source_at(m, next));
    }
    return tl_max(passed, brightest_source - m->step);
}

/* Whether a cell joins a list cannot be predicted, so it is always written and only then counted. */
TL_INLINE void list_if_giver(bool is_listed, walk *w, place at, int given) {
    w->lists->givers[w->givers] = (giver){at, given}, w->givers += is_listed & (given > 0);
}

TL_INLINE void darken_if(bool is_lost, const maze *m, walk *w, place at, ptrdiff_t cell) {
    const int level = m->levels[cell];
    list_if_giver(is_lost, w, at, level - cost_at(m, cell));
    w->lists->darkened[w->darkened] = at, w->darkened += is_lost;
    m->levels[cell] = (uint8_t)(level & (is_lost - 1));
}

TL_INLINE void raise_to(int level, const maze *m, walk *w, place at, ptrdiff_t cell) {
    const int old = m->levels[cell];
    list_if_giver(level > old, w, at, level - cost_at(m, cell));
    m->levels[cell] = (uint8_t)tl_max(old, level);
}

TL_INLINE void take_in_givers(walk *w) {
    for (size_t i = 0; i < w->givers; i++) {
        const int x = (int)(w->lists->givers[i].at % ROW), y = (int)(w->lists->givers[i].at / ROW);
        w->left = tl_min(w->left, x), w->right = tl_max(w->right, x);
        w->top = tl_min(w->top, y), w->bottom = tl_max(w->bottom, y);
    }
}

/* Gives each giver its turn, and says whether that came to an end. */
TL_INLINE bool spread(const maze *m, walk *w, bool darkens) {
    for (size_t next = 0, widest = w->givers + WIDEST; next < w->givers; next++) {
        const giver from = w->lists->givers[next];
        if (from.at % ROW - 2 >= m->inner_width || from.at / ROW - 2 >= m->inner_height || w->givers - next > widest ||
            (darkens ? w->darkened : w->givers) > ROOM)
            return false;
        const ptrdiff_t cell = cell_at(m, from.at);
        TL_UNROLL
        for (int side = 0; side < SIDES; side++) {
            const ptrdiff_t to = beside(m, cell, side);
            if (darkens) darken_if(m->levels[to] == from.given, m, w, from.at + STEPS[side], to);
            else raise_to(from.given, m, w, from.at + STEPS[side], to);
        }
    }
    return true;
}

TL_INLINE void take_due(const maze *m, walk *w, place at) {
    const ptrdiff_t cell = cell_at(m, at);
    raise_to(due_to(m, cell), m, w, at, cell);
}

static bool relight(const maze *shared, walk *to, place start) {
    const maze copy = *shared, *m = &copy; /* so that stores cannot be taken to change it */
    walk w = *to;
    const place changed[] = {start, start + STEPS[0], start + STEPS[1], start + STEPS[2], start + STEPS[3]};
    for (int i = 0; i <= SIDES; i++) {
        const ptrdiff_t cell = cell_at(m, changed[i]);
        darken_if(m->levels[cell] > due_to(m, cell), m, &w, changed[i], cell);
    }
    bool is_done = spread(m, &w, true);
    take_in_givers(&w);
    if (is_done) {
        w.givers = 0;
        for (int i = 0; i <= SIDES; i++) take_due(m, &w, changed[i]);
        for (size_t i = 0; i < w.darkened; i++) take_due(m, &w, w.lists->darkened[i]);
        is_done = spread(m, &w, false);
        take_in_givers(&w);
    }
    *to = w;
    return is_done;
}

static bool is_corridor(const maze *m, ptrdiff_t cell, int max_level) {
    int walls = 0;
    for (int i = 0; i < 9; i++) walls += i != 4 && cost_at(m, cell + (i / 3 - 1) * m->stride + i % 3 - 1) >= max_level;
    return walls >= LEAST_WALLS;
}

bool tl_follow_corridors(tl_world *world, const tl_plane *plane, tl_rect *touched) {
    const tl_grid *grid = &world->grid;
    const tl_rect area = tl_intersect(tl_grow(*touched, plane->reach + 2), grid->bounds);
    size_t first;
    if (!tl_contains(area, tl_grow(*touched, 2)) || !tl_is_plain(world, area, &first)) return false;
    const maze m = {grid->levels[plane->index] + first,
                    grid->classes + first,
                    world->materials.cost[plane->index],
                    world->materials.source[plane->index],
                    (ptrdiff_t)grid->stride,
                    plane->step,
                    (unsigned)area.width - 4,
                    (unsigned)area.height - 4};
    const int x = touched->x - area.x, y = touched->y - area.y;
    const place start = (place)(y * ROW + x);
    if (!is_corridor(&m, cell_at(&m, start), plane->max_level)) return false;
    walk w = {world->flood->workspaces[0].window, 0, 0, x, y, x, y};
    const bool is_done = relight(&m, &w, start);
    *touched = tl_intersect(
        area, tl_grow(tl_between(area.x + w.left, area.y + w.top, area.x + w.right + 1, area.y + w.bottom + 1), 1));
    world->cells_relit[TL_BLOCK] += w.darkened + w.givers;
    tl_changes_mark(&world->changes, TL_BLOCK, *touched);
    return is_done;
}
