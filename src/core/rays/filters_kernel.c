/* Glass and water. A fan of rays on each of the point's four sides adds up the absorb that it crosses, a line of cells
 * at a time, and a cell takes what passes along the two rays beside its centre. Rays never mix, so a tint's edge stays
 * straight at any distance. The fans to the left and the right work on planes turned about the diagonal. */
#include "rays/floats.h"
#include "rays/view.h"

/* Rays are as thick as the gap between them, so that none pops into a cell, and at least this thick or wide. */
static const float LEAST_THICKNESS = 0.3F, LEAST_SPREAD = 0.1F;

enum { BAND_FLOATS = 8 * TL_MOST_RAYS, MOST_BAND_LINES = 32, LINES_PER_LOOK = 4 /* at whether rays are spent */ };

/* The planes, one a channel, whose lines two fans cross. Their rectangles have places along x and lines along y. */
typedef struct {
    const float *absorb;
    float *passed;
    size_t stride, plane_size;
    tl_origin place, line;
    tl_rect cells;
} sheet;

typedef struct {
    _Alignas(TL_SIMD_BYTES) float slope[TL_MOST_RAYS], steepness[TL_MOST_RAYS], stretch[TL_MOST_RAYS],
        left[3][TL_MOST_RAYS];
    /* For the band of lines in hand; `passed` is by line, channel and ray. */
    float distance[MOST_BAND_LINES], sharpness[MOST_BAND_LINES], rays_per_cell[MOST_BAND_LINES];
    float passed[BAND_FLOATS + 2 * TL_WIDEST];
    int lines_noted[TL_MOST_RAYS / TL_LANES]; /* in `passed`, by vector of rays */
    int count;
    float per_slope; /* rays */
} fan;

/* Lines of a fan, counted from the point's own. */
typedef struct {
    int step, first, count;
    float to_edge; /* from the point to the end of its own line */
} band;

static void turn(const float *from, size_t from_stride, tl_rect cells, float *to, size_t to_stride) {
    for (size_t row = (size_t)(cells.y & -TL_LANES); row < (size_t)tl_bottom(cells); row += TL_LANES)
        for (size_t column = (size_t)(cells.x & -TL_LANES); column < (size_t)tl_right(cells); column += TL_LANES)
            tl_turn_block(from + row * from_stride + column, from_stride, to + column * to_stride + row, to_stride);
}

static void spread_rays(fan *f, int reach) {
    f->count = tl_round_up(2 * reach, TL_WIDEST);
    f->per_slope = (float)(f->count - 1) / 2;
    for (int ray = 0; ray < f->count; ray += TL_LANES) {
        const tl_floats per_slope = tl_splat(f->per_slope), one = tl_splat(1);
        const tl_floats slope = tl_div(tl_sub(tl_count_from(ray), per_slope), per_slope);
        tl_store(f->slope + ray, slope);
        tl_store(f->steepness + ray, tl_div(one, tl_abs(slope)));
        tl_store(f->stretch + ray, tl_sqrt(tl_add(tl_mul(slope, slope), one)));
    }
}

TL_INLINE tl_floats between(tl_pair ends, tl_floats share) {
    return tl_add(ends.at, tl_mul(tl_sub(ends.next, ends.at), share));
}

/* One over the thickness of a ray at these distances. */
TL_INLINE tl_floats sharpness_at(const fan *f, tl_floats distance) {
    const tl_floats least = tl_smaller(tl_mul(distance, tl_splat(LEAST_SPREAD)), tl_splat(LEAST_THICKNESS));
    const tl_floats thickness = tl_larger(tl_mul(distance, tl_splat(1 / f->per_slope)), least);
    return tl_div(tl_splat(1), tl_smaller(thickness, tl_splat(1)));
}

/* What is constant in one copy of the tracing: the planes, and the vectors that hold a line and a fan's rays, or 0. */
typedef struct {
    int planes, vectors;
} shape;

/* A sheet's lines as rays meet them. Places count from the point's cell. */
typedef struct {
    tl_floats within, lowest, highest, to_index;
    size_t plane_size;
} crossing;

TL_INLINE crossing crossing_of(const sheet *s) {
    return (crossing){tl_splat(s->place.within), tl_splat((float)(s->cells.x - s->place.cell) + 0.5F),
                      tl_splat((float)(tl_right(s->cells) - s->place.cell) - 0.5F),
                      tl_splat((float)(s->place.cell - 1)), s->plane_size};
}

