#include "art/pixels.h"

#include "level/io/memory.h"

static const pixel palette[128] = {
    ['k'] = HEX(0x2A1E2E), ['i'] = HEX(0x55526A), ['I'] = HEX(0x8C8AA2), /* iron */
    ['d'] = HEX(0x5A3622), ['w'] = HEX(0x96602F), ['W'] = HEX(0xCC9450), /* wood */
    ['m'] = HEX(0x625E72), ['n'] = HEX(0x9692A0), ['N'] = HEX(0xC4C0C4), /* stone */
    ['f'] = HEX(0x2C6E3C), ['g'] = HEX(0x4EA340), ['G'] = HEX(0x96D656), /* leaves */
    ['r'] = HEX(0xC8382E), ['o'] = HEX(0xFF8428), ['y'] = HEX(0xFFD24A), ['Y'] = HEX(0xFFFBDC), ['b'] = HEX(0x2C5496),
    ['B'] = HEX(0x4C8AD8), ['s'] = HEX(0xFFCFA4), ['S'] = HEX(0xDC9870), ['p'] = HEX(0xF28CC0), ['v'] = HEX(0x9478E8),
};

void canvas_stamp(const canvas *target, int x, int y, const canvas *source, unsigned flip) {
    for (int row = 0; row < source->height; row++)
        for (int column = 0; column < source->width; column++) {
            const pixel color = *canvas_at(source, flip & FLIP_X ? source->width - 1 - column : column,
                                           flip & FLIP_Y ? source->height - 1 - row : row);
            if (color.a) canvas_put(target, x + column, y + row, color);
        }
}

void canvas_sketch(const canvas *target, int x, int y, const char *rows, pixel tint) {
    const pixel tints[] = {pixel_darken(tint, 100), tint, pixel_mix(tint, COLOR(0xFFFFFF), 130), COLOR(0xFFFFFF)};
    for (int column = 0; *rows; rows++, column++) {
        if (*rows == ' ') column = -1, y++;
        else if (*rows >= '1' && *rows <= '4') canvas_put(target, x + column, y, tints[*rows - '1']);
        else if (*rows != '.') canvas_put(target, x + column, y, palette[*rows & 127]);
    }
}

tl_result canvas_to_texture(sprite_batch *sprites, const canvas *source, unsigned options, texture *out) {
    const image picture = {source->width, source->height, (uint8_t *)source->pixels};
    if (out->name) return texture_replace(sprites, out, &picture);
    return texture_create(sprites, &picture, options | TEXTURE_PREMULTIPLIED, out);
}

tl_result paint_texture(sprite_batch *sprites, int width, int height, void (*paint)(const canvas *), unsigned options,
                        texture *out) {
    const canvas sheet = {width, height, memory_zeroed((size_t)width * (size_t)height, sizeof(pixel))};
    if (!sheet.pixels) return TL_ERROR_MEMORY;
    paint(&sheet);
    const tl_result result = canvas_to_texture(sprites, &sheet, options, out);
    memory_free(sheet.pixels);
    return result;
}
