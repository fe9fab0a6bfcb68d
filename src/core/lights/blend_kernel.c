/* Adds up the footprints over part of a chunk and stores the levels. Sums are integers, so no order matters. */
#include "lights/buckets.h"
#include "rays/floats.h"

typedef struct {
    const tl_grid *grid;
    tl_rect cells;
    tl_sums *sums;
    int channels;
    float room; /* how much more colour `narrow` is sure to hold */
    bool has_lamps, is_wide;
    const tl_lamp *fetched; /* is added once the next has been asked for */
    int its_shift;
} blend_state;

static const float ROOM = TL_BRIGHTEST - 1000; /* less what rounding can add */

/* Columns and rows count from the top-left of `cells`. */
TL_INLINE int32_t *sum_at(tl_sums *sums, int channel, int column, int row) {
    return sums[channel].narrow + TL_BLOCK_SIDE + row * TL_SUMS_STRIDE + column;
}

static void clear_sums(const blend_state *s) {
    for (int channel = 0; channel < s->channels; channel++)
        memset(sum_at(s->sums, channel, 0, 0), 0, (size_t)s->cells.height * TL_SUMS_STRIDE * sizeof(int32_t));
}

static void carry_to_wide(blend_state *s) {
    for (int channel = 0; channel < s->channels; channel++)
        for (int row = 0; row < s->cells.height; row++) {
            int64_t *wide = s->sums[channel].wide + row * TL_CHUNK_SIDE;
            const int32_t *narrow = sum_at(s->sums, channel, 0, row);
            for (int column = 0; column < s->cells.width; column++)
                wide[column] = (s->is_wide ? wide[column] : 0) + narrow[column];
        }
    clear_sums(s);
    s->is_wide = true, s->room = ROOM;
}

/* Only the ratio of a cell's channels matters once it is this bright. */
static void shrink_to_narrow(const blend_state *s) {
    for (int row = 0; row < s->cells.height; row++)
        for (int column = 0; column < s->cells.width; column++) {
            const int at = row * TL_CHUNK_SIDE + column;
            uint64_t all = INT32_MAX;
            for (int channel = 0; channel < s->channels; channel++) all |= (uint64_t)s->sums[channel].wide[at];
            for (int channel = 0; channel < s->channels; channel++)
                *sum_at(s->sums, channel, column, row) =
                    (int32_t)(s->sums[channel].wide[at] >> (tl_highest_bit(all) - 30));
        }
}

TL_INLINE void add_piece(const blend_state *s, const tl_lamp *lamp, int shift, int channels, int planes) {
    const tl_rect piece = tl_intersect(tl_shifted(lamp->lit, shift), s->cells), frame = tl_shifted(lamp->frame, shift);
    const size_t plane_size = tl_footprint_plane(lamp);
    const tl_floats color[] = {tl_splat(lamp->color[0]), tl_splat(lamp->color[1]), tl_splat(lamp->color[2])};
    for (int column = (piece.x - frame.x) & -TL_STRIP; frame.x + column < tl_right(piece); column += TL_STRIP) {
        const uint16_t *from = lamp->footprint + (column * frame.height + (piece.y - frame.y) * TL_STRIP);
        int32_t *to = sum_at(s->sums, 0, frame.x + column - s->cells.x, piece.y - s->cells.y);
        for (int row = 0; row < piece.height; row++, from += TL_STRIP, to += TL_SUMS_STRIDE) {
            TL_UNROLL
            for (int i = 0; i < TL_STRIP; i += TL_LANES) {
                tl_floats light = tl_to_floats(tl_load_shorts(from + i));
                TL_UNROLL
                for (int channel = 0; channel < channels; channel++) {
                    if (channel > 0 && planes > 1)
                        light = tl_to_floats(tl_load_shorts(from + i + (size_t)channel * plane_size));
                    int32_t *sum = to + i + (size_t)channel * (sizeof(tl_sums) / sizeof *to);
                    tl_store_ints(sum, tl_add_ints(tl_load_ints(sum), tl_nearest(tl_mul(light, color[channel]))));
                }
            }
        }
    }
}

static void add_lamp(blend_state *s, const tl_lamp *lamp, int shift) {
    if (!s->has_lamps) s->has_lamps = true;
    else if (lamp->peak > s->room) carry_to_wide(s);
    s->room -= lamp->peak + 0.01F;
    if (s->channels == 1) add_piece(s, lamp, shift, 1, 1);
    else if (lamp->planes == 1) add_piece(s, lamp, shift, 3, 1);
    else add_piece(s, lamp, shift, 3, 3);
}

static void fetch_piece(const blend_state *s, const tl_lamp *lamp, int shift) {
    enum { LINE = 64 / sizeof *lamp->footprint };
    const tl_rect piece = tl_intersect(tl_shifted(lamp->lit, shift), s->cells), frame = tl_shifted(lamp->frame, shift);
    for (size_t plane = 0; plane < lamp->planes; plane++)
        for (int column = (piece.x - frame.x) & -TL_STRIP; frame.x + column < tl_right(piece); column += TL_STRIP) {
            const uint16_t *from = lamp->footprint + plane * tl_footprint_plane(lamp) +
                                   (column * frame.height + (piece.y - frame.y) * TL_STRIP);
            for (int i = 0; i < piece.height * TL_STRIP; i += LINE) TL_PREFETCH(from + i);
        }
}

