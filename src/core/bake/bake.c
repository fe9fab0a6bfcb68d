/* Runs the stages of a bake or a rebake. */
#include "bake/baker.h"
#include "base/check.h"

/* The share of its time that a typical bake has taken after each stage. */
static const double DIRECT_DONE = 0.45, CACHE_DONE = 0.5;

tl_bake_desc tl_bake_default(void) {
    return (tl_bake_desc){.decay = TL_CURVE_LINEAR, .penumbra = 16, .reflectivity = 1, .bounce_reach = 64};
}

static tl_result run_stages(tl_baking *baking) {
    TL_TRY(tl_report(baking, 0));
    TL_TRY(tl_plan(baking));
    TL_TRY(tl_bake_direct(baking, &baking->relight, 0, DIRECT_DONE));
    for (size_t i = 0; i < baking->relight.count; i++) {
        const tl_rect changed = baking->relight.all[i]->dirty;
        if (!tl_is_empty(changed)) TL_TRY(tl_plan_bounce_around(baking, changed));
    }
    TL_TRY(tl_plan_missing_direct(baking));
    TL_TRY(tl_bake_direct(baking, &baking->missing, DIRECT_DONE, CACHE_DONE));
    TL_TRY(tl_bake_bounce(baking, CACHE_DONE, 1));
    TL_TRY(tl_report(baking, 1));
    return tl_publish(baking->world, baking->basis, &baking->levels);
}

static void set_lacks_direct(tl_basis *basis, const tl_chunks *region, bool lacks) {
    for (size_t i = 0; i < region->count; i++)
        tl_site_of(tl_chunks_find(&basis->sites, region->all[i]->x, region->all[i]->y))->lacks_direct = lacks;
}

static tl_result bake_changes(tl_world *world, tl_basis *basis, const tl_baker *earlier, tl_progress progress) {
    const int channels = tl_baked_channels(world);
    tl_baking baking = {world, basis, earlier, progress, .levels = {.channels = channels}};
    tl_settle_materials(world);
    const tl_result result = run_stages(&baking);
    if (result == TL_OK) {
        basis = &tl_baker_of(world)->basis;
        set_lacks_direct(basis, &baking.missing, false);
        tl_basis_catch_up(basis, world);
        for (size_t i = 0; i < baking.rebounce.count; i++)
            world->cells_relit[TL_BAKED] += tl_area(baking.rebounce.all[i]->dirty) * (size_t)channels;
    } else {
        /* The cache may be ahead of the levels, which would hide changes from the next try. */
        set_lacks_direct(basis, &baking.relight, true);
    }
    tl_chunks_clear(&baking.relight, &world->heap);
    tl_chunks_clear(&baking.rebounce, &world->heap);
    tl_chunks_clear(&baking.missing, &world->heap);
    tl_chunks_clear(&baking.levels, &world->heap);
    return result;
}

tl_result tl_bake(tl_world *world, const tl_bake_desc *desc) {
    TL_REQUIRE(world);
    TL_REQUIRE(desc);
    TL_TRY(tl_check_channel(world, TL_BAKED, 0));
    TL_TRY(tl_check_bake_settings(desc));
    if (desc->emitter_count > 0) TL_REQUIRE(desc->emitters);
    for (size_t i = 0; i < desc->emitter_count; i++) TL_TRY(tl_check_emitter(&desc->emitters[i], i));

    tl_basis basis;
    TL_TRY(tl_basis_create(&basis, world, desc));
    for (size_t i = 0; i < desc->emitter_count; i++) basis.emitters[i] = desc->emitters[i];
    tl_basis_sort_emitters(&basis);
    const tl_result result = bake_changes(world, &basis, NULL, desc->progress);
    tl_basis_destroy(&basis, &world->heap);
    return result;
}

tl_result tl_rebake(tl_world *world, const tl_progress *progress) {
    TL_REQUIRE(world);
    TL_TRY(tl_check_has_bake(world));
    tl_baker *baker = tl_baker_of(world);
    return bake_changes(world, &baker->basis, baker, progress ? *progress : (tl_progress){0});
}
