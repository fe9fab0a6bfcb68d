// Mixes each cell's layers, as tl_light_at does. Follows tilelight.glsl.
uniform highp sampler2DArray levels; // opacity, then a plane for each channel of each layer

// 0: the ambient light; 1 - fade.
// 1: shades - 1; the style; 1 to add the layers; their number.
// Then two for each layer: its tint and first plane; and its curve's scale, gain and drop, and its channels,
// negative for a geometric curve.
uniform vec4 settings[10];

out uint cell;

float texel(float plane) { return texelFetch(levels, ivec3(gl_FragCoord.xy, plane), 0).r; }

vec3 layer_light(vec4 tint, vec4 curve) {
    vec3 x = vec3(texel(tint.w));
    if (abs(curve.w) > 1.0) x.gb = vec2(texel(tint.w + 1.0), texel(tint.w + 2.0));
    x *= curve.x;
    return tint.rgb * max((curve.w < 0.0 ? exp2(x) : x) * curve.y - curve.z, 0.0);
}

uint stipple(vec3 light, float steps) {
    float brightness = tl_brightness(light);
    float share = floor(brightness * steps + 0.5001) / steps; // a tie rounds up on every GPU
    uvec4 bits = uvec4(vec4(share, light / max(brightness, 1e-6)) * 255.0 + 0.5);
    return bits.x | bits.y << 8 | bits.z << 16 | bits.w << 24;
}

void main() {
    vec4 ambient = settings[0], look = settings[1];
    vec3 light = vec3(0);
    for (int i = 0; i < int(look.w); i++) {
        vec3 more = layer_light(settings[2 * i + 2], settings[2 * i + 3]);
        light = look.z > 0.0 ? light + more : max(light, more);
    }
    light = clamp(light, ambient.rgb, vec3(1)) * ambient.w;
    int style = int(look.y);
    cell = style == TL_STIPPLE ? stipple(light, look.x) : tl_pack(light, style) | (texel(0.0) > 0.5 ? 0u : 1u << 30);
}
