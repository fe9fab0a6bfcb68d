#include "art/props.h"

#include "level/io/color.h"

#define LAMP "...ii... ..iIIi.. .iiiiii. .i3443i. .i3443i. .i2332i. .iiiiii. ...ii..."

static const char *const props[BLOCK_COUNT] = {
    [BLOCK_TORCH] = "...oo... ..oyyo.. ..oYYo.. ..iIIi.. ...Ww... ...Wd... ...wd... ...dd...",
    [BLOCK_LAMP] = LAMP,
    [BLOCK_LAMP_RED] = LAMP,
    [BLOCK_LAMP_GREEN] = LAMP,
    [BLOCK_LAMP_BLUE] = LAMP,
    [BLOCK_ORB] = "..NYYN.. .NY44YN. NY4444YN Y444444Y Y444444Y NY4444YN .NY44YN. ..NYYN..",
    [BLOCK_AMETHYST] = "....4... ...432.. ...432.. 4..432.3 32.43132 32143132 .3232121 .212111.",
    [BLOCK_AQUAMARINE] = "..4..... .432.... .432..4. .432.432 .4321432 3132132. 3132121. .121111.",
    [BLOCK_MUSHROOM] = "........ .2332... 234432.. 111111.. ..N..33. ..N.2222 ..Nn.N.. .nNn.N..",
    [BLOCK_BERRIES] = "...f.... ...gG... ..fg.... .Yyf.... .yyfg... ....Yy.. ....yy..",
    [BLOCK_VINE] = "...f.... ...gG... ..Gg.... .ggf.... ....f... ....gGg. ...gf... ...f....",
    [BLOCK_SPIKE] = "...N.... ...N.... ...Nm... ..Nnm... ..Nnm... ..Nnm.N. .NNnmmNm NNnnnmnm",
    [BLOCK_RUBBLE] = "........ ........ ........ ........ ........ ..NNn... .Nnnm.Nn .nnmm.nm",
    [BLOCK_POST] = "..dWwd.. ..dWwd.. ..dWdd.. ..dWwd.. ..dwwd.. ..dWwd.. ..dWwd.. ..dWwd..",
    [BLOCK_BEAM] = "........ ........ ........ ........ WWWWWWWW wwwdwwww wwwwwwdw dddddddd",
    [BLOCK_CHAIN] = "...Ii... ..I..i.. ..I..i.. ...Ii... ...Ii... ..I..i.. ..I..i.. ...Ii...",
    [BLOCK_FENCE] = "........ .W...W.. .Ww..Ww. wWwwwWww .Ww..Ww. dWwddWwd .Ww..Ww. .wd..wd.",
    [BLOCK_BARREL] = ".dWWwwd. .iIIiii. dWWwWwwd dWWwWwwd dWWwWwwd dWWwWwwd .iIIiii. .dWwwwd.",
    [BLOCK_BOOKS] = "dkkkkkkd drkBkkgd drYBykgd drYByrgd drYByrgd dWWWWWWd dwwwwwwd dddddddd",
    [BLOCK_TABLE] = "..N..r.. ..N.Yr.. WWWWWWWW dwwwwwwd .w....w. .w....w. .w....w. .d....d.",
    [BLOCK_TRUNK] = ".dWwwdk. .dWwddk. .dwwwdk. .dWdwdk. .dWdwdk. .dWwwdk. .dwwddk. .dWwwdk.",
};

static const char *const plants[PLANT_KINDS] = {
    "........ ........ ........ ..G..... ..g...G. G.g..G.. .gg.Gg.. .fg.gf..",
    "........ ........ ...Y.... ..YyY... ...Y.... ...g.G.. ..Ggg... ...f....",
    "........ ........ ........ .....p.. .r..pYp. ryr..p.. .g...g.. .fG.Gf..",
    "........ ........ ..GGG... .GGggGg. GGgggggf Gggrggff ggggfrff .ffffff.",
    "........ ..v..... ..v..v.. ..v..v.. ..g..v.. ..g..g.. .Gg.Gg.. ..f..f..",
    "........ ........ ........ ........ ....G... .G..g..G .g.Gg.g. .gggfgf.",
    "........ ........ ........ ........ ..rrr... .rYrrr.. ...N.... ...N....",
    "........ ........ .....G.. ....G... .G..g... ..g.g.G. ..g.gg.. ..fgf...",
};

