#include <cglm/cam.h>
#include <math.h>
#include <string.h>

#include "check.h"

tl_frame tl_frame_for_view(double x, double y, float width, float height) {
    tl_frame frame = {.mix = tl_mix_default(), .shades = TL_DEFAULT_SHADES};
    if (!(fabs(x) <= TL_MAX_COORDINATE && fabs(y) <= TL_MAX_COORDINATE) || width == 0 || height == 0) return frame;
    frame.origin_x = (int)floor(x);
    frame.origin_y = (int)floor(y);
    /* Shifted afterwards, since corner + size would round the size differently at each position. */
    mat4 matrix;
    glm_ortho(0, width, height, 0, -1, 1, matrix);
    matrix[3][0] -= matrix[0][0] * (float)(x - frame.origin_x);
    matrix[3][1] -= matrix[1][1] * (float)(y - frame.origin_y);
    memcpy(frame.tile_to_clip, matrix, sizeof frame.tile_to_clip);
    return frame;
}

static tl_result check_matrix(const float m[16]) {
    static const int USED[] = {0, 1, 3, 4, 5, 7, 11, 12, 13, 15};
    for (size_t i = 0; i < sizeof USED / sizeof *USED; i++)
        if (!isfinite(m[USED[i]]))
            return tl_fail(TL_ERROR_ARGUMENT, "frame.tile_to_clip[%d] is %g; it must be finite", USED[i], m[USED[i]]);
    const double straight = (double)m[0] * m[5], crossed = (double)m[1] * m[4];
    if (fabs(straight - crossed) <= 1e-6 * (fabs(straight) + fabs(crossed)))
        return tl_fail(TL_ERROR_ARGUMENT,
                       "frame.tile_to_clip is singular; start from tl_frame_for_view, with a size that is not 0 and "
                       "a corner within %d of 0",
                       TL_MAX_COORDINATE);
    if (m[3] != 0 || m[7] != 0 || m[11] != 0 || m[15] <= 0)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "frame.tile_to_clip has perspective: its last row is (%g, %g, %g, %g); it must be (0, 0, 0, 1)",
                       m[3], m[7], m[11], m[15]);
    return TL_OK;
}

static tl_result check_field(const char *name, double value, int low, int high, tl_result above) {
    if (value >= low && value <= high) return TL_OK;
    return tl_fail(fabs(value) > high && (value > 0 || low < 0) ? above : TL_ERROR_ARGUMENT,
                   "frame.%s is %.10g; it must be from %d to %d", name, value, low, high);
}

tl_result tl_frame_check(const tl_frame *frame) {
    TL_TRY(check_matrix(frame->tile_to_clip));
    TL_TRY(check_field("origin_x", frame->origin_x, -TL_MAX_COORDINATE, TL_MAX_COORDINATE, TL_ERROR_LIMIT));
    TL_TRY(check_field("origin_y", frame->origin_y, -TL_MAX_COORDINATE, TL_MAX_COORDINATE, TL_ERROR_LIMIT));
    TL_TRY(check_field("style", (int)frame->style, TL_STYLE_SMOOTH, TL_STYLE_STIPPLE, TL_ERROR_ARGUMENT));
    if (frame->shades != 0) TL_TRY(check_field("shades", frame->shades, 2, TL_MAX_SHADES, TL_ERROR_LIMIT));
    TL_TRY(check_field("pixels_per_tile_x", frame->pixels_per_tile_x, 0, TL_MAX_PIXELS_PER_TILE, TL_ERROR_LIMIT));
    TL_TRY(check_field("pixels_per_tile_y", frame->pixels_per_tile_y, 0, TL_MAX_PIXELS_PER_TILE, TL_ERROR_LIMIT));
    TL_TRY(check_field("fade", frame->fade, 0, 1, TL_ERROR_ARGUMENT));
    return tl_mix_check(&frame->mix);
}
