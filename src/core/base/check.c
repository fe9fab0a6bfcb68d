#include "base/check.h"

#include <float.h>
#include <math.h>

#include "base/rect.h"

void tl_refuse_null(const char *name) { tl_fail(TL_ERROR_ARGUMENT, "%s is null; it must point to something", name); }

static tl_result refuse(tl_result result, const char *name, const char *part, double value, double low, double high) {
    if (high >= FLT_MAX && low <= -FLT_MAX)
        return tl_fail(result, "%s%s is %.10g; it must be finite", name, part, value);
    if (high >= FLT_MAX)
        return tl_fail(result, "%s%s is %.10g; it must be finite and %.10g or more", name, part, value, low);
    return tl_fail(result, "%s%s is %.10g; it must be from %.10g to %.10g", name, part, value, low, high);
}

tl_result tl_check_range(const char *name, double value, double low, double high) {
    return value >= low && value <= high ? TL_OK : refuse(TL_ERROR_ARGUMENT, name, "", value, low, high);
}

tl_result tl_check_limit(const char *name, double value, double low, double limit) {
    if (value > limit && isfinite(value)) return refuse(TL_ERROR_LIMIT, name, "", value, low, limit);
    return tl_check_range(name, value, low, limit);
}

tl_result tl_check_color(const char *name, tl_rgb color, float high) {
    static const char *const PARTS[] = {".r", ".g", ".b"};
    const float values[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++)
        if (!(values[i] >= 0 && values[i] <= high))
            return refuse(TL_ERROR_ARGUMENT, name, PARTS[i], values[i], 0, high);
    return TL_OK;
}

tl_result tl_check_area(const char *name, tl_rect area, tl_rect bounds) {
    if (area.width >= 0 && area.height >= 0 && area.x >= bounds.x && area.y >= bounds.y &&
        (int64_t)area.x + area.width <= tl_right(bounds) && (int64_t)area.y + area.height <= tl_bottom(bounds))
        return TL_OK;
    return tl_fail(TL_ERROR_ARGUMENT, "%s is %d x %d at (%d, %d); it must lie within the world, %d x %d at (%d, %d)",
                   name, area.width, area.height, area.x, area.y, bounds.width, bounds.height, bounds.x, bounds.y);
}

tl_result tl_check_stride(size_t stride, int width, int height) {
    const size_t most = PTRDIFF_MAX / sizeof(uint32_t) / (size_t)tl_max(height, 1);
    if (stride >= (size_t)width && stride <= most) return TL_OK;
    return tl_fail(TL_ERROR_ARGUMENT, "stride is %.0f; it must be at least the width, %d, and fit in memory",
                   (double)stride, width);
}