/* Takes from what rays have `left` the absorb of a line, whose middle they pass at `offset` from the point. Each is
 * in at most two cells: those on both sides of the nearest edge. */
TL_INLINE void cross_line(const crossing *c, shape fixed, const float *line, tl_floats offset, tl_floats sharpness,
                          tl_floats length, tl_floats *left) {
    const tl_floats place = tl_smaller(tl_larger(tl_add(offset, c->within), c->lowest), c->highest);
    const tl_floats edge = tl_round_to(place, 1);
    const tl_floats in_next = tl_saturate(tl_add(tl_mul(tl_sub(place, edge), sharpness), tl_splat(0.5F)));
    tl_pair cells[3];
    tl_look_up(line, fixed.vectors, c->plane_size, fixed.planes, tl_truncate(tl_add(edge, c->to_index)), cells);
    TL_UNROLL
    for (int i = 0; i < fixed.planes; i++) left[i] = tl_sub(left[i], tl_mul(between(cells[i], in_next), length));
}

TL_INLINE void leave_own_line(const sheet *s, shape fixed, fan *f, float to_edge) {
    const float *line = s->absorb + (size_t)s->line.cell * s->stride;
    const crossing c = crossing_of(s);
    const tl_floats middle = tl_splat(to_edge / 2), sharpest = sharpness_at(f, middle),
                    per_line = tl_splat(1 / to_edge);
    for (int ray = 0; ray < f->count; ray += TL_LANES) {
        const tl_floats sharpness = tl_smaller(tl_mul(tl_load(f->steepness + ray), per_line), sharpest);
        tl_floats left[] = {tl_splat(1), tl_splat(1), tl_splat(1)};
        cross_line(&c, fixed, line, tl_mul(tl_load(f->slope + ray), middle), sharpness,
                   tl_mul(tl_load(f->stretch + ray), tl_splat(to_edge)), left);
        for (int i = 0; i < fixed.planes; i++) tl_store(f->left[i] + ray, left[i]);
    }
}

/* Notes what a vector of rays brings to each line of the band, and gives how many lines each brings any light to. */
TL_INLINE tl_floats cross_band(const sheet *s, shape fixed, fan *f, band b, int ray) {
    const tl_floats slope = tl_load(f->slope + ray), steepness = tl_load(f->steepness + ray);
    const tl_floats stretch = tl_load(f->stretch + ray), zero = tl_splat(0);
    const ptrdiff_t advance = b.step * (ptrdiff_t)s->stride, count = f->count;
    const float *line = s->absorb + (size_t)s->line.cell * s->stride + b.first * advance;
    const crossing c = crossing_of(s);
    float *passed = f->passed + ray;
    tl_floats left[3];
    for (int i = 0; i < fixed.planes; i++) left[i] = tl_load(f->left[i] + ray);
    tl_floats lines_lit = zero;
    int done = 0;
    for (; done < b.count; done++, line += advance) {
        const tl_floats most = fixed.planes == 1 ? left[0] : tl_larger(tl_larger(left[0], left[1]), left[2]);
        const tl_lanes has_light = tl_less(zero, most);
        if (done % LINES_PER_LOOK == 0 && !tl_bits_of(has_light)) break;
        lines_lit = tl_add(lines_lit, tl_keep(has_light, tl_splat(1)));
        TL_UNROLL
        for (int i = 0; i < fixed.planes; i++, passed += count) tl_store(passed, tl_larger(left[i], zero));
        cross_line(&c, fixed, line, tl_mul(slope, tl_splat(f->distance[done])),
                   tl_smaller(steepness, tl_splat(f->sharpness[done])), stretch, left);
    }
    for (int i = 0; i < fixed.planes; i++) tl_store(f->left[i] + ray, left[i]);
    f->lines_noted[ray / TL_LANES] = done;
    return lines_lit;
}

/* Rays that were spent, or not traced, bring nothing to the band's other lines. */
TL_INLINE void close_band(fan *f, int planes, band b, int first_ray, int end) {
    const int count = f->count;
    for (int ray = 0; ray < count; ray += TL_LANES) {
        const int noted = ray >= first_ray && ray < end ? f->lines_noted[ray / TL_LANES] : 0;
        for (int i = noted * planes; i < b.count * planes; i++) tl_store(f->passed + i * count + ray, tl_splat(0));
    }
}

