#include "plain.h"

#include <math.h>
#include <stdlib.h>

#include "support/scenes.h"

static GLuint program, vertices, texture;
static uint8_t *levels, *texels, *nodes;

void plain_start(void) {
    program = link_program(
        "out vec2 uv; void main() {"
        "    uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1); gl_Position = vec4(2.0 * uv - 1.0, 0, 1); }",
        "", "uniform sampler2D light; in vec2 uv; out vec4 color; void main() { color = texture(light, uv); }");
    gl.GenVertexArrays(1, &vertices);
    gl.BindVertexArray(vertices);
    gl.GenTextures(1, &texture);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_DST_COLOR, GL_ZERO);
    levels = must_allocate((size_t)SCREEN_WIDTH * SCREEN_HEIGHT, 1);
    texels = must_allocate((size_t)SCREEN_WIDTH * SCREEN_HEIGHT, 4);
    nodes = must_allocate((size_t)SCREEN_WIDTH * SCREEN_HEIGHT, 16);
}

void plain_stop(void) {
    free(levels);
    free(texels);
    free(nodes);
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

/* The light at a point that these four cells touch; two or all of them may be the same. */
static void blend(const int cells[4], const uint8_t *opaque, uint8_t *out) {
    static const int SHARES[] = {0, 65536, 32768, 21846, 16384};
    int open = 0;
    for (int i = 0; i < 4; i++) open |= !opaque[cells[i]] << i;
    const int counted = open ? open : 15;
    int sums[3] = {0}, count = 0;
    for (int i = 0; i < 4; i++) {
        if (!(counted >> i & 1)) continue;
        for (int c = 0; c < 3; c++) sums[c] += texels[4 * cells[i] + c];
        count++;
    }
    for (int c = 0; c < 3; c++) out[c] = (uint8_t)(sums[c] * SHARES[count] >> 16);
    if (open != 6 && open != 9) return;
    const uint8_t *a = texels + 4 * cells[open == 6], *b = texels + 4 * cells[3 - (open == 6)];
    for (int c = 0; c < 3; c++) out[c] = a[c] < b[c] ? a[c] : b[c];
}

static void upload_half_cells(const tl_world *world, tl_rect area) {
    must(tl_read_opacity(world, area, levels, (size_t)area.width));
    uint8_t *out = nodes;
    for (int y = 0; y < 2 * area.height - 1; y++) {
        const int above = y / 2 * area.width, below = (y + 1) / 2 * area.width;
        for (int x = 0; x < 2 * area.width - 1; x++, out += 4)
            blend((const int[]){above + x / 2, above + (x + 1) / 2, below + x / 2, below + (x + 1) / 2}, levels, out);
    }
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2 * area.width - 1, 2 * area.height - 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                  nodes);
}

void plain_upload(const tl_world *world, const tl_mix *mix, tl_rect area, bool smooth) {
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
    const bool blends = smooth && spacing == 1;
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, blends ? GL_LINEAR : GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, blends ? GL_LINEAR : GL_NEAREST);
    if (blends) upload_half_cells(world, area);
    else gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
}

void plain_multiply(void) {
    gl.UseProgram(program);
    gl.DrawArrays(GL_TRIANGLES, 0, 3);
}
