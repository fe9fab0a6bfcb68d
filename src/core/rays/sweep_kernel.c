/* Joins a sweep's stages: beams past the walls, rays through the filters, and then the walls' faces. */
#include "rays/floats.h"
#include "rays/terrain.h"
#include "rays/view.h"

static tl_rect in_game(const tl_view *view, tl_rect cells) {
    return (tl_rect){view->area.x + cells.x, view->area.y + cells.y, cells.width, cells.height};
}

void TL_KERNEL(tl_spread_to_walls)(const tl_view *view, tl_rect cells, const float *open, float *passed) {
    const size_t stride = view->stride, words = (size_t)view->words;
    for (int column = cells.x & -TL_LANES; column < tl_right(cells); column += TL_LANES) {
        const uint64_t *walls = view->walls + (size_t)cells.y * words + (size_t)column / 64;
        const float *from = open + (size_t)cells.y * stride + (size_t)column;
        float *to = passed + (from - open);
        tl_floats above = tl_load(from - stride), own = tl_load(from);
        for (int row = 0; row < cells.height; row++, from += stride, to += stride, walls += words) {
            const tl_floats below = tl_load(from + stride), beside = tl_larger(tl_load(from - 1), tl_load(from + 1));
            const tl_lanes is_wall = tl_lanes_of((unsigned)(*walls >> (column & 63)));
            tl_store(to, tl_select(is_wall, tl_larger(tl_larger(above, below), beside), own));
            above = own, own = below;
        }
    }
}

static inline bool has_filters(const tl_view *view, tl_rect area) {
    const tl_materials *materials = &view->world->materials;
    uint64_t flags = materials->class_count > TL_CLASS_OTHER ? TL_FILTER : 0;
    for (int i = 0; i < materials->class_count; i += 8) {
        uint64_t eight;
        memcpy(&eight, materials->flags + i, sizeof eight);
        flags |= eight;
    }
    return (flags & UINT64_MAX / UINT8_MAX * TL_FILTER) && tl_copy_bits(&view->world->grid, TL_FILTERS, area, NULL);
}

static tl_sight sweep(const tl_view *view) {
    const bool has_walls = tl_copy_bits(&view->world->grid, TL_BLOCKERS, view->area, view->walls);
    if (!has_walls && !has_filters(view, view->area)) {
        tl_fill(view->work, (int)view->stride, 1);
        return (tl_sight){view->area, view->area, {view->work, view->work, view->work}, 0};
    }
    view->walls[view->y.cell * view->words + view->x.cell / 64] &= ~(UINT64_C(1) << view->x.cell % 64);

    const tl_rect all = {0, 0, view->area.width, view->area.height}, reached = TL_KERNEL(tl_cast_beams)(view);
    tl_rect lit = tl_intersect(tl_grow(reached, 1), all);
    const tl_rect watched = tl_intersect(tl_grow(reached, TL_SWEEP_MARGIN), all);
    const bool is_filtered = !has_walls || has_filters(view, in_game(view, watched));
    const int planes = is_filtered ? TL_KERNEL(tl_trace_filters)(view, watched, has_walls, &lit) : 1;

    const float *open = is_filtered ? view->filtered : view->seen, *result = has_walls ? view->work : open;
    tl_sight sight = {in_game(view, lit), in_game(view, watched), {result, result, result}, view->stride};
    for (int plane = 0; plane < planes; plane++) {
        const size_t start = (size_t)plane * view->plane_size;
        if (has_walls) TL_KERNEL(tl_spread_to_walls)(view, lit, open + start, view->work + start);
        sight.passed[plane] = result + start;
    }
    return sight;
}

const tl_sweep_kernel TL_KERNEL(tl_sweeper) = {sweep};
