// Mixes each cell's layers, as tl_light_at does. Follows tilelight.glsl, with LAYERS defined.
uniform highp sampler2DArray levels; // opacity, then a plane for each channel of each layer

// 0: the ambient light, and 1 - fade.
// 1: one over the texture's size, shades - 1, and the style.
// 2: 1 to add the layers.
// Then two for each layer: its tint and first plane; its curve's scale, gain and drop, and the step between its
// planes, plus 2 for a geometric curve.
flat in vec4 given[11];

out uint cell;

float texel(float plane) { return texture(levels, vec3(gl_FragCoord.xy * given[1].xy, plane)).r; }

vec3 with_layer(vec3 light, vec4 tint, vec4 curve) {
    float plane_step = mod(curve.w, 2.0);
    vec3 x = vec3(texel(tint.w), texel(tint.w + plane_step), texel(tint.w + 2.0 * plane_step)) * curve.x;
    vec3 more = tint.rgb * max((curve.w > 1.0 ? exp2(x) : x) * curve.y - curve.z, 0.0);
    return given[2].x > 0.0 ? light + more : max(light, more);
}

uint stipple(vec3 light, float steps) {
    float brightness = tl_brightness(light);
    float share = floor(brightness * steps + 0.5001) / steps; // a tie rounds up on every GPU
    uvec4 bits = uvec4(ivec4(vec4(light / max(brightness, 1e-6), share) * vec4(255, 255, 255, 64) + 0.5));
    return bits.x | bits.y << 8 | bits.z << 16 | bits.w << 24;
}

void main() {
    vec3 light = with_layer(with_layer(vec3(0), given[3], given[4]), given[5], given[6]);
    if (LAYERS > 2) light = with_layer(light, given[7], given[8]);
    if (LAYERS > 3) light = with_layer(light, given[9], given[10]);
    light = clamp(light, given[0].rgb, vec3(1)) * given[0].w;
    int style = int(given[1].w);
    uint is_open = texel(0.0) > 0.5 ? 0u : 1u;
    cell = style == TL_STIPPLE ? stipple(light, given[1].z) : tl_pack(light, style) | is_open << 30;
}
