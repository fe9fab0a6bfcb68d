/* Argument checks. Each gives TL_OK, or an error whose text names the argument and what is allowed. */
#ifndef TL_BASE_CHECK_H
#define TL_BASE_CHECK_H

#include <float.h>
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

/* The error for a value outside low..high; `part` follows its name. A `high` of FLT_MAX or more reads "finite". */
tl_result tl_refuse_value(tl_result result, const char *name, const char *part, double value, double low, double high);

/* NaN is refused. */
static inline tl_result tl_check_range(const char *name, double value, double low, double high) {
    return value >= low && value <= high ? TL_OK : tl_refuse_value(TL_ERROR_ARGUMENT, name, "", value, low, high);
}

/* The same, but a finite value above `limit` is TL_ERROR_LIMIT. */
static inline tl_result tl_check_limit(const char *name, double value, double low, double limit) {
    if (value > limit && value <= DBL_MAX) return tl_refuse_value(TL_ERROR_LIMIT, name, "", value, low, limit);
    return tl_check_range(name, value, low, limit);
}

/* Each channel is 0..high. */
static inline tl_result tl_check_color(const char *name, tl_rgb color, float high) {
    static const char *const PARTS[] = {".r", ".g", ".b"};
    const float values[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++)
        if (!(values[i] >= 0 && values[i] <= high))
            return tl_refuse_value(TL_ERROR_ARGUMENT, name, PARTS[i], values[i], 0, high);
    return TL_OK;
}

static inline tl_result tl_check_allocator(tl_allocator hooks) {
    if (!hooks.allocate == !hooks.release) return TL_OK;
    return tl_fail(TL_ERROR_ARGUMENT, "desc.allocator has one function; it must have both or neither");
}

/* The area, which may be empty, lies within `bounds`; any values are safe. */
tl_result tl_check_area(const char *name, tl_rect area, tl_rect bounds);

/* Rows of `width` elements fit `stride`, and `height` of them fit in memory. */
tl_result tl_check_stride(size_t stride, int width, int height);

#endif
