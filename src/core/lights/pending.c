/* The queue of lamps and the list of dirty chunks. */
#include "base/compiler.h"
#include "lights/lamps.h"

static tl_chunk *obtain_chunk(tl_lights *lights, int x, int y) {
    tl_heap *heap = &lights->world->heap;
    const size_t room = lights->chunks.count < 64 ? 64 : lights->chunks.count + 1;
    tl_blending *dirty = tl_reserve(heap, lights->dirty, &lights->dirty_capacity, room, sizeof *dirty);
    if (!dirty) return NULL;
    lights->dirty = dirty;
    return tl_chunks_obtain(&lights->chunks, heap, x, y);
}

TL_INLINE bool mark_cells(tl_lights *lights, tl_rect cells, bool makes_chunks) {
    for (int y = tl_chunk_start(cells.y); y < tl_bottom(cells); y += TL_CHUNK_SIDE)
        for (int x = tl_chunk_start(cells.x); x < tl_right(cells); x += TL_CHUNK_SIDE) {
            tl_chunk *chunk = tl_chunks_find(&lights->chunks, x, y);
            if (!chunk && !makes_chunks) continue;
            if (!chunk && (chunk = obtain_chunk(lights, x, y)) == NULL) return false;
            if (tl_is_empty(chunk->dirty)) lights->dirty[lights->dirty_count++].chunk = chunk;
            chunk->dirty = tl_unite(chunk->dirty, tl_intersect(cells, tl_chunk_rect(chunk)));
        }
    return true;
}

TL_INLINE bool mark_footprint(tl_lights *lights, tl_rect lit, bool makes_chunks) {
    const tl_grid *grid = &lights->world->grid;
    if (tl_is_empty(lit)) return true;
    if (!grid->wrap_x) return mark_cells(lights, lit, makes_chunks);
    for (int done = 0, width = tl_min(lit.width, grid->bounds.width); done < width;) {
        const tl_run run = tl_grid_run(grid, lit.x + done, width - done);
        if (!mark_cells(lights, (tl_rect){run.x, lit.y, run.length, lit.height}, makes_chunks)) return false;
        done += run.length;
    }
    return true;
}

void tl_withdraw(tl_lights *lights, const tl_lamp *lamp) {
    if (!lamp->pending_at) mark_footprint(lights, lamp->lit, false);
}

bool tl_show_footprint(tl_lights *lights, const tl_lamp *lamp) { return mark_footprint(lights, lamp->lit, true); }

void tl_queue_lamp(tl_lights *lights, tl_lamp *lamp, bool keeps_footprint) {
    tl_withdraw(lights, lamp);
    if (!lamp->pending_at) lamp->pending_at = (uint32_t)++lights->pending_count;
    lights->pending[lamp->pending_at - 1] = (tl_pending){lamp->reach, (uint32_t)(lamp - lights->lamps)};
    if (keeps_footprint) return;
    lamp->is_swept = false, lamp->quarters_swept = 0;
    lamp->lit = lamp->watched = (tl_rect){0};
}

void tl_swap_pending(tl_lights *lights, size_t first, size_t second) {
    const tl_pending moved = lights->pending[first];
    lights->pending[first] = lights->pending[second];
    lights->pending[second] = moved;
    lights->lamps[lights->pending[first].lamp].pending_at = (uint32_t)first + 1;
    lights->lamps[moved.lamp].pending_at = (uint32_t)second + 1;
}

void tl_unqueue_lamp(tl_lights *lights, tl_lamp *lamp) {
    if (!lamp->pending_at) return;
    if (lamp->pending_at < lights->pending_count)
        tl_swap_pending(lights, lamp->pending_at - 1, lights->pending_count - 1);
    lights->pending_count--;
    lamp->pending_at = 0;
}
