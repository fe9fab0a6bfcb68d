#include "play/fireflies.h"

#include "art/pixels.h"
#include "level/io/memory.h"

#define SPEED 1.7f /* tiles a second */
#define RADIUS 3.2f

enum { CEILING = 9 /* tiles above the ground at which they are released */, TRIES = 60 };

static int block_at(const terrain *land, point at) { return terrain_at(land, floor_int(at.x), floor_int(at.y)).block; }

static bool is_open(const terrain *land, point at) {
    return !is_solid(block_at(land, at)) && !is_liquid(block_at(land, at));
}

static bool has_ground_below(const terrain *land, point at, int within) {
    for (int down = 1; down <= within; down++)
        if (!is_open(land, (point){at.x, at.y + down})) return true;
    return false;
}

void swarm_release(swarm *all, const terrain *land, camera view) {
    const double width = fmin(1.4 * view.width, 400), height = fmin(1.2 * view.height, 240);
    const point corner = {view.x + (view.width - width) / 2, view.y + (view.height - height) / 2};
    for (int i = 0; i < FIREFLY_COUNT; i++) {
        firefly *fly = &all->flies[i];
        *fly = (firefly){.heading = TAU * chance_at(i, 0, 100)};
        for (int try = 0; try < TRIES; try++) {
            fly->at = (point){corner.x + width * chance_at(i, try, 101), corner.y + height * chance_at(i, try, 102)};
            if (is_open(land, fly->at) && has_ground_below(land, fly->at, 2 + i % CEILING)) break;
        }
    }
    all->count = FIREFLY_COUNT;
}

void swarm_fly(swarm *all, const terrain *land, double time, float seconds) {
    for (int i = 0; i < all->count; i++) {
        firefly *fly = &all->flies[i];
        fly->heading += 4 * noise_line(time * 0.9 + i * 0.37, (uint32_t)i) * seconds;
        const point next = {fly->at.x + cosf(fly->heading) * SPEED * seconds,
                            fly->at.y + sinf(fly->heading) * SPEED * 0.6f * seconds};
        if (is_open(land, next) || !is_open(land, fly->at)) fly->at = next;
        else fly->heading += 2.4f;
        fly->brightness = 0.1f + 0.9f * ease(-0.1f, 0.9f, noise_line(time * 0.8 + i * 0.61, (uint32_t)i + 5000));
    }
}

static rgba color_of(int index, float strength) {
    return index % 7 == 0 ? (rgba){0.3f, 1, 0.8f, strength} : (rgba){index % 2 ? 0.9f : 0.62f, 1, 0.22f, strength};
}

tl_result swarm_shine(const swarm *all, light_list *lights, tl_world *world) {
    for (int i = 0; i < all->count; i++) {
        const firefly *fly = &all->flies[i];
        const rgba color = color_of(i, 0.2f * fly->brightness);
        const tl_light light = {
            fly->at.x, fly->at.y, RADIUS, {color.r * color.a, color.g * color.a, color.b * color.a}};
        TRY(light_list_put(lights, world, &light));
    }
    return TL_OK;
}

void swarm_draw(const swarm *all, sprite_batch *sprites, texture halo) {
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < all->count; i++) {
            const firefly *fly = &all->flies[i];
            const float side = pass ? 1.0f / TILE : 1.3f * fly->brightness;
            sprites_draw(sprites,
                         &(sprite){fly->at.x - side / 2, fly->at.y - side / 2, side, side, pass ? (texture){0} : halo,
                                   .tint = color_of(i, fly->brightness * (pass ? 1 : 0.6f)), .blend = BLEND_ADD});
        }
}
