#include "level/io/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "level/io/memory.h"

#ifdef _WIN32
#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

static void use_binary_output(void) { (void)_setmode(_fileno(stdout), _O_BINARY); }
static void hold_signals(bool hold) { (void)hold; }
static bool make_one_folder(const char *path) { return _mkdir(path) == 0; }
static bool reach_disk(FILE *file) { return _commit(_fileno(file)) == 0; }
static bool follow_links(const char *path, char *out) { return _fullpath(out, path, MAX_PATH_BYTES) != NULL; }
static long process_id(void) { return (long)GetCurrentProcessId(); }
static uint64_t nanoseconds(const struct stat *status) { return (void)status, 0; }

static bool replace(const char *draft, const char *path, const struct stat *old) {
    (void)old;
    errno = EACCES;
    return MoveFileExA(draft, path, MOVEFILE_REPLACE_EXISTING) != 0;
}
#else
#include <signal.h>
#include <unistd.h>

/* An interrupt waits until the draft is in place or removed. */
static void hold_signals(bool hold) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGHUP);
    sigprocmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &signals, NULL);
}

static void use_binary_output(void) {}
static bool make_one_folder(const char *path) { return mkdir(path, 0777) == 0; }
static bool reach_disk(FILE *file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }
static bool follow_links(const char *path, char *out) { return realpath(path, out) != NULL; }
static long process_id(void) { return (long)getpid(); }
#ifdef __APPLE__
static uint64_t nanoseconds(const struct stat *status) { return (uint64_t)status->st_mtimespec.tv_nsec; }
#else
static uint64_t nanoseconds(const struct stat *status) { return (uint64_t)status->st_mtim.tv_nsec; }
#endif

static bool replace(const char *draft, const char *path, const struct stat *old) {
    if (old) (void)chmod(draft, old->st_mode & 0777);
    return rename(draft, path) == 0;
}
#endif

static bool is_folder(const struct stat *status) { return (status->st_mode & S_IFMT) == S_IFDIR; }
static bool is_plain(const struct stat *status) { return (status->st_mode & S_IFMT) == S_IFREG; }

static tl_result cannot(const char *verb, const char *path, int cause) {
    return tl_fail(TL_ERROR_ARGUMENT, "%s: cannot %s: %s", path, verb, strerror(cause));
}

static tl_result too_large(const char *path) {
    return tl_fail(TL_ERROR_LIMIT, "%s: the file is larger than the limit of %d MiB", path, MAX_FILE_BYTES >> 20);
}

/* A pipe has no size, so `expected` is only a first guess. */
static tl_result read_all(FILE *file, const char *path, size_t expected, uint8_t **bytes, size_t *size) {
    for (size_t capacity = expected + 1;; capacity = 2 * capacity + BUFSIZ) {
        uint8_t *larger = memory_resize(*bytes, capacity);
        if (!larger) return TL_ERROR_MEMORY;
        *bytes = larger;
        *size += fread(larger + *size, 1, capacity - *size, file);
        if (ferror(file)) return cannot("read", path, errno);
        if (*size > MAX_FILE_BYTES) return too_large(path);
        if (*size < capacity) {
            larger[*size] = 0;
            return TL_OK;
        }
    }
}

tl_result file_read(const char *path, uint8_t **bytes, size_t *size) {
    *bytes = NULL;
    *size = 0;
    struct stat status;
    if (stat(path, &status) != 0) return cannot("read", path, errno);
    if (is_folder(&status)) return cannot("read", path, EISDIR);
    if (status.st_size > MAX_FILE_BYTES) return too_large(path);
    FILE *file = fopen(path, "rb");
    if (!file) return cannot("read", path, errno);
    const tl_result result = read_all(file, path, (size_t)status.st_size, bytes, size);
    (void)fclose(file);
    if (result != TL_OK) {
        memory_free(*bytes);
        *bytes = NULL;
    }
    return result;
}

/* Gives 0 or an errno. */
static int write_all(const char *path, const void *bytes, size_t size, bool durable) {
    FILE *file = fopen(path, "wb");
    if (!file) return errno;
    const bool written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && (!durable || reach_disk(file));
    const int cause = written ? 0 : errno;
    return fclose(file) != 0 && written ? errno : cause;
}

tl_result file_write(const char *path, const void *bytes, size_t size) {
    if (strcmp(path, "-") == 0) {
        use_binary_output();
        const bool written = fwrite(bytes, 1, size, stdout) == size && fflush(stdout) == 0;
        return written ? TL_OK : cannot("write", "standard output", errno);
    }
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !is_plain(&old)) {
        const int cause = is_folder(&old) ? EISDIR : write_all(path, bytes, size, false);
        return cause ? cannot("write", path, cause) : TL_OK;
    }
    char linked[MAX_PATH_BYTES], draft[MAX_PATH_BYTES];
    const char *target = exists && follow_links(path, linked) ? linked : path;
    if (snprintf(draft, sizeof draft, "%s.%ld.tmp", target, process_id()) >= (int)sizeof draft)
        return cannot("write", path, ENAMETOOLONG);
    hold_signals(true);
    int cause = write_all(draft, bytes, size, exists);
    if (!cause && !replace(draft, target, exists ? &old : NULL)) cause = errno;
    if (cause) (void)remove(draft);
    hold_signals(false);
    return cause ? cannot("write", path, cause) : TL_OK;
}

tl_result folder_make(const char *path) {
    char part[MAX_PATH_BYTES];
    const size_t length = strlen(path);
    if (length >= sizeof part) return cannot("make the folder", path, ENAMETOOLONG);
    int cause = ENOENT;
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/' && path[end] != '\\') continue;
        memcpy(part, path, end);
        part[end] = 0;
        cause = make_one_folder(part) ? 0 : errno;
    }
    struct stat status;
    return stat(path, &status) == 0 && is_folder(&status) ? TL_OK : cannot("make the folder", path, cause);
}

uint64_t file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    const uint64_t time = (uint64_t)status.st_mtime * 1000000000 + nanoseconds(&status);
    return (time * 31 + (uint64_t)status.st_size) * 2 + 1;
}

bool file_is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !is_plain(&status);
}

bool same_file(const char *a, const char *b) {
    char first[MAX_PATH_BYTES], second[MAX_PATH_BYTES];
    return file_stamp(a) && follow_links(a, first) && follow_links(b, second) && strcmp(first, second) == 0;
}
