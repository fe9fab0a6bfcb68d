#include "art/painter.h"

#include "art/tiles.h"
#include "level/io/memory.h"

enum {
    MAX_DETAIL_CELLS = 24000,
    MAX_DETAIL_SIDE = SAFE_TEXTURE_SIDE / TILE - 2,
    MAX_DOTS = 1 << 19,
    GROWTH_MARGIN = 5 /* cells that a tree's crown reaches */
};

bool painter_shows_detail(camera view) {
    return view.width * view.height < MAX_DETAIL_CELLS && fmaxf(view.width, view.height) < MAX_DETAIL_SIDE;
}

tl_rect cells_in_view(camera view, int margin) {
    const int left = floor_int(view.x) - margin, top = floor_int(view.y) - margin;
    return (tl_rect){left, top, floor_int(view.x + view.width) + 1 + margin - left,
                     floor_int(view.y + view.height) + 1 + margin - top};
}

static tl_result resize_sheet(painter *brush, int width, int height) {
    const size_t needed = (size_t)width * (size_t)height;
    if (needed > brush->capacity) {
        pixel *pixels = memory_resize(brush->sheet.pixels, needed * sizeof(pixel));
        if (!pixels) return TL_ERROR_MEMORY;
        brush->sheet.pixels = pixels, brush->capacity = needed;
    }
    brush->sheet.width = width, brush->sheet.height = height;
    return TL_OK;
}

static void paint_cells(tile_job job, const terrain *land, tl_rect area, int margin, void (*paint)(const tile_job *)) {
    for (job.y = area.y - margin; job.y < area.y + area.height + margin; job.y++)
        for (job.x = area.x - margin - 2; job.x < area.x + area.width + margin; job.x++) {
            for (int row = 0; row < 3; row++) {
                cell *near = job.near[row];
                near[0] = near[1], near[1] = near[2], near[2] = terrain_at(land, job.x + 1, job.y + row - 1);
            }
            job.left = (job.x - area.x) * TILE, job.top = (job.y - area.y) * TILE;
            if (job.x >= area.x - margin) paint(&job);
        }
}

static void paint_back_and_ground(const tile_job *job) {
    tile_paint_back(job);
    tile_paint_ground(job);
}

static void paint_dots(const canvas *sheet, const terrain *land, tl_rect area, int spacing) {
    const tileset *set = tileset_get();
    for (int y = 0; y < sheet->height; y++)
        for (int x = 0; x < sheet->width; x++) {
            const int world_x = area.x + x * spacing, world_y = area.y + y * spacing;
            const cell at = terrain_at(land, world_x, world_y);
            const bool is_void = world_y >= land->bounds.y && !terrain_holds(land, world_x, world_y);
            const pixel dot = set->block_dots[at.block];
            *canvas_at(sheet, x, y) = is_void ? COLOR(0) : dot.a ? dot : set->wall_dots[at.wall];
        }
}

static int rows_with_sky(const canvas *sheet) {
    for (int y = sheet->height; y > 0; y--) {
        uint8_t alpha = 255;
        for (int x = 0; x < sheet->width; x++) alpha &= canvas_at(sheet, x, y - 1)->a;
        if (alpha < 255) return y;
    }
    return 0;
}

tl_result painter_draw(painter *brush, sprite_batch *sprites, const terrain *land, camera view, double time,
                       float *sky_share) {
    tl_rect area = cells_in_view(view, 0);
    if (painter_shows_detail(view)) {
        TRY(resize_sheet(brush, area.width * TILE, area.height * TILE));
        const tile_job job = {tileset_get(), &brush->sheet, .time = time};
        paint_cells(job, land, area, 0, paint_back_and_ground);
        paint_cells(job, land, area, GROWTH_MARGIN, tile_paint_growth);
    } else {
        const float coarseness =
            fmaxf(sqrtf(view.width * view.height / MAX_DOTS), fmaxf(view.width, view.height) / (SAFE_TEXTURE_SIDE - 4));
        const int spacing = (int)coarseness + 1;
        TRY(resize_sheet(brush, area.width / spacing + 2, area.height / spacing + 2));
        area = (tl_rect){floor_div(area.x, spacing) * spacing, floor_div(area.y, spacing) * spacing,
                         brush->sheet.width * spacing, brush->sheet.height * spacing};
        paint_dots(&brush->sheet, land, area, spacing);
    }
    const double sky_bottom = area.y + (double)area.height * rows_with_sky(&brush->sheet) / brush->sheet.height;
    *sky_share = (float)fmin(fmax((sky_bottom - view.y) / view.height, 0), 1);

    TRY(canvas_to_texture(sprites, &brush->sheet, 0, &brush->picture));
    sprites_set_camera(sprites, view);
    sprites_draw(sprites,
                 &(sprite){area.x, area.y, (float)area.width, (float)area.height, brush->picture, .tint = WHITE});
    return TL_OK;
}

void painter_free(painter *brush, sprite_batch *sprites) {
    texture_destroy(sprites, &brush->picture);
    memory_free(brush->sheet.pixels);
    *brush = (painter){0};
}

void painter_icon(const canvas *target, int x, int y, cell shown) {
    tile_job job = {tileset_get(), target, x, y};
    job.near[1][1] = shown;
    paint_back_and_ground(&job);
}
