#include "art/tiles.h"

#include <string.h>

enum { WRAP = SURFACE_SIDE - 1, MIDDLE = 1 << 4, SHADOW_DEPTH = 4 * DEPTH_UNIT };

static const pixel grass[] = {HEX(0xB4E660), HEX(0x7CC848), HEX(0x54A63E), HEX(0x367C3C)};
static const pixel lava[] = {HEX(0xB8401C), HEX(0xE8702C), HEX(0xFFA040), HEX(0xFFD060), HEX(0xFFFFB4)};

static int surface_x(const tile_job *job) { return (int)((unsigned)job->x * TILE & WRAP); }
static int surface_y(const tile_job *job) { return (int)((unsigned)job->y * TILE & WRAP); }
static pixel *row_of(const tile_job *job, int y) { return canvas_at(job->target, job->left, job->top + y); }
static grain grain_at(const tile_job *job, int x, int y) {
    return job->set->grains[(surface_y(job) + y) & WRAP][(surface_x(job) + x) & WRAP];
}

static void copy_surface(const tile_job *job, const pixel (*source)[SURFACE_SIDE]) {
    for (int y = 0; y < TILE; y++)
        memcpy(row_of(job, y), &source[surface_y(job) + y][surface_x(job)], TILE * sizeof(pixel));
}

/* The cell a few pixels away, in a direction that wanders. */
static cell frayed_cell(const tile_job *job, int x, int y) {
    const grain spot = grain_at(job, x, y);
    return job->near[(y + spot.shift_y + TILE) / TILE][(x + spot.shift_x + TILE) / TILE];
}

static bool is_built(int wall_id) { return wall_id == WALL_WINDOW || wall_id >= WALL_PLANK; }

static void paint_wall(const tile_job *job) {
    const int id = job->near[1][1].wall;
    copy_surface(job, job->set->walls[id]);
    bool uniform = true;
    for (int i = 0; i < 9; i++) uniform &= job->near[i / 3][i % 3].wall == id;
    if (uniform || id == WALL_NONE || is_built(id)) return;
    for (int y = 0; y < TILE; y++)
        for (int x = 0; x < TILE; x++) {
            const int other = frayed_cell(job, x, y).wall;
            if (!is_built(other)) row_of(job, y)[x] = job->set->walls[other][surface_y(job) + y][surface_x(job) + x];
        }
}

static void stamp(const tile_job *job, const pixel *art, int dy, unsigned flip) {
    canvas_stamp(job->target, job->left, job->top + dy, &(canvas){TILE, TILE, (pixel *)art}, flip);
}

static void paint_prop(const tile_job *job) {
    const int id = job->near[1][1].block;
    const bool grows = id == BLOCK_AMETHYST || id == BLOCK_AQUAMARINE || id == BLOCK_SPIKE;
    const bool hangs = grows && !is_solid(job->near[2][1].block) && is_solid(job->near[0][1].block);
    const bool mirrored = id >= BLOCK_AMETHYST && id <= BLOCK_RUBBLE && hash_at(job->x, 0, 30) & 1;
    stamp(job, job->set->props[id], 0, (hangs ? FLIP_Y : 0u) | (mirrored ? FLIP_X : 0u));
    if (id == BLOCK_TRUNK && is_solid(job->near[2][1].block))
        canvas_sketch(job->target, job->left, job->top + 5, "dWwwwddk dWwdwwdk Wwddwddk", (pixel){0});
}

static pixel liquid_color(const tile_job *job, int id, pixel behind, int x, int y, int below_surface) {
    const int drift = (int)fmod(job->time * (id == BLOCK_LAVA ? 3 : 5), 2 * SURFACE_SIDE);
    const int swirl = grain_at(job, x + drift, y).swirl + grain_at(job, x - drift + 23, y + drift / 2 + 31).swirl;
    if (id == BLOCK_LAVA) return lava[below_surface < 2 ? 4 - below_surface : clamp_int((swirl - 70) / 76, 0, 4)];
    if (below_surface == 0) return COLOR(0xE0F8FF);
    const bool glint = below_surface == 1 || (swirl > 330 && swirl < 362);
    return pixel_mix(behind, glint ? COLOR(0x8CDCFA) : COLOR(0x4CB8FF), 200);
}

/* Liquid also fills the gaps that rounded ground and props leave beside it. */
static void paint_liquid(const tile_job *job) {
    const cell(*near)[3] = job->near;
    const bool above = is_liquid(near[0][1].block);
    const int column = is_liquid(near[1][1].block) || above ? 1 : is_liquid(near[1][0].block) ? 0 : 2;
    const int id = is_liquid(near[1][column].block) ? near[1][column].block : near[0][1].block;
    if (!is_liquid(id) || near[1][1].block == BLOCK_AIR) return;
    const bool has_surface = !is_liquid(near[0][column].block) && !is_solid(near[0][column].block);
    for (int x = 0; x < TILE; x++) {
        const double along = (double)job->x * TILE + x, pace = id == BLOCK_LAVA ? 0.4 * job->time : job->time;
        const int level =
            has_surface ? (int)(2 + 0.7 * sin(along * 0.3 + pace * 2.4) + 0.5 * sin(along * 0.13 - pace * 1.7)) : -TILE;
        for (int y = 0; y < TILE; y++) {
            pixel *out = &row_of(job, y)[x];
            if (y >= level) *out = liquid_color(job, id, *out, x, y, y - level);
            else if (near[0][column].wall == WALL_NONE) *out = (pixel){0};
        }
    }
}

