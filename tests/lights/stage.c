#include "lights/stage.h"

#include <stdlib.h>
#include <string.h>

tl_world_desc stage_desc(int width, int height, int channels) {
    return (tl_world_desc){.width = width, .height = height, .layers[TL_DYNAMIC] = {channels, 255, 1}};
}

static size_t cell_count(const stage *s) { return (size_t)s->bounds.width * (size_t)s->bounds.height; }

stage *stage_open(tl_world_desc desc) {
    stage *s = must_allocate(1, sizeof *s);
    s->desc = desc;
    s->bounds = (tl_rect){0, 0, desc.width, desc.height};
    s->tiles = must_allocate(cell_count(s), sizeof *s->tiles);
    memcpy(s->materials, SCENE_MATERIALS, sizeof SCENE_MATERIALS);
    s->world = scene_world(&desc, NULL);
    return s;
}

void stage_close(stage *s) {
    tl_world_destroy(s->world);
    free(s->tiles);
    free(s);
}

void stage_material(stage *s, tl_tile tile, tl_material material) {
    must(tl_set_material(s->world, tile, &material));
    s->materials[tile] = material;
}

void stage_put(stage *s, int x, int y, tl_tile tile) {
    must(tl_set_tile(s->world, x, y, tile));
    s->tiles[(y - s->bounds.y) * s->bounds.width + x - s->bounds.x] = tile;
}

void stage_fill(stage *s, tl_rect area, tl_tile tile) {
    tl_tile *first = s->tiles + (area.y - s->bounds.y) * s->bounds.width + (area.x - s->bounds.x);
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++) first[y * s->bounds.width + x] = tile;
    must(tl_set_tiles(s->world, area, first, (size_t)s->bounds.width));
}

void stage_sprinkle(stage *s, rng *r, int odds, tl_tile tile) {
    for (size_t i = 0; i < cell_count(s); i++)
        if (rng_one_in(r, odds)) s->tiles[i] = tile;
    must(tl_set_tiles(s->world, s->bounds, s->tiles, (size_t)s->bounds.width));
}

void stage_move(stage *s, int x, int y) {
    must(tl_world_move(s->world, x, y));
    s->bounds.x = x, s->bounds.y = y;
    must(tl_read_tiles(s->world, s->bounds, s->tiles, (size_t)s->bounds.width));
}

int stage_add(stage *s, tl_light light) {
    if (s->light_count == MOST_LIGHTS) abort();
    must(tl_light_add(s->world, &light, &s->ids[s->light_count]));
    s->lights[s->light_count] = light;
    return s->light_count++;
}

void stage_set(stage *s, int index, tl_light light) {
    must(tl_light_set(s->world, s->ids[index], &light));
    s->lights[index] = light;
}

void stage_remove(stage *s, int index) {
    must(tl_light_remove(s->world, s->ids[index]));
    s->light_count--;
    s->lights[index] = s->lights[s->light_count], s->ids[index] = s->ids[s->light_count];
}

/* Often on a line of the grid or at a cell's centre. */
static double random_coordinate(rng *r, int start, int length) {
    const int cell = start + rng_between(r, -4, length + 3);
    return cell + (rng_one_in(r, 3) ? 0.5 * rng_below(r, 2) : rng_below(r, 1024) / 1024.0);
}

tl_light random_light(const stage *s, rng *r, float largest_radius) {
    tl_light light = {0};
    light.x = random_coordinate(r, s->bounds.x, s->bounds.width);
    light.y = random_coordinate(r, s->bounds.y, s->bounds.height);
    light.radius = rng_unit(r) * largest_radius;
    light.color.r = rng_unit(r), light.color.g = rng_unit(r), light.color.b = 2 * rng_unit(r);
    light.direction = 20 * rng_unit(r) - 10;
    if (rng_one_in(r, 4)) light.cone = 7 * rng_unit(r);
    light.ignores_walls = rng_one_in(r, 8);
    return light;
}

int stage_level(stage *s, int channel, int x, int y) {
    must(tl_update(s->world));
    return level_at(s->world, TL_DYNAMIC, channel, x, y);
}

size_t level_count(const stage *s) { return cell_count(s) * (size_t)s->desc.layers[TL_DYNAMIC].channels; }

static uint8_t *levels_of(const stage *s, const tl_world *world) {
    uint8_t *levels = must_allocate(level_count(s), 1);
    for (int channel = 0; channel < s->desc.layers[TL_DYNAMIC].channels; channel++)
        must(tl_read_levels(world, TL_DYNAMIC, channel, s->bounds, levels + (size_t)channel * cell_count(s),
                            (size_t)s->bounds.width));
    return levels;
}

uint8_t *copy_levels(const stage *s) { return levels_of(s, s->world); }

uint8_t *fresh_levels(const stage *s, tl_simd simd) {
    tl_world_desc desc = s->desc;
    desc.simd = simd, desc.jobs = (tl_jobs){0}, desc.allocator = (tl_allocator){0};
    tl_world *world;
    must(tl_world_create(&desc, &world));
    must(tl_world_move(world, s->bounds.x, s->bounds.y));
    for (int tile = 0; tile < MOST_MATERIALS; tile++) {
        const tl_material *material = &s->materials[tile];
        if (material->casts_shadow || material->absorb.r + material->absorb.g + material->absorb.b > 0)
            must(tl_set_material(world, (tl_tile)tile, material));
    }
    must(tl_set_tiles(world, s->bounds, s->tiles, (size_t)s->bounds.width));
    tl_light_id id;
    for (int i = s->light_count; i-- > 0;) must(tl_light_add(world, &s->lights[i], &id));
    must(tl_update(world));
    uint8_t *levels = levels_of(s, world);
    tl_world_destroy(world);
    return levels;
}

int largest_difference(uint8_t *first, uint8_t *second, size_t count) {
    int largest = 0;
    for (size_t i = 0; i < count; i++)
        if (abs(first[i] - second[i]) > largest) largest = abs(first[i] - second[i]);
    free(first), free(second);
    return largest;
}

ray_map stage_map(const stage *s) { return (ray_map){s->bounds, s->desc.wrap_x, s->tiles, s->materials}; }
