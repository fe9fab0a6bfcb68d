#include "core/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/hooks.h"
#include "support/scenes.h"

enum { OPACITY = MODEL_PLANES - 1, REGIONS = 5 };

static size_t index_in(tl_rect bounds, int x, int y) {
    return (size_t)(y - bounds.y) * (size_t)bounds.width + (size_t)(x - bounds.x);
}

static tl_tile tile_of(const model *m, int kind) { return (tl_tile)(kind * m->id_spacing); }

model *model_create(const tl_world_desc *desc, int id_spacing) {
    model *m = must_allocate(1, sizeof *m);
    must(tl_world_create(desc, &m->world));
    m->desc = *desc, m->id_spacing = id_spacing;
    m->bounds = (tl_rect){0, 0, desc->width, desc->height};
    m->cells = (size_t)desc->width * (size_t)desc->height;
    m->kinds = must_allocate(m->cells, sizeof *m->kinds);
    m->covered = must_allocate(m->cells, sizeof *m->covered);
    m->sky_blocked = must_allocate((size_t)desc->width, sizeof *m->sky_blocked);
    for (int plane = 0; plane < MODEL_PLANES; plane++) m->shown[plane] = must_allocate(m->cells, 1);
    return m;
}

void model_destroy(model *m) {
    tl_world_destroy(m->world);
    for (int plane = 0; plane < MODEL_PLANES; plane++) free(m->shown[plane]);
    free(m->kinds), free(m->covered), free(m->sky_blocked), free(m);
}

void model_set_material(model *m, int kind, tl_material material) {
    m->materials[kind] = material;
    must(tl_set_material(m->world, tile_of(m, kind), &material));
}

void model_set_tile(model *m, int x, int y, int kind) {
    m->kinds[index_in(m->bounds, x, y)] = (uint16_t)kind;
    must(tl_set_tile(m->world, x, y, tile_of(m, kind)));
}

static void give_tiles(const model *m, tl_world *world, tl_rect area, const uint16_t *kinds) {
    const size_t count = (size_t)area.width * (size_t)area.height;
    tl_tile *tiles = must_allocate(count, sizeof *tiles);
    for (size_t i = 0; i < count; i++) tiles[i] = tile_of(m, kinds[i]);
    must(tl_set_tiles(world, area, tiles, (size_t)area.width));
    free(tiles);
}

void model_set_tiles(model *m, tl_rect area, const uint16_t *kinds) {
    for (int y = 0; y < area.height; y++)
        memcpy(m->kinds + index_in(m->bounds, area.x, area.y + y), kinds + y * area.width,
               (size_t)area.width * sizeof *kinds);
    give_tiles(m, m->world, area, kinds);
}

void model_set_backdrops(model *m, tl_rect area, const bool *covered) {
    for (int y = 0; y < area.height; y++)
        memcpy(m->covered + index_in(m->bounds, area.x, area.y + y), covered + y * area.width, (size_t)area.width);
    if (area.width == 1 && area.height == 1) must(tl_set_backdrop(m->world, area.x, area.y, *covered));
    else must(tl_set_backdrops(m->world, area, covered, (size_t)area.width));
}

void model_block_sky(model *m, int x, bool blocked) {
    m->sky_blocked[x - m->bounds.x] = blocked;
    must(tl_set_sky_blocked(m->world, x, 1, &blocked));
}

/* Replaces an array of elements that covers `from` by one that covers `to`. */
static void *moved(void *old, size_t size, tl_rect from, tl_rect to) {
    uint8_t *copy = must_allocate((size_t)to.width * (size_t)to.height, size);
    const int left = from.x > to.x ? from.x : to.x, width = to.width - abs(to.x - from.x);
    for (int y = to.y; width > 0 && y < to.y + to.height; y++)
        if (y >= from.y && y < from.y + from.height)
            memcpy(copy + index_in(to, left, y) * size, (uint8_t *)old + index_in(from, left, y) * size,
                   (size_t)width * size);
    free(old);
    return copy;
}

void model_move(model *m, int x, int y) {
    const tl_rect from = m->bounds, to = {x, y, from.width, from.height};
    must(tl_world_move(m->world, x, y));
    m->bounds = to;
    m->kinds = moved(m->kinds, sizeof *m->kinds, from, to);
    m->covered = moved(m->covered, sizeof *m->covered, from, to);
    m->sky_blocked = moved(m->sky_blocked, 1, (tl_rect){from.x, 0, from.width, 1}, (tl_rect){x, 0, to.width, 1});
    for (int plane = 0; plane < MODEL_PLANES; plane++) m->shown[plane] = moved(m->shown[plane], 1, from, to);
}

void model_set_light(model *m, int slot, const tl_light *light) {
    tl_light_id *id = &m->light_ids[slot];
    const bool exists = id->index || id->generation;
    if (light) {
        m->lights[slot] = *light;
        must(exists ? tl_light_set(m->world, *id, light) : tl_light_add(m->world, light, id));
    } else if (exists) {
        must(tl_light_remove(m->world, *id));
        *id = (tl_light_id){0};
    }
}

static bool has_plane(const model *m, int plane) {
    return plane == OPACITY || plane % 3 < m->desc.layers[plane / 3].channels;
}

