precision highp float;

uniform sampler2D art;
uniform bool premultiplied;

in vec2 uv;
in vec4 tint;
out vec4 color;

void main() {
    vec4 texel = texture(art, uv);
    color = vec4(premultiplied ? texel.rgb : texel.rgb * texel.a, texel.a) * tint;
}
