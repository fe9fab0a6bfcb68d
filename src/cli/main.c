#include <errno.h>
#include <signal.h>
#include <stdarg.h>

#include "cli/commands.h"
#include "level/io/files.h"

enum { STATUS_FAILED = 1, STATUS_USAGE = 2 };

void print_line(FILE *to, const char *format, ...) {
    char line[2 * MAX_PATH_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++)
        if ((uint8_t)*c < ' ' || *c == 0x7F) *c = '?';
    (void)fprintf(to, "%s\n", line);
}

tl_result check_output(const job *work, const char *path) {
    const project *game = work->meaning->project;
    for (int i = 0; i < game->source_count; i++)
        if (same_file(path, game->sources[i].path))
            return tl_fail(TL_ERROR_ARGUMENT, "%s: the project uses this file; write to another", path);
    return TL_OK;
}

static tl_result no_such_level(const meaning *sense, const char *name) {
    enum { SHOWN = 8 };
    const project *game = sense->project;
    tl_fail(TL_ERROR_ARGUMENT, "%s: no level is named '%s'; it has", game->path, name);
    for (int i = 0; i < game->level_count && i < SHOWN; i++)
        tl_fail(TL_ERROR_ARGUMENT, "%s%s %s", tl_last_error(), i ? "," : "", sense->levels[i].name);
    return tl_fail(TL_ERROR_ARGUMENT, "%s%s", tl_last_error(), game->level_count > SHOWN ? " and more" : "");
}

static tl_result run_command(const options *given, project *game) {
    job work = {given, NULL, game->levels, game->levels + game->level_count};
    TRY(meaning_guess(game, given->rules, &work.meaning));
    if (given->level) {
        work.first = project_level(game, given->level);
        if (!work.first) return no_such_level(work.meaning, given->level);
        work.end = work.first + 1;
    }
    if (given->command == COMMAND_INFO) return run_info(&work);
    return given->command == COMMAND_RENDER ? run_render(&work) : run_bake(&work);
}

static tl_result run(const options *given) {
    project *game;
    TRY(project_load(given->project, &game));
    const tl_result result = run_command(given, game);
    for (const char *warning; (warning = project_take_warning(game)) != NULL;)
        print_line(stderr, "tilelight: warning: %s", warning);
    project_destroy(game);
    return result;
}

int main(int count, char **arguments) {
#ifdef SIGXFSZ
    /* A file past the user's size limit is then an ordinary error, after which its draft is removed. */
    (void)signal(SIGXFSZ, SIG_IGN);
#endif
    options given;
    if (options_parse(count, arguments, &given) != TL_OK) {
        if (count < 2) options_help(COMMAND_NONE, stderr);
        else print_line(stderr, "tilelight: %s (see tilelight --help)", tl_last_error());
        return STATUS_USAGE;
    }
    tl_result result = TL_OK;
    if (given.help) options_help(given.command, stdout);
    else if (given.version) print_line(stdout, "tilelight %s", TL_VERSION);
    else result = run(&given);
    if (result == TL_OK && (fflush(stdout) != 0 || ferror(stdout)))
        result = tl_fail(TL_ERROR_ARGUMENT, "standard output: cannot write: %s", strerror(errno));
    if (result == TL_OK) return 0;
    print_line(stderr, "tilelight: %s", tl_last_error());
    return STATUS_FAILED;
}
