#include "game/own_game.h"

#include <stdlib.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#define OWN_GAME "/share/tilelight/assets/game/lantern.ldtk"

tl_result own_game_path(const char *program, char out[MAX_PATH_BYTES]) {
#if defined(__EMSCRIPTEN__)
    return path_resolve(program, OWN_GAME, out);
#elif defined(_WIN32)
    char *own = NULL;
    return path_resolve(_get_pgmptr(&own) == 0 && own && *own ? own : program, ".." OWN_GAME, out);
#else
    char link[MAX_PATH_BYTES] = "/proc/self/exe", own[MAX_PATH_BYTES];
#ifdef __APPLE__
    _NSGetExecutablePath(link, &(uint32_t){sizeof link});
#endif
    return path_resolve(realpath(link, own) ? own : program, ".." OWN_GAME, out);
#endif
}
