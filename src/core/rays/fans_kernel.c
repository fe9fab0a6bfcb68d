/* A fan of rays on each side of the point adds up the absorb that it crosses, a line of cells at a time, and a cell
 * takes the sums of the two rays beside its centre. Rays never mix, so a tint's edge stays straight at any distance. */
#include "rays/fans.h"
#include "rays/look_up.h"

/* So that none pops into a cell, rays are as thick as the gap between them, up to a cell; and at least this thick or
 * wide. */
static const float LEAST_THICKNESS = 0.3F, LEAST_SPREAD = 0.1F;

/* Fixed point: a ray's place in cells, one over its thickness, and a cell's place in rays. */
enum { PLACE_BITS = 14, CELL = 1 << PLACE_BITS, SHARPNESS = 1024, RAY_BITS = 6, RAY = 1 << RAY_BITS };

enum { BAND_SIZE = 24 * TL_MOST_RAYS, MOST_BAND_LINES = 32 };

/* A vector of rays on its way. Each is in at most two cells: those on both sides of the nearest edge. */
typedef struct {
    tl_shorts before, past; /* the cell before that edge, and how far past its centre the ray is */
    tl_shorts absorbed[3];  /* as if it crossed each line squarely */
} rays;

typedef struct {
    rays rays[TL_MOST_RAYS / TL_SHORTS];
    /* For the band of lines in hand. */
    _Alignas(TL_SIMD_BYTES) uint16_t absorbed[BAND_SIZE + TL_MOST_RAYS + 2 * TL_WIDEST]; /* by line, plane and ray */
    uint16_t sharpness[MOST_BAND_LINES];
    float rays_per_cell[MOST_BAND_LINES];
} fan;

/* Lines of a fan, counted from the point's own. */
typedef struct {
    int step, first, count;
    float to_edge; /* from the point to the end of its own line */
} band;

/* What is constant in one copy of the tracing. */
typedef struct {
    int planes;
    bool is_small;
} shape;

TL_INLINE tl_shorts pack_scaled(tl_halves v, float scale) {
    return tl_pack(tl_mul(v.first, tl_splat(scale)), tl_mul(v.second, tl_splat(scale)));
}

/* Lanes past the last ray repeat it. */
TL_INLINE tl_floats slope_of(tl_floats from_middle, float per_slope) {
    return tl_smaller(tl_div(from_middle, tl_splat(per_slope)), tl_splat(1));
}

TL_INLINE tl_floats slant_of(tl_floats slope) {
    return tl_sub(tl_sqrt(tl_add(tl_mul(slope, slope), tl_splat(1))), tl_splat(1));
}

TL_INLINE tl_floats steepness_of(tl_floats slope) { return tl_div(tl_splat(1), tl_abs(slope)); }

/* Rays are under a cell apart for about three quarters of the reach, and under two for all of it, so that no cell in
 * reach can slip between them. */
void TL_KERNEL(tl_spread_rays)(tl_spread_of_rays *spread, int reach) {
    spread->count = tl_round_up(reach + reach / 2, TL_WIDEST / 2);
    const float per_slope = spread->per_slope = (float)(spread->count - 1) / 2;
    for (int ray = 0; ray < spread->count; ray += TL_SHORTS) {
        const tl_halves from_middle = tl_halves_from(ray, -per_slope);
        const tl_halves slope = {slope_of(from_middle.first, per_slope), slope_of(from_middle.second, per_slope)};
        tl_bytes_store(spread->slope + ray, pack_scaled(slope, CELL));
        tl_bytes_store(spread->slant + ray,
                       pack_scaled((tl_halves){slant_of(slope.first), slant_of(slope.second)}, TL_WHOLE));
        tl_store(spread->steepness + ray, steepness_of(slope.first));
        tl_store(spread->steepness + ray + TL_LANES, steepness_of(slope.second));
    }
}

/* One over the thickness that rays have from their slope, where they cross this much of a line. */
TL_INLINE tl_shorts steepness_over(const tl_spread_of_rays *spread, int ray, float depth) {
    const tl_halves steepness = {tl_load(spread->steepness + ray), tl_load(spread->steepness + ray + TL_LANES)};
    return pack_scaled(steepness, SHARPNESS / (depth > 1.F / 32 ? depth : 1.F / 32));
}

