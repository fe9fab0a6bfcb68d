#include "fixtures.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "level/io/files.h"

enum { TEXT_BYTES = 1 << 14 };

const char *json_of(const char *format, ...) {
    static char text[TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, TEXT_BYTES - 1);
    for (char *c = text; (c = strchr(c, '\'')) != NULL;) *c = '"';
    return text;
}

tl_result parse_project(const char *json, project **out) {
    return project_parse(DATA "/test.ldtk", (const uint8_t *)json, strlen(json), out);
}

project *project_with(const char *layer_name, const char *names, const char *rows, const char *entities,
                      const char *more_layers) {
    char values[1024] = "", cells[4096] = "";
    int used = 0, count = 0;
    for (int value = 1; *names; value++) {
        const int length = (int)strcspn(names, " ");
        used += snprintf(values + used, sizeof values - (size_t)used,
                         "%s{'value':%d,'identifier':'%.*s','color':'#c0c0c0'}", used ? "," : "", value,
                         *names == '-' ? 0 : length, names);
        names += length + (names[length] == ' ');
    }
    const int columns = (int)strcspn(rows, " ");
    for (; *rows; rows++) {
        if (*rows == ' ') continue;
        cells[2 * count] = (char)(*rows == '.' ? '0' : *rows);
        cells[2 * count++ + 1] = ',';
    }
    cells[2 * count - 1] = 0;
    project *game;
    assert_ok(parse_project(
        json_of("{'defaultGridSize':8,'defs':{'layers':[{'__type':'IntGrid','identifier':'%s','intGridValues':[%s]}],"
                "'tilesets':[{'uid':9,'relPath':'art/tiles.png','pxWid':32,'tileGridSize':8,"
                "'enumTags':[{'enumValueId':'Solid','tileIds':[1]}]}]},"
                "'levels':[{'identifier':'Level','pxWid':%d,'pxHei':%d,'__bgColor':'#000000','layerInstances':["
                "{'__identifier':'Things','__type':'Entities','entityInstances':[%s]},"
                "{'__identifier':'%s','intGridCsv':[%s]}%s%s]}]}",
                layer_name, values, 8 * columns, 8 * count / columns, entities, layer_name, cells,
                *more_layers ? "," : "", more_layers),
        &game));
    return game;
}

project *load(const char *path) {
    project *game;
    assert_ok(project_load(path, &game));
    return game;
}

const meaning *meaning_with(project *game, const char *rules) {
    const meaning *sense;
    const char *text = json_of("%s", rules ? rules : "");
    assert_ok(meaning_parse(game, rules ? "rules.json" : NULL, (const uint8_t *)text, strlen(text), &sense));
    return sense;
}

color24 pixel_at(const image *picture, int x, int y) {
    const uint8_t *pixel = image_at(picture, x, y);
    return (color24)pixel[0] << 16 | (color24)pixel[1] << 8 | pixel[2];
}

static char scratch[MAX_PATH_BYTES];

int enter_scratch(void **state) {
    (void)state;
    const char *folder = getenv("TMPDIR");
    (void)snprintf(scratch, sizeof scratch, "%s/tilelight-XXXXXX", folder ? folder : "/tmp");
    return mkdtemp(scratch) ? chdir(scratch) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int leave_scratch(void **state) {
    (void)state;
    return chdir("/") || nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void write_text(const char *path, const char *text) { assert_ok(file_write(path, text, strlen(text))); }

void copy_file(const char *from, const char *to) {
    uint8_t *bytes;
    size_t size;
    assert_ok(file_read(from, &bytes, &size));
    assert_ok(file_write(to, bytes, size));
    memory_free(bytes);
}
