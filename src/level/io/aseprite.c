#include "level/io/aseprite.h"

#include <stb_image.h>
#include <string.h>

#include "level/io/memory.h"

enum { FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA, HEADER_BYTES = 128, CHUNK_HEADER_BYTES = 6 };
enum { OLD_PALETTE = 0x0004, LAYER = 0x2004, CEL = 0x2005, PALETTE = 0x2019, TILESET = 0x2023 };
enum { LAYER_OPACITY_COUNTS = 1, GROUP_OPACITY_COUNTS = 2 };
enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
enum { GROUP_LAYER = 1, TILEMAP_LAYER = 2 };
enum { RAW_CEL = 0, PACKED_CEL = 2, TILEMAP_CEL = 3 };
enum { HOLDS_TILES = 2, HAS_NAME = 1 };
enum { MAX_LAYERS = 1024, MAX_TILESETS = 256, DEFLATE_RATIO = 1032 };

/* Reading past the end gives zeros and sets `short_of_bytes`. */
typedef struct {
    const uint8_t *at, *end;
    bool short_of_bytes;
} cursor;

typedef struct {
    unsigned opacity; /* with its groups'; 0 if hidden */
    uint32_t depth, tileset;
    bool background;
} sprite_layer;

typedef struct {
    uint32_t width, height, count;
    const uint8_t *pixels;
} sprite_tileset;

typedef struct {
    image *out;
    uint32_t flags, pixel_bytes, clear_index, layer_count;
    bool has_palette;
    uint64_t unpacked_bytes;
    uint8_t palette[256][4];
    sprite_layer layers[MAX_LAYERS];
    sprite_tileset tilesets[MAX_TILESETS];
    arena pool;
} sprite_file;

static const uint8_t *skip(cursor *in, uint64_t bytes) {
    const uint8_t *start = in->at;
    in->short_of_bytes |= bytes > (uint64_t)(in->end - in->at);
    in->at = in->short_of_bytes ? in->end : in->at + bytes;
    return start;
}

static uint32_t take(cursor *in, unsigned bytes) {
    const uint8_t *start = skip(in, bytes);
    uint32_t value = 0;
    while (!in->short_of_bytes && bytes--) value = value << 8 | start[bytes];
    return value;
}

static tl_result damaged(const char *cause) { return tl_fail(TL_ERROR_ARGUMENT, "%s", cause); }

static tl_result unpack(sprite_file *file, cursor *in, uint64_t size, const uint8_t **out) {
    const int packed = (int)(in->end - in->at);
    if (size > (uint64_t)packed * DEFLATE_RATIO) return damaged("too few bytes for its pixels");
    file->unpacked_bytes += size;
    if (file->unpacked_bytes > 4 * (uint64_t)MAX_IMAGE_PIXELS)
        return tl_fail(TL_ERROR_LIMIT, "the layers are past the limit of %d pixels in all", MAX_IMAGE_PIXELS);
    char *bytes = arena_zeroed(&file->pool, (size_t)size, 1);
    if (!bytes) return TL_ERROR_MEMORY;
    *out = (const uint8_t *)bytes;
    const int got = stbi_zlib_decode_buffer(bytes, (int)size, (const char *)in->at, packed);
    return got == (int)size ? TL_OK : damaged("its compressed pixels are damaged");
}

static tl_result read_layer(sprite_file *file, cursor *in) {
    if (file->layer_count == MAX_LAYERS) return tl_fail(TL_ERROR_LIMIT, "past the limit of %d layers", MAX_LAYERS);
    const uint32_t flags = take(in, 2), type = take(in, 2);
    sprite_layer made = {.depth = take(in, 2), .background = (flags & BACKGROUND) != 0};
    skip(in, 6);
    made.opacity = take(in, 1);
    skip(in, 3);
    skip(in, take(in, 2));
    if (type == TILEMAP_LAYER) made.tileset = take(in, 4);
    if (!(file->flags & (type == GROUP_LAYER ? GROUP_OPACITY_COUNTS : LAYER_OPACITY_COUNTS))) made.opacity = 255;
    if (!(flags & VISIBLE) || flags & REFERENCE) made.opacity = 0;
    uint32_t after_group = file->layer_count;
    while (after_group && file->layers[after_group - 1].depth >= made.depth) after_group--;
    if (after_group) made.opacity = alpha_product(made.opacity, file->layers[after_group - 1].opacity);
    file->layers[file->layer_count++] = made;
    return TL_OK;
}

