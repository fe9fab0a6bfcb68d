#include "plain.h"

#include <math.h>
#include <stdlib.h>

#include "support/scenes.h"

static GLuint program, vertices, texture;
static uint8_t *levels, *texels;

void plain_start(void) {
    program = link_program(
        "out vec2 uv; void main() {"
        "    uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1); gl_Position = vec4(2.0 * uv - 1.0, 0, 1); }",
        "", "uniform sampler2D light; in vec2 uv; out vec4 color; void main() { color = texture(light, uv); }");
    gl.GenVertexArrays(1, &vertices);
    gl.BindVertexArray(vertices);
    gl.GenTextures(1, &texture);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_DST_COLOR, GL_ZERO);
    levels = must_allocate((size_t)SCREEN_WIDTH * SCREEN_HEIGHT, 1);
    texels = must_allocate((size_t)SCREEN_WIDTH * SCREEN_HEIGHT, 4);
}

void plain_stop(void) {
    free(levels);
    free(texels);
}

static void fill_table(const tl_mix *mix, tl_layer layer, int channel, uint8_t table[256]) {
    const tl_rgb tint = mix->tint[layer];
    const float scale = 255 * (channel == 0 ? tint.r : channel == 1 ? tint.g : tint.b);
    const float gain = layer == TL_SKY ? 1 - 31 * mix->sky_darkness / 32 : 1;
    for (int level = 0; level < 256; level++) {
        const float share = (float)level / 255;
        const float brightness = layer <= TL_BLOCK ? (exp2f(5 * share) * gain - 1) / 31 : share;
        table[level] = (uint8_t)(brightness > 0 ? scale * brightness : 0);
    }
}

void plain_upload(const tl_world *world, const tl_mix *mix, tl_rect area) {
    const int spacing = (area.width + SCREEN_WIDTH - 1) / SCREEN_WIDTH;
    const int width = (area.width + spacing - 1) / spacing, height = (area.height + spacing - 1) / spacing;
    for (tl_layer layer = 0; layer < TL_LAYER_COUNT; layer++)
        for (int channel = 0; channel < 3; channel++) {
            uint8_t table[256], *out = texels + channel;
            fill_table(mix, layer, channel, table);
            must(tl_read_levels_spaced(world, layer, channel, area, spacing, levels, (size_t)width));
            for (int i = 0; i < width * height; i++, out += 4) {
                const uint8_t light = table[levels[i]];
                *out = layer == 0 || light > *out ? light : *out;
            }
        }
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
}

void plain_multiply(void) {
    gl.UseProgram(program);
    gl.DrawArrays(GL_TRIANGLES, 0, 3);
}