static inline void visit_lamp(void *context, tl_lamp *lamp) {
    blend_state *s = context;
    const tl_shifts shifts = tl_shifts_onto(s->grid, lamp->lit, s->cells);
    for (int shift = shifts.first; shift < shifts.end; shift += shifts.step) {
        fetch_piece(s, lamp, shift);
        if (s->fetched) add_lamp(s, s->fetched, s->its_shift);
        s->fetched = lamp, s->its_shift = shift;
    }
}

/* Stores one row of a block, and gives the bits that changed. */
TL_INLINE simde__m128i store_row(const blend_state *s, int column, int row, tl_floats top, uint8_t *levels,
                                 int channels) {
    tl_ints fresh[3][TL_BLOCK_SIDE / TL_LANES];
    const tl_floats full = tl_splat(TL_FULL);
    TL_UNROLL
    for (int i = 0; i < TL_BLOCK_SIDE / TL_LANES; i++) {
        tl_floats sums[3], largest = full;
        TL_UNROLL
        for (int channel = 0; channel < channels; channel++) {
            sums[channel] = tl_to_floats(tl_load_ints(sum_at(s->sums, channel, column + i * TL_LANES, row)));
            largest = tl_larger(largest, sums[channel]);
        }
        if (channels == 1) sums[0] = tl_smaller(sums[0], full), largest = full;
        const tl_floats scale = tl_div(top, largest);
        TL_UNROLL
        for (int channel = 0; channel < channels; channel++)
            fresh[channel][i] = tl_nearest(tl_mul(sums[channel], scale));
    }
    simde__m128i changed = simde_mm_setzero_si128();
    TL_UNROLL
    for (int channel = 0; channel < channels; channel++, levels += TL_CHUNK_CELLS) {
        const simde__m128i now = tl_sixteen_bytes(fresh[channel]);
        changed = simde_mm_or_si128(changed, simde_mm_xor_si128(now, simde_mm_loadu_si128(levels)));
        simde_mm_storeu_si128(levels, now);
    }
    return changed;
}

TL_INLINE unsigned store_levels(const blend_state *shared, tl_chunk *chunk, int max_level, int channels) {
    const blend_state s = *shared;
    const tl_floats top = tl_splat((float)max_level);
    const int first_column = s.cells.x - chunk->x, first_row = s.cells.y - chunk->y;
    unsigned changed = 0;
    for (int row = 0, end; row < s.cells.height; row = end) {
        const int band = (first_row + row) / TL_BLOCK_SIDE;
        end = tl_min((band + 1) * TL_BLOCK_SIDE - first_row, s.cells.height);
        for (int column = 0; column < s.cells.width; column += TL_BLOCK_SIDE) {
            uint8_t *levels = chunk->levels + tl_chunk_offset(0, first_column + column, first_row + row);
            simde__m128i any = simde_mm_setzero_si128();
            for (int y = row; y < end; y++, levels += TL_CHUNK_SIDE)
                any = simde_mm_or_si128(any, store_row(&s, column, y, top, levels, channels));
            const bool is_changed =
                simde_mm_movemask_epi8(simde_mm_cmpeq_epi8(any, simde_mm_setzero_si128())) != 0xFFFF;
            changed |= (unsigned)is_changed << ((band * TL_CHUNK_SIDE + first_column + column) / TL_BLOCK_SIDE);
        }
    }
    return changed;
}

/* With wrap_x, light spills over the seam into columns of the last chunk that the world lacks. */
static void darken_past_seam(const blend_state *s) {
    const int inside = tl_right(s->grid->bounds) - s->cells.x;
    for (int channel = 0; channel < s->channels && inside < s->cells.width; channel++)
        for (int row = 0; row < s->cells.height; row++)
            memset(sum_at(s->sums, channel, inside, row), 0, (size_t)(s->cells.width - inside) * sizeof(int32_t));
}

static void blend(const tl_lights *lights, tl_blending *blending, tl_sums *sums) {
    const tl_layer_desc *layer = &lights->world->desc.layers[TL_DYNAMIC];
    blend_state s = {&lights->world->grid, blending->cells, sums, layer->channels, ROOM, false, false};
    clear_sums(&s);
    tl_visit_lamps(lights, s.cells, visit_lamp, &s);
    if (s.fetched) add_lamp(&s, s.fetched, s.its_shift);
    if (s.is_wide) carry_to_wide(&s), shrink_to_narrow(&s);
    if (s.grid->wrap_x) darken_past_seam(&s);
    blending->has_lamps = s.has_lamps;
    blending->changed = s.channels == 1 ? store_levels(&s, blending->chunk, layer->max_level, 1)
                                        : store_levels(&s, blending->chunk, layer->max_level, 3);
}

const tl_blend_kernel TL_KERNEL(tl_blender) = {blend};
