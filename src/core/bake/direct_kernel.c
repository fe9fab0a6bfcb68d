#include "bake/baker.h"
#include "bake/direct.h"
#include "rays/shorts.h"

/* Sums of TL_MAX_PENUMBRA multiples of this are exact. */
static const float GRAIN = 1.0F / 32768;

TL_INLINE tl_floats passed_at(const uint16_t *from) { return tl_round_to(tl_load_shares(from), GRAIN); }

static void add(float *to, size_t to_stride, const uint16_t *from, size_t from_stride, int width, int height) {
    const int last = (width - 1) / TL_LANES * TL_LANES;
    const tl_lanes in_row = tl_less(tl_count_from(last), tl_splat((float)width));
    for (int y = 0; y < height; y++, to += to_stride, from += from_stride) {
        for (int x = 0; x < last; x += TL_LANES) tl_store(to + x, tl_add(tl_load(to + x), passed_at(from + x)));
        tl_store(to + last, tl_add(tl_load(to + last), tl_keep(in_row, passed_at(from + last))));
    }
}

/* Polynomials stand in for the C library, whose last digits differ between platforms. */
TL_INLINE tl_floats polynomial(tl_floats x, const float *highest_first, int count) {
    tl_floats value = tl_splat(highest_first[0]);
    for (int i = 1; i < count; i++) value = tl_add(tl_mul(value, x), tl_splat(highest_first[i]));
    return value;
}

/* (32^share - 1) / 31, from the series for 32^(share / 8) - 1. */
TL_INLINE tl_floats geometric(tl_floats share) {
    static const float SERIES[] = {1.F / 720, 1.F / 120, 1.F / 24, 1.F / 6, 1.F / 2, 1};
    const tl_floats x = tl_mul(share, tl_splat(0.43321699F));
    tl_floats less_one = tl_mul(x, polynomial(x, SERIES, 6));
    for (int i = 0; i < 3; i++) less_one = tl_mul(less_one, tl_add(less_one, tl_splat(2)));
    return tl_mul(less_one, tl_splat(1.F / 31));
}

/* Half the angle that a side fills, from `out` before it and `aside` past its end. */
TL_INLINE tl_floats half_angle(tl_floats length, tl_floats out, tl_floats aside) {
    static const float ARCTANGENT[] = {-0.0389929F, 0.1462766F, -0.3211819F, 0.9992150F};
    const tl_floats cross = tl_mul(length, out), dot = tl_add(tl_mul(aside, tl_add(aside, length)), tl_mul(out, out));
    const tl_floats tangent = tl_div(cross, tl_add(dot, tl_sqrt(tl_add(tl_mul(cross, cross), tl_mul(dot, dot)))));
    return tl_mul(tangent, polynomial(tl_mul(tangent, tangent), ARCTANGENT, 4));
}

/* From the centres of these columns or rows to the stretch 0..length. */
TL_INLINE tl_floats gap(tl_floats cells, tl_floats length) {
    const tl_floats centres = tl_add(cells, tl_splat(0.5F)), zero = tl_splat(0);
    return tl_larger(tl_larger(tl_sub(zero, centres), tl_sub(centres, length)), zero);
}

/* The decay, times the side's part in how wide the emitter looks. */
TL_INLINE tl_floats share_at(const tl_glow *glow, tl_curve decay, int x, int y) {
    const tl_rect area = glow->area;
    const tl_floats width = tl_splat((float)area.width), height = tl_splat((float)area.height);
    const tl_floats dx = gap(tl_count_from(x - area.x), width), dy = gap(tl_splat((float)(y - area.y)), height);
    const tl_floats distance = tl_sqrt(tl_add(tl_mul(dx, dx), tl_mul(dy, dy)));
    const tl_floats left =
        tl_larger(tl_sub(tl_splat(1), tl_div(distance, tl_splat(glow->emitter->reach))), tl_splat(0));
    const tl_floats level = half_angle(width, dy, dx), upright = half_angle(height, dx, dy);
    const tl_floats weight = tl_div(glow->side < TL_LEFT ? level : upright, tl_add(level, upright));
    return tl_mul(decay == TL_CURVE_GEOMETRIC ? geometric(left) : left, weight);
}

