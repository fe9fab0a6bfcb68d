/* Glass and water. A fan of rays on each of the point's four sides adds up the absorb that it crosses, exactly, a line
 * of cells at a time. A cell takes the mean of the rays within its width, so a tint's edge is as soft as a shadow's,
 * at any distance. The fans to the left and the right work on planes turned about the diagonal. */
#include "rays/floats.h"
#include "rays/view.h"

static const float SPENT = 1 + 1.0F / 64; /* more than any light has */
static const float GRAIN = 1.0F / 16384;  /* sums of TL_MOST_RAYS multiples of this are exact */

/* A plane whose lines a fan crosses. Only the lines and places from `first` up to `end` are in use. */
typedef struct {
    const float *absorb;
    float *depth; /* absorb times lines crossed, until the cell's own line */
    size_t stride;
    tl_origin line, place;
    int first_line, end_line, first_place, end_place;
} sheet;

typedef struct {
    int half; /* rays for each unit of slope */
    float slope[TL_MOST_RAYS], steepness[TL_MOST_RAYS], depth[TL_MOST_RAYS];
    float padded_sums[TL_WIDEST + TL_MOST_RAYS + 2 * TL_WIDEST];
} fan;

static float absorb_of(const tl_traits *traits, int channel, int channels) {
    const float absorb[] = {traits->absorb.r, traits->absorb.g, traits->absorb.b};
    if (!(traits->flags & TL_FILTER)) return 0;
    if (channels > 1) return absorb[channel];
    const float least = absorb[0] < absorb[1] ? absorb[0] : absorb[1];
    return least < absorb[2] ? least : absorb[2];
}

static void load_run(const tl_view *view, const float *by_class, int channel, size_t cell, int length, float *to) {
    const tl_grid *grid = &view->world->grid;
    const tl_materials *materials = &view->world->materials;
    for (int i = 0; i < length; i += TL_LANES) {
        const tl_floats bytes = tl_to_floats(tl_load_bytes(grid->classes + cell + i));
        const tl_floats classes = tl_sub(bytes, tl_keep(tl_less(tl_splat(TL_CLASS_MASK), bytes), tl_splat(TL_COVERED)));
        tl_store(to + i, tl_look_up(by_class, classes, 0).at);
    }
    if (materials->class_count <= TL_CLASS_OTHER) return;
    for (size_t i = 0; i < (size_t)length; i++)
        if ((grid->classes[cell + i] & TL_CLASS_MASK) == TL_CLASS_OTHER)
            to[i] = absorb_of(&tl_kind_of(materials, grid->tiles[cell + i])->traits, channel, view->channels);
}

static void fill(float *to, int count, float value) {
    for (int i = 0; i < count; i += TL_LANES) tl_store(to + i, tl_splat(value));
}

/* Fills the cells with their absorb, and the cells around them with 0. */
static void load_absorb(const tl_view *view, tl_rect cells, int channel, float *plane) {
    const tl_grid *grid = &view->world->grid;
    const tl_materials *materials = &view->world->materials;
    float by_class[TL_CLASSES + 2 * TL_WIDEST] = {0};
    for (int i = 0; i < materials->class_count; i++)
        by_class[i] = absorb_of(&materials->traits[i], channel, view->channels);

    const tl_rect bounds = grid->bounds;
    const int top = tl_max(cells.y, bounds.y - view->area.y),
              bottom = tl_min(tl_bottom(cells), tl_bottom(bounds) - view->area.y);
    const ptrdiff_t stride = (ptrdiff_t)view->stride;
    for (int column = cells.x; column < tl_right(cells);) {
        const tl_run run = tl_grid_run(grid, view->area.x + column, tl_right(cells) - column);
        for (int row = cells.y - 1; row <= tl_bottom(cells); row++) {
            float *to = plane + row * stride + column;
            if (!run.inside || row < top || row >= bottom) fill(to, run.length, 0);
            else load_run(view, by_class, channel, tl_grid_cell(grid, run.x, view->area.y + row), run.length, to);
        }
        column += run.length;
    }
    for (int row = cells.y; row < tl_bottom(cells); row++)
        plane[row * stride + cells.x - 1] = plane[row * stride + tl_right(cells)] = 0;
}

static void turn(const float *from, size_t from_stride, tl_rect cells, float *to, size_t to_stride) {
    for (size_t row = (size_t)(cells.y & -4); row < (size_t)tl_bottom(cells); row += 4)
        for (size_t column = (size_t)(cells.x & -4); column < (size_t)tl_right(cells); column += 4)
            tl_transpose_4(from + row * from_stride + column, from_stride, to + column * to_stride + row, to_stride);
}

/* Adds a line's absorb, from `near` to `far`, to rays first..end-1, and sums their depths up. Says whether any has
 * light left. A ray is in at most two cells of a line: those on both sides of the edge nearest its middle. */
