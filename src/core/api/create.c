/* Making, describing and freeing worlds. */
#include "base/check.h"
#include "base/compiler.h"
#include "base/curve.h"
#include "flood/flood.h"

tl_world_desc tl_world_preset(tl_preset preset, int width, int height) {
    const tl_layer_desc mono = {.channels = 1, .max_level = 255, .step = 1},
                        rgb = {.channels = 3, .max_level = 255, .step = 1};
    tl_world_desc desc = {.width = width, .height = height};
    tl_layer_desc flood = {.channels = 1, .max_level = 15, .step = 1};
    desc.layers[TL_DYNAMIC] = mono;
    if (preset == TL_PRESET_RETRO) {
        flood.max_level = 6;
        desc.sky_source = TL_SKY_FROM_BEHIND;
    } else if (preset == TL_PRESET_COLOR) {
        flood = (tl_layer_desc){3, 255, 8, TL_SPREAD_ROUND, TL_CURVE_GEOMETRIC};
        desc.layers[TL_DYNAMIC] = desc.layers[TL_BAKED] = rgb;
    } else if (preset != TL_PRESET_CLASSIC) {
        tl_check_range("preset", preset, TL_PRESET_RETRO, TL_PRESET_COLOR);
        flood.channels = -1;
    }
    desc.layers[TL_SKY] = desc.layers[TL_BLOCK] = flood;
    return desc;
}

static tl_result check_layer(const tl_layer_desc *layer, bool floods) {
    if (layer->channels == 0) return TL_OK;
    if (layer->channels != 1 && layer->channels != 3)
        return tl_fail(TL_ERROR_ARGUMENT, "channels is %d; it must be 0, 1 or 3%s", layer->channels,
                       layer->channels == -1 ? " (tl_world_preset gives -1 for an unknown preset)" : "");
    TL_TRY(tl_check_range("max_level", layer->max_level, 1, 255));
    if (!floods) return TL_OK;
    TL_TRY(tl_check_range("step", layer->step, 1, layer->max_level));
    TL_TRY(tl_check_range("spread", layer->spread, TL_SPREAD_DIAMOND, TL_SPREAD_ROUND));
    return tl_check_range("curve", layer->curve, TL_CURVE_LINEAR, TL_CURVE_GEOMETRIC);
}

static tl_result check_desc(const tl_world_desc *desc) {
    static const char *const LAYERS[] = {"TL_SKY", "TL_BLOCK", "TL_DYNAMIC", "TL_BAKED"};
    TL_REQUIRE(desc);
    TL_TRY(tl_check_limit("desc.width", desc->width, 1, TL_MAX_SIDE));
    TL_TRY(tl_check_limit("desc.height", desc->height, 1, TL_MAX_SIDE));
    TL_TRY(tl_check_limit("desc.width * desc.height", (double)desc->width * desc->height, 1, TL_MAX_CELLS));
    for (tl_layer layer = 0; layer < TL_LAYER_COUNT; layer++)
        if (check_layer(&desc->layers[layer], layer <= TL_BLOCK) != TL_OK)
            return tl_fail(TL_ERROR_ARGUMENT, "desc.layers[%s].%s", LAYERS[layer], tl_last_error());
    TL_TRY(tl_check_range("desc.sky_source", desc->sky_source, TL_SKY_FROM_ABOVE, TL_SKY_FROM_BEHIND));
    TL_TRY(tl_check_range("desc.simd", desc->simd, TL_SIMD_BEST, TL_SIMD_AVX512));
    TL_TRY(tl_check_allocator(desc->allocator));
    return desc->jobs.run ? tl_check_limit("desc.jobs.workers", desc->jobs.workers, 1, TL_MAX_WORKERS) : TL_OK;
}

static void tabulate_brightness(tl_world *world) {
    for (tl_layer layer = 0; layer < TL_LAYER_COUNT; layer++) {
        const tl_layer_desc *desc = &world->desc.layers[layer];
        const tl_curve curve = layer <= TL_BLOCK ? desc->curve : TL_CURVE_LINEAR;
        for (int level = 1; desc->channels > 0 && level <= desc->max_level; level++)
            world->brightness[layer][level] = (float)tl_curve_brightness(curve, (double)level / desc->max_level);
    }
}

tl_result tl_world_create(const tl_world_desc *desc, tl_world **world) {
    static tl_counter worlds_made;
    TL_REQUIRE(world);
    *world = NULL;
    TL_TRY(check_desc(desc));
    tl_heap heap = {.hooks = desc->allocator};
    tl_world *made = tl_allocate_zeroed(&heap, 1, sizeof *made);
    if (!made) return TL_ERROR_MEMORY;
    made->heap = heap, made->desc = *desc;
    made->desc.simd = tl_simd_available(desc->simd);
    made->id = (uint64_t)tl_counter_next(&worlds_made) + 1;
    tabulate_brightness(made);
    if (!tl_grid_create(&made->grid, &made->heap, desc) || !tl_materials_create(&made->materials, &made->heap, desc) ||
        !tl_changes_create(&made->changes, &made->heap, desc) || !tl_flood_create(made)) {
        tl_world_destroy(made);
        return TL_ERROR_MEMORY;
    }
    *world = made;
    return TL_OK;
}

void tl_world_destroy(tl_world *world) {
    if (!world) return;
    for (tl_layer layer = TL_DYNAMIC; layer <= TL_BAKED; layer++)
        if (world->ray_layers[layer]) world->ray_layers[layer]->destroy(world);
    tl_flood_destroy(world);
    tl_changes_destroy(&world->changes, &world->heap);
    tl_materials_destroy(&world->materials, &world->heap);
    tl_grid_destroy(&world->grid, &world->heap);
    tl_heap heap = world->heap;
    tl_release(&heap, world);
}

tl_result tl_world_info(const tl_world *world, tl_info *info) {
    TL_REQUIRE(world);
    TL_REQUIRE(info);
    *info = (tl_info){.id = world->id,
                      .desc = world->desc,
                      .bounds = world->grid.bounds,
                      .revision = world->changes.revision,
                      .bytes = world->heap.bytes};
    memcpy(info->cells_relit, world->cells_relit, sizeof info->cells_relit);
    return TL_OK;
}
