/* Argument checks. Each gives TL_OK, or an error whose text names the argument and what is allowed. */
#ifndef TL_BASE_CHECK_H
#define TL_BASE_CHECK_H

#include <tilelight/tilelight.h>

#define TL_TRY(call)                        \
    do {                                    \
        const tl_result tried_ = (call);    \
        if (tried_ != TL_OK) return tried_; \
    } while (0)

#define TL_REQUIRE(pointer)           \
    do {                              \
        if (!(pointer)) {             \
            tl_refuse_null(#pointer); \
            return TL_ERROR_ARGUMENT; \
        }                             \
    } while (0)

void tl_refuse_null(const char *name);

/* NaN is refused. A `high` of FLT_MAX or more reads "finite". */
tl_result tl_check_range(const char *name, double value, double low, double high);

/* The same, but a finite value above `limit` is TL_ERROR_LIMIT. */
tl_result tl_check_limit(const char *name, double value, double low, double limit);

/* Each channel is 0..high. */
tl_result tl_check_color(const char *name, tl_rgb color, float high);

/* Inline, as the renderer checks its own too. */
static inline tl_result tl_check_allocator(tl_allocator hooks) {
    if (!hooks.allocate == !hooks.release) return TL_OK;
    return tl_fail(TL_ERROR_ARGUMENT, "desc.allocator has one function; it must have both or neither");
}

/* The area, which may be empty, lies within `bounds`; any values are safe. */
tl_result tl_check_area(const char *name, tl_rect area, tl_rect bounds);

/* Rows of `width` elements fit `stride`, and `height` of them fit in memory. */
tl_result tl_check_stride(size_t stride, int width, int height);

#endif
