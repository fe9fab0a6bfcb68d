// One triangle over the viewport, from some row on. It hands the settings on, as cover.vert does.

// 0..4: as tl_light_view.
// 5, 6: a position's x and y from (clip x, clip y, 1).
// 7: the clip y to start at, and the direction to go; -1 if the game has clip y upside down; 1 for an sRGB target.
uniform vec4 settings[8];

UNSCALED out vec2 position;
flat out vec4 limits, ring, grid, look;

void main() {
    vec4 target = settings[7];
    vec2 clip = vec2(-1, target.x) + vec2(gl_VertexID & 1, gl_VertexID >> 1) * vec2(4, 4.0 * target.y);
    gl_Position = vec4(clip.x, clip.y * target.z, 0.5, 1);
    position = vec3(clip, 1) * mat2x3(settings[5].xyz, settings[6].xyz);
    limits = settings[1];
    ring = settings[2];
    grid = settings[3];
    look = vec4(settings[4].xyz, target.w);
}
