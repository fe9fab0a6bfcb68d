#include <limits.h>

#include "base/check.h"

tl_result tl_average_albedo(const uint8_t *rgba, int width, int height, size_t stride, tl_rgb *albedo) {
    TL_REQUIRE(rgba);
    TL_REQUIRE(albedo);
    TL_TRY(tl_check_range("width", width, 0, INT_MAX));
    TL_TRY(tl_check_range("height", height, 0, INT_MAX));
    TL_TRY(tl_check_stride(stride, width, height));

    uint64_t sums[3] = {0}, coverage = 0;
    for (size_t y = 0; y < (size_t)height; y++)
        for (size_t x = 0; x < (size_t)width; x++) {
            const uint8_t *pixel = rgba + 4 * (y * stride + x);
            for (int c = 0; c < 3; c++) sums[c] += (uint64_t)pixel[c] * pixel[3];
            coverage += pixel[3];
        }
    const double full = coverage ? 255 * (double)coverage : 1;
    *albedo =
        (tl_rgb){(float)((double)sums[0] / full), (float)((double)sums[1] / full), (float)((double)sums[2] / full)};
    return TL_OK;
}
