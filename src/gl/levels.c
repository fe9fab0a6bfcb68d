#include "levels.h"

#include <string.h>

#include "check.h"

/* Opacity is handled as one more layer; its flag in the change feed follows theirs. */
enum { OPACITY = TL_LAYER_COUNT, PARTS, MAX_CHANGES = 64 };
_Static_assert(1 << OPACITY == TL_CHANGED_OPACITY, "a part's flag is 1 << part");

typedef struct {
    tl_levels *levels;
    tl_host *host;
    const tl_world *world;
    const tl_info *info;
    tl_stale *stale;
} uploader;

void tl_levels_init(tl_levels *levels) {
    levels->ring = (tl_ring){GL_TEXTURE_2D_ARRAY, GL_R8, GL_RED, GL_UNSIGNED_BYTE};
}

/* Coarse samples are never blended, so they need no opacity. */
static int channels_of(const uploader *u, int part) {
    return part == OPACITY ? u->levels->lattice.spacing == 1 : u->info->desc.layers[part].channels;
}

/* The cells from the area's first sample to its last, or to the last before the world wraps. */
static tl_rect first_run(const uploader *u, tl_rect samples) {
    const tl_lattice lattice = u->levels->lattice;
    const tl_rect bounds = u->info->bounds;
    const int64_t from_edge = (int64_t)samples.x * lattice.spacing + lattice.phase_x - bounds.x;
    const int column = tl_wrap((int)(from_edge % bounds.width), bounds.width);
    const int count = tl_min(samples.width, tl_ceil_div(bounds.width - column, lattice.spacing));
    return (tl_rect){bounds.x + column, samples.y * lattice.spacing + lattice.phase_y,
                     (count - 1) * lattice.spacing + 1, (samples.height - 1) * lattice.spacing + 1};
}

static tl_rect after_run(const uploader *u, tl_rect samples, tl_rect run) {
    const int count = tl_ceil_div(run.width, u->levels->lattice.spacing);
    return (tl_rect){samples.x + count, samples.y, samples.width - count, samples.height};
}

static tl_result read_part(const uploader *u, int part, tl_rect samples) {
    const int spacing = u->levels->lattice.spacing;
    const size_t stride = (size_t)samples.width;
    for (tl_rect rest = samples, run; rest.width > 0; rest = after_run(u, rest, run)) {
        run = first_run(u, rest);
        uint8_t *out = u->levels->staging + (rest.x - samples.x);
        if (part == OPACITY) TL_TRY(tl_read_opacity(u->world, run, out, stride));
        else
            for (int channel = 0; channel < channels_of(u, part); channel++, out += tl_area(samples))
                TL_TRY(tl_read_levels_spaced(u->world, (tl_layer)part, channel, run, spacing, out, stride));
    }
    return TL_OK;
}

static bool are_all(int level, const uint8_t *bytes, size_t count) {
    return bytes[0] == level && memcmp(bytes, bytes + 1, count - 1) == 0;
}

/* In bands, so that a staging area of one size serves any view. */
static tl_result upload_piece(const uploader *u, int part, tl_rect piece) {
    tl_levels *levels = u->levels;
    const int channels = channels_of(u, part), plane = part == OPACITY ? 0 : levels->first_plane[part];
    const int rows = (int)sizeof levels->staging / (channels * piece.width);
    for (int y = piece.y; y < tl_bottom(piece); y += rows) {
        const tl_rect band = {piece.x, y, piece.width, tl_min(rows, tl_bottom(piece) - y)};
        TL_TRY(read_part(u, part, band));
        const tl_rect place = tl_ring_place(&levels->ring, band);
        u->host->context->gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, place.x, place.y, plane, place.width, place.height,
                                           channels, GL_RED, GL_UNSIGNED_BYTE, levels->staging);
        const size_t bytes = tl_area(band) * (size_t)channels;
        levels->uploads.bytes += bytes;
        if (part != OPACITY && !levels->is_lit[part]) levels->is_lit[part] = !are_all(0, levels->staging, bytes);
    }
    return TL_OK;
}

static void note_upload(const uploader *u, tl_rect samples) {
    tl_regions_add(u->stale->areas, &u->stale->count, TL_MAX_STALE_AREAS, samples);
    tl_uploads *uploads = &u->levels->uploads;
    for (tl_rect rest = samples, run; rest.width > 0; rest = after_run(u, rest, run)) {
        run = first_run(u, rest);
        tl_regions_add(uploads->regions, &uploads->region_count, TL_MAX_UPLOAD_REGIONS, run);
    }
}

