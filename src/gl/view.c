#include "view.h"

#include <math.h>

#include "base/rect.h"
#include "check.h"

enum {
    PATTERN_SIDE = 8,
    SMALL_AREA = 1 << 20,     /* samples that are cheap to hold, whatever the viewport */
    PIXELS_FOR_CORNERS = 12,  /* a sample's share of the screen from which ready-made corners pay */
    WRAPPED_END = 1200000000, /* a wrapped world counts as this wide on each side of 0 */
    SUBPIXELS = 128
};

/* The camera and the world along one axis, in tiles. */
typedef struct {
    double from_clip[3]; /* to tiles from the origin */
    double pixels;       /* a tile's side on screen */
    int origin, art_pixels, world_first, world_count;
    bool wraps;
} span;

static int power_of_two(double at_least) {
    int power = PATTERN_SIDE;
    while (power < at_least && power < 1 << 30) power *= 2;
    return power;
}

static double half_size(const span *s) { return fabs(s->from_clip[0]) + fabs(s->from_clip[1]); }

static int ring_for(const span *s, int spacing) {
    const double in_view = ceil(2 * half_size(s) / spacing) + 3;
    return power_of_two(s->wraps ? in_view : fmin(in_view, tl_ceil_div(s->world_count, spacing)));
}

/* Powers of two, so that a zoom seldom changes it. */
static int spacing_for(const span *x, const span *y, double area_limit, int largest_ring) {
    int spacing = 1;
    for (; spacing < TL_MAX_SIDE; spacing *= 2) {
        const int width = ring_for(x, spacing), height = ring_for(y, spacing);
        const bool fits = tl_max(width, height) <= largest_ring && (double)width * height <= area_limit;
        if (fits && fmax(x->pixels, y->pixels) * spacing > 0.999) break;
    }
    return spacing;
}

/* A shift of under 1/100 pixel that takes pixel centres off the edges of cells and pattern pixels, where the GPU's
 * rounding would decide each by itself. A centre on an edge goes to the cell that starts there. */
static double nudge(const span *s, int pixels_x, int pixels_y) {
    const double first = s->from_clip[0] * (1.0 / pixels_x - 1) + s->from_clip[1] * (1.0 / pixels_y - 1);
    const double subpixels = (first + s->from_clip[2]) * s->pixels * SUBPIXELS;
    return (floor(subpixels + 0.25) + 0.5 - subpixels) / (s->pixels * SUBPIXELS);
}

static tl_axis axis_for(const span *s, double shift, int spacing, int largest_ring, bool follows_art) {
    const int phase = tl_wrap(s->world_first, spacing), world_first = (s->world_first - phase) / spacing;
    const double low = s->wraps ? -WRAPPED_END : world_first;
    const double high = s->wraps ? WRAPPED_END : world_first + (s->world_count - 1) / spacing;
    const double origin = ((double)s->origin - phase + (spacing - 1) / 2.0) / spacing;
    const double centre = origin + s->from_clip[2] / spacing, half = half_size(s) / spacing;

    tl_axis axis = {.ring = tl_min(ring_for(s, spacing), largest_ring)};
    axis.first = (int)fmin(fmax(floor(centre - half) - 1, low), high);
    axis.count = (int)fmin(fmin(fmax(floor(centre + half) + 1, low), high) - axis.first + 1, axis.ring);
    axis.anchor = axis.first - tl_wrap(axis.first, PATTERN_SIDE);

    /* A view far outside the world looks the same as one just outside, where floats are finer. */
    const double gap = fmax(centre - half - high - 1, 0) + fmin(centre + half - low, 0);
    axis.offset = origin - axis.anchor - trunc(gap / PATTERN_SIDE) * PATTERN_SIDE + shift / spacing;
    for (int i = 0; i < 3; i++) axis.from_clip[i] = s->from_clip[i] / spacing;
    axis.from_clip[2] += axis.offset;

    /* Pixels would hit only some places of a pattern finer than the screen, and so change its brightness. */
    const int on_screen = spacing > 1 ? 1 : (int)fmin(fmax(round(s->pixels), 1), 1 << 16);
    axis.grid = follows_art && s->art_pixels ? tl_min(s->art_pixels, on_screen) : on_screen;
    return axis;
}

static tl_source source_for(const tl_view *view, double pixels, int largest_ring) {
    if (view->style == TL_STYLE_TILES || view->style == TL_STYLE_STIPPLE || view->lattice.spacing > 1)
        return TL_FROM_CELL;
    const bool pays = (double)view->x.ring * view->y.ring * PIXELS_FOR_CORNERS <= 2 * pixels;
    return pays && 2 * tl_max(view->x.ring, view->y.ring) <= largest_ring ? TL_FROM_CORNERS : TL_FROM_CELLS;
}

