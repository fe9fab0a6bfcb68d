// One triangle over the whole viewport. It hands the settings on, since software renderers read a fragment's inputs
// several times as fast as uniforms.
uniform vec4 settings[11];

flat out vec4 given[11];

void main() {
    gl_Position = vec4(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 0.5, 1);
    given = settings;
}
