#include "lights/layer.h"

#include "lights/buckets.h"

typedef struct {
    tl_lights *lights;
    tl_rect cells;
} change;

static void queue_if_watching(void *context, tl_lamp *lamp) {
    const change *c = context;
    if (tl_touches(&c->lights->world->grid, lamp->watched, c->cells)) tl_queue_lamp(c->lights, lamp, false);
}

static void note_tiles(tl_world *world, tl_rect cells) {
    tl_lights *lights = tl_lights_of(world);
    tl_visit_lamps(lights, cells, queue_if_watching, &(change){lights, cells});
}

static void queue_if_in_reach(void *context, tl_lamp *lamp) {
    const change *c = context;
    if (tl_touches(&c->lights->world->grid, lamp->reach, c->cells)) tl_queue_lamp(c->lights, lamp, false);
}

/* Sweeps look one cell past the world's edge, so that cell counts as well. */
static void queue_lamps_over(tl_lights *lights, tl_rect area, tl_rect except) {
    tl_rect strips[4];
    for (int i = tl_rect_minus(area, except, strips); i-- > 0;) {
        change c = {lights, tl_grow(strips[i], 1)};
        tl_visit_lamps(lights, c.cells, queue_if_in_reach, &c);
    }
}

static void note_move(tl_world *world, tl_rect old_bounds) {
    tl_lights *lights = tl_lights_of(world);
    const tl_rect bounds = world->grid.bounds;
    queue_lamps_over(lights, old_bounds, bounds);
    queue_lamps_over(lights, bounds, old_bounds);
    size_t kept = 0;
    for (size_t i = 0; i < lights->dirty_count; i++)
        if (tl_overlaps(tl_chunk_rect(lights->dirty[i].chunk), bounds)) lights->dirty[kept++] = lights->dirty[i];
    lights->dirty_count = kept;
    tl_chunks_crop(&lights->chunks, &world->heap, old_bounds, bounds);
}

static void read_area(const tl_world *world, int channel, tl_rect area, int spacing, uint8_t *out, size_t stride) {
    tl_chunks_read(&tl_lights_of(world)->chunks, channel, area, spacing, out, stride);
}

static void read_cell(const tl_world *world, int x, int y, uint8_t levels[3]) {
    tl_chunks_read_cell(&tl_lights_of(world)->chunks, x, y, levels);
}

static void destroy(tl_world *world) {
    tl_lights *lights = tl_lights_of(world);
    tl_heap *heap = &world->heap;
    for (uint32_t number = 1; number <= lights->last_lamp; number++) tl_release(heap, lights->lamps[number].footprint);
    for (int i = 0; i < TL_FOOTPRINT_SIZES; i++) tl_pool_release_spares(&lights->footprints[i], heap);
    for (int i = 0; i < TL_MAX_WORKERS; i++) {
        tl_sweep_release(&lights->benches[i].sweep, heap);
        tl_release(heap, lights->benches[i].sums.memory);
    }
    tl_chunks_clear(&lights->chunks, heap);
    tl_release(heap, lights->dirty);
    tl_release(heap, lights->lamps);
    tl_release(heap, lights);
    world->ray_layers[TL_DYNAMIC] = NULL;
}

static tl_lights *attach(tl_world *world) {
    tl_lights *lights = tl_allocate_zeroed(&world->heap, 1, sizeof *lights);
    if (!lights) return NULL;
    lights->hooks = (tl_ray_layer){.note_tiles = note_tiles,
                                   .note_move = note_move,
                                   .update = tl_update_lights,
                                   .read = read_area,
                                   .read_cell = read_cell,
                                   .destroy = destroy};
    lights->world = world;
    lights->chunks.channels = world->desc.layers[TL_DYNAMIC].channels;
    world->ray_layers[TL_DYNAMIC] = &lights->hooks;
    return lights;
}

/* The lamps, their queue and their chains share one allocation. */
static bool double_capacity(tl_lights *lights) {
    enum { FIRST_CAPACITY = 16 };
    const size_t capacity = lights->capacity ? 2 * lights->capacity : FIRST_CAPACITY;
    const size_t each = sizeof(tl_lamp) + sizeof(tl_pending) + 2 * sizeof(uint32_t);
    tl_lamp *lamps = tl_allocate_zeroed(&lights->world->heap, capacity + 1, each);
    if (!lamps) return false;
    tl_pending *pending = (tl_pending *)(lamps + capacity + 1);
    if (lights->lamps) {
        memcpy(lamps, lights->lamps, (lights->capacity + 1) * sizeof *lamps);
        memcpy(pending, lights->pending, lights->pending_count * sizeof *pending);
    }
    tl_release(&lights->world->heap, lights->lamps);
    lights->lamps = lamps, lights->pending = pending, lights->chains = (uint32_t *)(pending + capacity);
    lights->capacity = capacity;
    tl_refile_lamps(lights);
    return true;
}

uint32_t tl_take_lamp(tl_world *world) {
    tl_lights *lights = tl_lights_of(world) ? tl_lights_of(world) : attach(world);
    if (!lights) return TL_NO_LAMP;
    uint32_t number = lights->first_unused;
    if (number != TL_NO_LAMP) lights->first_unused = lights->lamps[number].next;
    else if (lights->last_lamp < lights->capacity || double_capacity(lights)) number = ++lights->last_lamp;
    else return TL_NO_LAMP;
    lights->lamps[number] = (tl_lamp){.bucket.tier = -1, .generation = lights->lamps[number].generation + 1};
    lights->lamp_count++;
    return number;
}

void tl_return_lamp(tl_lights *lights, uint32_t number) {
    tl_lamp *lamp = &lights->lamps[number];
    tl_withdraw(lights, lamp);
    tl_unqueue_lamp(lights, lamp);
    tl_release_footprint(lights, lamp);
    lamp->reach = (tl_rect){0};
    tl_file_lamp(lights, number);
    lamp->generation++;
    lamp->next = lights->first_unused, lights->first_unused = number;
    lights->lamp_count--;
}
