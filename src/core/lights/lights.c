/* The public calls: they check a light, work out what it can reach, and queue it. */
#include <float.h>

#include "base/check.h"
#include "lights/buckets.h"
#include "lights/cone.h"
#include "lights/layer.h"

static tl_result check_light(const tl_light *light) {
    TL_REQUIRE(light);
    TL_TRY(tl_check_range("light.x", light->x, -DBL_MAX, DBL_MAX));
    TL_TRY(tl_check_range("light.y", light->y, -DBL_MAX, DBL_MAX));
    TL_TRY(tl_check_limit("light.radius", light->radius, 0, TL_MAX_RADIUS));
    TL_TRY(tl_check_color("light.color", light->color, FLT_MAX));
    TL_TRY(tl_check_range("light.direction", light->direction, -FLT_MAX, FLT_MAX));
    return tl_check_range("light.cone", light->cone, 0, FLT_MAX);
}

static tl_result check_id(const tl_world *world, tl_light_id id) {
    TL_REQUIRE(world);
    const tl_lights *lights = tl_lights_of(world);
    if (lights && id.index <= lights->last_lamp && id.generation % 2 &&
        lights->lamps[id.index].generation == id.generation)
        return TL_OK;
    TL_TRY(tl_check_channel(world, TL_DYNAMIC, 0));
    return tl_fail(
        TL_ERROR_ARGUMENT,
        "id is {%lu, %lu}, which is stale or no light; it must come from tl_light_add and not yet be removed",
        (unsigned long)id.index, (unsigned long)id.generation);
}

/* The cells whose centres lie within these distances of the light. */
static tl_rect cells_within(const tl_light *light, double left, double up, double right, double down) {
    return tl_between(tl_floor(light->x - left + 0.5), tl_floor(light->y - up + 0.5), -tl_floor(0.5 - light->x - right),
                      -tl_floor(0.5 - light->y - down));
}

/* How far the cone extends along a direction, given the cosine and sine of its angle from the axis. */
static double extent(const tl_light *light, const tl_cone *cone, float cosine, float sine) {
    const float at_edge = cosine * cone->cosine + fabsf(sine) * cone->sine;
    return cosine >= cone->cosine ? light->radius : at_edge > 0 ? light->radius * at_edge : 0;
}

static tl_rect reach_of(const tl_light *light) {
    const double farthest = (double)TL_MAX_COORDINATE + 2 * TL_MAX_RADIUS;
    if (fabs(light->x) > farthest || fabs(light->y) > farthest) return (tl_rect){0};
    const tl_rect disc = cells_within(light, light->radius, light->radius, light->radius, light->radius);
    if (!tl_has_cone(light)) return disc;
    const tl_cone cone = tl_cone_of(light);
    const tl_rect wedge = cells_within(
        light, extent(light, &cone, -cone.axis_x, cone.axis_y), extent(light, &cone, -cone.axis_y, cone.axis_x),
        extent(light, &cone, cone.axis_x, cone.axis_y), extent(light, &cone, cone.axis_y, cone.axis_x));
    return tl_intersect(disc, tl_grow(wedge, 1 + TL_SWEEP_MARGIN));
}

static double wrapped(const tl_grid *grid, double x) {
    const double width = grid->bounds.width;
    if (!grid->wrap_x || (x >= 0 && x < width)) return x;
    return fmod(fmod(x, width) + width, width);
}

static void set_color(tl_lamp *lamp, tl_rgb color) {
    float peak = color.r > color.g ? color.r : color.g;
    peak = peak > color.b ? peak : color.b;
    const float scale = peak > TL_BRIGHTEST ? TL_BRIGHTEST / peak : 1;
    lamp->peak = peak * scale;
    lamp->color[0] = color.r * scale, lamp->color[1] = color.g * scale, lamp->color[2] = color.b * scale;
}

static void set_light(tl_lights *lights, uint32_t number, const tl_light *light) {
    tl_lamp *lamp = &lights->lamps[number];
    const tl_light *old = &lamp->light;
    const double x = wrapped(&lights->world->grid, light->x);
    const bool same_shape = x == old->x && light->y == old->y && light->radius == old->radius &&
                            light->cone == old->cone && (light->direction == old->direction || !tl_has_cone(light)) &&
                            light->ignores_walls == old->ignores_walls;
    if (same_shape && light->color.r == old->color.r && light->color.g == old->color.g &&
        light->color.b == old->color.b)
        return;
    lamp->light = *light;
    lamp->light.x = x;
    set_color(lamp, light->color);
    if (!same_shape) {
        lamp->reach = reach_of(&lamp->light);
        tl_file_lamp(lights, number);
    }
    tl_queue_lamp(lights, lamp, same_shape);
}

tl_result tl_light_add(tl_world *world, const tl_light *light, tl_light_id *id) {
    TL_REQUIRE(world);
    TL_REQUIRE(id);
    TL_TRY(tl_check_channel(world, TL_DYNAMIC, 0));
    TL_TRY(check_light(light));
    if (tl_lights_of(world) && tl_lights_of(world)->lamp_count == TL_MAX_LIGHTS)
        return tl_fail(TL_ERROR_LIMIT, "the world has %d lights, which is the most allowed", TL_MAX_LIGHTS);
    const uint32_t number = tl_take_lamp(world);
    if (number == TL_NO_LAMP) return TL_ERROR_MEMORY;
    set_light(tl_lights_of(world), number, light);
    *id = (tl_light_id){number, tl_lights_of(world)->lamps[number].generation};
    return TL_OK;
}

tl_result tl_light_set(tl_world *world, tl_light_id id, const tl_light *light) {
    TL_TRY(check_id(world, id));
    TL_TRY(check_light(light));
    set_light(tl_lights_of(world), id.index, light);
    return TL_OK;
}

tl_result tl_light_remove(tl_world *world, tl_light_id id) {
    TL_TRY(check_id(world, id));
    tl_return_lamp(tl_lights_of(world), id.index);
    return TL_OK;
}
