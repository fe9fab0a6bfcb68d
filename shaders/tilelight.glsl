// tilelight's light, for a fragment shader: GLSL 330, 300 es or later. Call tl_light, at the end of this file,
// with the uniforms that tl_prepare gives.
#ifdef GL_ES
precision highp float;
precision highp int;
#endif

uniform highp usampler2D tl_light_texture;
uniform vec4 tl_light_view[5];

const int TL_SMOOTH = 0, TL_TILES = 1, TL_DITHER = 2, TL_STIPPLE = 3;

// A smooth style reads its cell alone, blends the four nearest cells, or reads a half cell's ready-made corners.
const int TL_FROM_CELL = 0, TL_FROM_CELLS = 1, TL_FROM_CORNERS = 2;

// Positions count cells from one near the view.
struct tl_view {
    vec4 limits; // the centres of the first and last cells, in half cells
    vec4 ring;   // scale and offset from a texel's position to its texture coordinates, which repeat
    vec4 grid;   // pattern pixels in a cell, and one over that
    float steps; // shades - 1
    float noise; // the target's smallest step, or 0
};

uvec4 tl_texel(vec2 position, vec4 ring) { return texture(tl_light_texture, position * ring.xy + ring.zw); }

// A colour is 3 x 10 bits. Dither shows dark light's hue at a higher brightness, so it keeps square roots.
uint tl_pack(vec3 light, int style) {
    uvec3 bits = uvec3((style == TL_DITHER ? sqrt(light) : light) * 1023.0 + 0.5);
    return bits.r | bits.g << 10 | bits.b << 20;
}

vec3 tl_unpack(uint bits, int style) {
    vec3 light = vec3(ivec3(bits) & ivec3(0x3FF, 0xFFC00, 0x3FF00000)) * (1.0 / 1023.0 / vec3(1, 1024, 1048576));
    return style == TL_DITHER ? light * light : light;
}

// A cell's light, and 1 if it is open.
vec4 tl_cell(vec2 cell, vec4 ring, int style) {
    uint bits = tl_texel(cell, ring).r;
    return vec4(tl_unpack(bits, style), int(bits >> 30));
}

vec3 tl_edge(vec4 a, vec4 b) { return mix(a.rgb, b.rgb, 0.5 + 0.5 * (b.a - a.a)); }

// The light at a half cell's corners: its cell's centre, the midpoints of the edges across and down, and the
// cell's corner. `side` is 0 or 1 for the cell's first or second half.
mat4x3 tl_corners(vec2 cell, vec2 side, vec4 ring, int style) {
    vec2 next = cell + 2.0 * side - 1.0;
    vec4 own = tl_cell(cell, ring, style), across = tl_cell(vec2(next.x, cell.y), ring, style);
    vec4 down = tl_cell(vec2(cell.x, next.y), ring, style), diagonal = tl_cell(next, ring, style);
    vec4 open = vec4(own.a, across.a, down.a, diagonal.a);
    vec4 weights = open == vec4(0) ? vec4(1) : open;
    vec3 corner = mat4x3(own.rgb, across.rgb, down.rgb, diagonal.rgb) * weights / dot(weights, vec4(1));
    if (open == vec4(1, 0, 0, 1)) corner = min(own.rgb, diagonal.rgb);
    if (open == vec4(0, 1, 1, 0)) corner = min(across.rgb, down.rgb);
    return mat4x3(own.rgb, tl_edge(own, across), tl_edge(own, down), corner);
}

// The smooth light at `part`, 0..1, of the way through a half cell.
vec3 tl_smooth(vec2 half_cell, vec2 part, vec4 ring, int style, int source) {
    vec2 cell = floor(half_cell * 0.5), side = half_cell - 2.0 * cell;
    if (source == TL_FROM_CELL) return tl_cell(cell, ring, style).rgb;
    mat4x3 corners;
    if (source == TL_FROM_CELLS) {
        corners = tl_corners(cell, side, ring, style);
        part = abs(part + side - 1.0);
    } else {
        uvec4 bits = tl_texel(half_cell, ring);
        corners = mat4x3(tl_unpack(bits.x, style), tl_unpack(bits.y, style), tl_unpack(bits.z, style),
                         tl_unpack(bits.w, style));
    }
    return mix(mix(corners[0], corners[1], part.x), mix(corners[2], corners[3], part.x), part.y);
}

// The 8 x 8 Bayer matrix, in 0..1. Each product lays three copies of three bits side by side, and the mask picks
// them in reverse.
float tl_threshold(vec2 pattern_pixel) {
    ivec2 p = ivec2(pattern_pixel);
    return float((((p.x ^ p.y) & 7) * 0x92 & 0xA8) | ((p.y & 7) * 0x49 & 0x54)) / 256.0 + 1.0 / 128.0;
}

float tl_brightness(vec3 light) { return max(light.r, max(light.g, light.b)); }

// `halves` and `pattern` are one position, in half cells and in pattern pixels.
vec3 tl_styled(vec2 halves, vec2 pattern, tl_view view, int style, int source) {
    vec2 pattern_pixel = floor(pattern);
    float threshold = tl_threshold(pattern_pixel);
    if (style == TL_DITHER) {
        // At the pattern pixel's centre, in whole numbers, so that no rounding depends on the camera.
        vec2 centre = clamp(2.0 * pattern_pixel + 1.0, view.limits.xy * view.grid.xy, view.limits.zw * view.grid.xy);
        vec2 half_cell = floor((centre + 0.5) * view.grid.zw);
        vec3 light = tl_smooth(half_cell, (centre - half_cell * view.grid.xy) * view.grid.zw, view.ring, style, source);
        float shade = tl_brightness(light) * view.steps;
        return light * (floor(shade + threshold) / max(shade, 1e-6));
    }
    halves = clamp(halves, view.limits.xy, view.limits.zw);
    if (style == TL_STIPPLE) {
        // The cell holds its hue and its share of lit pixels, as 4 x 8 bits.
        int bits = int(tl_texel(floor(halves * 0.5), view.ring).r);
        if (float(bits & 0xFF) <= threshold * 255.0) bits = 0;
        return vec3(ivec3(bits >> 8) & ivec3(0xFF, 0xFF00, 0xFF0000)) * (1.0 / 255.0 / vec3(1, 256, 65536));
    }
    vec2 half_cell = floor(halves);
    if (style == TL_TILES) return tl_smooth(half_cell, vec2(0), view.ring, style, TL_FROM_CELL);
    // Under half a step of noise hides the bands, and leaves black and white as they are.
    return tl_smooth(half_cell, halves - half_cell, view.ring, style, source) + (threshold - 0.5) * view.noise;
}

// The light at (x - origin_x, y - origin_y), in the frame's style.
vec3 tl_light(vec2 tile) {
    vec4 place = tl_light_view[0], look = tl_light_view[4];
    tl_view view = tl_view(tl_light_view[1], tl_light_view[2], tl_light_view[3], look.x, look.y);
    vec2 cells = tile * place.xy + place.zw;
    return clamp(tl_styled(2.0 * cells, cells * view.grid.xy, view, int(look.z), int(look.w)), 0.0, 1.0);
}
