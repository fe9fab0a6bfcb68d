/* The files that a project depends on: finding them, watching them and decoding its images. */
#include <stdio.h>
#include <string.h>

#include "level/io/paths.h"
#include "level/ldtk/reader.h"

const char *project_depend_on(project *game, const char *path) {
    for (int i = 0; i < game->source_count; i++)
        if (strcmp(game->sources[i].path, path) == 0) return game->sources[i].path;
    const char *copy = arena_text(&game->pool, path);
    source_file *all = copy ? arena_grow(&game->pool, game->sources, game->source_count, sizeof *all) : NULL;
    if (!all) return NULL;
    game->sources = all;
    all[game->source_count++] = (source_file){copy, file_stamp(path)};
    return copy;
}

bool project_changed(project *game) {
    bool changed = false;
    for (int i = 0; i < game->source_count; i++) {
        const uint64_t stamp = file_stamp(game->sources[i].path);
        changed |= stamp != game->sources[i].stamp;
        game->sources[i].stamp = stamp;
    }
    return changed;
}

const char *read_path(reader in, const cJSON *value) {
    const char *name = json_text(in.doc, value, "");
    char path[MAX_PATH_BYTES];
    if (!*name || in.doc->result != TL_OK) return NULL;
    const tl_result result = path_resolve(in.game->path, name, path);
    if (result != TL_OK) json_fail(in.doc, value, result, "%s", tl_last_error());
    else if (file_is_special(path)) json_fail(in.doc, value, TL_ERROR_ARGUMENT, "%s is not a plain file", path);
    if (in.doc->result != TL_OK) return NULL;
    const char *kept = project_depend_on(in.game, path);
    if (!kept) in.doc->result = TL_ERROR_MEMORY;
    return kept;
}

image_file *read_image_file(reader in, const cJSON *value) {
    project *game = in.game;
    const char *path = read_path(in, value);
    if (!path) return NULL;
    for (int i = 0; i < game->image_count; i++)
        if (game->images[i]->path == path) return game->images[i];
    image_file *file = json_zeroed(in.doc, 1, sizeof *file);
    image_file **all = arena_grow(&game->pool, game->images, game->image_count, sizeof(image_file *));
    if (!file || !json_checked(in.doc, all)) return NULL;
    file->path = path;
    game->images = all;
    return all[game->image_count++] = file;
}

static tl_result warn_if_missing(project *game, image_file *file) {
    if (file->tried || file_stamp(file->path)) return TL_OK;
    char text[MAX_PATH_BYTES + 64];
    (void)snprintf(text, sizeof text, "%s: the image is missing, so it is left out", file->path);
    const char *copy = arena_text(&game->pool, text);
    const char **all = copy ? arena_grow(&game->pool, game->warnings, game->warning_count, sizeof(const char *)) : NULL;
    if (!all) return TL_ERROR_MEMORY;
    game->warnings = all;
    all[game->warning_count++] = copy;
    file->tried = true;
    return TL_OK;
}

tl_result project_image(project *game, image_file *file, const image **pixels) {
    static const image none;
    *pixels = file ? &file->pixels : &none;
    if (!file) return TL_OK;
    TRY(warn_if_missing(game, file));
    if (!file->tried) TRY(image_read(file->path, &file->pixels));
    file->tried = true;
    return TL_OK;
}

tl_result project_check_images(project *game) {
    for (int i = 0; i < game->image_count; i++) TRY(warn_if_missing(game, game->images[i]));
    return TL_OK;
}

const char *project_take_warning(project *game) {
    return game->warnings_taken < game->warning_count ? game->warnings[game->warnings_taken++] : NULL;
}
