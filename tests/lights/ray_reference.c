#include "lights/ray_reference.h"

#include <math.h>

typedef struct {
    int x, y;
} cell;

const tl_material *ray_material(const ray_map *map, int x, int y) {
    static const tl_material OUTSIDE;
    const tl_rect bounds = map->bounds;
    x -= bounds.x, y -= bounds.y;
    if (map->wrap_x) x = (x % bounds.width + bounds.width) % bounds.width;
    if (x < 0 || y < 0 || x >= bounds.width || y >= bounds.height) return &OUTSIDE;
    return &map->materials[map->tiles[y * bounds.width + x]];
}

bool ray_is_opaque(const ray_map *map, int x, int y) {
    const tl_material *material = ray_material(map, x, y);
    return material->casts_shadow || (material->absorb.r == 1 && material->absorb.g == 1 && material->absorb.b == 1);
}

/* A point on a wall's face is outside the wall. */
static cell holder_of(const ray_map *map, double x, double y) {
    const cell own = {(int)floor(x), (int)floor(y)};
    for (int up = 0; up <= (own.y == y); up++)
        for (int left = 0; left <= (own.x == x); left++)
            if (!ray_is_opaque(map, own.x - left, own.y - up)) return (cell){own.x - left, own.y - up};
    return own;
}

static bool stops_light(const ray_map *map, cell holder, int x, int y) {
    return (x != holder.x || y != holder.y) && ray_is_opaque(map, x, y);
}

/* The share of the line at which it leaves column or row `at`. */
static double leaves_at(int at, double from, double change) {
    return change == 0 ? INFINITY : (at + (change > 0) - from) / change;
}

tl_rgb ray_passed_to_point(const ray_map *map, double from_x, double from_y, double to_x, double to_y) {
    const double dx = to_x - from_x, dy = to_y - from_y, length = sqrt(dx * dx + dy * dy);
    const int step_x = dx > 0 ? 1 : -1, step_y = dy > 0 ? 1 : -1;
    const cell holder = holder_of(map, from_x, from_y), goal = {(int)floor(to_x), (int)floor(to_y)};
    double r = 1, g = 1, b = 1, done = 0;
    for (cell at = holder; (at.x != goal.x || at.y != goal.y) && done < 1;) {
        if (stops_light(map, holder, at.x, at.y)) return (tl_rgb){0, 0, 0};
        const double across = leaves_at(at.x, from_x, dx), down = leaves_at(at.y, from_y, dy);
        const double next = across < down ? across : down;
        if (!ray_is_opaque(map, at.x, at.y)) {
            const tl_rgb absorb = ray_material(map, at.x, at.y)->absorb;
            const double inside = (next - done) * length;
            r -= absorb.r * inside, g -= absorb.g * inside, b -= absorb.b * inside;
        }
        done = next;
        const bool at_corner = fabs(across - down) < 1e-12;
        if (at_corner && stops_light(map, holder, at.x + step_x, at.y) && stops_light(map, holder, at.x, at.y + step_y))
            return (tl_rgb){0, 0, 0};
        if (at_corner || across < down) at.x += step_x;
        if (at_corner || down < across) at.y += step_y;
    }
    return (tl_rgb){r > 0 ? (float)r : 0, g > 0 ? (float)g : 0, b > 0 ? (float)b : 0};
}

tl_rgb ray_passed(const ray_map *map, double from_x, double from_y, int x, int y) {
    const cell holder = holder_of(map, from_x, from_y);
    if (!stops_light(map, holder, x, y)) return ray_passed_to_point(map, from_x, from_y, x + 0.5, y + 0.5);
    const cell sides[] = {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}};
    tl_rgb most = {0, 0, 0};
    for (int i = 0; i < 4; i++) {
        if (stops_light(map, holder, sides[i].x, sides[i].y)) continue;
        const tl_rgb side = ray_passed_to_point(map, from_x, from_y, sides[i].x + 0.5, sides[i].y + 0.5);
        most = (tl_rgb){fmaxf(most.r, side.r), fmaxf(most.g, side.g), fmaxf(most.b, side.b)};
    }
    return most;
}
