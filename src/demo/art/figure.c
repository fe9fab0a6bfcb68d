#include "art/figure.h"

enum { STANDING, WALKING, WALKING_FRAMES = 4, JUMPING = WALKING + WALKING_FRAMES, POSES, STEP_PIXELS = 7 };

static const char body[] = "....wWWw..... "
                           "...wWWWWw.... "
                           "...rrrrrr.... "
                           ".dwwWWWWWww.. "
                           "...ddsssS.... "
                           "...dSsksk.... "
                           "...dSssss.... "
                           "..rrrorrr.... "
                           ".rwbBBBBb.... "
                           "rdWbBBBBBBss. "
                           ".dwbBBBb..... "
                           "..ddyddd.....";

static const char *const legs[POSES] = {
    "...iiiii ...ii.ii ...ii.ii ...ddddwd", "...iiiii ..ii..ii .dii..ii .dd...dww",
    "...iiiii ...iiii. ..ddii.. ....dww.",  "...iiiii ..iii.ii .dwi..id ..w...ddd",
    "...iiiii ...iiii. ..dwii.. ....ddd.",  "...iiiiii ..iii..ii .ddi...dww .d",
};

static const char *const lanterns[] = {"..i.. .iIi. iimii imnmi immmi .iii.", "..i.. .iIi. iyYyi iYYYi iyYyi .iii."};

static void paint_poses(const canvas *sheet) {
    for (int lit = 0; lit < 2; lit++)
        for (int pose = 0; pose < POSES; pose++) {
            const int x = pose * FIGURE_WIDTH + 3, y = lit * FIGURE_HEIGHT + 1, bob = pose == 2 || pose == 4;
            canvas_sketch(sheet, x, y + 12 - bob, "...iiiii", (pixel){0});
            canvas_sketch(sheet, x, y + 12, legs[pose], (pixel){0});
            canvas_sketch(sheet, x, y - bob, body, (pixel){0});
            canvas_sketch(sheet, x + 10, y + 9 - bob, lanterns[lit], (pixel){0});
        }
}

tl_result figure_create(sprite_batch *sprites, texture *sheet) {
    return paint_texture(sprites, POSES * FIGURE_WIDTH, 2 * FIGURE_HEIGHT, paint_poses, 0, sheet);
}

void figure_draw(sprite_batch *sprites, texture sheet, figure_pose pose) {
    const int step = WALKING + (int)(pose.stride / STEP_PIXELS) % WALKING_FRAMES;
    const int frame = pose.airborne ? JUMPING : pose.stride > 0 ? step : STANDING;
    const float width = FIGURE_WIDTH * pose.pixel_size, height = FIGURE_HEIGHT * pose.pixel_size;
    const texture_area source = {(float)(frame * FIGURE_WIDTH), pose.lantern_lit ? FIGURE_HEIGHT : 0, FIGURE_WIDTH,
                                 FIGURE_HEIGHT};
    sprites_draw(sprites, &(sprite){pose.x - width / 2, pose.y - height, width, height, sheet, source, WHITE,
                                    pose.faces_left ? FLIP_X : 0});
}
