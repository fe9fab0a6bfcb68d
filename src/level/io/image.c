#include "level/io/image.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <string.h>

#include "level/io/aseprite.h"
#include "level/io/files.h"
#include "level/io/memory.h"

static tl_result check_size(int width, int height) {
    if (width < 1 || height < 1)
        return tl_fail(TL_ERROR_ARGUMENT, "an image of %d x %d pixels is empty", width, height);
    if (width <= MAX_IMAGE_SIDE && height <= MAX_IMAGE_SIDE && (int64_t)width * height <= MAX_IMAGE_PIXELS)
        return TL_OK;
    return tl_fail(TL_ERROR_LIMIT, "an image of %d x %d pixels is past the limits of %d a side and %d in all", width,
                   height, MAX_IMAGE_SIDE, MAX_IMAGE_PIXELS);
}

tl_result image_create(int width, int height, image *out) {
    *out = (image){0};
    TRY(check_size(width, height));
    uint8_t *pixels = memory_zeroed((size_t)width * (size_t)height, 4);
    if (!pixels) return TL_ERROR_MEMORY;
    *out = (image){width, height, pixels};
    return TL_OK;
}

void image_free(image *picture) {
    memory_free(picture->pixels);
    *picture = (image){0};
}

tl_result image_decode(const uint8_t *bytes, size_t size, image *out) {
    if (is_aseprite(bytes, size)) return aseprite_decode(bytes, size, out);
    *out = (image){0};
    const unsigned failures = memory_failures();
    int width, height;
    const bool known = stbi_info_from_memory(bytes, (int)size, &width, &height, NULL);
    if (known) TRY(check_size(width, height));
    image made = {0};
    if (known) made.pixels = stbi_load_from_memory(bytes, (int)size, &made.width, &made.height, NULL, 4);
    if (memory_failures() != failures) {
        image_free(&made);
        return TL_ERROR_MEMORY;
    }
    if (!made.pixels)
        return tl_fail(TL_ERROR_ARGUMENT,
                       known ? "the image is cut off or damaged" : "not a PNG, JPEG, GIF or Aseprite image");
    *out = made;
    return TL_OK;
}

tl_result image_read(const char *path, image *out) {
    *out = (image){0};
    uint8_t *bytes;
    size_t size;
    TRY(file_read(path, &bytes, &size));
    const tl_result result = image_decode(bytes, size, out);
    memory_free(bytes);
    return result == TL_OK ? TL_OK : tl_fail(result, "%s: %s", path, tl_last_error());
}

typedef struct {
    const char *path;
    tl_result result;
} png_file;

/* stb hands over the whole file in one call. */
static void store_png(void *context, void *bytes, int size) {
    png_file *file = context;
    file->result = file_write(file->path, bytes, (size_t)size);
}

tl_result image_write_png(const char *path, const image *picture) {
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    uint8_t *rgb = memory_resize(NULL, 3 * count);
    if (!rgb) return TL_ERROR_MEMORY;
    unsigned alpha = 255;
    for (size_t i = 0; i < count; i++) {
        memcpy(rgb + 3 * i, picture->pixels + 4 * i, 3);
        alpha &= picture->pixels[4 * i + 3];
    }
    const bool opaque = alpha == 255;
    stbi_write_png_compression_level = 5; /* its fastest */
    png_file file = {path, TL_OK};
    const bool encoded = stbi_write_png_to_func(store_png, &file, picture->width, picture->height, opaque ? 3 : 4,
                                                opaque ? rgb : picture->pixels, 0);
    memory_free(rgb);
    return encoded ? file.result : tl_fail(TL_ERROR_MEMORY, "%s: out of memory", path);
}
