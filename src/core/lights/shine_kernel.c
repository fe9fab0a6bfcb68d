/* Makes a lamp's footprint: falloff, times its cone, times what passes. Each plane is a series of strips,
 * one vector wide, and the last is padded with 0. */
#include "lights/cone.h"
#include "lights/lamps.h"
#include "rays/shorts.h"

/* 1 inside the cone, fading over one cell at its edges. */
TL_INLINE tl_floats within_cone(const tl_cone *cone, tl_floats x, tl_floats y, tl_floats distance) {
    const tl_floats axis_x = tl_splat(cone->axis_x), axis_y = tl_splat(cone->axis_y), half = tl_splat(0.5F);
    const tl_floats sine = tl_splat(cone->sine), cosine = tl_splat(cone->cosine), zero = tl_splat(0);
    const tl_floats along = tl_add(tl_mul(x, axis_x), tl_mul(y, axis_y)),
                    across = tl_abs(tl_sub(tl_mul(x, axis_y), tl_mul(y, axis_x)));
    const tl_floats inside = tl_sub(tl_mul(along, sine), tl_mul(across, cosine)); /* from the nearer edge's line */
    tl_floats share;
    if (cone->cosine >= 0) {
        const tl_lanes is_behind = tl_less(tl_add(tl_mul(along, cosine), tl_mul(across, sine)), zero);
        share = tl_add(tl_select(is_behind, tl_sub(zero, distance), inside), half);
    } else {
        const tl_floats inside_other = tl_add(tl_mul(along, sine), tl_mul(across, cosine));
        share = tl_add(tl_saturate(tl_add(inside, half)), tl_saturate(tl_add(inside_other, half)));
    }
    return tl_saturate(tl_larger(share, tl_sub(tl_splat(1), distance)));
}

/* Fills the strips and rows of these cells. With no planes, all light passes. */
TL_INLINE void fill_cells(const tl_lamp *lamp, const tl_sight *sight, tl_rect cells, int planes, const tl_cone *cone) {
    const tl_rect frame = lamp->frame;
    const size_t plane_size = tl_footprint_plane(lamp, TL_LANES);
    const ptrdiff_t stride = (ptrdiff_t)sight->stride;
    const uint16_t *const passed = sight->first;
    const size_t passed_size = sight->plane_size;
    const int cell_x = tl_floor(lamp->light.x), cell_y = tl_floor(lamp->light.y);
    const tl_floats to_centre_x = tl_splat((float)(cell_x + 0.5 - lamp->light.x)),
                    to_centre_y = tl_splat((float)(cell_y + 0.5 - lamp->light.y));
    const tl_floats fading = tl_splat(TL_FULL / (lamp->light.radius + 1e-20F)), zero = tl_splat(0);
    for (int left = frame.x + ((cells.x - frame.x) & -TL_LANES); left < tl_right(cells); left += TL_LANES) {
        const tl_floats x = tl_add(tl_count_from(left - cell_x), to_centre_x), x_squared = tl_mul(x, x);
        const tl_floats columns = tl_count_from(left - cells.x);
        const tl_floats full = tl_keep(tl_less(tl_splat(-1), columns),
                                       tl_keep(tl_less(columns, tl_splat((float)cells.width)), tl_splat(TL_FULL)));
        uint16_t *to = lamp->footprint + ((left - frame.x) * frame.height + (cells.y - frame.y) * TL_LANES);
        ptrdiff_t from = (cells.y - sight->lit.y) * stride + (left - sight->lit.x);
        tl_floats row = tl_splat((float)(cells.y - cell_y));
        for (int i = 0; i < cells.height; i++, to += TL_LANES, from += stride, row = tl_add(row, tl_splat(1))) {
            const tl_floats y = tl_add(row, to_centre_y), distance = tl_sqrt(tl_add(x_squared, tl_mul(y, y)));
            tl_floats light = tl_larger(tl_sub(full, tl_mul(distance, fading)), zero);
            if (cone) light = tl_mul(light, within_cone(cone, x, y, distance));
            if (planes == 0) tl_store_shorts(to, tl_nearest(light));
            for (int plane = 0; plane < planes; plane++)
                tl_store_shorts(to + (size_t)plane * plane_size,
                                tl_nearest(tl_mul(light, tl_load_shares(passed + (size_t)plane * passed_size + from))));
        }
    }
}