TL_INLINE bool cross_line(const sheet *s, fan *f, int line, float near, float far, int first, int end) {
    const float *absorb = s->absorb + (size_t)line * s->stride, length = far - near;
    const tl_floats middle = tl_splat((near + far) / 2), half_length = tl_splat(length / 2);
    const tl_floats lowest = tl_splat((float)(s->first_place - s->place.cell) + 0.5F);
    const tl_floats highest = tl_splat((float)(s->end_place - s->place.cell) - 0.5F);
    float *sums = f->padded_sums + TL_WIDEST;
    tl_floats sum = tl_splat(0), least = tl_splat(SPENT);
    tl_store(sums + first - TL_LANES, sum);
    for (int ray = first; ray < end; ray += TL_LANES) {
        const tl_floats unbounded = tl_add(tl_mul(tl_load(f->slope + ray), middle), tl_splat(s->place.within));
        const tl_floats place = tl_smaller(tl_larger(unbounded, lowest), highest), edge = tl_round_to(place, 1);
        const tl_floats beyond = tl_add(tl_mul(tl_sub(place, edge), tl_load(f->steepness + ray)), half_length);
        const tl_floats in_next = tl_smaller(tl_larger(beyond, tl_splat(0)), tl_splat(length));
        const tl_floats index = tl_add(edge, tl_splat((float)(s->place.cell - 1)));
        const tl_pair cells = tl_look_up(absorb, index, (int)tl_first(index));
        const tl_floats added =
            tl_add(tl_mul(cells.at, tl_sub(tl_splat(length), in_next)), tl_mul(cells.next, in_next));
        const tl_floats depth = tl_smaller(tl_add(tl_load(f->depth + ray), added), tl_splat(SPENT));
        tl_store(f->depth + ray, depth);
        least = tl_smaller(least, depth);
        sum = tl_add(tl_running_sum(tl_round_to(depth, GRAIN)), tl_spread_last(sum));
        tl_store(sums + ray, sum);
    }
    tl_store(sums + end, tl_spread_last(sum));
    return tl_bits_of(tl_less(least, tl_splat(SPENT)));
}

/* The depths of all rays before these places in the fan: whole rays, and the part of one. */
typedef struct {
    tl_floats place, whole, part;
} depth_sum;

TL_INLINE depth_sum sum_before(const sheet *s, const fan *f, tl_floats edges, float rays_per_cell, int first, int end) {
    const tl_floats offsets = tl_mul(tl_sub(edges, tl_splat(s->place.within)), tl_splat(rays_per_cell));
    const tl_floats place =
        tl_smaller(tl_larger(tl_add(offsets, tl_splat((float)f->half)), tl_splat((float)first)), tl_splat((float)end));
    const tl_floats ray = tl_to_floats(tl_truncate(place));
    const tl_pair sums = tl_look_up(f->padded_sums + TL_WIDEST - 1, ray, (int)tl_first(ray));
    return (depth_sum){place, sums.at, tl_mul(tl_sub(sums.next, sums.at), tl_sub(place, ray))};
}

/* Gives the line's cells, whose centres are at this distance, the mean depth of their rays. */
TL_INLINE void share_out(const sheet *s, const fan *f, int line, float distance, int first, int end) {
    const int spread = (int)distance + 1, stop = tl_min(s->place.cell + spread + 1, s->end_place);
    const int start = tl_max(s->place.cell - spread, s->first_place);
    const float rays_per_cell = (float)f->half / distance;
    float *depth = s->depth + (size_t)line * s->stride;
    depth_sum before = sum_before(s, f, tl_splat((float)(start - s->place.cell)), rays_per_cell, first, end);
    for (int place = start; place < stop; place += TL_LANES) {
        const depth_sum after = sum_before(s, f, tl_count_from(place + 1 - s->place.cell), rays_per_cell, first, end);
        const tl_floats sum = tl_add(tl_sub(after.whole, tl_slide(before.whole, after.whole)),
                                     tl_sub(after.part, tl_slide(before.part, after.part)));
        const tl_floats rays = tl_sub(after.place, tl_slide(before.place, after.place));
        tl_store(depth + place, tl_div(sum, tl_larger(rays, tl_splat(GRAIN))));
        before = after;
    }
}

