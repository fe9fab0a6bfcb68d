/* The baked layer as a palette and indices. A reader may not allocate, so new colours wait in a small batch and
 * are merged into the caller's array. */
#include "bake/sort.h"
#include "base/check.h"
#include "world/world.h"

enum { SPAN = 256, BATCH = 2048 };

typedef struct {
    uint32_t *colors;
    size_t count, capacity;
    uint32_t batch[BATCH]; /* not among `colors`, but maybe repeated */
    size_t waiting;
} palette;

/* The colours of up to SPAN cells of a row. */
static void read_colors(const tl_world *world, tl_rect span, uint32_t *colors) {
    const tl_layer_desc *layer = &world->desc.layers[TL_BAKED];
    const uint32_t top = (uint32_t)layer->max_level;
    uint8_t levels[SPAN];
    memset(colors, 0, (size_t)span.width * sizeof *colors);
    for (int c = 0; c < 3; c++) {
        if (c == 0 || layer->channels == 3) (void)tl_read_levels(world, TL_BAKED, c, span, levels, SPAN);
        for (int i = 0; i < span.width; i++) colors[i] = colors[i] << 8 | (levels[i] * 255U + top / 2) / top;
    }
}

/* The index of the last colour that is no greater, or 0. */
static size_t place_of(const palette *p, uint32_t color) {
    size_t first = 0;
    for (size_t count = p->count; count > 1; count -= count / 2)
        first += p->colors[first + count / 2] <= color ? count / 2 : 0;
    return first;
}

static bool is_less(const void *a, const void *b) { return *(const uint32_t *)a < *(const uint32_t *)b; }

static tl_result merge_batch(palette *p) {
    tl_sort(p->batch, p->waiting, sizeof *p->batch, is_less);
    size_t added = 0;
    for (size_t i = 0; i < p->waiting; i++)
        if (added == 0 || p->batch[i] != p->batch[added - 1]) p->batch[added++] = p->batch[i];
    if (added > p->capacity - p->count)
        return tl_fail(TL_ERROR_LIMIT, "capacity is %.0f; the area has more colours than that", (double)p->capacity);

    size_t old = p->count;
    p->count += added;
    p->waiting = 0;
    for (size_t end = p->count; added > 0; end--)
        p->colors[end - 1] = old > 0 && p->colors[old - 1] > p->batch[added - 1] ? p->colors[--old] : p->batch[--added];
    return TL_OK;
}

static tl_result add_colors(palette *p, const uint32_t *colors, int count) {
    for (int i = 0; i < count; i++) {
        if (i > 0 && colors[i] == colors[i - 1]) continue;
        if (p->count == 0 || p->colors[place_of(p, colors[i])] != colors[i]) p->batch[p->waiting++] = colors[i];
        if (p->waiting == BATCH) TL_TRY(merge_batch(p));
    }
    return TL_OK;
}

static void turn_into_indices(const palette *p, uint32_t *cells, int count) {
    uint32_t index = 0;
    for (int i = 0; i < count; i++) {
        if (cells[i] != p->colors[index]) index = (uint32_t)place_of(p, cells[i]);
        cells[i] = index;
    }
}

static tl_rect span_at(tl_rect area, int x, int y) {
    return (tl_rect){area.x + x, area.y + y, tl_min(SPAN, area.width - x), 1};
}

tl_result tl_read_baked_palette(const tl_world *world, tl_rect area, uint32_t *colors, size_t capacity,
                                size_t *color_count, uint32_t *indices, size_t stride) {
    TL_REQUIRE(world);
    TL_REQUIRE(colors);
    TL_REQUIRE(color_count);
    TL_REQUIRE(indices);
    TL_TRY(tl_check_channel(world, TL_BAKED, 0));
    TL_TRY(tl_check_area("area", area, world->grid.bounds));
    TL_TRY(tl_check_stride(stride, area.width, area.height));

    palette p = {.capacity = capacity};
    p.colors = colors;
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x += SPAN) {
            const tl_rect span = span_at(area, x, y);
            uint32_t cells[SPAN];
            read_colors(world, span, cells);
            TL_TRY(add_colors(&p, cells, span.width));
        }
    TL_TRY(merge_batch(&p));

    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x += SPAN) {
            const tl_rect span = span_at(area, x, y);
            uint32_t *cells = indices + (size_t)y * stride + (size_t)x;
            read_colors(world, span, cells);
            turn_into_indices(&p, cells, span.width);
        }
    *color_count = p.count;
    return TL_OK;
}