static void fill_footprint(const tl_lamp *lamp, const tl_sight *sight, tl_rect cells) {
    const int planes = sight->stride || lamp->planes > 1 ? lamp->planes : 0;
    if (tl_has_cone(&lamp->light)) {
        const tl_cone cone = tl_cone_of(&lamp->light);
        fill_cells(lamp, sight, cells, planes, &cone);
    } else if (planes == 0) {
        fill_cells(lamp, sight, cells, 0, NULL);
    } else if (planes == 1) {
        fill_cells(lamp, sight, cells, 1, NULL);
    } else {
        fill_cells(lamp, sight, cells, 3, NULL);
    }
}

/* The lamp's reach, within `margin` cells of the world. */
TL_INLINE tl_rect reach_near_world(const tl_world *world, const tl_lamp *lamp, int margin) {
    tl_rect bounds = world->grid.bounds;
    if (world->grid.wrap_x) bounds.x = lamp->reach.x, bounds.width = lamp->reach.width;
    return tl_intersect(lamp->reach, tl_grow(bounds, margin));
}

/* The window may pass the world's edge, since the open cells there light the walls on it. */
TL_INLINE void look(const tl_world *world, const tl_lamp *lamp, tl_rect window, const tl_sweep_scratch *scratch,
                    tl_sight *sight) {
    const tl_light *light = &lamp->light;
    const tl_sweep_desc desc = {light->x, light->y, window, tl_max(-tl_floor(-light->radius), 1), lamp->planes};
    if (light->ignores_walls) *sight = (tl_sight){.lit = window};
    else tl_sweep(world, &desc, scratch, sight);
}

/* Asks for the part of the footprint that was written last time, so that it arrives during the sweep. */
static void fetch_footprint(const tl_lamp *lamp) {
    enum { LINE = 64 / sizeof *lamp->footprint, MOST = 64 * LINE };
    for (size_t i = 0; i < tl_footprint_plane(lamp, TL_LANES) * lamp->planes && i < MOST; i += LINE)
        TL_PREFETCH(lamp->footprint + i);
}

static void shine(const tl_world *world, tl_lamp *lamp, const tl_sweep_scratch *scratch) {
    fetch_footprint(lamp);
    tl_sight sight;
    look(world, lamp, reach_near_world(world, lamp, 1), scratch, &sight);
    tl_rect lit = tl_intersect(sight.lit, reach_near_world(world, lamp, 0));
    if (tl_is_empty(lit)) lit = (tl_rect){0};
    lamp->frame = lit, lamp->lit = lit;
    lamp->planes = sight.plane_size ? 3 : 1;
    lamp->is_swept = true;
    if (!tl_is_empty(lit)) fill_footprint(lamp, &sight, lit);
    lamp->watched = sight.watched;
}

static void shine_quarter(const tl_world *world, tl_lamp *lamp, const tl_sweep_scratch *scratch) {
    const tl_rect frame = lamp->frame = reach_near_world(world, lamp, 0);
    const tl_rect own = {tl_floor(lamp->light.x), tl_floor(lamp->light.y), 1, 1};
    const int xs[] = {frame.x, frame.x + (tl_clamp(own.x - frame.x, 0, frame.width) & -TL_LANES), tl_right(frame)};
    const int ys[] = {frame.y, tl_clamp(own.y, frame.y, tl_bottom(frame)), tl_bottom(frame)};
    const int across = lamp->quarters_swept % 2, down = lamp->quarters_swept / 2;
    const tl_rect part = tl_between(xs[across], ys[down], xs[across + 1], ys[down + 1]);
    lamp->is_swept = ++lamp->quarters_swept == 4;
    if (!lamp->light.ignores_walls) lamp->watched = lamp->reach;
    if (tl_is_empty(part)) return;

    for (size_t plane = 0; plane < lamp->planes; plane++)
        for (int column = part.x - frame.x; frame.x + column < tl_right(part); column += TL_LANES)
            memset(lamp->footprint + plane * tl_footprint_plane(lamp, TL_LANES) +
                       (column * frame.height + (part.y - frame.y) * TL_LANES),
                   0, (size_t)part.height * TL_LANES * sizeof *lamp->footprint);
    const tl_rect window =
        tl_intersect(tl_grow(tl_unite(part, own), TL_SWEEP_MARGIN), reach_near_world(world, lamp, 1));
    tl_sight sight;
    look(world, lamp, window, scratch, &sight);
    const tl_rect lit = tl_intersect(sight.lit, part);
    if (tl_is_empty(lit)) return;
    lamp->lit = tl_unite(lamp->lit, lit);
    fill_footprint(lamp, &sight, lit);
}

const tl_shine_kernel TL_KERNEL(tl_shiner) = {shine, shine_quarter};
