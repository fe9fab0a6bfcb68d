#include "world/terrain.h"

#include <limits.h>
#include <stdlib.h>

#include "level/io/memory.h"
#include "world/noise.h"

/* Tile 0, which every new cell has, stands for land that is not loaded yet. It lets no sky in. */
static tl_tile tile_of(int block_id) { return (tl_tile)(block_id + 1); }
static const tl_material unloaded = {.absorb = {1, 1, 1}};

static tl_result out_of_memory(void) {
    tl_fail(TL_ERROR_MEMORY, "there is not enough memory for the terrain");
    return TL_ERROR_MEMORY;
}

static int chunk_count(tl_rect bounds) { return bounds.width / CHUNK_SIDE * (bounds.height / CHUNK_SIDE); }

static bool in_bounds(const terrain *land, int x, int y) {
    const tl_rect bounds = land->bounds;
    return x >= bounds.x && x < bounds.x + bounds.width && y >= bounds.y && y < bounds.y + bounds.height;
}

static chunk **slot_at(const terrain *land, int x, int y) {
    const unsigned column = (unsigned)(x - land->bounds.x) / CHUNK_SIDE,
                   row = (unsigned)(y - land->bounds.y) / CHUNK_SIDE;
    return &land->grid[row * ((unsigned)land->bounds.width / CHUNK_SIDE) + column];
}

static chunk **find_kept(const terrain *land, int x, int y) {
    for (int i = 0; i < land->kept_count; i++)
        if (chunk_holds(land->kept[i], x, y)) return &land->kept[i];
    return NULL;
}

static void generate_at(const terrain *land, chunk *out, int x, int y) {
    out->x = x, out->y = y, out->edited = out->sent = false;
    land->generate(out);
}

static tl_result send_chunk(tl_world *world, chunk *part) {
    tl_tile tiles[CHUNK_SIDE][CHUNK_SIDE];
    bool covered[CHUNK_SIDE][CHUNK_SIDE];
    for (int y = 0; y < CHUNK_SIDE; y++)
        for (int x = 0; x < CHUNK_SIDE; x++)
            tiles[y][x] = tile_of(part->block[y][x]), covered[y][x] = hides_sky(part->wall[y][x]);
    const tl_rect area = {part->x, part->y, CHUNK_SIDE, CHUNK_SIDE};
    TRY(tl_set_tiles(world, area, tiles[0], CHUNK_SIDE));
    TRY(tl_set_backdrops(world, area, covered[0], CHUNK_SIDE));
    part->sent = true;
    return TL_OK;
}

/* Marks the columns that a chunk shades, and says whether all are now marked. */
static bool mark_shaded(const chunk *part, bool *blocked) {
    bool all = true;
    for (int x = 0; x < CHUNK_SIDE; x++) {
        for (int y = 0; y < CHUNK_SIDE && !blocked[x]; y++) blocked[x] = block_shades(part->block[y][x]);
        all &= blocked[x];
    }
    return all;
}

/* Tells the world where the land above its top row hides the sky. */
static tl_result send_sky_blocked(const terrain *land, int x) {
    bool blocked[CHUNK_SIDE] = {false}, all = false;
    for (int i = 0; i < land->kept_count; i++)
        if (land->kept[i]->x == x && land->kept[i]->y < land->bounds.y) all = mark_shaded(land->kept[i], blocked);
    for (int y = land->top; y < land->bounds.y && !all; y += CHUNK_SIDE) {
        if (find_kept(land, x, y)) continue;
        chunk above;
        generate_at(land, &above, x, y);
        all = mark_shaded(&above, blocked);
    }
    return tl_set_sky_blocked(land->world, x, CHUNK_SIDE, blocked);
}

/* Gives an empty slot its chunk, as the player left it or fresh. */
static tl_result fill_slot(terrain *land, int x, int y) {
    chunk **slot = slot_at(land, x, y), **kept = find_kept(land, x, y);
    *slot = kept ? *kept : malloc(sizeof(chunk));
    if (!*slot) return out_of_memory();
    if (kept) *kept = land->kept[--land->kept_count];
    else generate_at(land, *slot, x, y);
    (*slot)->sent = false;
    return TL_OK;
}

/* What a move brings in is at one end of a column. */
static bool is_loaded(const terrain *land, int x) {
    const chunk *first = *slot_at(land, x, land->bounds.y),
                *last = *slot_at(land, x, land->bounds.y + land->bounds.height - 1);
    return first && first->sent && last && last->sent;
}

