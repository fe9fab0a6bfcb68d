#include "core/play.h"

#include <stdlib.h>

#include "support/scenes.h"

/* "Old or new" is promised until material changes have restarted their search eight times. */
enum { MOST_UPDATES_BEHIND = 7 };
enum { COMMON_KINDS = 12, FAR = TL_MAX_COORDINATE - 5000 };

int roll(dice *d, int low, int high) {
    if (d->left == 0) return rng_between(&d->random, low, high);
    uint32_t value = 0;
    for (uint32_t span = (uint32_t)(high - low); span > 0 && d->left > 0; span >>= 8, d->left--)
        value = value << 8 | *d->bytes++;
    return low + (int)(value % ((uint32_t)(high - low) + 1));
}

static bool one_in(dice *d, int odds) { return roll(d, 1, odds) == odds; }
static int up_to(int a, int b) { return a < b ? a : b; }

static tl_layer_desc any_flood_layer(dice *d) {
    const int max_level = one_in(d, 2) ? 255 : roll(d, 1, 255);
    const int step = one_in(d, 4) ? roll(d, 1, max_level) : roll(d, 1, up_to(max_level, 12));
    const int channels = one_in(d, 10) ? 0 : one_in(d, 4) ? 3 : 1;
    const tl_spread spread = (tl_spread)roll(d, 0, 1);
    return (tl_layer_desc){channels, max_level, step, spread, (tl_curve)roll(d, 0, 1)};
}

tl_world_desc any_desc(dice *d, int max_width, int max_height) {
    const int width = roll(d, 1, one_in(d, 6) ? 4 : max_width), height = roll(d, 1, one_in(d, 6) ? 4 : max_height);
    tl_world_desc desc = tl_world_preset((tl_preset)roll(d, 0, 2), width, height);
    if (one_in(d, 2)) desc.layers[TL_SKY] = any_flood_layer(d), desc.layers[TL_BLOCK] = any_flood_layer(d);
    if (!one_in(d, 4)) desc.layers[TL_DYNAMIC].channels = 0;
    desc.sky_source = (tl_sky_source)roll(d, 0, 1);
    desc.wrap_x = one_in(d, 4);
    desc.simd = (tl_simd)roll(d, TL_SIMD_128, TL_SIMD_AVX512);
    return desc;
}

static tl_rgb any_color(dice *d, int most) {
    tl_rgb color;
    color.r = (float)roll(d, 0, most) / 255, color.g = (float)roll(d, 0, most) / 255,
    color.b = (float)roll(d, 0, most) / 255;
    return color;
}

static tl_material any_material(dice *d) {
    tl_material material = {0};
    const int absorbs = roll(d, 0, 4);
    if (absorbs > 0) material.absorb = absorbs == 1 ? (tl_rgb){1, 1, 1} : any_color(d, absorbs == 2 ? 255 : 40);
    if (one_in(d, 4)) material.emission = any_color(d, 255);
    material.blocks_sky = one_in(d, 8), material.casts_shadow = one_in(d, 8);
    return material;
}

/* Mostly air and walls, so that light has room and something to go round. */
static int any_kind(rng *r) {
    if (rng_below(r, 10) < 9) return rng_one_in(r, 3) ? rng_between(r, ROCK, GLASS) : AIR;
    return rng_below(r, rng_one_in(r, 2) ? MODEL_TILES : COMMON_KINDS);
}

static rng seeded_by(dice *d) { return (rng){(uint64_t)roll(d, 0, 65535)}; }

static void fill(dice *d, model *m, tl_rect area) {
    const int style = roll(d, 0, 3), one_kind = roll(d, 0, COMMON_KINDS);
    rng r = seeded_by(d);
    uint16_t *kinds = style == 0 ? cave_tiles(area.width, area.height, r.state)
                                 : must_allocate((size_t)area.width * (size_t)area.height, sizeof *kinds);
    for (int i = 0; style > 0 && i < area.width * area.height; i++)
        kinds[i] = (uint16_t)(style == 1 ? one_kind : style == 2 || rng_one_in(&r, 40) ? any_kind(&r) : AIR);
    model_set_tiles(m, area, kinds);
    free(kinds);
}

static void cover(dice *d, model *m, tl_rect area) {
    const int odds = roll(d, 1, 60);
    const bool mostly = !one_in(d, 3);
    rng r = seeded_by(d);
    bool *covered = must_allocate((size_t)area.width * (size_t)area.height, sizeof *covered);
    for (int i = 0; i < area.width * area.height; i++) covered[i] = rng_one_in(&r, odds * odds) != mostly;
    model_set_backdrops(m, area, covered);
    free(covered);
}

