/* Lines in each direction cross the window a row at a time. A line takes on each face that it leaves, and a cell sums
 * the lines that pass its centre most closely. Lines are fixed to the game's coordinates, never to the window. */
#include "bake/bounce.h"
#include "rays/floats.h"

/* Steps are kept to this fraction, so that their differences are exact wherever the window starts. */
static const float TICK = 1.0F / 256;

enum { SPARE_LINE = TL_LINES - 1 };

typedef struct {
    int32_t slope, position; /* in u, over TL_SLOPE_ONE: per step, and at the present row's middle */
    int first_line;          /* the u at which the first line would be for a position of 0 */
    unsigned line_count;
    float steps, per_step; /* that a face's light lasts, and the share that it loses in one */
    tl_lines *lines;
} direction;

TL_INLINE float in_ticks(float steps) { return (float)(int)(steps / TICK) * TICK; }

/* Positions are kept above 0, so this rounds down. */
TL_INLINE int column_of(int32_t position) { return (int)((uint32_t)position / TL_SLOPE_ONE); }

/* Gives faces to the lines that are in their columns, having been moved `column` columns. */
TL_INLINE void meet(const direction *d, const tl_trace *t, int key, int column, float step, int channels) {
    const tl_face *const end = t->faces + t->starts[key + 1];
    const int first = d->first_line + column, other_axis = !t->axis;
    const float faded = step + d->steps;
    const unsigned count = d->line_count;
    tl_lines *const lines = d->lines;
    for (const tl_face *face = t->faces + t->starts[key]; face < end; face++) {
        unsigned line = (unsigned)(face->keys[other_axis] / TL_FACINGS - first);
        line = line < count ? line : SPARE_LINE;
        for (int c = 0; c < channels; c++) lines->power[c][line] = face->power[c];
        lines->end[line] = faded;
    }
}

/* When the lines cross into `column`; they are at d->position at `step`. */
TL_INLINE float crossing(const direction *d, int column, int step) {
    const int32_t border = (column + (d->slope < 0)) * TL_SLOPE_ONE;
    return (float)step + in_ticks((float)(border - d->position) / (float)d->slope);
}

/* Moves from the middle of the last row to that of row `v`. */
TL_INLINE void advance(direction *d, const tl_trace *t, int v, int way, int step, int channels) {
    const int before = column_of(d->position), between = column_of(d->position + d->slope / 2);
    const int after = column_of(d->position += d->slope), sideways = d->slope > 0 ? TL_TO_MORE_U : TL_TO_LESS_U;
    if (between != before && step > 0)
        meet(d, t, TL_FACINGS * (v - way) + sideways, between, crossing(d, between, step), channels);
    meet(d, t, TL_FACINGS * v + (way > 0 ? TL_TO_MORE_V : TL_TO_LESS_V), between, (float)step - 0.5F, channels);
    if (after != between) meet(d, t, TL_FACINGS * v + sideways, after, crossing(d, after, step), channels);
}

TL_INLINE void gather(const direction *fan, const tl_trace *t, float *sums, int step, int channels) {
    const float *lines[TL_FAN];
    tl_floats per_step[TL_FAN];
    TL_UNROLL
    for (int i = 0; i < TL_FAN; i++) {
        lines[i] = fan[i].lines->power[0] + (t->cells.x - fan[i].first_line - column_of(fan[i].position));
        per_step[i] = tl_splat(fan[i].per_step);
    }
    const tl_floats now = tl_splat((float)step);
    for (int u = 0, width = t->cells.width; u < width; u += TL_LANES) {
        tl_floats sum[3];
        for (int c = 0; c < channels; c++) sum[c] = tl_load(sums + c * TL_PLANE_SIZE + u);
        TL_UNROLL
        for (int i = 0; i < TL_FAN; i++) {
            const tl_floats left = tl_larger(tl_sub(tl_load(lines[i] + 3 * TL_LINES + u), now), tl_splat(0));
            const tl_floats share = tl_mul(left, per_step[i]), square = tl_mul(share, share);
            const tl_floats weight = tl_mul(square, square);
            for (int c = 0; c < channels; c++)
                sum[c] = tl_add(sum[c], tl_mul(weight, tl_load(lines[i] + c * TL_LINES + u)));
        }
        for (int c = 0; c < channels; c++) tl_store(sums + c * TL_PLANE_SIZE + u, sum[c]);
    }
}

