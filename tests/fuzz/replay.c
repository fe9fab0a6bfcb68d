/* Stands in for libFuzzer: gives a fuzzer some seeded noise, then each file on the command line. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/fuzzer.h"
#include "support/random.h"
#include "support/scenes.h"

static void replay_noise(size_t size) {
    uint8_t *data = must_allocate(size, 1);
    rng random = {size};
    for (size_t i = 0; i < size; i++) data[i] = (uint8_t)rng_next(&random);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
}

/* The buffer has the file's exact size, so that a sanitizer notices a read past its end. */
static bool replay_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    uint8_t *data = must_allocate(size > 0 ? (size_t)size : 1, 1);
    const bool whole = size >= 0 && fseek(file, 0, SEEK_SET) == 0 && fread(data, 1, (size_t)size, file) == (size_t)size;
    if (whole) LLVMFuzzerTestOneInput(data, (size_t)size);
    free(data);
    return fclose(file) == 0 && whole;
}

int main(int argc, char **argv) {
    for (size_t size = 1; size <= 1024; size += size / 2 + 1) replay_noise(size);
    for (int i = 1; i < argc; i++) {
        puts(argv[i]);
        (void)fflush(stdout);
        if (replay_file(argv[i])) continue;
        perror(argv[i]);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
