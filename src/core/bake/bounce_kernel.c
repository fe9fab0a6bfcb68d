/* Lines in each direction cross the window a row at a time. A line takes on each face that it leaves, and a cell sums
 * the lines that pass its centre most closely. Lines are fixed to the game's coordinates, never to the window. */
#include "bake/bounce.h"
#include "rays/floats.h"

/* Steps are kept to this fraction, so that their differences are exact wherever the window starts. */
static const float TICK = 1.0F / 256;

enum { SPARE_LINE = TL_LINES - 1 };

/* Neighbouring directions, from the least slanted to the most, that go the same way in u and in v. */
typedef struct {
    int32_t slope[TL_FAN], position[TL_FAN]; /* in u, over TL_SLOPE_ONE: per step, and at the present row's middle */
    int first_line[TL_FAN];                  /* the u at which the first line would be for a position of 0 */
    float steps[TL_FAN], per_step[TL_FAN];   /* that a face's light lasts, and the share that it loses in one */
    int run_up;                              /* the steps before the cells' first row */
} fan;

typedef struct {
    const tl_face *first, *end;
} face_list;

TL_INLINE float in_ticks(float steps) { return (float)(int)(steps / TICK) * TICK; }

/* Positions are kept above 0, so this rounds down. */
TL_INLINE int column_of(int32_t position) { return (int)((uint32_t)position / TL_SLOPE_ONE); }

TL_INLINE int u_of(const tl_trace *t, const tl_face *face) { return face->keys[!t->axis] / TL_FACINGS; }

/* A row's faces, without those from which the fan cannot get to the cells within the reach. */
TL_INLINE face_list faces_that_matter(const tl_trace *t, const fan *f, int v, int facing, int step) {
    const int soonest = tl_max(f->run_up - step, 0);
    const int latest = tl_min(f->run_up + t->cells.height - step, (int)f->steps[0] + 1);
    const int least_drift = f->slope[0] * soonest / TL_SLOPE_ONE,
              most_drift = f->slope[TL_FAN - 1] * latest / TL_SLOPE_ONE;
    const int low = t->cells.x - tl_max(least_drift, most_drift) - 3;
    const int high = tl_right(t->cells) - tl_min(least_drift, most_drift) + 3;
    const uint32_t *starts = t->starts + TL_FACINGS * v + facing;
    face_list list = {t->faces + starts[0], t->faces + starts[1]};
    while (list.first < list.end && u_of(t, list.first) < low) list.first++;
    while (list.first < list.end && u_of(t, list.end - 1) >= high) list.end--;
    return list;
}

/* A line that misses the cells is none of the fan's, or at worst one that no cell reads. */
TL_INLINE void give(tl_lines *lines, int index, const tl_face *face, float end, int channels) {
    const unsigned line = (unsigned)index < SPARE_LINE ? (unsigned)index : SPARE_LINE;
    for (int c = 0; c < channels; c++) lines->power[c][line] = face->power[c];
    lines->end[line] = end;
}

/* Gives side faces to the directions that change column, from `from` to `to`, in half a step. */
TL_INLINE void meet_sides(const tl_trace *t, const fan *f, face_list faces, const int *from, const int *to, int step,
                          int channels) {
    if (faces.first == faces.end) return;
    unsigned crossing = 0;
    for (int i = 0; i < TL_FAN; i++) crossing |= (unsigned)(from[i] != to[i]) << i;
    for (; crossing; crossing &= crossing - 1) {
        const int i = tl_lowest_bit(crossing), first = f->first_line[i] + to[i];
        const int32_t border = tl_max(from[i], to[i]) * TL_SLOPE_ONE;
        const float end = (float)step + in_ticks((float)(border - f->position[i]) / (float)f->slope[i]) + f->steps[i];
        for (const tl_face *face = faces.first; face < faces.end; face++)
            give(&t->lines[i], u_of(t, face) - first, face, end, channels);
    }
}

TL_INLINE void meet_fronts(const tl_trace *t, const fan *f, face_list faces, const int *columns, int step,
                           int channels) {
    int first[TL_FAN];
    float end[TL_FAN];
    for (int i = 0; i < TL_FAN; i++)
        first[i] = f->first_line[i] + columns[i], end[i] = (float)step - 0.5F + f->steps[i];
    for (const tl_face *next = faces.first; next < faces.end; next++) {
        const tl_face face = *next;
        const int u = u_of(t, next);
        if (face.power[0] + face.power[1] + face.power[2] == 0) {
            TL_UNROLL
            for (int i = 0; i < TL_FAN; i++) give(&t->lines[i], u - first[i], &face, 0, 0);
        } else {
            TL_UNROLL
            for (int i = 0; i < TL_FAN; i++) give(&t->lines[i], u - first[i], &face, end[i], channels);
        }
    }
}