TL_INLINE float steps_of(const tl_trace *t, int32_t slope) {
    const float columns = (float)slope / TL_SLOPE_ONE;
    return in_ticks(t->reach / sqrtf(1 + columns * columns));
}

/* Readies a direction, one step before row `v`, which is `run_up` rows before the cells. */
static direction start(const tl_trace *t, int index, int v, int way, int run_up) {
    enum { FAR_FROM_ZERO = 1024 * TL_SLOPE_ONE, GOLDEN = 40503 };
    const int32_t slope = index < TL_SLOPES ? t->slopes[index] : -t->slopes[index - TL_SLOPES];
    const uint32_t step = (uint32_t)(way * (t->first_v + v) - 1);
    const int32_t position =
        FAR_FROM_ZERO + (int32_t)((step * (uint32_t)slope + (uint32_t)index * GOLDEN) % TL_SLOPE_ONE);
    const int at_first = column_of(position + slope * (run_up + 1));
    const int at_last = column_of(position + slope * (run_up + t->cells.height));
    const int count = t->cells.width + tl_max(at_first, at_last) - tl_min(at_first, at_last);
    const float steps = steps_of(t, slope);
    direction d = {slope,
                   position,
                   t->cells.x - tl_max(at_first, at_last),
                   (unsigned)count,
                   steps,
                   steps > 0 ? 1 / steps : 0,
                   &t->lines[index % TL_FAN]};
    memset(d.lines, 0, sizeof *d.lines);
    return d;
}

TL_INLINE void trace_fan(const tl_trace *t, int first, int way, int channels) {
    const int first_row = way > 0 ? t->cells.y : tl_bottom(t->cells) - 1;
    const int rows_before = way > 0 ? first_row : t->rows - 1 - first_row;
    const int run_up = tl_min(rows_before, (int)steps_of(t, t->slopes[first % TL_SLOPES]) + 2);
    int v = first_row - way * run_up;
    direction fan[TL_FAN];
    for (int i = 0; i < TL_FAN; i++) fan[i] = start(t, first + i, v, way, run_up);
    for (int step = 0; step < run_up + t->cells.height; step++, v += way) {
        for (int i = 0; i < TL_FAN; i++) advance(&fan[i], t, v, way, step, channels);
        if (step >= run_up) gather(fan, t, t->sums + (v - t->cells.y) * TL_PLANE_STRIDE, step, channels);
    }
}

static void trace(const tl_trace *shared) {
    const tl_trace t = *shared; /* so that stores cannot be taken to change it */
    for (int way = -1; way <= 1; way += 2)
        for (int first = 0; first < 2 * TL_SLOPES; first += TL_FAN) {
            if (t.channels == 1) trace_fan(&t, first, way, 1);
            else trace_fan(&t, first, way, 3);
        }
}

static void transpose(const float *from, int width, int height, float *to) {
    for (int y = 0; y < height; y += 4)
        for (int x = 0; x < width; x += 4)
            tl_transpose_4(from + y * TL_PLANE_STRIDE + x, TL_PLANE_STRIDE, to + x * TL_PLANE_STRIDE + y,
                           TL_PLANE_STRIDE);
}

/* Blends each open cell with its two open neighbours `apart` floats away, which hides the gaps between lines. */
static void smooth(const float *from, const float *open, int apart, tl_rect cells, float *to) {
    for (int y = cells.y; y < tl_bottom(cells); y++)
        for (int x = cells.x, at = y * TL_PLANE_STRIDE + x; x < tl_right(cells); x += TL_LANES, at += TL_LANES) {
            const tl_floats open_sides = tl_add(tl_load(open + at - apart), tl_load(open + at + apart));
            const tl_floats own = tl_mul(tl_load(from + at), tl_sub(tl_splat(4), open_sides));
            const tl_floats sum = tl_add(own, tl_add(tl_load(from + at - apart), tl_load(from + at + apart)));
            tl_store(to + at, tl_mul(sum, tl_mul(tl_load(open + at), tl_splat(0.25F))));
        }
}