static void trace_fan(const sheet *shared, fan *f, int step) {
    const sheet copy = *shared, *s = &copy; /* so that stores cannot be taken to change it */
    const float to_edge = step > 0 ? 1 - s->line.within : s->line.within, half = (float)f->half;
    const float to_first = ((float)(s->first_place - s->place.cell) - s->place.within) * half;
    const float to_end = ((float)(s->end_place - s->place.cell) - s->place.within) * half;
    const int lines = step > 0 ? s->end_line - 1 - s->line.cell : s->line.cell - s->first_line;
    fill(f->depth, 2 * f->half, 0);
    bool has_light = true;
    for (int done = 0, line = s->line.cell; done < lines; done++, line += step) {
        if (!has_light) {
            fill(s->depth + (size_t)(line + step) * s->stride + s->first_place, s->end_place - s->first_place, SPENT);
            continue;
        }
        const float far = to_edge + (float)done, near = done ? far - 1 : 0, distance = far + 0.5F;
        const int first = tl_max(f->half - 1 + (int)(to_first / distance), 0) & -TL_LANES;
        const int end = tl_round_up(tl_min(f->half + 1 + (int)(to_end / distance), 2 * f->half), TL_LANES);
        has_light = cross_line(s, f, line, near, far, first, end);
        share_out(s, f, line + step, distance, first, end);
    }
}

/* Picks each cell's fan, turns its depth in lines into depth along the ray, and applies it. */
static void apply_depth(const tl_view *view, tl_rect cells, const float *by_rows, const float *by_columns, float *out) {
    const size_t stride = view->stride;
    const int start = cells.x & -TL_LANES;
    for (int row = cells.y; row < tl_bottom(cells); row++) {
        const tl_floats down = tl_abs(tl_splat((float)(row - view->y.cell) + (0.5F - view->y.within)));
        size_t at = (size_t)row * stride + (size_t)start;
        tl_store(out + at - TL_LANES, tl_splat(0));
        for (int column = start; column < tl_right(cells); column += TL_LANES, at += TL_LANES) {
            const tl_floats across =
                tl_abs(tl_add(tl_count_from(column - view->x.cell), tl_splat(0.5F - view->x.within)));
            const tl_floats depth = tl_select(tl_less(down, across), tl_load(by_columns + at), tl_load(by_rows + at));
            const tl_floats slope =
                tl_div(tl_smaller(across, down), tl_larger(tl_larger(across, down), tl_splat(0.5F)));
            const tl_floats left =
                tl_sub(tl_splat(1), tl_mul(depth, tl_sqrt(tl_add(tl_mul(slope, slope), tl_splat(1)))));
            const tl_floats seen = tl_load(view->seen + at);
            tl_store(out + at, tl_keep(tl_less(tl_splat(0), seen), tl_mul(seen, tl_saturate(left))));
        }
        tl_store(out + at, tl_splat(0));
    }
}

int TL_KERNEL(tl_trace_filters)(const tl_view *view, tl_rect cells, tl_rect lit) {
    fan f;
    f.half = tl_round_up(view->reach, TL_WIDEST / 2);
    for (int ray = 0; ray < 2 * f.half; ray += TL_LANES) {
        const tl_floats slope = tl_div(tl_add(tl_count_from(ray - f.half), tl_splat(0.5F)), tl_splat((float)f.half));
        tl_store(f.slope + ray, slope);
        tl_store(f.steepness + ray, tl_div(tl_splat(1), tl_abs(slope)));
    }
    const size_t stride = view->stride, turned_stride = (size_t)tl_round_up(view->area.height, TL_WIDEST) + TL_WIDEST;
    float *const first = view->work, *const second = first + view->plane_size;
    float *const third = second + view->plane_size, *const fourth = third + view->plane_size;
    const tl_rect turned = {cells.y, cells.x, cells.height, cells.width};
    const sheet rows = {second, first, stride, view->y, view->x, cells.y, tl_bottom(cells), cells.x, tl_right(cells)};
    const sheet columns = {third,   fourth,          turned_stride, view->x,         view->y,
                           cells.x, tl_right(cells), cells.y,       tl_bottom(cells)};

    const int planes = view->channels > 1 && tl_has_tinted_filter(&view->world->materials) ? 3 : 1;
    for (int plane = 0; plane < planes; plane++) {
        load_absorb(view, cells, plane, first);
        /* Rays that graze a wall count towards a cell's mean, and would put a white fringe on a stained window's light.
         */
        TL_KERNEL(tl_spread_to_walls)(view, cells, first, second);
        turn(second, stride, cells, third, turned_stride);
        for (int step = -1; step <= 1; step += 2) trace_fan(&rows, &f, step), trace_fan(&columns, &f, step);
        turn(fourth, turned_stride, turned, second, stride);
        const size_t own = (size_t)view->y.cell * stride + (size_t)view->x.cell;
        first[own] = second[own] = 0;
        float *out = view->filtered + (size_t)plane * view->plane_size;
        apply_depth(view, lit, first, second, out);
        fill(out + (lit.y - 1) * (ptrdiff_t)stride, (int)stride, 0);
        fill(out + (size_t)tl_bottom(lit) * stride, (int)stride, 0);
    }
    return planes;
}
