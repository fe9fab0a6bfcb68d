// The colour that the target is multiplied by. Follows tilelight.glsl, with STYLE and SOURCE defined.
UNSCALED in vec2 position;
flat in vec4 limits, ring, grid, look; // look.w is 1 for an sRGB target

out vec4 color;

void main() {
    vec3 light = tl_styled(position, tl_view(limits, ring, grid, look), STYLE, SOURCE);
#ifdef GL_ES
    // ES blends an sRGB target in linear light. This cubic keeps the stored product closest to the plain one.
    if (look.w > 0.0) light *= 0.05 + light * (0.64 + light * 0.31);
#endif
    color = vec4(light, 1);
}
