#include "bake/reference.h"

#include <math.h>
#include <stdlib.h>

#include "lights/ray_reference.h"

typedef struct {
    double c[3];
} light;

static const double TURN = 6.283185307179586;
static const int SIDES[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static light light_of(tl_rgb color) { return (light){{color.r, color.g, color.b}}; }
static double largest_of(light l) { return fmax(l.c[0], fmax(l.c[1], l.c[2])); }

static tl_rgb grey(double value) { return (tl_rgb){(float)value, (float)value, (float)value}; }

static void add_scaled(light *sum, light more, double scale) {
    for (int c = 0; c < 3; c++) sum->c[c] += more.c[c] * scale;
}

static void raise_to(light *most, light other) {
    for (int c = 0; c < 3; c++) most->c[c] = fmax(most->c[c], other.c[c]);
}

/* Null outside the world. */
static light *cell_of(const ray_map *map, light *cells, int x, int y) {
    const tl_rect b = map->bounds;
    x -= b.x, y -= b.y;
    if (map->wrap_x) x = (x % b.width + b.width) % b.width;
    return x >= 0 && x < b.width && y >= 0 && y < b.height ? &cells[y * b.width + x] : NULL;
}

/* The copy of column `x` that is nearest to `near`, in a world that repeats. */
static int nearest_copy(const ray_map *map, int x, double near) {
    const int width = map->bounds.width;
    return map->wrap_x ? x - width * (int)floor((x + 0.5 - near) / width + 0.5) : x;
}

/* 0 for an opaque cell, unless it holds the point. */
static light passed_to_open(const ray_map *map, double px, double py, int x, int y, int softness) {
    light mean = {0};
    if (ray_is_opaque(map, x, y) && (floor(px) != x || floor(py) != y)) return mean;
    for (int j = 0; j < softness; j++)
        for (int i = 0; i < softness; i++)
            add_scaled(&mean,
                       light_of(ray_passed_to_point(map, px, py, x + (i + 0.5) / softness, y + (j + 0.5) / softness)),
                       1.0 / (softness * softness));
    return mean;
}

static light passed_to(const ray_map *map, double px, double py, int x, int y, int softness) {
    if (!ray_is_opaque(map, x, y)) return passed_to_open(map, px, py, x, y, softness);
    light most = {0};
    for (int i = 0; i < 4; i++)
        raise_to(&most, passed_to_open(map, px, py, x + SIDES[i][0], y + SIDES[i][1], softness));
    return most;
}

static light seen_from(const ray_map *map, tl_rect area, int points, int x, int y, int softness) {
    const double left = area.x, top = area.y, right = left + area.width, bottom = top + area.height, in = 1e-3;
    const double cx = x + 0.5, cy = y + 0.5;
    const struct {
        double ahead, x0, y0, x1, y1, inward_x, inward_y; /* `ahead` is how far the cell is before the side */
    } sides[] = {{top - cy, left, top, right, top, 0, in},
                 {cy - bottom, left, bottom, right, bottom, 0, -in},
                 {left - cx, left, top, left, bottom, in, 0},
                 {cx - right, right, top, right, bottom, -in, 0}};
    const bool is_ring = map->wrap_x && area.width == map->bounds.width;
    light sum = {0}, mean = {0};
    double widths = 0;
    for (int s = 0; s < 4; s++) {
        if (sides[s].ahead < 0) continue;
        const double between = atan2(sides[s].y0 - cy, sides[s].x0 - cx) - atan2(sides[s].y1 - cy, sides[s].x1 - cx);
        const double width = fabs(remainder(between, TURN));
        widths += width;
        for (int i = 0; i < points; i++) {
            const double along = (i + 0.5) / points;
            const double px = sides[s].x0 + along * (sides[s].x1 - sides[s].x0) + sides[s].inward_x;
            const double py = sides[s].y0 + along * (sides[s].y1 - sides[s].y0) + sides[s].inward_y;
            add_scaled(&sum, passed_to(map, px, py, is_ring ? nearest_copy(map, x, px) : x, y, softness),
                       width / points);
        }
    }
    if (widths == 0) return (light){{1, 1, 1}};
    add_scaled(&mean, sum, 1 / widths);
    return mean;
}

static light direct_at(const ray_map *map, const level *l, int cell_x, int y, int softness) {
    const bool is_mono = l->world.layers[TL_BAKED].channels == 1;
    light sum = {0}, scaled = {0};
    for (size_t i = 0; i < l->bake.emitter_count; i++) {
        const tl_emitter *emitter = &l->bake.emitters[i];
        tl_rect area = emitter->area;
        if (map->wrap_x && area.width > map->bounds.width) area.width = map->bounds.width;
        const int x = nearest_copy(map, cell_x, area.x + area.width / 2.0 + 0.25);
        const double dx = fmax(0, fmax(area.x - (x + 0.5), x + 0.5 - area.x - area.width));
        const double dy = fmax(0, fmax(area.y - (y + 0.5), y + 0.5 - area.y - area.height));
        const double distance = sqrt(dx * dx + dy * dy), left = distance == 0 ? 1 : 1 - distance / emitter->reach;
        if (left <= 0) continue;
        const double decay = l->bake.decay == TL_CURVE_GEOMETRIC ? (pow(32, left) - 1) / 31 : left;
        const light color = light_of(is_mono ? grey(largest_of(light_of(emitter->color))) : emitter->color);
        const light seen = seen_from(map, area, l->bake.penumbra, x, y, softness);
        for (int c = 0; c < 3; c++) sum.c[c] += color.c[c] * seen.c[c] * decay;
    }
    add_scaled(&scaled, sum, 1 / fmax(1, largest_of(sum)));
    return scaled;
}

/* What the first face along (dx, dy) gives back to a cell's centre. */
static light look_along(const ray_map *map, const tl_bake_desc *bake, light *direct, int x, int y, double dx,
                        double dy) {
    light back = {0};
    for (int columns = 0, rows = 0;;) {
        const light *before = cell_of(map, direct, x, y);
        const double to_column = (columns + 0.5) / fabs(dx), to_row = (rows + 0.5) / fabs(dy);
        const double distance = to_column < to_row ? to_column : to_row;
        if (!before || distance >= bake->bounce_reach) return back;
        if (to_column < to_row) x += dx > 0 ? 1 : -1, columns++;
        else y += dy > 0 ? 1 : -1, rows++;
        if (!ray_is_opaque(map, x, y)) continue;
        const light albedo = light_of(ray_material(map, x, y)->albedo);
        for (int c = 0; c < 3; c++)
            back.c[c] = before->c[c] * albedo.c[c] * bake->reflectivity * (1 - distance / bake->bounce_reach);
        return back;
    }
}

static light bounce_at(const ray_map *map, const tl_bake_desc *bake, light *direct, const double *rays, int count,
                       int x, int y) {
    light sum = {0};
    for (int i = 0; i < count; i++) {
        const light back = look_along(map, bake, direct, x, y, rays[2 * i], rays[2 * i + 1]);
        for (int c = 0; c < 3; c++) sum.c[c] += back.c[c] * back.c[c] * back.c[c] * back.c[c];
    }
    for (int c = 0; c < 3; c++) sum.c[c] = sqrt(sqrt(sum.c[c] / count));
    return sum;
}

/* `bounce` is 0 in opaque cells. */
static light from_open_sides(const ray_map *map, light *bounce, int x, int y) {
    light most = {0};
    for (int i = 0; i < 4; i++) {
        const light *side = cell_of(map, bounce, x + SIDES[i][0], y + SIDES[i][1]);
        if (side) raise_to(&most, *side);
    }
    return most;
}

static uint8_t level_of(const level *l, double brightness) {
    if (l->bake.twelve_bit) brightness = fmin(15, floor((round(255 * brightness) + 8) / 16)) * 17 / 255;
    return (uint8_t)lround(brightness * l->world.layers[TL_BAKED].max_level);
}

uint8_t *reference_bake(const level *l, int rays, int softness) {
    const int channels = l->world.layers[TL_BAKED].channels;
    tl_material materials[LEVEL_TILES];
    for (int i = 0; i < LEVEL_TILES; i++) {
        tl_material *m = &materials[i];
        *m = l->materials[i];
        if (channels == 3) continue;
        m->absorb = grey(fminf(m->absorb.r, fminf(m->absorb.g, m->absorb.b)));
        m->albedo = grey(largest_of(light_of(m->albedo)));
    }
    double *directions = must_allocate(2 * (size_t)rays, sizeof *directions);
    for (int i = 0; i < rays; i++)
        directions[2 * i] = cos(TURN * (i + 0.5) / rays), directions[2 * i + 1] = sin(TURN * (i + 0.5) / rays);

    const tl_rect b = l->bounds;
    const ray_map map = {b, l->world.wrap_x, l->tiles, materials};
    const int count = b.width * b.height;
    light *direct = must_allocate((size_t)count, sizeof *direct),
          *bounce = must_allocate((size_t)count, sizeof *bounce);
    uint8_t *levels = must_allocate((size_t)count, (size_t)channels);
    for (int i = 0; i < count; i++) direct[i] = direct_at(&map, l, b.x + i % b.width, b.y + i / b.width, softness);
    for (int i = 0; l->bake.reflectivity > 0 && i < count; i++) {
        const int x = b.x + i % b.width, y = b.y + i / b.width;
        if (!ray_is_opaque(&map, x, y)) bounce[i] = bounce_at(&map, &l->bake, direct, directions, rays, x, y);
    }
    for (int i = 0; i < count; i++) {
        const int x = b.x + i % b.width, y = b.y + i / b.width;
        light total = direct[i];
        add_scaled(&total, ray_is_opaque(&map, x, y) ? from_open_sides(&map, bounce, x, y) : bounce[i],
                   1 - largest_of(direct[i]));
        for (int c = 0; c < channels; c++) levels[c * count + i] = level_of(l, total.c[c]);
    }
    free(bounce);
    free(direct);
    free(directions);
    return levels;
}
