#include "bake/levels.h"

#include <stdlib.h>
#include <string.h>

level empty_level(int width, int height) {
    level l = {.world = {.width = width, .height = height, .layers[TL_BAKED] = {.channels = 3, .max_level = 255}},
               .bounds = {0, 0, width, height},
               .tiles = must_allocate((size_t)width * (size_t)height, sizeof(tl_tile)),
               .bake = tl_bake_default()};
    memcpy(l.materials, SCENE_MATERIALS, sizeof SCENE_MATERIALS);
    l.materials[RED_WALL] = (tl_material){.absorb = {1, 1, 1}, .albedo = {1, 0, 0}};
    l.materials[WHITE_WALL] = (tl_material){.absorb = {1, 1, 1}, .albedo = {1, 1, 1}};
    l.materials[BLACK_WALL] = (tl_material){.casts_shadow = true};
    return l;
}

void free_level(level *l) {
    free(l->tiles);
    free(l->emitters);
}

static tl_tile *tile_at(const level *l, int x, int y) {
    const int64_t column = (int64_t)x - l->bounds.x, row = (int64_t)y - l->bounds.y;
    const bool is_inside = column >= 0 && column < l->bounds.width && row >= 0 && row < l->bounds.height;
    return is_inside ? &l->tiles[row * l->bounds.width + column] : NULL;
}

void fill(level *l, tl_rect cells, tl_tile tile) {
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            tl_tile *cell = tile_at(l, x, y);
            if (cell) *cell = tile;
        }
}

void add_emitter(level *l, tl_rect area, tl_rgb color, float reach) {
    const size_t count = l->bake.emitter_count++;
    tl_emitter *grown =
        (count & (count - 1)) == 0 ? realloc(l->emitters, (2 * count + 1) * sizeof *grown) : l->emitters;
    if (!grown) abort();
    grown[count] = (tl_emitter){area, color, reach};
    l->bake.emitters = l->emitters = grown;
}

static tl_rect any_rect(const level *l, rng *r, int most_side) {
    const int x = l->bounds.x + rng_between(r, -3, l->bounds.width),
              y = l->bounds.y + rng_between(r, -3, l->bounds.height);
    const int width = rng_between(r, 1, most_side), height = rng_between(r, 1, most_side);
    return (tl_rect){x, y, width, height};
}

void scatter_walls(level *l, rng *r, int count) {
    static const tl_tile WALLS[] = {ROCK, WALL, RED_WALL, WHITE_WALL, BLACK_WALL, AIR};
    for (int i = 0; i < count; i++) {
        const tl_rect cells = any_rect(l, r, 9);
        fill(l, cells, WALLS[rng_below(r, 6)]);
    }
}

void scatter_filters(level *l, rng *r, int count) {
    for (int i = 0; i < count; i++) fill(l, any_rect(l, r, 6), i % 2 ? GLASS : WATER);
}

void scatter_emitters(level *l, rng *r, int count, float most_reach) {
    for (int i = 0; i < count; i++) {
        const tl_rect area = any_rect(l, r, rng_one_in(r, 5) ? 30 : 4);
        const float red = 1.3F * rng_unit(r), green = rng_unit(r), blue = rng_unit(r);
        add_emitter(l, area, (tl_rgb){red, green, blue}, most_reach * (0.3F + 0.7F * rng_unit(r)));
    }
}

