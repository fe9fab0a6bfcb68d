/* Turns the grid's classes into a plane of absorb. Only filters have any. */
#include "rays/shorts.h"
#include "rays/view.h"

static uint16_t absorb_of(const tl_traits *traits, int channel, int channels) {
    const float absorb[] = {traits->absorb.r, traits->absorb.g, traits->absorb.b};
    const float lesser = absorb[0] < absorb[1] ? absorb[0] : absorb[1], least = lesser < absorb[2] ? lesser : absorb[2];
    return (uint16_t)((channels > 1 ? absorb[channel] : least) * TL_WHOLE + 0.5F);
}

/* Absorb by class, a byte at a time. */
typedef struct {
    _Alignas(TL_SIMD_BYTES) uint8_t low[TL_CLASSES], high[TL_CLASSES];
    int count;
} table;

/* Writes up to two vectors past the end. */
TL_INLINE void translate(const table *by_class, int class_count, const uint8_t *classes, int count, uint16_t *to) {
    for (int i = 0; i < count; i += TL_SIMD_BYTES) {
        const tl_bytes index = tl_bytes_and(tl_bytes_load(classes + i), tl_bytes_of(TL_CLASS_MASK));
        const tl_bytes low = tl_bytes_look_up(by_class->low, class_count, index),
                       high = tl_bytes_look_up(by_class->high, class_count, index);
        tl_bytes_store(to + i, tl_bytes_weave(low, high, 0));
        tl_bytes_store(to + i + TL_SHORTS, tl_bytes_weave(low, high, 1));
    }
}

static void load_own_absorb(const tl_view *view, int channel, size_t first, int count, uint16_t *to) {
    const tl_grid *grid = &view->world->grid;
    const tl_materials *materials = &view->world->materials;
    for (size_t i = 0; i < (size_t)count; i++)
        if (materials->flags[grid->classes[first + i] & TL_CLASS_MASK] & TL_OWN_ABSORB)
            to[i] = absorb_of(&tl_kind_of(materials, grid->tiles[first + i])->traits, channel, view->channels);
}

void TL_KERNEL(tl_load_absorb)(const tl_view *view, tl_rect cells, int channel, uint16_t *plane) {
    const tl_grid grid = view->world->grid;
    const tl_materials *materials = &view->world->materials;
    table by_class = {.count = materials->class_count};
    for (int i = 0; i < by_class.count; i++) {
        const uint16_t absorb = absorb_of(&materials->traits[i], channel, view->channels);
        by_class.low[i] = (uint8_t)absorb, by_class.high[i] = (uint8_t)(absorb >> 8);
    }

    const tl_rect area = {view->area.x + cells.x, view->area.y + cells.y, cells.width, cells.height};
    const size_t stride = view->stride;
    uint16_t *row = plane + (size_t)cells.y * stride + cells.x;
    if (by_class.count <= TL_LANE && tl_contains(grid.bounds, area) && !(materials->all_flags & TL_OWN_ABSORB)) {
        tl_descent descent = tl_descent_from(&grid, area.x, area.y);
        for (int i = 0; i < area.height; i++, row += stride)
            translate(&by_class, tl_min(by_class.count, TL_LANE), grid.classes + tl_descend(&descent), area.width, row);
        return;
    }
    for (int y = area.y; y < tl_bottom(area); y++, row += stride)
        for (int done = 0; done < area.width;) {
            const tl_run run = tl_grid_run(&grid, area.x + done, area.width - done);
            if (run.inside && tl_has_cell(grid.bounds, run.x, y)) {
                const size_t first = tl_grid_cell(&grid, run.x, y);
                translate(&by_class, by_class.count, grid.classes + first, run.length, row + done);
                if (materials->all_flags & TL_OWN_ABSORB) load_own_absorb(view, channel, first, run.length, row + done);
            } else {
                tl_shorts_fill(row + done, run.length, 0);
            }
            done += run.length;
        }
}