/* One over the least thickness of a ray at these distances. */
TL_INLINE tl_shorts sharpness_at(const tl_spread_of_rays *spread, tl_halves distances) {
    tl_floats each[] = {distances.first, distances.second};
    TL_UNROLL
    for (int i = 0; i < 2; i++) {
        const tl_floats least = tl_smaller(tl_mul(each[i], tl_splat(LEAST_SPREAD)), tl_splat(LEAST_THICKNESS));
        const tl_floats thickness = tl_larger(tl_mul(each[i], tl_splat(1 / spread->per_slope)), least);
        each[i] = tl_div(tl_splat(SHARPNESS), tl_smaller(thickness, tl_splat(1)));
    }
    return tl_pack(each[0], each[1]);
}

/* By at most a cell. */
TL_INLINE void move_aside(rays *r, tl_shorts by) {
    const tl_shorts past = tl_shorts_add(r->past, by);
    r->before = tl_shorts_add(r->before, tl_shorts_shift_down(past, PLACE_BITS));
    r->past = tl_bytes_and(past, tl_shorts_of(CELL - 1));
}

TL_INLINE int lane_of(const tl_shorts *v, int lane) {
    int16_t value;
    memcpy(&value, (const int16_t *)v + lane, sizeof value);
    return value;
}

/* One ray's `before` and `past` as one number. */
TL_INLINE int place_of(const rays *r, int lane) { return lane_of(&r->before, lane) * CELL + lane_of(&r->past, lane); }

/* The absorb of a line, where rays pass its middle. Beyond the sheet's cells, the outermost goes on. */
TL_INLINE void meet_line(const tl_sheet *s, shape fixed, const uint16_t *line, const rays *r, tl_starts starts,
                         tl_shorts sharpness, bool may_be_beyond, tl_shorts *absorb) {
    const tl_shorts from_edge =
        tl_shorts_mul_high(tl_shorts_sub(r->past, tl_shorts_of(CELL / 2)), sharpness); /* in 256ths of its thickness */
    tl_shorts in_next = tl_shares_of_255(tl_shorts_add(from_edge, tl_shorts_of(128))), before = r->before;
    if (may_be_beyond) {
        const int first = s->cells.x, last = tl_right(s->cells) - 1;
        in_next = tl_only(tl_among(before, first, last), in_next);
        before = tl_shorts_clamp(before, tl_shorts_of(first), tl_shorts_of(last));
        starts = (tl_starts){tl_clamp(starts.first, first, last), tl_clamp(starts.last, first, last)};
    }
    tl_neighbours cells[3];
    tl_look_up((tl_tables){line, s->plane_size, fixed.planes, fixed.is_small}, before, starts, cells);
    TL_UNROLL
    for (int i = 0; i < fixed.planes; i++) absorb[i] = tl_shares_between(cells[i], in_next);
}

TL_INLINE uint16_t *line_of(const tl_sheet *s, int from_point) {
    return s->planes + (size_t)(s->line.cell + from_point) * s->stride;
}

/* Leaves the rays at the middle of the first line. */
TL_INLINE void leave_own_line(const tl_sheet *s, shape fixed, fan *f, float to_edge) {
    const tl_floats middle = tl_splat(to_edge / 2);
    const tl_shorts sharpest = sharpness_at(s->spread, (tl_halves){middle, middle});
    const int from_centre = (int)(s->place.within * CELL) - CELL / 2;
    for (int ray = 0; ray < s->spread->count; ray += TL_SHORTS) {
        const tl_shorts slope = tl_bytes_load(s->spread->slope + ray);
        const tl_shorts to_middle = tl_shorts_mul_high(slope, tl_shorts_of((int)(to_edge * INT16_MAX)));
        rays *r = &f->rays[ray / TL_SHORTS];
        r->before = tl_shorts_of(s->place.cell), r->past = tl_shorts_of(from_centre);
        move_aside(r, to_middle);
        meet_line(s, fixed, line_of(s, 0), r, (tl_starts){lane_of(&r->before, 0), lane_of(&r->before, TL_LAST_GROUP)},
                  tl_shorts_min(steepness_over(s->spread, ray, to_edge), sharpest), true, r->absorbed);
        TL_UNROLL
        for (int i = 0; i < fixed.planes; i++)
            r->absorbed[i] = tl_shares_mul(r->absorbed[i], tl_shorts_of((int)(to_edge * TL_WHOLE)));
        move_aside(r, tl_shorts_add(to_middle, tl_shorts_shift_down(slope, 1)));
    }
}

TL_INLINE int padded_count(const tl_sheet *s) { return (s->spread->count + TL_SHORTS - 1) & -TL_SHORTS; }

