#include "level/light/materials.h"

/* An id is a role and four bits of each colour channel. */
enum { COLOR_BITS = 12, ID_COUNT = ROLE_COUNT << COLOR_BITS };

static tl_tile id_for(role what, tl_rgb color) {
    const unsigned r = (unsigned)lroundf(color.r * 15), g = (unsigned)lroundf(color.g * 15);
    return (tl_tile)((unsigned)what << COLOR_BITS | r << 8 | g << 4 | (unsigned)lroundf(color.b * 15));
}

static tl_rgb art_color(const layout *plan, const image *terrain, int i) {
    const tl_rect area = layout_cell_pixels(plan, i % plan->columns, i / plan->columns);
    tl_rgb color = {0, 0, 0};
    tl_average_albedo(image_at(terrain, area.x, area.y), area.width, area.height, (size_t)terrain->width, &color);
    return color;
}

static tl_tile id_of_cell(const layout *plan, const image *terrain, int i) {
    const role what = (role)plan->roles[i];
    const guess *source = plan->sources[i];
    if (what == ROLE_SOLID)
        return id_for(
            what, source && source->ruled & RULED_COLOR ? color_to_rgb(source->color) : art_color(plan, terrain, i));
    if (what != ROLE_GLASS && what != ROLE_WATER && what != ROLE_LAVA) return 0;
    tl_rgb color = color_to_rgb(source->color);
    if (what == ROLE_LAVA) return id_for(what, rgb_scale(color, fminf(source->intensity, 1)));
    const tl_rgb painted = source->has_color ? color : art_color(plan, terrain, i);
    return id_for(what, rgb_hue(rgb_brightness(painted) > 0 ? painted : color));
}

tl_result materials_place(layout *plan, const image *terrain, tl_world *world, tile_kinds *kinds) {
    const int count = plan->columns * plan->rows;
    tl_tile *ids = memory_zeroed((size_t)count + ID_COUNT, sizeof *ids);
    if (!ids) return TL_ERROR_MEMORY;
    tl_tile *seen = ids + count;
    size_t distinct = 0;
    for (int i = 0; i < count; i++) {
        ids[i] = id_of_cell(plan, terrain, i);
        distinct += !seen[ids[i]];
        seen[ids[i]] = true;
    }
    *kinds = (tile_kinds){arena_zeroed(&plan->pool, distinct, sizeof(tl_tile)), 0};
    for (int id = 0; kinds->ids && id < ID_COUNT; id++)
        if (seen[id]) kinds->ids[kinds->count++] = (tl_tile)id;
    const tl_rect all = {0, 0, plan->columns, plan->rows};
    const tl_result result = kinds->ids ? tl_set_tiles(world, all, ids, (size_t)plan->columns) : TL_ERROR_MEMORY;
    memory_free(ids);
    return result;
}

/* Takes `least` from every channel, and up to `most` more from those that the colour lacks. */
static tl_rgb filter(tl_rgb color, float least, float most) {
    return (tl_rgb){least + most * (1 - color.r), least + most * (1 - color.g), least + most * (1 - color.b)};
}

static tl_material material_for(tl_tile id, tl_rgb fill, float depth) {
    const tl_rgb color = {(float)(id >> 8 & 15) / 15, (float)(id >> 4 & 15) / 15, (float)(id & 15) / 15};
    const tl_rgb tinted = {fill.r * color.r, fill.g * color.g, fill.b * color.b};
    switch (id >> COLOR_BITS) {
    case ROLE_SOLID:
        return (tl_material){.absorb = filter(color, 0.12F * depth, 0), .albedo = color, .casts_shadow = true};
    case ROLE_GLASS: return (tl_material){.absorb = filter(color, 0.01F, 0.9F), .emission = tinted};
    case ROLE_WATER: return (tl_material){.absorb = filter(color, 0.01F * depth, 0.12F * depth), .emission = tinted};
    case ROLE_LAVA: return (tl_material){.emission = color, .blocks_sky = true};
    default: return (tl_material){.emission = fill};
    }
}

tl_result materials_set(const layout *plan, tile_kinds kinds, tl_rgb fill, tl_world *world) {
    /* Light soaks as many pixels into small cells as into those of 16. */
    const float depth = fminf((float)plan->cell_size / 16, 1);
    for (int i = 0; i < kinds.count; i++) {
        const tl_material material = material_for(kinds.ids[i], fill, depth);
        TRY(tl_set_material(world, kinds.ids[i], &material));
    }
    return TL_OK;
}
