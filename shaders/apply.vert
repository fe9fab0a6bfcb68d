// One triangle over the whole viewport. It hands on all that apply.frag needs, since software renderers read a
// fragment's inputs several times as fast as uniforms.

// 0..4: as tl_light_view.
// 5, 6: the cells along x and along y from (clip x, clip y, 1); then the direction of clip y, and 1 for sRGB.
uniform vec4 settings[7];

out vec2 halves, pattern;
flat out vec4 limits, ring, grid;
flat out vec3 look;

void main() {
    vec2 clip = vec2(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1);
    gl_Position = vec4(clip.x, clip.y * settings[5].w, 0.5, 1);
    vec2 cells = vec3(clip, 1) * mat2x3(settings[5].xyz, settings[6].xyz);
    halves = 2.0 * cells;
    pattern = cells * settings[3].xy;
    limits = settings[1];
    ring = settings[2];
    grid = settings[3];
    look = vec3(settings[4].xy, settings[6].w);
}