/* Notes what a vector of rays has lost before each line of the band, until all is lost. Gives the lines noted. */
TL_INLINE int cross_band(const tl_sheet *s, shape fixed, fan *f, band b, int ray) {
    const tl_shorts slope = tl_bytes_load(s->spread->slope + ray), slant = tl_bytes_load(s->spread->slant + ray);
    const tl_shorts steepness = steepness_over(s->spread, ray, 1);
    const ptrdiff_t advance = b.step * (ptrdiff_t)s->stride, count = padded_count(s);
    const uint16_t *line = line_of(s, b.step * b.first);
    uint16_t *noted = f->absorbed + ray;
    rays *kept = &f->rays[ray / TL_SHORTS], r = {kept->before, kept->past};
    TL_UNROLL
    for (int i = 0; i < fixed.planes; i++) r.absorbed[i] = kept->absorbed[i];
    /* Until this line, no ray can have reached the outermost cells. */
    const int inside = tl_min(s->place.cell - s->cells.x, tl_right(s->cells) - 1 - s->place.cell) - 1 - b.first;
    const int first_slope = s->spread->slope[ray], last_slope = s->spread->slope[ray + TL_LAST_GROUP];
    int done = 0, first = place_of(kept, 0), last = place_of(kept, TL_LAST_GROUP);
    for (; done < b.count; done++, line += advance, first += first_slope, last += last_slope) {
        tl_shorts in_all = tl_shorts_of(TL_WHOLE), absorb[3];
        TL_UNROLL
        for (int i = 0; i < fixed.planes; i++, noted += count) {
            const tl_shorts lost = tl_shares_add(r.absorbed[i], tl_shares_mul(r.absorbed[i], slant));
            tl_bytes_store(noted, lost);
            in_all = tl_bytes_and(in_all, lost);
        }
        if (tl_bytes_equal_bits(in_all, tl_shorts_of(TL_WHOLE)) == TL_ALL_BYTES) break;
        meet_line(s, fixed, line, &r, (tl_starts){first >> PLACE_BITS, last >> PLACE_BITS},
                  tl_shorts_min(steepness, tl_shorts_of(f->sharpness[done])), done >= inside, absorb);
        TL_UNROLL
        for (int i = 0; i < fixed.planes; i++) r.absorbed[i] = tl_shares_add(r.absorbed[i], absorb[i]);
        move_aside(&r, slope);
    }
    kept->before = r.before, kept->past = r.past;
    TL_UNROLL
    for (int i = 0; i < fixed.planes; i++) kept->absorbed[i] = r.absorbed[i];
    return done;
}

/* Gives the cells of the band's lines what their rays have lost. */
TL_INLINE void share_out(const tl_sheet *s, shape fixed, const fan *f, band b) {
    const tl_floats middle = tl_splat(s->spread->per_slope * RAY + 0.5F);
    const tl_shorts last = tl_shorts_of((s->spread->count - 1) * RAY);
    const int widest = b.first + b.count, stop = tl_min(s->place.cell + widest + 1, tl_right(s->cells));
    const ptrdiff_t advance = b.step * (ptrdiff_t)s->stride, count = padded_count(s);
    for (int place = tl_max(s->place.cell - widest, s->cells.x) & -TL_SHORTS; place < stop; place += TL_SHORTS) {
        const tl_halves centres = tl_halves_from(place - s->place.cell, 0.5F - s->place.within);
        const int aside = tl_max(place - s->place.cell, s->place.cell - (place + TL_SHORTS - 1));
        const int first = tl_max(aside - 1 - b.first, 0);
        tl_shorts before[MOST_BAND_LINES], beyond[MOST_BAND_LINES];
        for (int done = first; done < b.count; done++) {
            const tl_floats per_cell = tl_splat(f->rays_per_cell[done]);
            const tl_shorts ray = tl_shorts_clamp(tl_pack(tl_add(tl_mul(centres.first, per_cell), middle),
                                                          tl_add(tl_mul(centres.second, per_cell), middle)),
                                                  tl_shorts_of(0), last);
            before[done] = tl_shorts_shift_down(ray, RAY_BITS);
            beyond[done] = tl_shorts_mul(ray, tl_shorts_of((TL_WHOLE + 1) / RAY));
        }
        ptrdiff_t at = (b.first + first) * advance + place;
        for (int done = first; done < b.count; done++, at += advance) {
            const tl_tables noted = {f->absorbed + done * fixed.planes * count, (size_t)count, fixed.planes,
                                     fixed.is_small};
            tl_neighbours lost[3];
            tl_look_up(noted, before[done],
                       (tl_starts){lane_of(before + done, 0), lane_of(before + done, TL_LAST_GROUP)}, lost);
            TL_UNROLL
            for (int i = 0; i < fixed.planes; i++)
                tl_bytes_store(line_of(s, 0) + at + (size_t)i * s->plane_size,
                               tl_shares_between(lost[i], beyond[done]));
        }
    }
}

