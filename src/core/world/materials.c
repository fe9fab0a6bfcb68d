#include "world/materials.h"

#include "base/curve.h"

static float smallest(tl_rgb c) { return fminf(c.r, fminf(c.g, c.b)); }
static float largest(tl_rgb c) { return fmaxf(c.r, fmaxf(c.g, c.b)); }
static float channel_of(tl_rgb c, int channel) { return channel == 0 ? c.r : channel == 1 ? c.g : c.b; }
static int level_of(float share, int max_level) { return (int)roundf(share * (float)max_level); }

static uint8_t flags_of(const tl_material *material) {
    const bool absorbs = largest(material->absorb) > 0, opaque = smallest(material->absorb) >= 1;
    const bool blocks = opaque || material->casts_shadow;
    return (uint8_t)((absorbs || material->blocks_sky ? TL_SHADES : 0) | (opaque ? TL_OPAQUE : 0) |
                     (blocks ? TL_BLOCKS : 0) | (absorbs && !blocks ? TL_FILTER : 0));
}

static tl_traits traits_of(const tl_material *material, const tl_world_desc *desc) {
    tl_traits traits = {.flags = flags_of(material)};
    if (traits.flags & TL_FILTER) traits.absorb = material->absorb;
    for (int plane = 0; plane < TL_FLOOD_PLANES; plane++) {
        const tl_layer_desc *layer = &desc->layers[plane / 3];
        if (plane % 3 >= layer->channels) continue;
        const bool mono = layer->channels == 1;
        const float absorb = mono ? smallest(material->absorb) : channel_of(material->absorb, plane % 3);
        const float emission = mono ? largest(material->emission) : channel_of(material->emission, plane % 3);
        traits.cost[plane] = (uint8_t)tl_min(255, layer->step + level_of(absorb, layer->max_level));
        if (plane / 3 == TL_BLOCK)
            traits.source[plane] = (uint8_t)level_of((float)tl_curve_share(layer->curve, emission), layer->max_level);
        else if (desc->sky_source == TL_SKY_FROM_BEHIND && !(traits.flags & TL_SHADES))
            traits.source[plane] = (uint8_t)layer->max_level;
    }
    return traits;
}

static bool same_traits(const tl_traits *a, const tl_traits *b) {
    return a->flags == b->flags && memcmp(a->cost, b->cost, sizeof a->cost) == 0 &&
           memcmp(a->source, b->source, sizeof a->source) == 0 && a->absorb.r == b->absorb.r &&
           a->absorb.g == b->absorb.g && a->absorb.b == b->absorb.b;
}

/* The class with these traits or, failing that, the first free one. */
static int find_class(const tl_materials *m, const tl_traits *traits) {
    int class = TL_CLASS_OTHER;
    for (int other = TL_CLASS_OTHER - 1; other >= 0; other--) {
        if (!m->class_taken[other]) class = other;
        else if (same_traits(&m->traits[other], traits)) return other;
    }
    return class;
}

static void take_class(tl_materials *m, int class) {
    m->class_taken[class] = true;
    m->class_count = tl_max(m->class_count, class + 1);
    m->all_flags |= m->flags[class] | (class == TL_CLASS_OTHER ? TL_FILTER : 0);
}

static uint8_t class_for(tl_materials *m, tl_traits traits) {
    /* Past this, filters that flood light cannot tell apart share a class, so that the classes last. */
    enum { EXACT_CLASSES = 48 };
    int class = find_class(m, &traits);
    if (class >= EXACT_CLASSES && traits.flags & TL_FILTER) {
        traits.flags |= TL_OWN_ABSORB, traits.absorb = (tl_rgb){0};
        class = find_class(m, &traits);
    }
    if (class == TL_CLASS_OTHER) traits = (tl_traits){.flags = TL_OWN_ABSORB};
    m->traits[class] = traits;
    m->flags[class] = traits.flags;
    take_class(m, class);
    for (int plane = 0; plane < TL_FLOOD_PLANES; plane++)
        m->cost[plane][class] = traits.cost[plane], m->source[plane][class] = traits.source[plane];
    return (uint8_t) class;
}

/* The two tables by tile id share one allocation. */
static bool reserve_ids(tl_materials *m, tl_heap *heap, tl_tile tile) {
    if (tile < m->id_count) return true;
    size_t count = TL_CLASSES;
    while (count <= tile) count *= 2;
    uint32_t *kind_of = tl_allocate_zeroed(heap, count, sizeof *m->kind_of + sizeof *m->class_of);
    if (!kind_of) return false;
    uint8_t *class_of = (uint8_t *)(kind_of + count);
    if (m->kind_of) {
        memcpy(kind_of, m->kind_of, m->id_count * sizeof *kind_of);
        memcpy(class_of, m->class_of, m->id_count);
    }
    tl_release(heap, m->kind_of);
    m->kind_of = kind_of, m->class_of = class_of, m->id_count = count;
    return true;
}

static bool reserve_kind(tl_materials *m, tl_heap *heap) {
    tl_kind *kinds = tl_reserve(heap, m->kinds, &m->kind_capacity, m->kind_count + 1, sizeof *kinds);
    if (kinds) m->kinds = kinds;
    return kinds != NULL;
}

bool tl_materials_create(tl_materials *materials, tl_heap *heap, const tl_world_desc *desc) {
    if (!reserve_ids(materials, heap, 0) || !reserve_kind(materials, heap)) return false;
    tl_kind *air = &materials->kinds[materials->kind_count++];
    air->traits = traits_of(&air->material, desc);
    class_for(materials, air->traits);
    return true;
}

void tl_materials_destroy(tl_materials *materials, tl_heap *heap) {
    tl_release(heap, materials->kind_of);
    tl_release(heap, materials->kinds);
}

bool tl_materials_set(tl_materials *materials, tl_heap *heap, const tl_world_desc *desc, tl_tile tile,
                      const tl_material *material) {
    if (!reserve_ids(materials, heap, tile)) return false;
    if (materials->kind_of[tile] == 0) {
        if (!reserve_kind(materials, heap)) return false;
        materials->kind_of[tile] = (uint32_t)materials->kind_count++;
    }
    tl_kind *kind = &materials->kinds[materials->kind_of[tile]];
    *kind = (tl_kind){*material, traits_of(material, desc), tile, true};
    if (tile < TL_CLASSES) materials->small_id_count = tl_max(materials->small_id_count, tile + 1);
    materials->class_of[tile] = class_for(materials, kind->traits);
    return true;
}

void tl_materials_tidy(tl_materials *materials) {
    memset(materials->class_taken + 1, 0, sizeof materials->class_taken - 1);
    materials->class_count = 1, materials->all_flags = 0;
    for (size_t i = 1; i < materials->kind_count; i++) {
        materials->kinds[i].is_new = false;
        take_class(materials, materials->class_of[materials->kinds[i].tile]);
    }
}