/* Gives the cells of the band's lines what their rays bring. */
TL_INLINE void share_out(const sheet *s, shape fixed, const fan *f, band b) {
    const tl_floats per_slope = tl_splat(f->per_slope), zero = tl_splat(0), last = tl_splat((float)f->count - 1.001F);
    const int widest = b.first + b.count, stop = tl_min(s->place.cell + widest + 1, tl_right(s->cells));
    const ptrdiff_t advance = b.step * (ptrdiff_t)s->stride, count = f->count;
    const size_t plane_size = s->plane_size;
    for (int place = tl_max(s->place.cell - widest, s->cells.x) & -TL_LANES; place < stop; place += TL_LANES) {
        const tl_floats centres = tl_add(tl_count_from(place - s->place.cell), tl_splat(0.5F - s->place.within));
        const int aside = tl_max(place - s->place.cell, s->place.cell - (place + TL_LANES - 1));
        int done = tl_max(aside - 1 - b.first, 0);
        float *passed = s->passed + (size_t)s->line.cell * s->stride + (b.first + done) * advance + place;
        for (; done < b.count; done++, passed += advance) {
            const tl_floats at =
                tl_smaller(tl_larger(tl_add(tl_mul(centres, tl_splat(f->rays_per_cell[done])), per_slope), zero), last);
            const tl_ints ray = tl_truncate(at);
            const tl_floats beyond = tl_sub(at, tl_to_floats(ray));
            tl_pair rays[3];
            tl_look_up(f->passed + done * fixed.planes * count, fixed.vectors, (size_t)count, fixed.planes, ray, rays);
            TL_UNROLL
            for (int i = 0; i < fixed.planes; i++) tl_store(passed + (size_t)i * plane_size, between(rays[i], beyond));
        }
    }
}

TL_INLINE void open_band(fan *f, band b) {
    for (int i = 0; i < b.count; i += TL_LANES) {
        const tl_floats distance = tl_add(tl_sub(tl_count_from(b.first + i), tl_splat(0.5F)), tl_splat(b.to_edge));
        tl_store(f->distance + i, distance);
        tl_store(f->sharpness + i, sharpness_at(f, distance));
        tl_store(f->rays_per_cell + i, tl_div(tl_splat(f->per_slope), distance));
    }
}

/* Gives a rectangle round the cells that get any light. */
TL_INLINE tl_rect trace_fan(const sheet *s, shape fixed, fan *f, int step) {
    const int planes = fixed.planes;
    const int lines = step > 0 ? tl_bottom(s->cells) - 1 - s->line.cell : s->line.cell - s->cells.y;
    const int band_lines = tl_min(BAND_FLOATS / (planes * f->count), MOST_BAND_LINES);
    band b = {step, 1, 0, step > 0 ? 1 - s->line.within : s->line.within};
    leave_own_line(s, fixed, f, b.to_edge);
    const tl_floats zero = tl_splat(0), gap = tl_splat(1 / f->per_slope);
    tl_floats back = zero, on = zero; /* the farthest places, each way */
    for (bool has_light = true; has_light && b.first <= lines; b.first += b.count) {
        b.count = tl_min(band_lines, lines + 1 - b.first);
        open_band(f, b);
        /* Rays that have left the cells never come back. */
        const float first_ray = f->per_slope + (float)(s->cells.x - s->place.cell - 1) * f->rays_per_cell[0];
        const float last_ray = f->per_slope + (float)(tl_right(s->cells) - s->place.cell) * f->rays_per_cell[0];
        const int start = tl_max((int)first_ray - 1, 0) & -TL_LANES, end = tl_min((int)last_ray + 2, f->count);
        tl_floats most = zero;
        for (int ray = start; ray < end; ray += TL_LANES) {
            const tl_floats lit = cross_band(s, fixed, f, b, ray);
            const tl_floats distance = tl_keep(tl_less(zero, lit), tl_add(lit, tl_splat((float)b.first))),
                            slope = tl_load(f->slope + ray);
            back = tl_larger(back, tl_mul(tl_sub(gap, slope), distance)),
            on = tl_larger(on, tl_mul(tl_add(gap, slope), distance));
            most = tl_larger(most, lit);
        }
        const int lines_lit = (int)tl_largest(most);
        has_light = lines_lit == b.count;
        b.count = lines_lit;
        close_band(f, planes, b, start, end);
        share_out(s, fixed, f, b);
    }
    const int start = s->cells.x & -TL_LANES;
    for (int line = b.first; line <= lines; line++)
        for (size_t i = 0; i < (size_t)planes; i++)
            tl_fill(s->passed + i * s->plane_size + (size_t)(s->line.cell + step * line) * s->stride + start,
                    tl_right(s->cells) - start, 0);
    const int last_line = s->line.cell + step * (b.first - 1);
    return tl_between(s->place.cell - (int)tl_largest(back) - 1, tl_min(s->line.cell, last_line),
                      s->place.cell + (int)tl_largest(on) + 2, tl_max(s->line.cell, last_line) + 1);
}