TL_INLINE void gather(const tl_trace *t, const fan *f, const int *columns, float *sums, int step, int channels) {
    const float *lines[TL_FAN];
    TL_UNROLL
    for (int i = 0; i < TL_FAN; i++)
        lines[i] = (const float *)&t->lines[i] + (t->cells.x - f->first_line[i] - columns[i]);
    const tl_floats now = tl_splat((float)step);
    for (int u = 0; u < t->cells.width; u += TL_LANES) {
        tl_floats sum[3];
        for (int c = 0; c < channels; c++) sum[c] = tl_load(sums + c * TL_PLANE_SIZE + u);
        TL_UNROLL
        for (int i = 0; i < TL_FAN; i++) {
            const tl_floats left = tl_larger(tl_sub(tl_load(lines[i] + 3 * TL_LINES + u), now), tl_splat(0));
            const tl_floats share = tl_mul(left, tl_splat(f->per_step[i])), square = tl_mul(share, share);
            const tl_floats weight = tl_mul(square, square);
            for (int c = 0; c < channels; c++)
                sum[c] = tl_add(sum[c], tl_mul(weight, tl_load(lines[i] + c * TL_LINES + u)));
        }
        for (int c = 0; c < channels; c++) tl_store(sums + c * TL_PLANE_SIZE + u, sum[c]);
    }
}

/* Readies a fan one step before its first row, and gives that row. */
static int start_fan(const tl_trace *t, int first, int way, fan *f) {
    enum { FAR_FROM_ZERO = 1024 * TL_SLOPE_ONE, GOLDEN = 40503 };
    for (int i = 0; i < TL_FAN; i++) {
        f->slope[i] = t->slopes[first % TL_SLOPES + i] * (first < TL_SLOPES ? 1 : -1);
        const float columns = (float)f->slope[i] / TL_SLOPE_ONE;
        f->steps[i] = in_ticks(t->reach / sqrtf(1 + columns * columns));
        f->per_step[i] = f->steps[i] > 0 ? 1 / f->steps[i] : 0;
    }
    const int first_row = way > 0 ? t->cells.y : tl_bottom(t->cells) - 1;

    f->run_up = tl_min(way > 0 ? first_row : t->rows - 1 - first_row, (int)f->steps[0] + 2);
    const int v = first_row - way * f->run_up;
    const uint32_t steps_from_zero = (uint32_t)(way * (t->first_v + v) - 1);
    for (int i = 0; i < TL_FAN; i++) {
        /* Each direction's lines are offset by their own share of a cell, so that their errors cancel. */
        const uint32_t position = steps_from_zero * (uint32_t)f->slope[i] + (uint32_t)(first + i) * GOLDEN;
        f->position[i] = FAR_FROM_ZERO + (int32_t)(position % TL_SLOPE_ONE);
        const int rightmost_step = f->run_up + (f->slope[i] > 0 ? t->cells.height : 1);
        f->first_line[i] = t->cells.x - column_of(f->position[i] + f->slope[i] * rightmost_step);
    }
    return v;
}

TL_INLINE void trace_fan(const tl_trace *t, int first, int way, int channels) {
    fan f;
    int v = start_fan(t, first, way, &f);
    for (int i = 0; i < TL_FAN; i++) memset(t->lines[i].end, 0, sizeof t->lines[i].end);
    const int sideways = f.slope[0] > 0 ? TL_TO_MORE_U : TL_TO_LESS_U, ahead = way > 0 ? TL_TO_MORE_V : TL_TO_LESS_V;
    face_list sides = {t->faces, t->faces};
    for (int step = 0; step < f.run_up + t->cells.height; step++, v += way) {
        int before[TL_FAN], between[TL_FAN], after[TL_FAN];
        for (int i = 0; i < TL_FAN; i++) {
            before[i] = column_of(f.position[i]), between[i] = column_of(f.position[i] + f.slope[i] / 2);
            after[i] = column_of(f.position[i] += f.slope[i]);
        }
        meet_sides(t, &f, sides, before, between, step, channels);
        meet_fronts(t, &f, faces_that_matter(t, &f, v, ahead, step), between, step, channels);
        sides = faces_that_matter(t, &f, v, sideways, step);
        meet_sides(t, &f, sides, between, after, step, channels);
        if (step >= f.run_up) gather(t, &f, after, t->sums + (v - t->cells.y) * TL_PLANE_STRIDE, step, channels);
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
