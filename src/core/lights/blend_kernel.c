/* Adds up the footprints over part of a chunk and stores the levels. Sums are integers, so no order matters. */
#include "lights/buckets.h"
#include "lights/mono_sums.h"
#include "lights/rgb_sums.h"

/* The part of a footprint that lies over the cells. */
typedef struct {
    const tl_lamp *lamp;
    const uint16_t *first; /* its top-left strip */
    int strip_size, strips, rows;
    int at; /* the sum for `first` */
} piece;

typedef struct {
    const tl_grid *grid;
    tl_rect cells;
    tl_sums sums;
    bool is_mono, is_wide;
    float room;    /* how much more colour the narrow RGB sums are sure to hold */
    piece fetched; /* is added once the next has been asked for */
} blend_state;

static const float ROOM = TL_BRIGHTEST - 1000; /* less what rounding can add */

static void clear_sums(const blend_state *s, int first, int count) {
    if (s->is_mono) memset(s->sums.mono + first, 0, (size_t)count * sizeof *s->sums.mono);
    for (int channel = 0; !s->is_mono && channel < 3; channel++)
        memset(s->sums.rgb[channel].narrow + first, 0, (size_t)count * sizeof(int32_t));
}

TL_INLINE void add_mono(const blend_state *s, piece p, bool is_bright) {
    const mono_color color = mono_color_of(p.lamp->peak);
    uint16_t *sums = s->sums.mono + p.at;
    for (; p.strips > 0; p.strips--, p.first += p.strip_size, sums += TL_STRIP)
        add_mono_strip(sums, p.first, p.rows, &color, is_bright);
}

static void add_rgb(blend_state *s, piece p) {
    const tl_lamp *lamp = p.lamp;
    if (lamp->peak > s->room) carry_to_wide(s->sums.rgb, s->cells, !s->is_wide), s->is_wide = true, s->room = ROOM;
    s->room -= lamp->peak + 0.01F;
    const tl_floats color[] = {tl_splat(lamp->color[0]), tl_splat(lamp->color[1]), tl_splat(lamp->color[2])};
    const size_t plane_size = lamp->planes > 1 ? tl_footprint_plane(lamp) : 0;
    for (; p.strips > 0; p.strips--, p.first += p.strip_size, p.at += TL_STRIP) {
        if (plane_size) add_rgb_strip(s->sums.rgb, p.at, p.first, plane_size, p.rows, color);
        else add_rgb_strip(s->sums.rgb, p.at, p.first, 0, p.rows, color);
    }
}

static void add_fetched(blend_state *s) {
    if (!s->fetched.lamp) return;
    if (!s->is_mono) add_rgb(s, s->fetched);
    else if (s->fetched.lamp->peak < 1) add_mono(s, s->fetched, false);
    else add_mono(s, s->fetched, true);
}

TL_INLINE piece piece_of(const tl_lamp *lamp, int shift, tl_rect cells) {
    const tl_rect lit = tl_intersect(tl_shifted(lamp->lit, shift), cells), frame = tl_shifted(lamp->frame, shift);
    const int column = (lit.x - frame.x) & -TL_STRIP, left = frame.x + column;
    return (piece){lamp,
                   lamp->footprint + (column * frame.height + (lit.y - frame.y) * TL_STRIP),
                   frame.height * TL_STRIP,
                   (int)((unsigned)(tl_right(lit) - left + TL_STRIP - 1) / TL_STRIP),
                   lit.height,
                   tl_sum_at(left - cells.x, lit.y - cells.y)};
}

TL_INLINE void fetch_plane(piece p, size_t offset) {
    enum { LINE = 64 / sizeof *p.first };
    for (const uint16_t *from = p.first + offset; p.strips > 0; p.strips--, from += p.strip_size)
        for (int i = 0; i < p.rows * TL_STRIP; i += LINE) TL_PREFETCH(from + i);
}

static inline void visit_lamp(void *context, tl_lamp *lamp) {
    blend_state *s = context;
    const tl_shifts shifts = tl_shifts_onto(s->grid, lamp->lit, s->cells);
    for (int shift = shifts.first; shift < shifts.end; shift += shifts.step) {
        const piece next = piece_of(lamp, shift, s->cells);
        fetch_plane(next, 0);
        for (size_t plane = 1; plane < lamp->planes; plane++) fetch_plane(next, plane * tl_footprint_plane(lamp));
        add_fetched(s);
        s->fetched = next;
    }
}

/* Stores one row of a block, and gives the bits that changed. */
TL_INLINE simde__m128i store_row(tl_sums sums, int at, int max_level, uint8_t *levels, int channels) {
    simde__m128i now[3], changed = simde_mm_setzero_si128();
    if (channels == 1) now[0] = mono_levels(sums.mono + at, max_level);
    else rgb_levels(sums.rgb, at, max_level, now);
    TL_UNROLL
    for (int channel = 0; channel < channels; channel++, levels += TL_CHUNK_CELLS) {
        changed = simde_mm_or_si128(changed, simde_mm_xor_si128(now[channel], tl_lane_load(levels)));
        tl_lane_store(levels, now[channel]);
    }
    return changed;
}

TL_INLINE unsigned store_levels(tl_sums sums, tl_rect cells, tl_chunk *chunk, int max_level, int channels) {
    const int first_column = cells.x - chunk->x, first_row = cells.y - chunk->y;
    unsigned changed = 0;
    for (int row = 0, end; row < cells.height; row = end) {
        const int band = (first_row + row) / TL_BLOCK_SIDE;
        end = tl_min((band + 1) * TL_BLOCK_SIDE - first_row, cells.height);
        for (int column = 0; column < cells.width; column += TL_BLOCK_SIDE) {
            uint8_t *levels = chunk->levels + tl_chunk_offset(0, first_column + column, first_row + row);
            simde__m128i any = simde_mm_setzero_si128();
            for (int y = row; y < end; y++, levels += TL_CHUNK_SIDE)
                any = simde_mm_or_si128(any, store_row(sums, tl_sum_at(column, y), max_level, levels, channels));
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
    for (int row = 0; inside < s->cells.width && row < s->cells.height; row++)
        clear_sums(s, tl_sum_at(inside, row), s->cells.width - inside);
}

static void blend(const tl_lights *lights, tl_blending *blending, tl_sums sums) {
    const tl_layer_desc *layer = &lights->world->desc.layers[TL_DYNAMIC];
    const tl_rect cells = blending->cells;
    blend_state s = {&lights->world->grid, cells, sums, layer->channels == 1, .room = ROOM};
    clear_sums(&s, tl_sum_at(0, 0), cells.height * TL_SUMS_STRIDE);
    tl_visit_lamps(lights, cells, visit_lamp, &s);
    add_fetched(&s);
    if (s.is_wide) carry_to_wide(sums.rgb, cells, false), shrink_to_narrow(sums.rgb, cells);
    if (s.grid->wrap_x) darken_past_seam(&s);
    blending->has_lamps = s.fetched.lamp != NULL;
    blending->changed = s.is_mono ? store_levels(sums, cells, blending->chunk, layer->max_level, 1)
                                  : store_levels(sums, cells, blending->chunk, layer->max_level, 3);
}

const tl_blend_kernel TL_KERNEL(tl_blender) = {blend};
