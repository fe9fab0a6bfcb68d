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

// A position counts cells from one near the view. Its units are half cells in TL_SMOOTH, pattern pixels in
// TL_DITHER, and otherwise cells.
struct tl_view {
    vec4 limits; // the positions of the first and the last cell's centre
    vec4 ring;   // scale and offset from a texel's place to its texture coordinates, which repeat
    vec4 grid;   // pattern pixels in a unit, and in a cell
    vec4 look;   // steps from black to white; one over that, or in TL_DITHER over grid.zw; style + 4 * source
};

uvec4 tl_texel(vec2 position, vec4 ring) { return texture(tl_light_texture, position * ring.xy + ring.zw); }

// A colour is 3 x 10 bits. Dither shows dark light's hue at a higher brightness, so it keeps square roots.
uint tl_pack(vec3 light, int style) {
    ivec3 bits = ivec3((style == TL_DITHER ? sqrt(light) : light) * 1023.0 + 0.5);
    return uint(bits.r | bits.g << 10 | bits.b << 20);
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
    vec2 rest = 1.0 - part;
    return corners * vec4(rest.x * rest.y, part.x * rest.y, rest.x * part.y, part.x * part.y);
}

// The 8 x 8 Bayer matrix, times 4. Each product lays three copies of three bits side by side, and its mask picks
// them out in reverse.
int tl_bayer(vec2 pattern_pixel) {
    ivec2 p = ivec2(pattern_pixel);
    return (((p.x ^ p.y) & 7) * 0x92 & 0xA8) | ((p.y & 7) * 0x49 & 0x54);
}

float tl_brightness(vec3 light) { return max(light.r, max(light.g, light.b)); }

// Reads the light at the pattern pixel's centre, in exact arithmetic, so that no rounding depends on the camera.
vec3 tl_dither(vec2 position, tl_view view, int source) {
    vec2 pixel = floor(position), doubled = 2.0 * clamp(pixel + 0.5, view.limits.xy, view.limits.zw);
    vec2 half_cell = floor((doubled + 0.5) * view.look.yz), part = (doubled - half_cell * view.grid.zw) * view.look.yz;
    vec3 light = tl_smooth(half_cell, part, view.ring, TL_DITHER, source);
    float shade = tl_brightness(light) * view.look.x;
    return light * (floor(shade + float(tl_bayer(pixel) + 2) / 256.0) / max(shade, 1e-6));
}

vec3 tl_styled(vec2 position, tl_view view, int style, int source) {
    if (style == TL_DITHER) return tl_dither(position, view, source);
    vec2 inside = clamp(position, view.limits.xy, view.limits.zw), unit = floor(inside);
    if (style == TL_TILES) return tl_cell(unit, view.ring, style).rgb;
    int threshold = tl_bayer(floor(position * view.grid.xy));
    if (style == TL_STIPPLE) {
        // The cell holds its hue in 3 x 8 bits, and above that how many of 64 pixels are lit.
        int bits = int(tl_texel(unit, view.ring).r);
        if (bits >> 24 <= threshold >> 2) bits = 0;
        return vec3(ivec3(bits) & ivec3(0xFF, 0xFF00, 0xFF0000)) * (1.0 / 255.0 / vec3(1, 256, 65536));
    }
    // Rounding at a threshold that varies hides the bands, and leaves black and white as they are. It is done here,
    // as some GPUs do not round to the nearest.
    vec3 light = tl_smooth(unit, inside - unit, view.ring, style, source);
    return floor(light * view.look.x + (float(threshold) * (0.85 / 252.0) + 0.075)) * view.look.y;
}

// The light at (x - origin_x, y - origin_y), in the frame's style.
vec3 tl_light(vec2 tile) {
    tl_view view = tl_view(tl_light_view[1], tl_light_view[2], tl_light_view[3], tl_light_view[4]);
    int program = int(view.look.w);
    vec2 position = tile * tl_light_view[0].xy + tl_light_view[0].zw;
    return clamp(tl_styled(position, view, program & 3, program >> 2), 0.0, 1.0);
}
