#include "world/home.h"

#include "world/noise.h"
#include "world/sculpt.h"

static const float ground[][2] = {{-70, -2}, {-44, -4}, {-37, -1}, {-35, 0}, {-29, 5}, {-24, 5}, {-19, 0},
                                  {13, 0},   {18, -6},  {26, -7},  {34, -4}, {48, -6}, {70, -2}};

static const stroke caves[] = {
    /* The mouth, the mine, and the ramp that doubles back to the hall. */
    {13, -3, 2.4f, 19, -2, 2.3f},
    {19, -1.5f, 2.3f, 28, 3, 2.8f},
    {28, 3, 2.8f, 34, 4, 3.2f},
    {34, 4, 3, 48, 3, 2.4f},
    {48, 3, 2.4f, 75, 14, 3},
    {27, 6, 2.2f, 15, 10, 2.4f},
    /* The hall. */
    {15, 10, 2.6f, 7, 13, 5.5f},
    {4, 14, 7.4f, -6, 14, 7.4f},
    {-10, 17, 3.4f, -17, 18, 2.2f},
    /* The crystal grotto. */
    {-20, 17, 3.2f, -27, 16, 5},
    {-27, 16, 5, -35, 14, 4.2f},
    {-26, 20, 3.4f, -33, 20, 3.4f},
    {-36, 14, 2.4f, -72, 18, 2.8f},
    /* The lava lake. */
    {10, 17, 2, 20, 18, 1.9f},
    {23, 19.5f, 3.4f, 30, 18, 5.6f},
    {30, 18, 5.6f, 38, 18.5f, 5.2f},
    {38, 16, 2.4f, 52, 17, 2.4f},
    {52, 17, 2.4f, 60, 52, 3.4f},
    /* Outcrops. */
    {33, 12, 1.7f, 33, 15, 0.6f, BLOCK_STONE},
    {-25, 11, 1.7f, -25, 13.5f, 0.6f, BLOCK_STONE},
    {-9, 22, 2, -8, 18, 0.7f, BLOCK_STONE},
    {7, 7, 1.7f, 7, 10, 0.6f, BLOCK_STONE},
    {29, 24, 2.2f, 29, 20, 1.3f, BLOCK_OBSIDIAN},
};

static const char *const cabin[] = {
    "      ^^  ##  ", /**/
    "    ^^^^^^##  ", /**/
    "  ^^^^..^^^^  ", /**/
    "^^^^..oo..^^^^", /**/
    " ============ ", /**/
    " R....L.....B ", /**/
    " R.oo...oo.kB ", /**/
    " ..oo...oo... ", /**/
    " ......k..... ", /**/
    " ..bb..k.t... ", /**/
    "##############",
};

static const char *const porch[] = {
    "   -- ", /**/
    "   |L ", /**/
    "   |  ", /**/
    "   |  ", /**/
    "fff|ff",
};

static const char *const shrine[] = {
    "  :  ", /**/
    "  :  ", /**/
    "  :  ", /**/
    "  :  ", /**/
    "#####", /**/
    "R.:.B", /**/
    "R.*.B", /**/
    "R...B", /**/
    "#GGG#",
};

static const char *const pit_prop[] = {
    "-----", /**/
    "|   |", /**/
    "|   |", /**/
    "|   |", /**/
    "|   |", /**/
    "|  b|", /**/
    "=====",
};

static const placement props[] = {
    {18, -3, BLOCK_TORCH, STAYS},       {33, 3, BLOCK_TORCH, STAYS},        {20, 8, BLOCK_TORCH, STAYS},
    {46, 3, BLOCK_TORCH, STAYS},        {14, 17, BLOCK_TORCH, DROPS},       {-20, 17, BLOCK_AMETHYST, DROPS},
    {-22, 16, BLOCK_AMETHYST, RISES},   {-28, 16, BLOCK_AMETHYST, RISES},   {-29, 16, BLOCK_AMETHYST, RISES},
    {-34, 15, BLOCK_AQUAMARINE, RISES}, {-37, 15, BLOCK_AQUAMARINE, DROPS}, {-38, 15, BLOCK_AQUAMARINE, DROPS},
    {-30, 18, BLOCK_AQUAMARINE, DROPS}, {-17, 18, BLOCK_AMETHYST, DROPS},   {-46, 15, BLOCK_MUSHROOM, DROPS},
    {-48, 15, BLOCK_MUSHROOM, DROPS},   {-55, 16, BLOCK_MUSHROOM, DROPS},   {-25, 2, BLOCK_AQUAMARINE, DROPS},
    {2, 9, BLOCK_BERRIES, RISES},
};

static const int trees[][2] = {{-45, 6}, {-38, 5}, {9, 6}, {23, 4}, {31, 4}, {37, 5}, {45, 5}};

float home_ground(float x) { return sculpt_profile(ground, COUNT_OF(ground), x); }

void home_carve(chunk *part) {
    const site at = {part, HOME_X, HOME_Y};
    sculpt_strokes(at, caves, COUNT_OF(caves));
    sculpt_pour(at, (tl_rect){-36, 1, 19, 6}, BLOCK_WATER);
    sculpt_pour(at, (tl_rect){-39, 20, 19, 6}, BLOCK_WATER);
    sculpt_pour(at, (tl_rect){18, 21, 28, 6}, BLOCK_LAVA);
}

void home_furnish(chunk *part) {
    const site at = {part, HOME_X, HOME_Y};
    for (int i = 0; i < COUNT_OF(trees); i++)
        sculpt_tree(at, trees[i][0], (int)lroundf(home_ground((float)trees[i][0])) - 1, trees[i][1]);
    sculpt_building(at, -17, -10, cabin, COUNT_OF(cabin), WALL_PLANK);
    sculpt_building(at, 1, -5, porch, COUNT_OF(porch), WALL_NONE);
    sculpt_building(at, -3, 7, shrine, COUNT_OF(shrine), WALL_NONE);
    sculpt_building(at, 31, 1, pit_prop, COUNT_OF(pit_prop), WALL_NONE);
    sculpt_props(at, props, COUNT_OF(props));
}