static void read_palette(sprite_file *file, cursor *in) {
    skip(in, 4);
    const uint32_t first = take(in, 4), last = take(in, 4);
    skip(in, 8);
    for (uint32_t i = first; i <= last && i < 256; i++) {
        const uint32_t flags = take(in, 2);
        for (int channel = 0; channel < 4; channel++) file->palette[i][channel] = (uint8_t)take(in, 1);
        if (flags & HAS_NAME) skip(in, take(in, 2));
    }
    file->has_palette = true;
}

static void read_old_palette(sprite_file *file, cursor *in) {
    uint32_t i = 0;
    for (uint32_t packets = take(in, 2); packets && i < 256; packets--) {
        i += take(in, 1);
        const uint32_t count = take(in, 1);
        for (const uint32_t end = i + (count ? count : 256); i < end && i < 256; i++) {
            for (int channel = 0; channel < 3; channel++) file->palette[i][channel] = (uint8_t)take(in, 1);
            file->palette[i][3] = 255;
        }
    }
}

static tl_result read_tileset(sprite_file *file, cursor *in) {
    const uint32_t id = take(in, 4), flags = take(in, 4), count = take(in, 4);
    const uint32_t width = take(in, 2), height = take(in, 2);
    skip(in, 16);
    skip(in, take(in, 2));
    if (flags & 1) skip(in, 8); /* a link to another file */
    if (!(flags & HOLDS_TILES)) return TL_OK;
    skip(in, 4);
    if (id >= MAX_TILESETS || count > MAX_IMAGE_PIXELS)
        return tl_fail(TL_ERROR_LIMIT, "past the limit of %d tilesets of %d tiles", MAX_TILESETS, MAX_IMAGE_PIXELS);
    file->tilesets[id] = (sprite_tileset){width, height, count, NULL};
    return unpack(file, in, (uint64_t)width * height * count * file->pixel_bytes, &file->tilesets[id].pixels);
}

enum { MIRROR_X = 1, MIRROR_Y = 2, TRANSPOSE = 4 };

static void paint(sprite_file *file, const sprite_layer *on, const uint8_t *pixels, tl_rect area, unsigned turn) {
    const image *out = file->out;
    for (int y = area.y < 0 ? -area.y : 0; y < area.height && area.y + y < out->height; y++) {
        for (int x = area.x < 0 ? -area.x : 0; x < area.width && area.x + x < out->width; x++) {
            const size_t u = (size_t)(turn & MIRROR_X ? area.width - 1 - x : x), width = (size_t)area.width;
            const size_t v = (size_t)(turn & MIRROR_Y ? area.height - 1 - y : y);
            const uint8_t *pixel = pixels + (turn & TRANSPOSE ? u * width + v : v * width + u) * file->pixel_bytes;
            const uint8_t grey[] = {pixel[0], pixel[0], pixel[0], pixel[file->pixel_bytes - 1]};
            if (file->pixel_bytes == 1 && *pixel == file->clear_index && !on->background) continue;
            const uint8_t *color = file->pixel_bytes == 1   ? file->palette[*pixel]
                                   : file->pixel_bytes == 2 ? grey
                                                            : pixel;
            pixel_over(image_at(out, area.x + x, area.y + y), color, on->opacity);
        }
    }
}

/* The area's size counts tiles. */
static tl_result paint_tilemap(sprite_file *file, cursor *in, const sprite_layer *on, tl_rect area) {
    const uint32_t id_bytes = take(in, 2) / 8, id_mask = take(in, 4);
    const uint32_t x_mask = take(in, 4), y_mask = take(in, 4), diagonal_mask = take(in, 4);
    skip(in, 10);
    if (id_bytes < 1 || id_bytes > 4) return damaged("its tile ids are not of 1 to 4 bytes");
    if (on->tileset >= MAX_TILESETS || !file->tilesets[on->tileset].pixels) return damaged("its tileset is missing");
    const sprite_tileset *set = &file->tilesets[on->tileset];
    const uint64_t size = (uint64_t)area.width * (uint64_t)area.height * id_bytes;
    cursor ids = {0};
    TRY(unpack(file, in, size, &ids.at));
    ids.end = ids.at + size;
    for (int64_t i = 0; ids.at < ids.end; i++) {
        const uint32_t bits = take(&ids, id_bytes), id = bits & id_mask;
        const int64_t x = area.x + i % area.width * set->width, y = area.y + i / area.width * set->height;
        if (id >= set->count || x >= file->out->width || y >= file->out->height) continue;
        const unsigned turn = (bits & x_mask ? MIRROR_X : 0U) | (bits & y_mask ? MIRROR_Y : 0U) |
                              (bits & diagonal_mask && set->width == set->height ? TRANSPOSE : 0U);
        paint(file, on, set->pixels + (size_t)id * set->width * set->height * file->pixel_bytes,
              (tl_rect){(int)x, (int)y, (int)set->width, (int)set->height}, turn);
    }
    return TL_OK;
}

