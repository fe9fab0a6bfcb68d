// The colour that the target is multiplied by. Follows tilelight.glsl, with STYLE and SOURCE defined.
in vec2 halves, pattern;
flat in vec4 limits, ring, grid;
flat in vec3 look;

out vec4 color;

void main() {
    vec3 light = tl_styled(halves, pattern, tl_view(limits, ring, grid, look.x, look.y), STYLE, SOURCE);
#ifdef GL_ES
    // ES blends an sRGB target in linear light. This cubic keeps the stored product closest to the plain one.
    if (look.z > 0.0) light *= 0.05 + light * (0.64 + light * 0.31);
#endif
    color = vec4(light, 1);
}
