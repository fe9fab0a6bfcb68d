#include "level/light/haze.h"

/* Art this bright shows light by itself. */
enum { BRIGHT_ENOUGH = 128 };

/* How far full haze lifts black. */
static const float THICKNESS = 0.8F;

static float distance_to(int cell, int start, int length) {
    return fmaxf(fmaxf((float)(start - cell), (float)(cell + 1 - start - length)) - 0.5F, 0);
}

/* Keeps, in each open cell, the brightest haze so far, and never more than the light that the bake found there. */
static void add_haze(const layout *plan, const tl_emitter *source, const image *baked, image *haze) {
    const tl_rect area = source->area;
    const int reach = (int)ceilf(source->reach);
    for (int y = area.y > reach ? area.y - reach : 0; y < area.y + area.height + reach && y < plan->rows; y++) {
        for (int x = area.x > reach ? area.x - reach : 0; x < area.x + area.width + reach && x < plan->columns; x++) {
            const float dx = distance_to(x, area.x, area.width), dy = distance_to(y, area.y, area.height);
            const float near = 1 - sqrtf(dx * dx + dy * dy) / source->reach;
            if (!(near > 0) || layout_role(plan, x, y) == ROLE_SOLID) continue;
            const float strength = fminf(rgb_brightness(source->color), 1) * (near * near) * (near * near);
            const color24 color = color_from_rgb(rgb_scale(rgb_hue(source->color), strength));
            uint8_t *cell = image_at(haze, x, y);
            for (int i = 0; i < 3; i++) {
                const uint8_t own = (uint8_t)(color >> (16 - 8 * i)), most = image_at(baked, x, y)[i];
                const uint8_t level_here = own < most ? own : most;
                if (level_here > cell[i]) cell[i] = level_here;
            }
        }
    }
}

static const uint8_t *nearest_cell(const image *haze, int x, int y) {
    return image_at(haze, x < 0 ? 0 : x < haze->width ? x : x - 1, y < 0 ? 0 : y < haze->height ? y : y - 1);
}

/* The square between the centres of cell (column, row) and the three to its right and below. */
static void paint_square(const layout *plan, const image *haze, int column, int row, image *art) {
    const uint8_t *corners[4];
    unsigned any = 0;
    for (int i = 0; i < 4; i++) {
        corners[i] = nearest_cell(haze, column + i % 2, row + i / 2);
        any |= corners[i][0] | corners[i][1] | corners[i][2];
    }
    const int size = plan->cell_size;
    const int left = layout_centre_x(plan, column), top = layout_centre_y(plan, row);
    for (int y = top < 0 ? 0 : top; any && y < top + size && y < art->height; y++) {
        for (int x = left < 0 ? 0 : left; x < left + size && x < art->width; x++) {
            uint8_t *pixel = image_at(art, x, y);
            const int redder = pixel[0] > pixel[1] ? pixel[0] : pixel[1],
                      lack = BRIGHT_ENOUGH - (redder > pixel[2] ? redder : pixel[2]);
            const float u = ((float)(x - left) + 0.5F) / (float)size, v = ((float)(y - top) + 0.5F) / (float)size;
            for (int i = 0; lack > 0 && i < 3; i++) {
                const float upper = (1 - u) * (float)corners[0][i] + u * (float)corners[1][i];
                const float lower = (1 - u) * (float)corners[2][i] + u * (float)corners[3][i];
                const float lift = (upper + v * (lower - upper)) * THICKNESS * (float)lack / BRIGHT_ENOUGH;
                pixel[i] = (uint8_t)((float)pixel[i] + lift + 0.5F);
            }
        }
    }
}

tl_result haze_paint(const lighting *light, image *art) {
    const layout *plan = &light->layout;
    const emitter_list *list = &light->emitters;
    if (list->count == list->sky_count) return TL_OK;
    image baked, haze;
    TRY(lighting_baked_image(light, &baked));
    const tl_result result = image_create(plan->columns, plan->rows, &haze);
    for (int i = list->sky_count; result == TL_OK && i < list->count; i++)
        add_haze(plan, &list->items[i], &baked, &haze);
    for (int row = -1; result == TL_OK && row < plan->rows; row++)
        for (int column = -1; column < plan->columns; column++) paint_square(plan, &haze, column, row, art);
    image_free(&haze);
    image_free(&baked);
    return result;
}
