/* A sort in place. qsort will not do: some C libraries allocate in it, behind the back of the game's hooks. */
#ifndef TL_BAKE_SORT_H
#define TL_BAKE_SORT_H

#include <stdbool.h>
#include <string.h>

#include "base/compiler.h"

enum { TL_LARGEST_SORTED_ITEM = 32 };

/* Shell sort, with gaps that shrink by 2.2. */
TL_INLINE void tl_sort(void *items, size_t count, size_t size, bool (*precedes)(const void *a, const void *b)) {
    unsigned char *const bytes = items;
    _Alignas(8) unsigned char item[TL_LARGEST_SORTED_ITEM];
    for (size_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : gap * 5 / 11;
        for (size_t i = gap; i < count; i++) {
            memcpy(item, bytes + i * size, size);
            size_t hole = i;
            for (; hole >= gap && precedes(item, bytes + (hole - gap) * size); hole -= gap)
                memcpy(bytes + hole * size, bytes + (hole - gap) * size, size);
            memcpy(bytes + hole * size, item, size);
        }
    }
}

#endif