level any_level(rng *r, int most_side) {
    const int width = rng_between(r, 1, rng_one_in(r, 6) ? 5 : most_side);
    level l = empty_level(width, rng_between(r, 1, rng_one_in(r, 6) ? 5 : most_side));
    l.world.wrap_x = rng_one_in(r, 3);
    l.world.layers[TL_BAKED].channels = rng_one_in(r, 3) ? 1 : 3;
    if (rng_one_in(r, 4)) l.world.layers[TL_BAKED].max_level = rng_between(r, 1, 255);
    const int far = rng_one_in(r, 2) ? TL_MAX_COORDINATE - 10000 : 300;
    if (!l.world.wrap_x) l.bounds.x = rng_between(r, -far, far);
    l.bounds.y = rng_between(r, -far, far);

    l.bake.decay = rng_one_in(r, 2) ? TL_CURVE_LINEAR : TL_CURVE_GEOMETRIC;
    l.bake.penumbra = rng_between(r, 1, 4);
    l.bake.reflectivity = rng_one_in(r, 6) ? 0 : 1;
    l.bake.bounce_reach = rng_one_in(r, 6) ? 64 : 20 * rng_unit(r);
    l.bake.twelve_bit = rng_one_in(r, 6);
    const int cells = l.bounds.width * l.bounds.height;
    scatter_walls(&l, r, 1 + cells / 90);
    scatter_filters(&l, r, rng_one_in(r, 2) ? cells / 900 : 0);
    scatter_emitters(&l, r, rng_between(r, 1, 6), 24);
    if (rng_one_in(r, 4))
        add_emitter(&l, (tl_rect){l.bounds.x - 5, l.bounds.y - 1, width + 9, 1}, (tl_rgb){0.4F, 0.5F, 0.6F}, 20);
    return l;
}

void move_level(level *l, tl_world *world, int x, int y) {
    const level old = *l;
    l->bounds.x = x, l->bounds.y = y;
    l->tiles = must_allocate((size_t)l->bounds.width * (size_t)l->bounds.height, sizeof(tl_tile));
    for (int i = 0; i < l->bounds.width * l->bounds.height; i++) {
        const tl_tile *kept = tile_at(&old, x + i % l->bounds.width, y + i / l->bounds.width);
        if (kept) l->tiles[i] = *kept;
    }
    free(old.tiles);
    if (world) must(tl_world_move(world, x, y));
}

void set_all_tiles(const level *l, tl_world *world) {
    must(tl_set_tiles(world, l->bounds, l->tiles, (size_t)l->bounds.width));
}

tl_world *unbaked_world(const level *l) {
    tl_world *world;
    must(tl_world_create(&l->world, &world));
    must(tl_world_move(world, l->bounds.x, l->bounds.y));
    for (int tile = 0; tile < LEVEL_TILES; tile++) must(tl_set_material(world, (tl_tile)tile, &l->materials[tile]));
    set_all_tiles(l, world);
    return world;
}

tl_world *baked_world(const level *l) {
    tl_world *world = unbaked_world(l);
    must(tl_bake(world, &l->bake));
    must(tl_update(world));
    return world;
}

size_t baked_level_count(const tl_world *world) {
    const tl_world_desc desc = info_of(world).desc;
    return (size_t)desc.width * (size_t)desc.height * (size_t)desc.layers[TL_BAKED].channels;
}

uint8_t *baked_levels(const tl_world *world) {
    const tl_info info = info_of(world);
    uint8_t *levels = must_allocate(baked_level_count(world), 1);
    const size_t width = (size_t)info.bounds.width, plane = width * (size_t)info.bounds.height;
    for (int c = 0; c < info.desc.layers[TL_BAKED].channels; c++)
        must(tl_read_levels(world, TL_BAKED, c, info.bounds, levels + (size_t)c * plane, width));
    return levels;
}

bool have_same_bake(const tl_world *a, const tl_world *b) {
    uint8_t *first = baked_levels(a), *second = baked_levels(b);
    const bool same = memcmp(first, second, baked_level_count(a)) == 0;
    free(first);
    free(second);
    return same;
}

uint8_t *stored_bake(const tl_world *world, size_t *size) {
    must(tl_bake_save(world, NULL, 0, size));
    uint8_t *bytes = must_allocate(*size, 1);
    must(tl_bake_save(world, bytes, *size, size));
    return bytes;
}

void seal(uint8_t *bytes, size_t size) {
    for (int i = 0; i < 8; i++) bytes[8 + i] = (uint8_t)((uint64_t)size >> 8 * i);
    uint32_t low = 1, high = 0;
    for (size_t i = 0; i < size - 4; i++) low = (low + bytes[i]) % 65521, high = (high + low) % 65521;
    for (size_t i = 0; i < 4; i++) bytes[size - 4 + i] = (uint8_t)((high << 16 | low) >> 8 * i);
}
