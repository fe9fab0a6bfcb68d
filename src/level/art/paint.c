#include "level/art/paint.h"

typedef struct {
    int start, end;
} span;

/* The pixels of 0..limit whose centres lie in the stretch. */
static span covered(double start, double length, int limit) {
    return (span){(int)fmin(fmax(ceil(start - 0.5), 0), limit), (int)fmin(fmax(ceil(start + length - 0.5), 0), limit)};
}

void paint_color(image *canvas, tl_rect area, color24 color, unsigned opacity) {
    const uint8_t pixel[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255};
    const span across = covered(area.x, area.width, canvas->width), down = covered(area.y, area.height, canvas->height);
    for (int y = down.start; y < down.end; y++) {
        uint8_t *row = image_at(canvas, 0, y);
        for (int x = across.start; x < across.end; x++) pixel_over(row + 4 * x, pixel, opacity);
    }
}

/* The offsets into a tile that fall on the canvas and on the art. */
static span shown(int at, int canvas_size, int source, int size, int art_size, bool mirrored) {
    const int before = source < 0 ? -source : 0, after = source + size > art_size ? source + size - art_size : 0;
    const int first = mirrored ? after : before, end = size - (mirrored ? before : after);
    return (span){first > -at ? first : -at, end < canvas_size - at ? end : canvas_size - at};
}

void paint_tile(image *canvas, int x, int y, const image *art, tl_rect source, unsigned flip, unsigned opacity) {
    const span across = shown(x, canvas->width, source.x, source.width, art->width, flip & 1);
    const span down = shown(y, canvas->height, source.y, source.height, art->height, flip & 2);
    const int first = source.x + (flip & 1 ? source.width - 1 - across.start : across.start), step = flip & 1 ? -4 : 4;
    for (int v = down.start; v < down.end && across.start < across.end; v++) {
        const uint8_t *from = image_at(art, first, source.y + (flip & 2 ? source.height - 1 - v : v));
        uint8_t *to = image_at(canvas, x + across.start, y + v);
        for (int i = 0; i < across.end - across.start; i++) pixel_over(to + 4 * i, from + step * i, opacity);
    }
}

/* The art's pixel for one of the canvas's, along one axis; -1 for none. */
static int sample(int pixel, double start, double length, double source, double source_length, int limit, bool repeat) {
    double share = (pixel + 0.5 - start) / length;
    if (repeat) share -= floor(share);
    const double at = source + share * source_length;
    return share >= 0 && share < 1 && at >= 0 && at < limit ? (int)at : -1;
}

void paint_scaled(image *canvas, region clip, region target, const image *art, region source, bool repeat,
                  unsigned opacity) {
    enum { STRIP = 512 };
    if (target.width <= 0 || target.height <= 0) return;
    const span across = covered(clip.x, clip.width, canvas->width), down = covered(clip.y, clip.height, canvas->height);
    for (int left = across.start; left < across.end; left += STRIP) {
        const int count = across.end - left < STRIP ? across.end - left : STRIP;
        int columns[STRIP];
        for (int i = 0; i < count; i++)
            columns[i] = sample(left + i, target.x, target.width, source.x, source.width, art->width, repeat);
        for (int y = down.start; y < down.end; y++) {
            const int row = sample(y, target.y, target.height, source.y, source.height, art->height, repeat);
            for (int i = 0; row >= 0 && i < count; i++)
                if (columns[i] >= 0) pixel_over(image_at(canvas, left + i, y), image_at(art, columns[i], row), opacity);
        }
    }
}
