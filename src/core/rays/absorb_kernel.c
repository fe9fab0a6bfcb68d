/* Turns the grid's classes into a plane of absorb. Only filters have any. */
#include "rays/floats.h"
#include "rays/view.h"

static float absorb_of(const tl_traits *traits, int channel, int channels) {
    const float absorb[] = {traits->absorb.r, traits->absorb.g, traits->absorb.b};

    if (channels > 1) return absorb[channel];
    const float least = absorb[0] < absorb[1] ? absorb[0] : absorb[1];
    return least < absorb[2] ? least : absorb[2];
}

/* The cells are in the game's coordinates, and inside the world. */
static void load_cells(const tl_view *view, const float *by_class, int channel, tl_rect cells, float *to) {
    const tl_grid grid = view->world->grid;
    const tl_materials *materials = &view->world->materials;
    const int class_count = materials->class_count;
    const size_t stride = view->stride, width = (size_t)cells.width;
    for (int y = cells.y; y < tl_bottom(cells); y++, to += stride) {
        const size_t first = tl_grid_cell(&grid, cells.x, y);
        const uint8_t *classes = grid.classes + first;
        for (size_t i = 0; i < width; i += TL_LANES)
            tl_store(to + i, tl_translate(by_class, class_count, classes + i, TL_CLASS_MASK));
        for (size_t i = 0; materials->has_own_absorb && i < width; i++)
            if (materials->flags[classes[i] & TL_CLASS_MASK] & TL_OWN_ABSORB)
                to[i] = absorb_of(&tl_kind_of(materials, grid.tiles[first + i])->traits, channel, view->channels);
    }
}

void TL_KERNEL(tl_load_absorb)(const tl_view *view, tl_rect cells, int channel, float *plane) {
    const tl_grid *grid = &view->world->grid;
    const tl_materials *materials = &view->world->materials;
    float by_class[TL_CLASSES];
    tl_fill(by_class, TL_CLASSES, 0);
    for (int i = 0; i < materials->class_count; i++)
        by_class[i] = absorb_of(&materials->traits[i], channel, view->channels);

    const ptrdiff_t stride = (ptrdiff_t)view->stride;
    for (int column = cells.x; column < tl_right(cells);) {
        const tl_run run = tl_grid_run(grid, view->area.x + column, tl_right(cells) - column);
        const int top = tl_clamp(grid->bounds.y - view->area.y, cells.y, tl_bottom(cells));
        const int bottom = run.inside ? tl_clamp(tl_bottom(grid->bounds) - view->area.y, top, tl_bottom(cells)) : top;
        for (int row = cells.y - 1; row < top; row++) tl_fill(plane + row * stride + column, run.length, 0);
        load_cells(view, by_class, channel, (tl_rect){run.x, view->area.y + top, run.length, bottom - top},
                   plane + top * stride + column);
        for (int row = bottom; row <= tl_bottom(cells); row++) tl_fill(plane + row * stride + column, run.length, 0);
        column += run.length;
    }
    for (int row = cells.y; row < tl_bottom(cells); row++)
        plane[row * stride + cells.x - 1] = plane[row * stride + tl_right(cells)] = 0;
}