tl_view tl_view_of(const tl_frame *frame, const tl_info *world, int pixels_x, int pixels_y, int largest_ring) {
    /* In doubles, since cglm's floats would move the light against the game's own drawing. */
    const float *m = frame->tile_to_clip;
    const double w = m[15], a = m[0] / w, b = m[4] / w, c = m[1] / w, d = m[5] / w, e = m[12] / w, f = m[13] / w;
    const double det = a * d - b * c;
    const span x = {.from_clip = {d / det, -b / det, (b * f - d * e) / det},
                    .pixels = hypot(a * pixels_x, c * pixels_y) / 2,
                    .origin = frame->origin_x,
                    .art_pixels = frame->pixels_per_tile_x,
                    .world_first = world->bounds.x,
                    .world_count = world->bounds.width,
                    .wraps = world->desc.wrap_x};
    const span y = {.from_clip = {-c / det, a / det, (c * e - a * f) / det},
                    .pixels = hypot(b * pixels_x, d * pixels_y) / 2,
                    .origin = frame->origin_y,
                    .art_pixels = frame->pixels_per_tile_y,
                    .world_first = world->bounds.y,
                    .world_count = world->bounds.height};

    const double area_limit = fmax(2.0 * power_of_two(pixels_x + 3) * power_of_two(pixels_y + 3), SMALL_AREA);
    const int spacing = spacing_for(&x, &y, area_limit, largest_ring);
    const tl_style style = spacing > 1 && frame->style == TL_STYLE_SMOOTH ? TL_STYLE_TILES : frame->style;
    const bool has_edges = style != TL_STYLE_SMOOTH;
    tl_view view = {.lattice = {spacing, tl_wrap(x.world_first, spacing), tl_wrap(y.world_first, spacing)},
                    .x = axis_for(&x, has_edges ? nudge(&x, pixels_x, pixels_y) : 0, spacing, largest_ring, has_edges),
                    .y = axis_for(&y, has_edges ? nudge(&y, pixels_x, pixels_y) : 0, spacing, largest_ring, has_edges),
                    .style = style,
                    .shades = frame->shades ? frame->shades : TL_DEFAULT_SHADES};
    view.source = source_for(&view, (double)pixels_x * pixels_y, largest_ring);
    return view;
}

tl_view_settings tl_view_settings_for(const tl_view *view, float steps) {
    const bool dithers = view->style == TL_STYLE_DITHER;
    const int texels = view->source == TL_FROM_CORNERS ? 2 : 1;
    tl_view_settings out = {.steps = dithers ? (float)(view->shades - 1) : steps,
                            .program = (float)(view->style + 4 * view->source),
                            .first_row = -1,
                            .row_direction = 1};
    for (int i = 0; i < 2; i++) {
        const tl_axis *axis = i ? &view->y : &view->x;
        const double units = dithers ? axis->grid : view->style == TL_STYLE_SMOOTH ? 2 : 1; /* in a sample */
        const int size = texels * axis->ring, first = axis->first - axis->anchor;
        out.scale[i] = (float)(units / view->lattice.spacing);
        out.offset[i] = (float)(units * axis->offset);
        out.low[i] = (float)(units * (first + 0.5));
        out.high[i] = (float)(units * (first + axis->count - 0.5));
        out.ring_scale[i] = 1.0F / (float)size;
        out.ring_offset[i] = ((float)(texels * tl_wrap(axis->anchor, axis->ring)) + 0.5F) / (float)size;
        out.grid_in_unit[i] = (float)(axis->grid / units);
        out.grid[i] = (float)axis->grid;
        out.step[i] = 1 / (dithers ? (float)axis->grid : steps);
        for (int j = 0; j < 3; j++) out.from_clip[i][j] = (float)(units * axis->from_clip[j]);
    }
    return out;
}

void tl_view_skip_rows(const tl_view *view, int rows, double pixels_y, tl_view_settings *settings) {
    const double *from_clip = view->y.from_clip;
    if (rows == 0 || from_clip[0] != 0) return;
    const double last_centre = view->y.first - view->y.anchor + rows - 0.5, direction = from_clip[1] > 0 ? 1 : -1;
    const double share = (direction * (last_centre - from_clip[2]) / from_clip[1] + 1) / 2;
    const double skipped = floor(fmin(fmax(share, 0), 1) * pixels_y);
    settings->first_row = (float)(direction * (2 * skipped / pixels_y - 1));
    settings->row_direction = (float)direction;
}
