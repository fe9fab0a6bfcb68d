// Gives each half cell the light at its four corners, so that a pixel reads one texel. Follows tilelight.glsl.
flat in vec4 given[11]; // 0: one over the size of the cells' texture, and the style

out uvec4 bits;

void main() {
    vec2 cell = floor(gl_FragCoord.xy * 0.5), side = floor(gl_FragCoord.xy) - 2.0 * cell;
    int style = int(given[0].z);
    mat4x3 corners = tl_corners(cell, side, vec4(given[0].xy, 0.5 * given[0].xy), style);
    bits = uvec4(tl_pack(corners[0], style), tl_pack(corners[1], style), tl_pack(corners[2], style),
                 tl_pack(corners[3], style));
    if (side.x == 0.0) bits = bits.yxwz;
    if (side.y == 0.0) bits = bits.zwxy;
}