static tl_result upload(const uploader *u, unsigned parts, tl_rect samples) {
    if (tl_is_empty(samples)) return TL_OK;
    tl_host_take_unpack(u->host);
    tl_rect pieces[4];
    const int count = tl_ring_split(&u->levels->ring, samples, pieces);
    for (int part = 0; part < PARTS; part++)
        if (parts >> part & 1 && channels_of(u, part))
            for (int i = 0; i < count; i++) TL_TRY(upload_piece(u, part, pieces[i]));
    note_upload(u, samples);
    return TL_OK;
}

static tl_result upload_changes(const uploader *u, int part, tl_rect samples) {
    const int spacing = u->levels->lattice.spacing;
    for (tl_rect rest = samples, run; rest.width > 0; rest = after_run(u, rest, run)) {
        run = first_run(u, rest);
        tl_rect changes[MAX_CHANGES];
        size_t count;
        TL_TRY(tl_changes_since(u->world, u->levels->revision, 1U << part, run, changes, MAX_CHANGES, &count));
        for (const tl_rect *cells = changes; cells < changes + count; cells++)
            TL_TRY(upload(u, 1U << part,
                          tl_between(rest.x + tl_ceil_div(cells->x - run.x, spacing),
                                     rest.y + tl_ceil_div(cells->y - run.y, spacing),
                                     rest.x + tl_ceil_div(tl_right(*cells) - run.x, spacing),
                                     rest.y + tl_ceil_div(tl_bottom(*cells) - run.y, spacing))));
    }
    return TL_OK;
}

/* Two windows may be too far apart for tl_intersect. */
static bool overlaps(tl_rect a, tl_rect b) {
    return a.x < tl_right(b) && b.x < tl_right(a) && a.y < tl_bottom(b) && b.y < tl_bottom(a);
}

static tl_result catch_up(const uploader *u, tl_rect window) {
    const tl_rect held = u->levels->window;
    if (!u->levels->ring.is_filled || !overlaps(window, held)) {
        memset(u->levels->is_lit, 0, sizeof u->levels->is_lit);
        return upload(u, TL_CHANGED_ANY, window);
    }
    const tl_rect kept = tl_intersect(window, held);
    tl_rect strips[4];
    for (int i = 0, count = tl_rect_minus(window, kept, strips); i < count; i++)
        TL_TRY(upload(u, TL_CHANGED_ANY, strips[i]));
    for (int part = 0; part < PARTS && u->info->revision != u->levels->revision; part++)
        if (channels_of(u, part)) TL_TRY(upload_changes(u, part, kept));
    return TL_OK;
}

tl_result tl_levels_sync(tl_levels *levels, tl_host *host, const tl_world *world, const tl_info *info,
                         const tl_view *view, tl_stale *stale) {
    levels->uploads.bytes = levels->uploads.region_count = 0;
    if (levels->world_id != info->id || memcmp(&levels->lattice, &view->lattice, sizeof view->lattice) != 0)
        levels->ring.is_filled = false;
    levels->world_id = info->id;
    levels->lattice = view->lattice;

    int planes = 1;
    for (int layer = 0; layer < TL_LAYER_COUNT; layer++) {
        levels->first_plane[layer] = planes;
        planes += info->desc.layers[layer].channels;
    }
    TL_TRY(tl_ring_fit(&levels->ring, host, view->x.ring, view->y.ring, planes));
    host->context->gl.BindTexture(GL_TEXTURE_2D_ARRAY, levels->ring.texture);
    TL_TRY(catch_up(&(uploader){levels, host, world, info, stale}, tl_view_window(view)));
    levels->uploads.total_bytes += levels->uploads.bytes;
    levels->ring.is_filled = true;
    levels->window = tl_view_window(view);
    levels->revision = info->revision;
    return TL_OK;
}

tl_result tl_levels_count_sky_rows(tl_levels *levels, const tl_world *world, const tl_info *info, int *rows) {
    const uploader reader = {.levels = levels, .world = world, .info = info};
    const tl_layer_desc *sky = &info->desc.layers[TL_SKY];
    const tl_rect window = levels->window;
    for (*rows = 0; *rows < window.height && sky->channels; ++*rows) {
        TL_TRY(read_part(&reader, TL_SKY, (tl_rect){window.x, window.y + *rows, window.width, 1}));
        if (!are_all(sky->max_level, levels->staging, (size_t)window.width * (size_t)sky->channels)) break;
    }
    return TL_OK;
}