static void finish(float *sums, const float *open, int width, int height, float *spare) {
    for (int y = 0; y < height; y++)
        for (int x = 0, at = y * TL_PLANE_STRIDE; x < width; x += TL_LANES, at += TL_LANES) {
            const tl_floats mean = tl_mul(tl_load(sums + at), tl_splat(1.0F / TL_DIRECTIONS));
            tl_store(sums + at, tl_mul(tl_sqrt(tl_sqrt(mean)), tl_load(open + at)));
        }
    const tl_rect all = {0, 0, width, height}, inner = tl_grow(all, -1);
    float *const across = spare, *const smoothed = spare + TL_PLANE_SIZE;
    smooth(sums, open, 1, (tl_rect){1, 0, width - 2, height}, across);
    smooth(across, open, TL_PLANE_STRIDE, inner, smoothed);

    for (int y = TL_BOUNCE_RIM; y < height - TL_BOUNCE_RIM; y++)
        for (int x = TL_BOUNCE_RIM, at = y * TL_PLANE_STRIDE + x; x < width - TL_BOUNCE_RIM;
             x += TL_LANES, at += TL_LANES) {
            const float *own = smoothed + at;
            const tl_floats beside =
                tl_larger(tl_larger(tl_load(own - 1), tl_load(own + 1)),
                          tl_larger(tl_load(own - TL_PLANE_STRIDE), tl_load(own + TL_PLANE_STRIDE)));
            tl_store(sums + at, tl_select(tl_less(tl_splat(0), tl_load(open + at)), tl_load(own), beside));
        }
}

TL_INLINE tl_floats level_of(tl_floats light, tl_level_format format) {
    if (format.twelve_bit) {
        const tl_floats byte = tl_round_to(tl_mul(light, tl_splat(255)), 1);
        const tl_floats sixteenths = tl_to_floats(tl_truncate(tl_mul(tl_add(byte, tl_splat(8)), tl_splat(1.0F / 16))));
        light = tl_div(tl_smaller(sixteenths, tl_splat(15)), tl_splat(15));
    }
    return tl_add(tl_mul(light, tl_splat((float)format.max_level)), tl_splat(0.5F));
}

static void compose(tl_chunk *levels, tl_rect cells, tl_chunk *direct, const float *bounce, tl_level_format format) {
    const int first = cells.x - levels->x, end = first + cells.width;
    const tl_floats zero = tl_splat(0);
    for (int x = first & -TL_LANES; x < end; x += TL_LANES) {
        const tl_floats columns = tl_count_from(x);
        const tl_floats from_first = tl_keep(tl_less(tl_splat((float)first - 1), columns), tl_splat(1));
        const tl_lanes is_wanted = tl_less(zero, tl_keep(tl_less(columns, tl_splat((float)end)), from_first));
        for (int row = 0; row < cells.height; row++) {
            tl_floats light[3], largest = zero;
            for (int c = 0; c < format.channels; c++) {
                const size_t at = tl_chunk_offset(c, x, cells.y + row);
                light[c] = direct ? tl_to_floats(tl_load_shorts(tl_direct_of(direct) + at)) : zero;
                light[c] = tl_mul(light[c], tl_splat(1.0F / TL_FULL_DIRECT));
                largest = tl_larger(largest, light[c]);
            }
            for (int c = 0; c < format.channels; c++) {
                uint8_t *out = levels->levels + tl_chunk_offset(c, x, cells.y + row);
                const tl_floats back =
                    bounce ? tl_load(bounce + c * TL_PLANE_SIZE + row * TL_PLANE_STRIDE + x - first) : zero;
                const tl_floats total = tl_saturate(tl_add(light[c], tl_mul(back, tl_sub(tl_splat(1), largest))));
                const tl_floats old = tl_to_floats(tl_load_bytes(out));
                tl_store_bytes(out, tl_truncate(tl_select(is_wanted, level_of(total, format), old)));
            }
        }
    }
}

const tl_bounce_steps TL_KERNEL(tl_bounce_kernel) = {trace, transpose, finish, compose};