model *furnished_model(dice *d, const tl_world_desc *desc) {
    model *m = model_create(desc, one_in(d, 3) ? 163 : 1);
    const int kinds = one_in(d, 6) ? MODEL_TILES : one_in(d, 3) ? 40 : COMMON_KINDS;
    dice for_materials = {seeded_by(d)};
    for (int kind = 1; kind < kinds; kind++)
        model_set_material(m, kind, kind < SCENE_TILES ? SCENE_MATERIALS[kind] : any_material(&for_materials));
    fill(d, m, m->bounds);
    cover(d, m, m->bounds);
    return m;
}

static tl_rect any_area(dice *d, tl_rect bounds, int most) {
    const int width = roll(d, 1, up_to(most, bounds.width)), height = roll(d, 1, up_to(most, bounds.height));
    const int x = bounds.x + roll(d, 0, bounds.width - width), y = bounds.y + roll(d, 0, bounds.height - height);
    return (tl_rect){x, y, width, height};
}

void edit_one_tile(dice *d, model *m) {
    const tl_rect cell = any_area(d, m->bounds, 1);
    model_set_tile(m, cell.x, cell.y, one_in(d, 3) ? AIR : roll(d, 0, COMMON_KINDS));
}

static void scatter_tiles(dice *d, model *m) {
    const tl_rect area = any_area(d, m->bounds, one_in(d, 2) ? 6 : 400);
    rng r = seeded_by(d);
    for (int count = roll(d, 2, one_in(d, 5) ? 900 : 12); count > 0; count--) {
        const int x = area.x + rng_below(&r, area.width), y = area.y + rng_below(&r, area.height);
        model_set_tile(m, x, y, any_kind(&r));
    }
}

void move_one_light(dice *d, model *m) {
    if (m->desc.layers[TL_DYNAMIC].channels == 0) return;
    tl_light light = {0};
    light.x = m->bounds.x + roll(d, -80, m->bounds.width * 8 + 80) / 8.;
    light.y = m->bounds.y + roll(d, -80, m->bounds.height * 8 + 80) / 8.;
    light.radius = (float)roll(d, 0, 100) / 4, light.color = any_color(d, 255), light.ignores_walls = one_in(d, 5);
    if (one_in(d, 4)) light.direction = (float)roll(d, 0, 63) / 10, light.cone = (float)roll(d, 0, 62) / 10;
    const int slot = roll(d, 0, MODEL_LIGHTS - 1);
    model_set_light(m, slot, one_in(d, 5) ? NULL : &light);
}

static int moved_by(int position, int by) { return abs(position + by) > FAR ? position - by : position + by; }

void move_and_refill(dice *d, model *m) {
    const tl_rect old = m->bounds;
    const int most = one_in(d, 3) ? 100 : 6;
    int x = one_in(d, 3) ? old.x : moved_by(old.x, roll(d, -most, most));
    int y = one_in(d, 3) ? old.y : moved_by(old.y, roll(d, -most, most));
    if (one_in(d, 12)) x = roll(d, -1, 1) * FAR, y = roll(d, -1, 1) * FAR;
    model_move(m, m->desc.wrap_x ? old.x : x, y);
    if (one_in(d, 4)) return;
    const tl_rect now = m->bounds;
    const int across = up_to(abs(now.x - old.x), now.width), down = up_to(abs(now.y - old.y), now.height);
    if (across) fill(d, m, (tl_rect){now.x > old.x ? now.x + now.width - across : now.x, now.y, across, now.height});
    if (down) fill(d, m, (tl_rect){now.x, now.y > old.y ? now.y + now.height - down : now.y, now.width, down});
}

static void block_sky(dice *d, model *m) {
    const tl_rect columns = any_area(d, m->bounds, 40);
    const bool blocked = one_in(d, 2);
    for (int x = columns.x; x < columns.x + columns.width; x++) model_block_sky(m, x, blocked);
}

static void change_material(dice *d, model *m) {
    const int kind = roll(d, 0, one_in(d, 4) ? MODEL_TILES - 1 : COMMON_KINDS);
    model_set_material(m, kind, kind == AIR && !one_in(d, 3) ? (tl_material){0} : any_material(d));
}

bool play_round(dice *d, model *m) {
    for (int edits = roll(d, 1, 3); edits > 0; edits--) {
        switch (roll(d, 0, 15)) {
        case 0:
        case 1: scatter_tiles(d, m); break;
        case 2: fill(d, m, any_area(d, m->bounds, one_in(d, 2) ? 12 : 150)); break;
        case 3: cover(d, m, any_area(d, m->bounds, one_in(d, 2) ? 1 : 70)); break;
        case 4: move_and_refill(d, m); break;
        case 5: block_sky(d, m); break;
        case 6: change_material(d, m); break;
        case 7:
        case 8: move_one_light(d, m); break;
        default: edit_one_tile(d, m);
        }
    }
    if (!one_in(d, 3) || m->updates_behind == MOST_UPDATES_BEHIND) return model_update_is_exact(m);
    const tl_rect focus = any_area(d, m->bounds, 1);
    return model_steps_show_old_or_new(m, roll(d, 1, 12), focus.x, focus.y);
}
