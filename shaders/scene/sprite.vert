layout(location = 0) in vec4 place; // in clip space, then in the texture
layout(location = 1) in vec4 color;

out vec2 uv;
out vec4 tint;

void main() {
    uv = place.zw;
    tint = vec4(color.rgb * color.a, color.a);
    gl_Position = vec4(place.xy, 0.0, 1.0);
}
