/* Makes a lamp's footprint: falloff, times its cone, times what passes. Each plane is a series of strips,
 * one vector wide, and the last is padded with 0. */
#include "lights/cone.h"
#include "lights/lamps.h"
#include "rays/floats.h"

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

/* With no planes, all light passes. */
TL_INLINE void fill_footprint(const tl_lamp *lamp, const tl_sight *sight, int planes, const tl_cone *cone) {
    const tl_rect lit = lamp->lit;
    const size_t plane_size = tl_footprint_plane(lamp, TL_LANES);
    const size_t passed_stride = sight->stride;
    const size_t skipped = (size_t)(lit.y - sight->lit.y) * passed_stride + (size_t)(lit.x - sight->lit.x);
    const float *const passed[] = {sight->passed[0], sight->passed[1], sight->passed[2]};
    const int cell_x = tl_floor(lamp->light.x), cell_y = tl_floor(lamp->light.y);
    const tl_floats to_centre_x = tl_splat((float)(cell_x + 0.5 - lamp->light.x)),
                    to_centre_y = tl_splat((float)(cell_y + 0.5 - lamp->light.y));
    const tl_floats fading = tl_splat(TL_FULL / (lamp->light.radius + 1e-20F));
    for (int column = 0; column < lit.width; column += TL_LANES) {
        const tl_floats x = tl_add(tl_count_from(lit.x - cell_x + column), to_centre_x), x_squared = tl_mul(x, x);
        const tl_floats full = tl_keep(tl_less(tl_count_from(column), tl_splat((float)lit.width)), tl_splat(TL_FULL));
        uint16_t *to = lamp->footprint + column * lit.height;
        size_t from = skipped + (size_t)column;
        tl_floats row = tl_splat((float)(lit.y - cell_y));
        for (int i = 0; i < lit.height; i++, to += TL_LANES, from += passed_stride, row = tl_add(row, tl_splat(1))) {
            const tl_floats y = tl_add(row, to_centre_y), distance = tl_sqrt(tl_add(x_squared, tl_mul(y, y)));
            tl_floats light = tl_larger(tl_sub(full, tl_mul(distance, fading)), tl_splat(0));
            if (cone) light = tl_mul(light, within_cone(cone, x, y, distance));
            if (planes == 0) tl_store_shorts(to, tl_nearest(light));
            for (int plane = 0; plane < planes; plane++)
                tl_store_shorts(to + (size_t)plane * plane_size,
                                tl_nearest(tl_mul(light, tl_larger(tl_load(passed[plane] + from), tl_splat(0)))));
        }
    }
}

static void shine(const tl_world *world, tl_lamp *lamp, const tl_sweep_scratch *scratch) {
    const tl_light *light = &lamp->light;
    tl_rect bounds = world->grid.bounds;
    if (world->grid.wrap_x) bounds.x = lamp->reach.x, bounds.width = lamp->reach.width;
    tl_sight sight = {.lit = lamp->reach};
    if (!light->ignores_walls) {
        /* The open cells around the world light the walls on its edge. */
        const tl_sweep_desc desc = {light->x, light->y, tl_intersect(lamp->reach, tl_grow(bounds, 1)),
                                    tl_max(-tl_floor(-light->radius), 1), world->desc.layers[TL_DYNAMIC].channels};
        sight = tl_sweep(world, &desc, scratch);
    }
    lamp->lit = tl_intersect(sight.lit, bounds), lamp->watched = sight.watched;
    lamp->planes = sight.passed[0] == sight.passed[1] ? 1 : 3;
    lamp->is_swept = true;
    if (tl_is_empty(sight.lit) || tl_is_empty(lamp->lit)) {
        lamp->lit = (tl_rect){0};
    } else if (tl_has_cone(light)) {
        const tl_cone cone = tl_cone_of(light);
        fill_footprint(lamp, &sight, sight.stride ? lamp->planes : 0, &cone);
    } else if (sight.stride == 0) {
        fill_footprint(lamp, &sight, 0, NULL);
    } else if (lamp->planes == 1) {
        fill_footprint(lamp, &sight, 1, NULL);
    } else {
        fill_footprint(lamp, &sight, 3, NULL);
    }
}

const tl_shine_kernel TL_KERNEL(tl_shiner) = {shine};