static void shade(const tl_glow *shared, tl_rect cells, const tl_shading *shading, float *sums) {
    const tl_glow own = *shared, *glow = &own; /* so that stores cannot be taken to change it */
    for (int x = 0; x < cells.width; x += TL_LANES) {
        const tl_lanes in_row = tl_less(tl_count_from(x), tl_splat((float)cells.width));
        for (int y = 0; y < cells.height; y++) {
            const tl_floats share = tl_keep(in_row, share_at(glow, shading->decay, cells.x + x, cells.y + y));
            for (int c = 0; c < shading->channels; c++) {
                tl_floats passed = tl_splat(0);
                for (int copy = 0; copy < glow->copies; copy++)
                    passed = tl_add(
                        passed, tl_load(tl_glow_at(glow, copy, glow->planes > 1 ? c : 0, cells.x + x, cells.y + y)));
                float *sum = sums + c * TL_CHUNK_CELLS + y * TL_CHUNK_SIDE + x;
                tl_store(sum, tl_add(tl_load(sum), tl_mul(tl_mul(passed, share), tl_splat(shading->color[c]))));
            }
        }
    }
}

/* The rectangle round the set bits of a chunk's rows. */
static tl_rect box_of(const tl_chunk *chunk, const uint64_t rows[TL_CHUNK_SIDE]) {
    uint64_t columns = 0, used_rows = 0;
    for (int y = 0; y < TL_CHUNK_SIDE; y++) columns |= rows[y], used_rows |= (uint64_t)(rows[y] != 0) << y;
    if (!columns) return (tl_rect){0};
    return tl_between(chunk->x + tl_lowest_bit(columns), chunk->y + tl_lowest_bit(used_rows),
                      chunk->x + tl_highest_bit(columns) + 1, chunk->y + tl_highest_bit(used_rows) + 1);
}

static tl_rect store(const float *sums, tl_rect cells, tl_chunk *direct, int channels) {
    const uint64_t columns = UINT64_MAX >> (TL_CHUNK_SIDE - cells.width) << (cells.x - direct->x);
    const tl_floats zero = tl_splat(0);
    uint16_t *levels = tl_direct_of(direct);
    uint64_t changed[TL_CHUNK_SIDE] = {0}, lit[TL_CHUNK_SIDE] = {0};
    for (int y = 0; y < TL_CHUNK_SIDE; y++) {
        const uint64_t wanted = tl_has_cell(cells, cells.x, direct->y + y) ? columns : 0;
        for (int x = 0; x < TL_CHUNK_SIDE; x += TL_LANES) {
            tl_floats largest = tl_splat(1);
            for (int c = 0; c < channels; c++) largest = tl_larger(largest, tl_load(sums + tl_chunk_offset(c, x, y)));
            const tl_floats scale = tl_div(tl_splat(TL_FULL_DIRECT), largest);
            for (int c = 0; c < channels; c++) {
                const size_t at = tl_chunk_offset(c, x, y);
                const tl_floats old = tl_to_floats(tl_load_shorts(levels + at));
                const tl_floats rounded = tl_round_to(tl_mul(tl_load(sums + at), scale), 1);
                const tl_floats level = tl_select(tl_lanes_of((unsigned)(wanted >> x) & 0xFFFF), rounded, old);
                tl_store_shorts(levels + at, tl_truncate(level));
                changed[y] |= (uint64_t)tl_bits_of(tl_less(zero, tl_abs(tl_sub(level, old)))) << x;
                lit[y] |= (uint64_t)tl_bits_of(tl_less(zero, level)) << x;
            }
        }
    }
    direct->dirty = box_of(direct, lit);
    return box_of(direct, changed);
}

const tl_direct_steps TL_KERNEL(tl_direct_kernel) = {add, shade, store};