TL_INLINE tl_rect trace_both_ways(const sheet *s, shape fixed, fan *f) {
    tl_rect reached = {0};
    for (int step = -1; step <= 1; step += 2) reached = tl_unite(reached, trace_fan(s, fixed, f, step));
    return reached;
}

TL_INLINE tl_rect trace_planes(const sheet *s, int planes, fan *f) {
    const int vectors = tl_vectors_to_pick_from(tl_max(tl_right(s->cells), f->count));
    if (vectors == 2) return trace_both_ways(s, (shape){planes, 2}, f);
    if (vectors == 4) return trace_both_ways(s, (shape){planes, 4}, f);
    return trace_both_ways(s, (shape){planes, 0}, f);
}

static tl_rect trace_fans(sheet s, int planes, fan *f) {
    return planes == 1 ? trace_planes(&s, 1, f) : trace_planes(&s, 3, f);
}

/* `out` holds what the fans up and down give. Multiplies `seen` by each cell's own fan, and puts 0 around that. */
static void join_fans(const tl_view *view, tl_rect cells, const float *by_columns, float *out) {
    const ptrdiff_t stride = (ptrdiff_t)view->stride;
    const int start = cells.x & -TL_LANES, end = tl_round_up(tl_right(cells), TL_LANES);
    const tl_floats to_centre = tl_splat(0.5F - view->y.within);
    const float *seen = view->seen;
    for (int column = start; column < end; column += TL_LANES) {
        const tl_floats across = tl_abs(tl_add(tl_count_from(column - view->x.cell), tl_splat(0.5F - view->x.within)));
        tl_floats rows = tl_splat((float)(cells.y - view->y.cell));
        ptrdiff_t at = cells.y * stride + column;
        tl_store(out + at - stride, tl_splat(0));
        for (int row = 0; row < cells.height; row++, at += stride, rows = tl_add(rows, tl_splat(1))) {
            const tl_lanes is_sideways = tl_less(tl_abs(tl_add(rows, to_centre)), across);
            tl_store(out + at,
                     tl_mul(tl_load(seen + at), tl_select(is_sideways, tl_load(by_columns + at), tl_load(out + at))));
        }
        tl_store(out + at, tl_splat(0));
    }
    for (int row = cells.y; row < tl_bottom(cells); row++) out[row * stride + start - 1] = out[row * stride + end] = 0;
}

int TL_KERNEL(tl_trace_filters)(const tl_view *view, tl_rect cells, bool has_walls, tl_rect *lit) {
    fan f;
    spread_rays(&f, view->reach);
    const size_t stride = view->stride, turned_stride = (size_t)tl_round_up(view->area.height, TL_WIDEST) + TL_WIDEST;
    const size_t size = view->plane_size, own = (size_t)view->y.cell * stride + (size_t)view->x.cell;
    const int planes = view->channels > 1 && tl_has_tinted_filter(&view->world->materials) ? 3 : 1;
    float *const first = view->work, *const second = first + (size_t)planes * size;
    for (int i = 0; i < planes; i++) {
        const size_t plane = (size_t)i * size;
        TL_KERNEL(tl_load_absorb)(view, cells, i, first + plane);
        /* A cell at a shadow's edge has its centre behind the wall. Were the wall clear to the rays, the light of a
         * stained window would have a white fringe. */
        if (has_walls) TL_KERNEL(tl_spread_to_walls)(view, cells, first + plane);
        turn(first + plane, stride, cells, second + plane, turned_stride);
    }
    const tl_rect by_rows =
        trace_fans((sheet){first, view->filtered, stride, size, view->x, view->y, cells}, planes, &f);
    const tl_rect by_columns =
        trace_fans((sheet){second, first, turned_stride, size, view->y, view->x, tl_turned(cells)}, planes, &f);
    *lit = tl_intersect(*lit, tl_grow(tl_unite(by_rows, tl_turned(by_columns)), 1));
    for (size_t plane = 0; plane < (size_t)planes * size; plane += size) {
        turn(first + plane, turned_stride, tl_turned(*lit), second + plane, stride);
        second[plane + own] = view->filtered[plane + own] = 1;
        join_fans(view, *lit, second + plane, view->filtered + plane);
    }
    return planes;
}
