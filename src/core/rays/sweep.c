#include "rays/sweep.h"

#include "base/compiler.h"
#include "rays/terrain.h"
#include "rays/view.h"

/* Keeps the point off its cell's sides, where slopes would be infinite. */
static const float INSET = 1.0F / 8192;

/* Where a view's parts start among the scratch's floats, or for `seen` its shares, and how much it needs. */
typedef struct {
    size_t stride, plane_size, centres, beams[2], seen, word_count, float_count, share_count;
} layout;

static inline layout layout_for(int width, int height, int channels) {
    enum { SPARE = TL_WIDEST / 2 };
    const size_t stride = tl_stride_for(width), row = stride + TL_WIDEST, beam_floats = 4 * row;
    const size_t plane_size = (stride + SPARE) * (tl_stride_for(height) + SPARE); /* enough to be turned, too */
    return (layout){.stride = stride,
                    .plane_size = plane_size,
                    .beams = {2 * row, 2 * row + beam_floats},
                    .seen = row,
                    .word_count = (size_t)tl_ceil_div(width, 64) * (size_t)height + 1,
                    .centres = row,
                    .float_count = 2 * (row + beam_floats),
                    .share_count = row + (size_t)(1 + 2 * channels) * plane_size};
}

bool tl_sweep_reserve(tl_sweep_scratch *scratch, tl_heap *heap, int width, int height, int channels) {
    const layout needed = layout_for(width, height, channels);
    uint64_t *words = tl_reserve(heap, scratch->words, &scratch->word_count, needed.word_count, sizeof *words);
    if (!words) return false;
    scratch->words = words;
    float *floats = tl_reserve(heap, scratch->floats, &scratch->float_count, needed.float_count, sizeof *floats);
    if (!floats) return false;
    scratch->floats = floats;
    uint16_t *shares = tl_reserve(heap, scratch->shares, &scratch->share_count, needed.share_count, sizeof *shares);
    if (shares) scratch->shares = shares;
    return shares != NULL;
}

void tl_sweep_release(tl_sweep_scratch *scratch, tl_heap *heap) {
    tl_release(heap, scratch->words);
    tl_release(heap, scratch->floats);
    tl_release(heap, scratch->shares);
    *scratch = (tl_sweep_scratch){0};
}

static void lay_out(tl_view *view, const tl_sweep_scratch *scratch) {
    const layout parts = layout_for(view->area.width, view->area.height, view->channels);
    view->walls = scratch->words, view->words = tl_ceil_div(view->area.width, 64);
    view->stride = parts.stride, view->plane_size = parts.plane_size;
    view->edges = scratch->floats, view->centres = scratch->floats + parts.centres;
    for (int i = 0; i < 2; i++) view->beams[i] = (tl_beam *)(scratch->floats + parts.beams[i]);
    view->seen = scratch->shares + parts.seen;
    view->filtered = view->seen + parts.plane_size;
    view->turned = view->filtered + (size_t)view->channels * parts.plane_size;
}

static tl_origin origin_of(double coordinate) {
    const int cell = tl_floor(coordinate);
    return (tl_origin){cell, (float)(coordinate - cell)};
}

/* A point on a line of the grid belongs to the cell that sees most: an open one, and at a corner the one with the
 * most open cells beside it. */
static void choose_cell(const tl_grid *grid, tl_origin *x, tl_origin *y) {
    const int on_column = x->within == 0, on_row = y->within == 0;
    uint64_t rows[2];
    tl_copy_bits(grid, TL_BLOCKERS, (tl_rect){x->cell - 1, y->cell - 1, 2, 2}, rows);
    int best = 0, left = 0, up = 0;
    for (int j = 0; j <= on_row; j++)
        for (int i = 0; i <= on_column; i++) {
            const int is_open = !(rows[1 - j] >> (1 - i) & 1);
            const int open_sides = on_column && on_row ? !(rows[1 - j] >> i & 1) + !(rows[j] >> (1 - i) & 1) : 0;
            if (is_open * (1 + open_sides) > best) best = 1 + open_sides, left = i, up = j;
        }
    *x = (tl_origin){x->cell - left, x->within + (float)left};
    *y = (tl_origin){y->cell - up, y->within + (float)up};
}

static tl_origin in_area(tl_origin origin, int start) {
    const float within = origin.within < INSET ? INSET : origin.within;
    return (tl_origin){origin.cell - start, within > 1 - INSET ? 1 - INSET : within};
}

static const uint16_t *whole_row(const tl_sweep_scratch *scratch, int width) {
    uint16_t *row = scratch->shares + TL_WIDEST;
    for (int i = 0; i < width; i += TL_WIDEST) memset(row + i, UINT8_MAX, TL_WIDEST * sizeof *row);
    return row;
}

void tl_sweep(const tl_world *world, const tl_sweep_desc *desc, const tl_sweep_scratch *scratch, tl_sight *sight) {
    tl_origin x = origin_of(desc->x), y = origin_of(desc->y);
    tl_rect touching = {x.cell, y.cell, 1, 1};
    if (TL_RARELY(x.within <= 0 || y.within <= 0)) {
        touching = tl_between(x.cell - (x.within <= 0), y.cell - (y.within <= 0), x.cell + 1, y.cell + 1);
        choose_cell(&world->grid, &x, &y);
    }
    const tl_rect window = desc->window, area = tl_unite(window, touching);
    const bool has_walls = tl_copy_bits(&world->grid, TL_BLOCKERS, area, scratch->words);
    const bool has_filters = tl_has_filters(world, area);
    if (!has_walls && !has_filters) {
        *sight = (tl_sight){tl_is_empty(window) ? (tl_rect){0} : window, area, whole_row(scratch, area.width), 0, 0};
        return;
    }
    tl_view view;
    view.world = world, view.area = area;
    view.x = in_area(x, area.x), view.y = in_area(y, area.y);
    view.reach = desc->reach, view.channels = desc->channels;
    lay_out(&view, scratch);

    TL_PICK_KERNEL(tl_sweeper, world->desc.simd)->sweep(&view, has_walls, has_filters, sight);
    sight->watched = tl_unite(sight->watched, touching);
    sight->lit = tl_intersect(sight->lit, window);
    if (tl_is_empty(sight->lit)) sight->lit = (tl_rect){0};
    else sight->first += (size_t)(sight->lit.y - area.y) * sight->stride + (size_t)(sight->lit.x - area.x);
}

static bool is_tinted_filter(const tl_traits *traits) {
    const tl_rgb absorb = traits->absorb;
    return (traits->flags & TL_FILTER) && (absorb.r != absorb.g || absorb.g != absorb.b);
}

bool tl_has_tinted_filter(const tl_materials *materials) {
    if (materials->all_flags & TL_OWN_ABSORB) return true;
    for (int i = 0; i < materials->class_count; i++)
        if (is_tinted_filter(&materials->traits[i])) return true;
    return false;
}
