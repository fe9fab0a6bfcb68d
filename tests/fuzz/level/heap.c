/* Gives each of an arena's allocations a block of its own, whose ends the address sanitizer guards. */
#include <stdlib.h>

#include "level/io/memory.h"

int LLVMFuzzerInitialize(int *count, char ***arguments);

static void *plain_heap(void *memory, size_t size) {
    if (size) return realloc(memory, size);
    free(memory);
    return NULL;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer sets the signature. */
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    memory_use(plain_heap);
    return 0;
}
