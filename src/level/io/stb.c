/* Compiles stb's image reader and writer, on the loader's heap. */
#include "level/io/memory.h"

#define STBI_MALLOC(size) memory_resize(NULL, size)
#define STBI_REALLOC memory_resize
#define STBI_FREE memory_free
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_GIF
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_WRITE_NO_STDIO

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image.h>
#include <stb_image_write.h>
