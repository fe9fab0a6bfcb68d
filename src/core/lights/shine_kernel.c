/* Makes a lamp's footprint: falloff, times its cone, times what passes. Each plane is a series of strips,
 * TL_STRIP cells wide, and the last is padded with 0. */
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

/* A vector of shares is one or two rows of a strip. */
enum { ROWS = TL_SHORTS / TL_STRIP };

/* A distance of one radius; a little over TL_FULL, so that no rounding leaves light there. */
static const float RIM = TL_FULL + 1;

/* What is lost by distance and by the cone, less 32768. */
TL_INLINE tl_ints loss_at(tl_floats x, tl_floats y, tl_floats fading, const tl_cone *cone) {
    const tl_floats distance = tl_sqrt(tl_add(tl_mul(x, x), tl_mul(y, y))), rim = tl_splat(RIM);
    tl_floats lost = tl_mul(distance, fading);
    if (cone) lost = tl_sub(rim, tl_mul(tl_larger(tl_sub(rim, lost), tl_splat(0)), within_cone(cone, x, y, distance)));
    return tl_add_ints(tl_truncate(lost), tl_truncate(tl_splat(INT16_MIN)));
}

typedef struct {
    tl_halves x;
    tl_floats to_centre_y, fading;
    tl_choice wanted;
    const uint16_t *passed;
    uint16_t *footprint;
    size_t passed_stride, passed_size, plane_size;
} strip;

/* `rows` counts from the lamp's cell. A `gap` of 0 is for a row alone, where a vector holds two. */
TL_INLINE void fill_rows(const strip *s, size_t first, tl_floats rows, size_t gap, int planes, const tl_cone *cone) {
    const tl_floats y = tl_add(rows, s->to_centre_y);
    const tl_shorts lost =
        TL_SHORT_OP(packs_epi32)(loss_at(s->x.first, y, s->fading, cone), loss_at(s->x.second, y, s->fading, cone));
    const tl_shorts light = tl_only(s->wanted, tl_bytes_xor(lost, tl_shorts_of(INT16_MAX)));
    TL_UNROLL
    for (size_t plane = 0; plane < (size_t)tl_max(planes, 1); plane++) {
        const uint8_t *passed =
            planes ? (const uint8_t *)(s->passed + plane * s->passed_size + first * s->passed_stride) : NULL;
        const tl_shorts shown =
            planes ? tl_shares_of(light,
                                  tl_bytes_gather(passed, TL_STRIP_BYTES, gap * s->passed_stride * sizeof *s->passed))
                   : light;
        uint16_t *to = s->footprint + plane * s->plane_size + first * TL_STRIP;
        if (gap) tl_bytes_store(to, shown);
        else memcpy(to, &shown, TL_STRIP_BYTES);
    }
}

/* Fills the strips and rows of these cells. With no planes, all light passes. */
TL_INLINE void fill_cells(const tl_lamp *lamp, const tl_sight *sight, tl_rect cells, int planes, const tl_cone *cone) {
    const tl_rect frame = lamp->frame;
    const int cell_x = tl_floor(lamp->light.x), cell_y = tl_floor(lamp->light.y);
    const tl_floats to_centre_x = tl_splat((float)(cell_x + 0.5 - lamp->light.x));
    const tl_halves lanes = tl_halves_from(0, 0);
    const tl_floats lane_rows = tl_to_floats(tl_truncate(tl_mul(lanes.first, tl_splat(1.F / TL_STRIP))));
    const tl_shorts lane_columns = tl_bytes_and(tl_shorts_from(0), tl_shorts_of(TL_STRIP - 1));
    strip s;
    s.to_centre_y = tl_splat((float)(cell_y + 0.5 - lamp->light.y)),
    s.fading = tl_splat(RIM / (lamp->light.radius + 1e-20F));
    s.passed_stride = sight->stride, s.passed_size = sight->plane_size, s.plane_size = tl_footprint_plane(lamp);
    for (int left = frame.x + ((cells.x - frame.x) & -TL_STRIP); left < tl_right(cells); left += TL_STRIP) {
        const tl_floats first = tl_sub(tl_splat((float)(left - cell_x)), tl_mul(lane_rows, tl_splat(TL_STRIP)));
        s.x = (tl_halves){tl_add(tl_add(lanes.first, first), to_centre_x),
                          tl_add(tl_add(lanes.second, first), to_centre_x)};
        s.wanted = tl_among(lane_columns, cells.x - left, tl_right(cells) - left);
        s.footprint = lamp->footprint + ((left - frame.x) * frame.height + (cells.y - frame.y) * TL_STRIP);
        s.passed = planes ? sight->first + ((cells.y - sight->lit.y) * (ptrdiff_t)sight->stride + (left - sight->lit.x))
                          : NULL;
        tl_floats rows = tl_add(lane_rows, tl_splat((float)(cells.y - cell_y)));
        size_t done = 0;
        for (; done + ROWS <= (size_t)cells.height; done += ROWS, rows = tl_add(rows, tl_splat(ROWS)))
            fill_rows(&s, done, rows, 1, planes, cone);
        if (ROWS > 1 && done < (size_t)cells.height) fill_rows(&s, done, rows, 0, planes, cone);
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
    for (size_t i = 0; i < tl_footprint_plane(lamp) * lamp->planes && i < MOST; i += LINE)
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
    const int xs[] = {frame.x, frame.x + (tl_clamp(own.x - frame.x, 0, frame.width) & -TL_STRIP), tl_right(frame)};
    const int ys[] = {frame.y, tl_clamp(own.y, frame.y, tl_bottom(frame)), tl_bottom(frame)};
    const int across = lamp->quarters_swept % 2, down = lamp->quarters_swept / 2;
    const tl_rect part = tl_between(xs[across], ys[down], xs[across + 1], ys[down + 1]);
    lamp->is_swept = ++lamp->quarters_swept == 4;
    if (!lamp->light.ignores_walls) lamp->watched = lamp->reach;
    if (tl_is_empty(part)) return;

    for (size_t plane = 0; plane < lamp->planes; plane++)
        for (int column = part.x - frame.x; frame.x + column < tl_right(part); column += TL_STRIP)
            memset(lamp->footprint + plane * tl_footprint_plane(lamp) +
                       (column * frame.height + (part.y - frame.y) * TL_STRIP),
                   0, (size_t)part.height * TL_STRIP * sizeof *lamp->footprint);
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
