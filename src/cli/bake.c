#include "cli/commands.h"
#include "level/io/paths.h"

#ifdef _WIN32
#include <io.h>
#define isatty _isatty
#else
#include <unistd.h>
#endif

enum { BAR_WIDTH = 40, STDERR = 2, MAX_STEM = 200 };

typedef struct {
    int done, count; /* levels */
    int shown;       /* percent */
} progress_bar;

static bool show_progress(float share, void *user) {
    progress_bar *bar = user;
    const int percent = (int)(100 * ((float)bar->done + share) / (float)bar->count);
    if (percent == bar->shown) return true;
    bar->shown = percent;
    char filled[BAR_WIDTH + 1] = "";
    memset(filled, '#', (size_t)(percent * BAR_WIDTH / 100));
    (void)fprintf(stderr, "\rbaking [%-*s] %3d%%", BAR_WIDTH, filled, percent);
    return true;
}

static void hide_progress(progress_bar *bar) {
    if (bar->shown >= 0) (void)fprintf(stderr, "\r%*s\r", BAR_WIDTH + 14, "");
    bar->shown = -1;
}

/* A level's name, with nothing that a path or a shell would read as more. */
static void plain_name(const meaning *sense, int index, char out[MAX_STEM]) {
    (void)snprintf(out, MAX_STEM, "%s", *sense->levels[index].name ? sense->levels[index].name : "_");
    for (char *c = out; *c; c++) {
        const bool letter = ((*c | 32) >= 'a' && (*c | 32) <= 'z') || (*c & 0x80);
        if (!letter && (*c < '0' || *c > '9') && (*c != '-' || c == out)) *c = '_';
    }
}

/* A level whose file would be an earlier one's, on any disk, adds its number. */
static tl_result output_path(const job *work, int index, const char *ending, char out[MAX_PATH_BYTES]) {
    char stem[MAX_STEM], other[MAX_STEM], number[16] = "";
    plain_name(work->meaning, index, stem);
    for (int i = 0; i < index && !*number; i++) {
        plain_name(work->meaning, i, other);
        if (same_name(stem, other)) (void)snprintf(number, sizeof number, ".%d", index);
    }
    const char *folder = work->options->output, *slash = *path_file_name(folder) ? "/" : "";
    if (snprintf(out, MAX_PATH_BYTES, "%s%s%s%s.%s", folder, slash, stem, number, ending) >= MAX_PATH_BYTES)
        return tl_fail(TL_ERROR_LIMIT, "the folder's path is past the limit of %d bytes", MAX_PATH_BYTES);
    return check_output(work, out);
}

static tl_result store(const job *work, const lighting *light, uint8_t **bytes, image *map) {
    char map_path[MAX_PATH_BYTES], bake_path[MAX_PATH_BYTES];
    TRY(output_path(work, light->layout.level->index, "png", map_path));
    TRY(output_path(work, light->layout.level->index, "tlbake", bake_path));
    size_t size;
    TRY(tl_bake_save(light->world, NULL, 0, &size));
    *bytes = memory_resize(NULL, size);
    if (!*bytes) return TL_ERROR_MEMORY;
    TRY(tl_bake_save(light->world, *bytes, size, &size));
    TRY(lighting_baked_image(light, map));
    TRY(folder_make(work->options->output));
    TRY(image_write_png(map_path, map));
    print_line(stdout, "%s", map_path);
    TRY(file_write(bake_path, *bytes, size));
    print_line(stdout, "%s", bake_path);
    return TL_OK;
}

static tl_result bake_level(const job *work, const level *place, progress_bar *bar) {
    lighting_options settings = work->options->picture.lighting;
    if (isatty(STDERR)) settings.bake.progress = (tl_progress){show_progress, bar};
    lighting light;
    tl_result result = lighting_create(work->meaning, place, &settings, &light);
    hide_progress(bar);
    if (result != TL_OK) return result;
    if (light.emitters.count == 0)
        print_line(stderr, "tilelight: warning: nothing shines in level %s, so its lightmap is black", place->name);
    uint8_t *bytes = NULL;
    image map = {0};
    result = store(work, &light, &bytes, &map);
    memory_free(bytes);
    image_free(&map);
    lighting_free(&light);
    return result;
}

tl_result run_bake(const job *work) {
    progress_bar bar = {0, (int)(work->end - work->first), -1};
    for (; bar.done < bar.count; bar.done++) TRY(bake_level(work, work->first + bar.done, &bar));
    return TL_OK;
}
