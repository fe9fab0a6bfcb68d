#include "level/io/paths.h"

#include <stdio.h>
#include <string.h>

#ifndef _WIN32
#include <dirent.h>
#endif

static uint32_t lower_case(uint32_t c) {
    if ((c >= 'A' && c <= 'Z') || (c >= 0xC0 && c <= 0xDE && c != 0xD7)) return c + 32;
    if ((c >= 0x391 && c <= 0x3A9) || (c >= 0x410 && c <= 0x42F)) return c + 32; /* Greek, Cyrillic */
    if ((c >= 0x100 && c <= 0x137) || (c >= 0x14A && c <= 0x177)) return c | 1;
    if ((c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17E)) return c + (c & 1);
    return c;
}

typedef struct {
    const char *rest;
    uint32_t accent; /* split off the last letter, and still to come */
} letters;

static uint32_t next_letter(letters *text) {
    /* U+00E0 to U+00FF as letters, and as accents counted from U+0300 = '0'. */
    static const char bases[] = "aaaaaa.ceeeeiiii.nooooo..uuuuy.y", accents[] = "01238:.W01280128.301238..01281.8";
    uint32_t c = text->accent;
    text->accent = 0;
    if (c) return c;
    c = (uint8_t)*text->rest++;
    if ((c & 0xE0) == 0xC0 && (*text->rest & 0xC0) == 0x80) c = (c & 31) << 6 | (uint32_t)(*text->rest++ & 63);
    else if (c >= 0x80) return c << 16;
    c = lower_case(c);
    if (c < 0xE0 || c > 0xFF || bases[c - 0xE0] == '.') return c;
    text->accent = 0x300 + (uint32_t)(accents[c - 0xE0] - '0');
    return (uint32_t)bases[c - 0xE0];
}

bool same_name(const char *a, const char *b) {
    letters first = {a, 0}, second = {b, 0};
    for (;;) {
        const uint32_t c = next_letter(&first);
        if (c != next_letter(&second)) return false;
        if (c == 0) return true;
    }
}

const char *path_file_name(const char *path) {
    const char *name = path;
    for (; *path; path++) {
#ifdef _WIN32
        if (*path == '\\') name = path + 1;
#endif
        if (*path == '/') name = path + 1;
    }
    return name;
}

/* Respells the path's last part, which begins at `start`, as its folder has it. */
static void match_disk(char path[MAX_PATH_BYTES], size_t start) {
#ifdef _WIN32
    (void)path, (void)start;
#else
    if (file_stamp(path)) return;
    char folder_path[MAX_PATH_BYTES + 1];
    (void)snprintf(folder_path, sizeof folder_path, "%.*s.", (int)start, path);
    DIR *folder = opendir(folder_path);
    if (!folder) return;
    /* Of several, the first in order, so that every machine picks the same. */
    bool found = false;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        const size_t size = strlen(entry->d_name) + 1;
        if (!same_name(entry->d_name, path + start) || start + size > MAX_PATH_BYTES) continue;
        if (!found || strcmp(entry->d_name, path + start) < 0) memcpy(path + start, entry->d_name, size);
        found = true;
    }
    closedir(folder);
#endif
}

tl_result path_resolve(const char *base, const char *name, char out[MAX_PATH_BYTES]) {
    const bool absolute = name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
    const char *folder_end = absolute ? base : path_file_name(base);
    size_t length = (size_t)(folder_end - base);
    if (length >= MAX_PATH_BYTES) length = MAX_PATH_BYTES - 1;
    memcpy(out, base, length);
    for (;;) {
        const size_t part = strcspn(name, "/\\");
        if (length + part + 1 >= MAX_PATH_BYTES)
            return tl_fail(TL_ERROR_LIMIT, "the path is past the limit of %d bytes", MAX_PATH_BYTES);
        memcpy(out + length, name, part);
        out[length + part] = 0;
        if (part) match_disk(out, length);
        if (!name[part]) return TL_OK;
        name += part + 1;
        length = strlen(out);
        out[length++] = '/';
    }
}