static void read_plane(const model *m, const tl_world *world, int plane, tl_rect area, uint8_t *cells) {
    uint8_t *out = cells + index_in(m->bounds, area.x, area.y);
    if (plane == OPACITY) must(tl_read_opacity(world, area, out, (size_t)m->bounds.width));
    else must(tl_read_levels(world, (tl_layer)(plane / 3), plane % 3, area, out, (size_t)m->bounds.width));
}

/* Dynamic light must not depend on history, so a new world with the same tiles and lights gives its reference. */
static tl_world *fresh_world(const model *m) {
    tl_world_desc desc = {m->desc.width, m->desc.height, .wrap_x = m->desc.wrap_x, .simd = m->desc.simd};
    desc.layers[TL_DYNAMIC] = m->desc.layers[TL_DYNAMIC];
    tl_world *world;
    must(tl_world_create(&desc, &world));
    must(tl_world_move(world, m->bounds.x, m->bounds.y));
    for (int kind = 0; kind < MODEL_TILES; kind++) must(tl_set_material(world, tile_of(m, kind), &m->materials[kind]));
    give_tiles(m, world, m->bounds, m->kinds);
    for (int slot = 0; slot < MODEL_LIGHTS; slot++)
        if (m->light_ids[slot].index || m->light_ids[slot].generation)
            must(tl_light_add(world, &m->lights[slot], &(tl_light_id){0}));
    must(tl_update(world));
    return world;
}

static void solve_plane(const model *m, const tl_world *fresh, int plane, uint8_t *cells) {
    if (plane == OPACITY) {
        for (size_t i = 0; i < m->cells; i++) {
            const tl_rgb absorb = m->materials[m->kinds[i]].absorb;
            cells[i] = absorb.r == 1 && absorb.g == 1 && absorb.b == 1 ? 255 : 0;
        }
    } else if (plane / 3 == TL_DYNAMIC) {
        read_plane(m, fresh, plane, m->bounds, cells);
    } else {
        brute_force(m, (tl_layer)(plane / 3), plane % 3, cells);
    }
}

static void follow_feed(model *m, int plane) {
    tl_rect regions[REGIONS];
    size_t count;
    const unsigned what = plane == OPACITY ? TL_CHANGED_OPACITY : 1U << plane / 3;
    must(tl_changes_since(m->world, m->revision, what, m->bounds, regions, REGIONS, &count));
    for (size_t i = 0; i < count; i++) read_plane(m, m->world, plane, regions[i], m->shown[plane]);
}

void model_catch_up_with_feed(model *m) {
    for (int plane = 0; plane < MODEL_PLANES; plane++)
        if (has_plane(m, plane)) follow_feed(m, plane);
    m->revision = info_of(m->world).revision;
}

/* Each cell is as `wanted` or as `allowed`. */
static bool matches(const model *m, const char *what, int plane, const uint8_t *got, const uint8_t *wanted,
                    const uint8_t *allowed) {
    for (size_t i = 0; i < m->cells; i++) {
        if (got[i] == wanted[i] || got[i] == allowed[i]) continue;
        (void)fprintf(stderr, "%s: plane %d at (%d, %d) from the corner of %d x %d is %d, not %d or %d\n", what, plane,
                      (int)i % m->bounds.width, (int)i / m->bounds.width, m->bounds.width, m->bounds.height, got[i],
                      wanted[i], allowed[i]);
        return false;
    }
    return true;
}

static bool check(model *m, bool caught_up) {
    uint8_t *got = must_allocate(m->cells, 1), *exact = must_allocate(m->cells, 1);
    tl_world *fresh = has_plane(m, TL_DYNAMIC * 3) ? fresh_world(m) : NULL;
    bool right = true;
    for (int plane = 0; right && plane < MODEL_PLANES; plane++) {
        if (!has_plane(m, plane)) continue;
        read_plane(m, m->world, plane, m->bounds, got);
        solve_plane(m, fresh, plane, exact);
        right = matches(m, "light", plane, got, exact, caught_up ? exact : m->shown[plane]);
        follow_feed(m, plane);
        right = right && matches(m, "change feed", plane, m->shown[plane], got, got);
    }
    m->updates_behind = caught_up ? 0 : m->updates_behind + 1;
    m->revision = info_of(m->world).revision;
    tl_world_destroy(fresh);
    free(got), free(exact);
    return right;
}

static bool shows_last_update(const model *m) {
    uint8_t *got = must_allocate(m->cells, 1);
    bool right = true;
    for (int plane = 0; right && plane < MODEL_PLANES; plane++) {
        if (!has_plane(m, plane)) continue;
        read_plane(m, m->world, plane, m->bounds, got);
        right = matches(m, "before the update", plane, got, m->shown[plane], m->shown[plane]);
    }
    free(got);
    return right;
}

bool model_update_is_exact(model *m) {
    if (!shows_last_update(m)) return false;
    must(tl_update(m->world));
    return check(m, true);
}

bool model_steps_show_old_or_new(model *m, int steps, int focus_x, int focus_y) {
    if (!shows_last_update(m)) return false;
    const tl_budget budget = budget_of_steps(&steps, focus_x, focus_y);
    bool caught_up;
    must(tl_update_within(m->world, &budget, &caught_up));
    return check(m, caught_up);
}
