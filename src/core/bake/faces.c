#include "bake/faces.h"

#include "bake/reach.h"
#include "base/compiler.h"
#include "rays/terrain.h"

/* Columns taken at once: with a neighbour on each side they fit a word. */
enum { STRIP = TL_CHUNK_SIDE / 2 };

/* Less than this cannot show, and its fourth power would be slow to work with. */
static const float FAINTEST = 1.0F / 4096;

typedef struct {
    const tl_world *world;
    float scale;      /* from direct light to what a white wall gives back */
    tl_chunk *direct; /* for the cells in hand; null if they are dark */
    int to_window_x, to_window_y;
} finder;

static tl_face face_at(const finder *find, int x, int y, tl_facing facing) {
    static const int TO_WALL[TL_FACINGS][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    tl_face face = {.keys = {(uint16_t)(TL_FACINGS * (y + find->to_window_y) + (int)facing),
                             (uint16_t)(TL_FACINGS * (x + find->to_window_x) + (int)(facing ^ 2))}};
    if (!find->direct || !tl_has_cell(find->direct->dirty, x, y)) return face;

    const tl_grid *grid = &find->world->grid;
    const size_t wall = tl_grid_cell(grid, tl_grid_run(grid, x + TO_WALL[facing][0], 1).x, y + TO_WALL[facing][1]);
    const tl_rgb rgb = tl_kind_of(&find->world->materials, grid->tiles[wall])->material.albedo;
    const int channels = tl_baked_channels(find->world);
    const float albedo[] = {channels == 1 ? tl_largest_channel(rgb) : rgb.r, rgb.g, rgb.b};
    for (int c = 0; c < channels; c++) {
        const float light = (float)tl_direct_of(find->direct)[tl_chunk_offset(c, x, y)] * find->scale * albedo[c];
        const float shown = light < FAINTEST ? 0 : light;
        face.power[c] = shown * shown * (shown * shown);
    }
    return face;
}

static size_t find_in_strip(const finder *find, tl_rect cells, tl_face *faces, size_t count) {
    uint64_t walls[TL_CHUNK_SIDE + 2];
    if (!tl_copy_bits(&find->world->grid, TL_BLOCKERS, tl_grow(cells, 1), walls)) return count;
    for (int row = 0; row < cells.height; row++) {
        const uint64_t here = walls[row + 1], open = ~here >> 1 & ((UINT64_C(1) << cells.width) - 1);
        /* Two facings to a word, which halves the loops whose ends cannot be foreseen. */
        const uint64_t pairs[] = {(open & here) | (open & here >> 2) << STRIP,
                                  (open & walls[row] >> 1) | (open & walls[row + 2] >> 1) << STRIP};
        for (int pair = 0; pair < 2; pair++)
            for (uint64_t bits = pairs[pair]; bits; bits &= bits - 1, count++) {
                if (!faces) continue;
                const int bit = tl_lowest_bit(bits);
                faces[count] = face_at(find, cells.x + bit % STRIP, cells.y + row, (tl_facing)(2 * pair + bit / STRIP));
            }
    }
    return count;
}

size_t tl_find_faces(const tl_world *world, const tl_basis *basis, tl_rect window, tl_face *faces) {
    size_t count = 0;
    for (tl_walk walk = tl_walk_over(&world->grid, window); tl_walk_on(&walk);) {
        const tl_rect cells = walk.cells;
        const finder find = {world, basis->desc.reflectivity / TL_FULL_DIRECT, tl_walk_chunk(&walk, &basis->direct),
                             walk.x - cells.x - window.x, -window.y};
        for (int x = cells.x; x < tl_right(cells); x += STRIP)
            count = find_in_strip(&find, tl_intersect(cells, (tl_rect){x, cells.y, STRIP, cells.height}), faces, count);
    }
    return count;
}

void tl_sort_faces(const tl_face *faces, size_t count, tl_axis axis, int key_count, tl_face *sorted, uint32_t *starts) {
    memset(starts, 0, (size_t)(key_count + 2) * sizeof *starts);
    for (size_t i = 0; i < count; i++) starts[faces[i].keys[axis] + 2]++;
    for (int key = 2; key < key_count + 2; key++) starts[key] += starts[key - 1];
    for (size_t i = 0; i < count; i++) sorted[starts[faces[i].keys[axis] + 1]++] = faces[i];
}
