#include "gl/picture.h"

#include <math.h>

tl_renderer *shared_renderer;
canvas screen;

tl_frame frame_at(double x, double y, float zoom, tl_style style) {
    tl_frame frame = tl_frame_for_view(x, y, WIDTH / zoom, HEIGHT / zoom);
    frame.style = style;
    return frame;
}

picture read_picture(void) {
    picture drawn;
    uint8_t *pixels = read_canvas(WIDTH, HEIGHT);
    memcpy(&drawn, pixels, sizeof drawn);
    free(pixels);
    assert_int_equal(gl.GetError(), GL_NO_ERROR);
    return drawn;
}

picture draw_with(tl_renderer *renderer, const tl_world *world, const tl_frame *frame) {
    gl.BindFramebuffer(GL_FRAMEBUFFER, screen.framebuffer);
    gl.Viewport(0, 0, WIDTH, HEIGHT);
    fill_canvas(1, 1, 1, 1);
    assert_ok(tl_draw(renderer, world, frame));
    return read_picture();
}

picture draw(const tl_world *world, const tl_frame *frame) { return draw_with(shared_renderer, world, frame); }

void point_at(const tl_frame *frame, int pixel_x, int pixel_y, double *x, double *y) {
    const float *m = frame->tile_to_clip;
    const double u = (2 * (pixel_x + 0.5) / WIDTH - 1) * m[15] - m[12];
    const double v = (1 - 2 * (pixel_y + 0.5) / HEIGHT) * m[15] - m[13];
    const double det = (double)m[0] * m[5] - (double)m[1] * m[4];
    *x = frame->origin_x + (u * m[5] - v * m[4]) / det;
    *y = frame->origin_y + (v * m[0] - u * m[1]) / det;
}

static bool shows(const uint8_t pixel[4], const tl_world *world, const tl_frame *frame, double x, double y) {
    const tl_rgb light = frame->style == TL_STYLE_SMOOTH
                             ? tl_sample(world, &frame->mix, x, y)
                             : tl_light_at(world, &frame->mix, (int)floor(x), (int)floor(y));
    const float channels[] = {light.r, light.g, light.b};
    for (int i = 0; i < 3; i++)
        if (labs(lroundf(channels[i] * (1 - frame->fade) * 255) - pixel[i]) > 1) return false;
    return true;
}

/* Rasterisers place edges to 1/256 pixel or worse, so a cell may reach 1/100 pixel past its edge. */
static bool shows_nearby(const uint8_t pixel[4], const tl_world *world, const tl_frame *frame, int column, int row) {
    double x, y, next_x, next_y;
    point_at(frame, column, row, &x, &y);
    if (shows(pixel, world, frame, x, y)) return true;
    if (frame->style == TL_STYLE_SMOOTH) return false;
    point_at(frame, column + 1, row, &next_x, &next_y);
    const double reach = hypot(next_x - x, next_y - y) / 100;
    for (int j = -4; j <= 4; j++)
        for (int i = -4; i <= 4; i++)
            if (shows(pixel, world, frame, x + i * reach / 4, y + j * reach / 4)) return true;
    return false;
}

void assert_shows(const picture *drawn, const tl_world *world, const tl_frame *frame) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const uint8_t *pixel = drawn->at[y][x];
            if (!shows_nearby(pixel, world, frame, x, y))
                fail_msg("style %d: pixel (%d, %d) is (%d, %d, %d), unlike the CPU's light", frame->style, x, y,
                         pixel[0], pixel[1], pixel[2]);
        }
}

void assert_draws_right(const tl_world *world, tl_frame frame) {
    for (frame.style = TL_STYLE_SMOOTH; frame.style <= TL_STYLE_TILES; frame.style++) {
        const picture drawn = draw(world, &frame);
        assert_shows(&drawn, world, &frame);
    }
}

int largest_difference(const picture *a, const picture *b) {
    const uint8_t *first = (const uint8_t *)a, *second = (const uint8_t *)b;
    int largest = 0;
    for (size_t i = 0; i < sizeof *a; i++)
        if (abs(first[i] - second[i]) > largest) largest = abs(first[i] - second[i]);
    return largest;
}

int brightness_of(const uint8_t pixel[4]) {
    const int larger = pixel[0] > pixel[1] ? pixel[0] : pixel[1];
    return larger > pixel[2] ? larger : pixel[2];
}

double mean_brightness(const picture *drawn) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) sum += brightness_of(drawn->at[i / WIDTH][i % WIDTH]);
    return sum / (255.0 * PIXELS);
}

tl_world *lit_caves(const tl_world_desc *desc) {
    tl_tile *tiles = cave_tiles(desc->width, desc->height, 5);
    /* Scattered walls and torches give every arrangement round a corner, in light. */
    for (int i = 0; i < desc->width * desc->height; i++) {
        const uint32_t hash = (uint32_t)i * (uint32_t)i * 2654435761U >> 24;
        if (tiles[i] && hash < 70) tiles[i] = hash < 8 ? TORCH : WALL;
        else if (tiles[i] == ROCK && hash < 200) tiles[i] = AIR;
    }
    tl_world *world = scene_world(desc, tiles);
    free(tiles);
    for (int i = 1; i < 4 && desc->layers[TL_DYNAMIC].channels; i++) {
        const tl_light light = {desc->width * i / 4.0, desc->height * i / 5.0, 9, {0.2F, 0.9F, 0.3F * (float)i}};
        must(tl_light_add(world, &light, &(tl_light_id){0}));
    }
    must(tl_update(world));
    return world;
}

tl_world *preset_caves(tl_preset preset, int width, int height) {
    const tl_world_desc desc = tl_world_preset(preset, width, height);
    return lit_caves(&desc);
}
