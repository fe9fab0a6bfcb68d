#include "flood/sky.h"

#include "base/compiler.h"
#include "world/rows.h"

static void open_columns(tl_sky *sky, int first, int end) {
    for (int column = first; column < end; column++)
        sky->first_shade[column] = TL_NO_SHADE, sky->second_shade[column] = TL_SAME_SHADE, sky->blocked[column] = false;
}

bool tl_sky_create(tl_sky *sky, tl_heap *heap, const tl_world_desc *desc) {
    if (desc->sky_source != TL_SKY_FROM_ABOVE || desc->layers[TL_SKY].channels == 0) return true;
    sky->first_shade = tl_allocate_zeroed(heap, (size_t)desc->width + TL_GRID_OVERREAD, sizeof *sky->first_shade);
    sky->second_shade = sky->first_shade ? tl_allocate(heap, (size_t)desc->width, sizeof *sky->second_shade) : NULL;
    sky->blocked = sky->second_shade ? tl_allocate(heap, (size_t)desc->width, sizeof *sky->blocked) : NULL;
    if (sky->blocked) open_columns(sky, 0, desc->width);
    return sky->blocked != NULL;
}

void tl_sky_destroy(tl_sky *sky, tl_heap *heap) {
    tl_release(heap, sky->first_shade);
    tl_release(heap, sky->second_shade);
    tl_release(heap, sky->blocked);
}

static tl_rect set_first_shade(tl_sky *sky, tl_rect bounds, int x, int row) {
    const int old = sky->first_shade[x - bounds.x];
    sky->first_shade[x - bounds.x] = row;
    return tl_between(x, tl_min(old, row), x + 1, tl_min(tl_max(old, row), tl_bottom(bounds)));
}

static int next_shade(const tl_world *world, int x, int y) {
    const tl_grid *grid = &world->grid;
    tl_descent column = tl_descent_from(grid, x, y);
    for (; y < tl_bottom(grid->bounds); y++)
        if (tl_flags_at(&world->materials, grid, tl_descend(&column)) & TL_SHADES) return y;
    return TL_NO_SHADE;
}

int tl_sky_follow_top(tl_sky *sky, const tl_world *world, int x, int y, bool shades) {
    const tl_rect bounds = world->grid.bounds;
    const int column = x - bounds.x, second = sky->second_shade[column];
    if (sky->blocked[column]) return TL_SAME_SHADE;
    sky->second_shade[column] = shades ? sky->first_shade[column] : TL_SAME_SHADE;
    const int first = shades ? y : second != TL_SAME_SHADE ? second : next_shade(world, x, y + 1);
    return tl_bottom(set_first_shade(sky, bounds, x, first));
}

tl_rect tl_sky_follow(tl_sky *sky, const tl_world *world, tl_rect area) {
    const tl_grid *grid = &world->grid;
    const tl_row_kernel *rows = TL_PICK_KERNEL(tl_rows, world->desc.simd);
    const int first = area.x - grid->bounds.x;
    uint64_t searching = 0, uncapped = 0;
    for (int i = 0; i < area.width; i++) {
        const int shade = sky->first_shade[first + i];
        sky->second_shade[first + i] = TL_SAME_SHADE;
        if (shade < area.y || sky->blocked[first + i]) continue;
        searching |= UINT64_C(1) << i;
        uncapped |= (uint64_t)(shade < tl_bottom(area)) << i;
    }
    tl_rect changed = {0};
    for (int y = area.y; searching && y < tl_bottom(grid->bounds); y++) {
        uint64_t found =
            searching & rows->flag_bits(grid, &world->materials, tl_grid_cell(grid, area.x, y), area.width, TL_SHADES);
        for (searching ^= found; found; found &= found - 1)
            changed = tl_unite(changed, set_first_shade(sky, grid->bounds, area.x + tl_lowest_bit(found), y));
        /* A column whose first shade lay below the area, and that found none in it, is as it was. */
        if (y + 1 == tl_bottom(area)) searching &= uncapped;
    }
    for (; searching; searching &= searching - 1)
        changed = tl_unite(changed, set_first_shade(sky, grid->bounds, area.x + tl_lowest_bit(searching), TL_NO_SHADE));
    return changed;
}

int tl_sky_even_level(const tl_sky *sky, const tl_world *world, const tl_plane *plane, tl_rect cells) {
    if (!plane->from_above) return -1;
    const tl_rect reached = tl_grow(cells, plane->reach);
    tl_rect parts[2];
    int highest = TL_NO_SHADE, lowest = TL_SAME_SHADE;
    for (int i = tl_grid_parts(&world->grid, reached, parts); i-- > 0;) {
        const int *shade = sky->first_shade + (parts[i].x - world->grid.bounds.x);
        for (int x = 0; x < parts[i].width; x++) highest = tl_min(highest, shade[x]), lowest = tl_max(lowest, shade[x]);
    }
    return highest >= tl_bottom(cells) ? plane->max_level : lowest <= tl_max(reached.y, world->grid.bounds.y) ? 0 : -1;
}

tl_rect tl_sky_block(tl_sky *sky, const tl_world *world, int x, bool blocked) {
    const tl_rect bounds = world->grid.bounds;
    if (sky->blocked[x - bounds.x] == blocked) return (tl_rect){0};
    sky->blocked[x - bounds.x] = blocked, sky->second_shade[x - bounds.x] = TL_SAME_SHADE;
    return set_first_shade(sky, bounds, x, blocked ? bounds.y : next_shade(world, x, bounds.y));
}

void tl_sky_move(tl_sky *sky, tl_rect old_bounds, tl_rect bounds) {
    const int shift = tl_clamp(bounds.x - old_bounds.x, -bounds.width, bounds.width);
    const int from = tl_max(shift, 0), to = tl_max(-shift, 0), kept = bounds.width - from - to;
    memmove(sky->first_shade + to, sky->first_shade + from, (size_t)kept * sizeof *sky->first_shade);
    memmove(sky->second_shade + to, sky->second_shade + from, (size_t)kept * sizeof *sky->second_shade);
    memmove(sky->blocked + to, sky->blocked + from, (size_t)kept * sizeof *sky->blocked);
    open_columns(sky, 0, to);
    open_columns(sky, to + kept, bounds.width);
    for (int column = to; bounds.y != old_bounds.y && column < to + kept; column++) {
        int *shade = &sky->first_shade[column];
        sky->second_shade[column] = TL_SAME_SHADE;
        if (sky->blocked[column] || *shade < bounds.y) *shade = bounds.y;
        else if (*shade >= tl_bottom(bounds)) *shade = TL_NO_SHADE;
    }
}
