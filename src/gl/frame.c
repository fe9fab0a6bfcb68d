#include <cglm/cam.h>
#include <math.h>
#include <string.h>
#include <tilelight/gl.h>

tl_frame tl_frame_for_view(double x, double y, float width, float height) {
    tl_frame frame = {.mix = tl_mix_default(), .shades = 5};
    if (!(fabs(x) <= TL_MAX_COORDINATE && fabs(y) <= TL_MAX_COORDINATE)) return frame;
    frame.origin_x = (int)floor(x);
    frame.origin_y = (int)floor(y);
    const float left = (float)(x - frame.origin_x), top = (float)(y - frame.origin_y);
    mat4 tile_to_clip;
    glm_ortho(left, left + width, top + height, top, -1, 1, tile_to_clip);
    memcpy(frame.tile_to_clip, tile_to_clip, sizeof frame.tile_to_clip);
    return frame;
}