pixel glow_color(int id) {
    const tl_rgb hue = rgb_hue(block_material(id)->emission);
    return (pixel){color_byte(hue.r), color_byte(hue.g), color_byte(hue.b), 255};
}

void prop_paint(const canvas *target, int x, int y, int id) {
    if (props[id]) canvas_sketch(target, x, y, props[id], glow_color(id));
}

void plant_paint(const canvas *target, int x, int y, int kind) {
    canvas_sketch(target, x, y, plants[kind], (pixel){0});
}

enum { LEAF_SHADES = 5, CLUMPS = 17, FIR = CROWN_KINDS - 1 };

static const pixel leaves[CROWN_KINDS][LEAF_SHADES] = {
    {HEX(0x1E4A3A), HEX(0x2C6E3C), HEX(0x46963E), HEX(0x72BE48), HEX(0xAEDE62)},
    {HEX(0x7A3A5E), HEX(0xB85C88), HEX(0xE488AC), HEX(0xF8B2C8), HEX(0xFFE0E6)},
    {HEX(0x6A2E2A), HEX(0xA84A28), HEX(0xD8742C), HEX(0xF2A23A), HEX(0xFFD468)},
    {HEX(0x24503A), HEX(0x3A7A3A), HEX(0x5CA23C), HEX(0x8CC646), HEX(0xC6E46C)},
    {HEX(0x14383A), HEX(0x1E5646), HEX(0x2C7650), HEX(0x48985A), HEX(0x7CBE6C)},
};

static pixel leaf_color(int kind, float light, int x, int y) {
    const float dapple = 0.9f * noise_tiled((float)x / 2, (float)y / 1.6f, 64, 64, (uint32_t)kind);
    return leaves[kind][clamp_int((int)(light + dapple), 0, LEAF_SHADES - 1)];
}

/* Round clumps, lit from the upper left; the outer ones first. */
static void paint_broadleaf(const canvas *target, int kind) {
    for (int clump = 0; clump < CLUMPS; clump++) {
        const float angle = (float)clump * 2.4f + (float)kind, spread = sqrtf(1 - (float)clump / CLUMPS);
        const float middle_x = CROWN_WIDTH / 2.0f + 18 * spread * cosf(angle),
                    middle_y = 33 + 12 * spread * sinf(angle);
        const float radius = 6.5f + 2.5f * chance_at(clump, kind, 1);
        for (int y = (int)middle_y - 11; y <= (int)middle_y + 11; y++)
            for (int x = (int)middle_x - 11; x <= (int)middle_x + 11; x++) {
                const float dx = ((float)x - middle_x) / radius, dy = ((float)y - middle_y) / radius * 1.15f;
                if (dx * dx + dy * dy > 1 + 0.3f * noise_tiled((float)x / 1.7f, (float)y / 1.7f, 64, 64, 2)) continue;
                canvas_put(target, x, y, leaf_color(kind, 2.4f - 1.5f * dy - 0.5f * dx + (33 - (float)y) / 17, x, y));
            }
    }
}

static void paint_fir(const canvas *target) {
    for (int tier = 4; tier >= 0; tier--)
        for (int row = 0; row < 17; row++) {
            const int y = 1 + tier * 9 + row, half = (row * (9 + 2 * tier) + 8) / 17 + tier;
            for (int dx = -half - 1; dx <= half; dx++) {
                if (row > 13 + (int)(hash_at(dx / 2, tier, 3) % 4)) continue;
                const float light = 0.6f + (float)row / 6.5f - (float)dx / (float)(half + 2) * 1.2f;
                canvas_put(target, CROWN_WIDTH / 2 + dx, y, leaf_color(FIR, tier ? light : light + 0.7f, dx, y));
            }
        }
}

void crown_paint(const canvas *target, int kind) {
    if (kind == FIR) paint_fir(target);
    else paint_broadleaf(target, kind);
}