TL_INLINE void open_band(const tl_spread_of_rays *spread, fan *f, band b) {
    const float to_middle = b.to_edge - 0.5F;
    for (int i = 0; i < b.count; i += TL_SHORTS)
        tl_bytes_store(f->sharpness + i, sharpness_at(spread, tl_halves_from(b.first + i, to_middle)));
    for (int i = 0; i < b.count; i += TL_LANES)
        tl_store(f->rays_per_cell + i,
                 tl_div(tl_splat(spread->per_slope * RAY), tl_add(tl_count_from(b.first + i), tl_splat(to_middle))));
}

/* Gives the number of lines that light reaches. */
TL_INLINE int trace_fan(const tl_sheet *s, shape fixed, fan *f, int step) {
    const int lines = step > 0 ? tl_bottom(s->cells) - 1 - s->line.cell : s->line.cell - s->cells.y;
    const int count = s->spread->count;
    const int band_lines =
        fixed.is_small ? MOST_BAND_LINES : tl_min(BAND_SIZE / (fixed.planes * padded_count(s)), MOST_BAND_LINES);
    band b = {step, 1, 0, step > 0 ? 1 - s->line.within : s->line.within};
    leave_own_line(s, fixed, f, b.to_edge);
    for (bool has_light = true; has_light && b.first <= lines; b.first += b.count) {
        b.count = tl_min(band_lines, lines + 1 - b.first);
        open_band(s->spread, f, b);
        /* Rays that have left the cells never come back. */
        const float middle = s->spread->per_slope, per_cell = f->rays_per_cell[0] / RAY;
        const int start = (int)(middle + (float)(s->cells.x - s->place.cell - 1) * per_cell) - 1;
        const int end = (int)(middle + (float)(tl_right(s->cells) - s->place.cell) * per_cell) + 2;
        int lines_lit = 0;
        /* Rays that are spent, or not traced, bring nothing. */
        tl_shorts_fill(f->absorbed, b.count * fixed.planes * padded_count(s), TL_WHOLE);
        for (int ray = 0; ray < count; ray += TL_SHORTS)
            if (ray + TL_SHORTS > start && ray < end) lines_lit = tl_max(lines_lit, cross_band(s, fixed, f, b, ray));
        has_light = lines_lit == b.count;
        b.count = lines_lit;
        share_out(s, fixed, f, b);
    }
    /* The dark lines, in one run with all that lies between them. */
    const int dark = lines + 1 - b.first, start = s->cells.x & -TL_SHORTS;
    for (size_t i = 0; dark > 0 && i < (size_t)fixed.planes; i++)
        tl_shorts_fill(line_of(s, step > 0 ? b.first : -lines) + i * s->plane_size + start,
                       (dark - 1) * (int)s->stride + tl_right(s->cells) - start, TL_WHOLE);
    return b.first - 1;
}

TL_INLINE tl_rect trace_both_ways(const tl_sheet *shared, shape fixed, fan *f) {
    const tl_sheet copy = *shared, *s = &copy; /* so that stores cannot be taken to change it */
    int lines[2];
    for (int half = 0; half < 2; half++) lines[half] = trace_fan(s, fixed, f, 2 * half - 1);
    const int aside = tl_max(lines[0], lines[1]) + 1;
    return tl_between(s->place.cell - aside, s->line.cell - lines[0], s->place.cell + aside + 1,
                      s->line.cell + lines[1] + 1);
}

tl_rect TL_KERNEL(tl_trace_fans)(const tl_sheet *s, int planes) {
    fan f;
    if (tl_is_small_table(tl_max(tl_right(s->cells), s->spread->count)))
        return planes == 1 ? trace_both_ways(s, (shape){1, true}, &f) : trace_both_ways(s, (shape){3, true}, &f);
    return planes == 1 ? trace_both_ways(s, (shape){1, false}, &f) : trace_both_ways(s, (shape){3, false}, &f);
}
