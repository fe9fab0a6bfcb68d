#include "world/sculpt.h"

#include "world/noise.h"

static bool stroke_covers(const stroke *line, float x, float y) {
    const float dx = line->x1 - line->x0, dy = line->y1 - line->y0;
    const float along = ((x - line->x0) * dx + (y - line->y0) * dy) / (dx * dx + dy * dy + 1e-6f);
    const float t = fminf(fmaxf(along, 0), 1), radius = blend(line->radius0, line->radius1, t);
    const float roughness = fminf(0.9f, radius * 0.3f) * noise_tiled(x / 2.7f, y / 2.7f, 64, 64, 5);
    return hypotf(x - line->x0 - t * dx, y - line->y0 - t * dy) < radius + roughness;
}

void sculpt_strokes(site at, const stroke *strokes, int count) {
    for (const stroke *line = strokes; line < strokes + count; line++) {
        const float reach = fmaxf(line->radius0, line->radius1) + 2;
        const int left = (int)(fminf(line->x0, line->x1) - reach), right = (int)(fmaxf(line->x0, line->x1) + reach);
        const int top = (int)(fminf(line->y0, line->y1) - reach), bottom = (int)(fmaxf(line->y0, line->y1) + reach);
        for (int y = top; y <= bottom; y++)
            for (int x = left; x <= right; x++)
                if (chunk_holds(at.part, at.x + x, at.y + y) && stroke_covers(line, (float)x, (float)y))
                    chunk_put(at.part, at.x + x, at.y + y, (int)line->fill);
    }
}

void sculpt_props(site at, const placement *props, int count) {
    for (const placement *prop = props; prop < props + count; prop++) {
        const int x = at.x + prop->x, step = prop->settles == DROPS ? 1 : prop->settles == RISES ? -1 : 0;
        int y = at.y + prop->y;
        while (step && chunk_holds(at.part, x, y) && !is_solid(chunk_block(at.part, x, y + step))) y += step;
        chunk_put(at.part, x, y, (int)prop->id);
    }
}

void sculpt_pour(site at, tl_rect area, block liquid) {
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) chunk_put_in_air(at.part, at.x + x, at.y + y, (int)liquid);
}

/* A space leaves the cell alone, '.' is an empty room and 'o' a window. */
static const uint8_t legend[128] = {
    ['#'] = BLOCK_BRICK,       ['='] = BLOCK_PLANK,      ['^'] = BLOCK_ROOF,  ['R'] = BLOCK_GLASS_RED,
    ['G'] = BLOCK_GLASS_GREEN, ['B'] = BLOCK_GLASS_BLUE, ['i'] = BLOCK_TORCH, ['L'] = BLOCK_LAMP,
    ['*'] = BLOCK_ORB,         ['|'] = BLOCK_POST,       ['-'] = BLOCK_BEAM,  [':'] = BLOCK_CHAIN,
    ['f'] = BLOCK_FENCE,       ['b'] = BLOCK_BARREL,     ['k'] = BLOCK_BOOKS, ['t'] = BLOCK_TABLE,
};

void sculpt_building(site at, int x, int y, const char *const *rows, int count, wall behind) {
    chunk *part = at.part;
    for (int row = 0; row < count; row++)
        for (int column = 0; rows[row][column]; column++) {
            const int letter = rows[row][column] & 127, id = legend[letter];
            const int world_x = at.x + x + column, world_y = at.y + y + row;
            if (letter == ' ' || !chunk_holds(part, world_x, world_y)) continue;
            chunk_put(part, world_x, world_y, id);
            if (behind != WALL_NONE && id != BLOCK_ROOF && !is_glass(id))
                part->wall[world_y - part->y][world_x - part->x] = (uint8_t)(letter == 'o' ? WALL_WINDOW : behind);
        }
}

void sculpt_tree(site at, int x, int y, int height) {
    x += at.x, y += at.y;
    for (int up = 0; up < height; up++) chunk_put(at.part, x, y - up, BLOCK_TRUNK);
    chunk_put(at.part, x, y - height, BLOCK_CROWN);
    for (int dy = -2; dy <= 1; dy++)
        for (int dx = -2; dx <= 2; dx++)
            if (dy > -2 || dx * dx < 4) chunk_put_in_air(at.part, x + dx, y - height + dy, BLOCK_LEAVES);
}

float sculpt_profile(const float (*points)[2], int count, float x) {
    int next = 1;
    while (next < count - 1 && points[next][0] < x) next++;
    return blend(points[next - 1][1], points[next][1], ease(points[next - 1][0], points[next][0], x));
}