static tl_result read_cel(sprite_file *file, cursor *in) {
    const uint32_t index = take(in, 2);
    if (index >= file->layer_count) return damaged("a cel has no layer");
    sprite_layer on = file->layers[index];
    tl_rect area;
    area.x = (int16_t)take(in, 2);
    area.y = (int16_t)take(in, 2);
    on.opacity = alpha_product(on.opacity, take(in, 1));
    const uint32_t type = take(in, 2);
    if (on.opacity == 0 || (type != RAW_CEL && type != PACKED_CEL && type != TILEMAP_CEL)) return TL_OK;
    skip(in, 7);
    area.width = (int)take(in, 2);
    area.height = (int)take(in, 2);
    if (type == TILEMAP_CEL) return paint_tilemap(file, in, &on, area);
    const uint64_t size = (uint64_t)area.width * (uint64_t)area.height * file->pixel_bytes;
    const uint8_t *pixels = type == RAW_CEL ? skip(in, size) : NULL;
    if (type == PACKED_CEL) TRY(unpack(file, in, size, &pixels));
    if (pixels && !in->short_of_bytes) paint(file, &on, pixels, area, 0);
    return TL_OK;
}

static tl_result read_chunk(sprite_file *file, cursor *in) {
    const uint32_t size = take(in, 4), type = take(in, 2);
    cursor body = {.at = skip(in, (uint64_t)size - CHUNK_HEADER_BYTES)};
    body.end = in->at;
    if (in->short_of_bytes) return damaged("the file is cut off in this chunk");
    if (type == LAYER) TRY(read_layer(file, &body));
    if (type == CEL) TRY(read_cel(file, &body));
    if (type == TILESET) TRY(read_tileset(file, &body));
    if (type == PALETTE) read_palette(file, &body);
    if (type == OLD_PALETTE && !file->has_palette) read_old_palette(file, &body);
    return body.short_of_bytes ? damaged("the chunk is too short for its contents") : TL_OK;
}

static tl_result read_file(sprite_file *file, const uint8_t *bytes, size_t size) {
    cursor in = {bytes, bytes + size, false};
    skip(&in, 8);
    const uint32_t width = take(&in, 2), height = take(&in, 2), bits = take(&in, 2);
    file->flags = take(&in, 4);
    skip(&in, 10);
    file->clear_index = take(&in, 1);
    skip(&in, HEADER_BYTES - 29 + 4);
    const uint32_t magic = take(&in, 2), old_count = take(&in, 2);
    skip(&in, 4);
    const uint32_t count = take(&in, 4);
    if (in.short_of_bytes) return damaged("the file is cut off in its header");
    if (magic != FRAME_MAGIC) return damaged("no frame follows the header");
    if (bits != 8 && bits != 16 && bits != 32) return damaged("the header's colour depth is not 8, 16 or 32 bits");
    file->pixel_bytes = bits / 8;
    TRY(image_create((int)width, (int)height, file->out));
    for (uint32_t left = count ? count : old_count; left; left--) {
        const size_t offset = (size_t)(in.at - bytes);
        const tl_result result = read_chunk(file, &in);
        if (result != TL_OK) return tl_fail(result, "byte %zu: %s", offset, tl_last_error());
    }
    return TL_OK;
}

bool is_aseprite(const uint8_t *bytes, size_t size) { return size >= 6 && (bytes[4] | bytes[5] << 8) == FILE_MAGIC; }

tl_result aseprite_decode(const uint8_t *bytes, size_t size, image *out) {
    *out = (image){0};
    sprite_file file = {.out = out};
    const tl_result result = read_file(&file, bytes, size);
    arena_free(&file.pool);
    if (result != TL_OK) image_free(out);
    return result;
}