/* Bits for the cells that the outline flows round. Ground runs square into masonry. */
static int ground_bits(const tile_job *job) {
    const bool in_ground = is_ground(job->near[1][1].block);
    int bits = 0;
    for (int i = 0; i < 9; i++) {
        const int id = job->near[i / 3][i % 3].block;
        bits |= (in_ground ? is_solid(id) : is_ground(id)) << i;
    }
    return bits;
}

void tile_paint_back(const tile_job *job) {
    if (ground_bits(job) == NEIGHBOURHOODS - 1) return;
    paint_wall(job);
    if (is_prop(job->near[1][1].block)) paint_prop(job);
    paint_liquid(job);
}

static int ground_at(const tile_job *job, int x, int y) {
    const int row = y < TILE / 2 ? 0 : 2, column = x < TILE / 2 ? 0 : 2;
    const cell choices[] = {frayed_cell(job, x, y), job->near[1][1], job->near[row][1], job->near[1][column]};
    for (int i = 0; i < COUNT_OF(choices); i++)
        if (is_ground(choices[i].block)) return choices[i].block;
    return BLOCK_AIR;
}

static pixel ground_color(const tile_job *job, int x, int y, contour edge, pixel behind) {
    const int depth = edge.depth + grain_at(job, x, y).roughness;
    if (depth <= -SHADOW_DEPTH) return behind;
    const int id = ground_at(job, x, y);
    if (id == BLOCK_GRASS && edge.up > -30 && edge.depth < 100) {
        const int blade = (int)(hash_at(surface_x(job) + x, 0, 31) % 8),
                  turf = (46 + blade % 4 * 9) * (edge.up + 200) / 300;
        if (depth < 0 && edge.up > 60 && depth > (4 - blade) * 12) return grass[blade & 1];
        if (depth >= 0 && depth < turf) return grass[depth * COUNT_OF(grass) / turf];
        if (depth >= turf && depth < turf + DEPTH_UNIT) return COLOR(0x5E3A2C);
    }
    if (depth < 0 || id == BLOCK_AIR) {
        const bool on_wall = job->near[1][1].block == BLOCK_AIR || is_ground(job->near[1][1].block);
        return on_wall && depth < 0 ? pixel_darken(behind, depth > -SHADOW_DEPTH / 3       ? 150
                                                           : depth > -SHADOW_DEPTH * 2 / 3 ? 84
                                                                                           : 36)
                                    : behind;
    }
    const pixel color = job->set->blocks[id][surface_y(job) + y][surface_x(job) + x];
    if (depth >= 2 * DEPTH_UNIT) return color;
    if (edge.up > 20) return pixel_lighten(color, depth < DEPTH_UNIT ? 96 : 40);
    return depth < DEPTH_UNIT ? pixel_lighten(color, 36) : color;
}

static void paint_masonry(const tile_job *job) {
    const int id = job->near[1][1].block;
    copy_surface(job, job->set->blocks[id]);
    for (int i = 0; i < TILE; i++) {
        pixel *top = &row_of(job, 0)[i], *bottom = &row_of(job, TILE - 1)[i], *side = row_of(job, i);
        if (!is_solid(job->near[0][1].block)) *top = pixel_lighten(*top, 70);
        if (!is_solid(job->near[2][1].block)) *bottom = pixel_darken(*bottom, 110);
        if (!is_solid(job->near[1][0].block)) side[0] = pixel_darken(side[0], 80);
        if (!is_solid(job->near[1][2].block)) side[TILE - 1] = pixel_darken(side[TILE - 1], 110);
    }
}

void tile_paint_ground(const tile_job *job) {
    const int id = job->near[1][1].block, bits = ground_bits(job);
    bool uniform = bits & MIDDLE;
    for (int i = 0; i < 9; i++) uniform &= job->near[i / 3][i % 3].block == id;
    if (is_solid(id) && !is_ground(id)) paint_masonry(job);
    else if (uniform) copy_surface(job, job->set->blocks[id]);
    else if (bits)
        for (int y = 0; y < TILE; y++) {
            pixel *row = row_of(job, y);
            for (int x = 0; x < TILE; x++) row[x] = ground_color(job, x, y, job->set->contours[bits][y][x], row[x]);
        }
}

void tile_paint_growth(const tile_job *job) {
    const cell(*near)[3] = job->near;
    const uint32_t roll = hash_at(job->x, 0, 2558);
    if (near[1][1].block == BLOCK_CROWN) {
        const canvas crown = {CROWN_WIDTH, CROWN_HEIGHT, (pixel *)job->set->crowns[roll % CROWN_KINDS]};
        canvas_stamp(job->target, job->left + (TILE - CROWN_WIDTH) / 2, job->top - 34, &crown, 0);
    }
    const bool on_lawn = near[2][1].block == BLOCK_GRASS && is_solid(near[2][0].block) && is_solid(near[2][2].block);
    if (near[1][1].block == BLOCK_AIR && on_lawn && roll >> 8 & 3)
        stamp(job, job->set->plants[(roll >> 12) % PLANT_KINDS], 1, roll >> 20 & FLIP_X);
}
