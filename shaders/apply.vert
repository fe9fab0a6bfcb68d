// One triangle over the whole viewport. It hands the settings on, as cover.vert does.

// 0..4: as tl_light_view.
// 5, 6: a position's x and y from (clip x, clip y, 1); then the direction of clip y, and 1 for an sRGB target.
uniform vec4 settings[7];

UNSCALED out vec2 position;
flat out vec4 limits, ring, grid, look;

void main() {
    vec2 clip = vec2(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1);
    gl_Position = vec4(clip.x, clip.y * settings[5].w, 0.5, 1);
    position = vec3(clip, 1) * mat2x3(settings[5].xyz, settings[6].xyz);
    limits = settings[1];
    ring = settings[2];
    grid = settings[3];
    look = vec4(settings[4].xyz, settings[6].w);
}