tl_result terrain_load(terrain *land, int left, int right) {
    const tl_rect bounds = land->bounds;
    const int first = max_int(bounds.x, floor_div(left, CHUNK_SIDE) * CHUNK_SIDE);
    for (int x = first; x <= right && x < bounds.x + bounds.width; x += CHUNK_SIDE) {
        if (is_loaded(land, x)) continue;
        for (int y = bounds.y; y < bounds.y + bounds.height; y += CHUNK_SIDE) {
            chunk **slot = slot_at(land, x, y);
            if (!*slot) TRY(fill_slot(land, x, y));
            if (land->world && !(*slot)->sent) TRY(send_chunk(land->world, *slot));
        }
        if (land->world) TRY(send_sky_blocked(land, x));
    }
    return TL_OK;
}

tl_result terrain_load_next(terrain *land, int x) {
    int nearest = INT_MAX;
    for (int middle = land->bounds.x + CHUNK_SIDE / 2; middle < land->bounds.x + land->bounds.width;
         middle += CHUNK_SIDE)
        if (!is_loaded(land, middle) && abs(middle - x) < abs(nearest)) nearest = middle - x;
    return nearest == INT_MAX ? TL_OK : terrain_load(land, x + nearest, x + nearest);
}

tl_result terrain_open(terrain *land) {
    land->grid = calloc((size_t)chunk_count(land->bounds), sizeof(chunk *));
    return land->grid ? TL_OK : out_of_memory();
}

void terrain_close(terrain *land) {
    for (int i = 0; land->grid && i < chunk_count(land->bounds); i++) free(land->grid[i]);
    for (int i = 0; i < land->kept_count; i++) free(land->kept[i]);
    free(land->grid);
    free(land->kept);
    tl_world_destroy(land->world);
    *land = (terrain){0};
}

tl_result terrain_light(terrain *land, tl_world_desc desc) {
    desc.width = land->bounds.width, desc.height = land->bounds.height;
    tl_world *world = NULL;
    tl_result result = tl_world_create(&desc, &world);
    if (!result) result = tl_world_move(world, land->bounds.x, land->bounds.y);
    if (!result) result = tl_set_material(world, 0, &unloaded);
    for (int id = 0; !result && id < BLOCK_COUNT; id++)
        result = tl_set_material(world, tile_of(id), block_material(id));
    tl_world_destroy(result ? world : land->world);
    if (result) return result;
    land->world = world;
    for (int i = 0; i < chunk_count(land->bounds); i++)
        if (land->grid[i]) land->grid[i]->sent = false;
    return TL_OK;
}

tl_result terrain_move(terrain *land, int x, int y) {
    const int count = chunk_count(land->bounds);
    chunk **kept = realloc(land->kept, (size_t)(land->kept_count + count) * sizeof(chunk *));
    if (!kept) return out_of_memory();
    land->kept = kept;
    chunk **old_grid = land->grid, **grid = calloc((size_t)count, sizeof(chunk *));
    const tl_result result = grid ? tl_world_move(land->world, x, y) : out_of_memory();
    if (result) {
        free(grid);
        return result;
    }

    land->grid = grid, land->bounds.x = x, land->bounds.y = y;
    for (int i = 0; i < count; i++) {
        chunk *part = old_grid[i];
        if (!part) continue;
        if (in_bounds(land, part->x, part->y)) *slot_at(land, part->x, part->y) = part;
        else if (part->edited) kept[land->kept_count++] = part;
        else free(part);
    }
    free(old_grid);
    return TL_OK;
}

bool terrain_holds(const terrain *land, int x, int y) { return in_bounds(land, x, y) && *slot_at(land, x, y); }

cell terrain_at(const terrain *land, int x, int y) {
    if (!terrain_holds(land, x, y)) return (cell){BLOCK_AIR, WALL_NONE};
    const chunk *part = *slot_at(land, x, y);
    return (cell){part->block[y - part->y][x - part->x], part->wall[y - part->y][x - part->x]};
}

/* tl_set_tile and tl_set_backdrop fail only outside the world. */
void terrain_set_block(terrain *land, int x, int y, int id) {
    if (!terrain_holds(land, x, y) || terrain_at(land, x, y).block == id) return;
    chunk *part = *slot_at(land, x, y);
    chunk_put(part, x, y, id);
    part->edited = true;
    tl_set_tile(land->world, x, y, tile_of(id));
}

void terrain_set_wall(terrain *land, int x, int y, int id) {
    if (!terrain_holds(land, x, y) || terrain_at(land, x, y).wall == id) return;
    chunk *part = *slot_at(land, x, y);
    part->wall[y - part->y][x - part->x] = (uint8_t)id;
    part->edited = true;
    tl_set_backdrop(land->world, x, y, hides_sky(id));
}
