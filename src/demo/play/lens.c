#include "play/lens.h"

#include "art/pixels.h"

#define PAN_SCREENS_A_SECOND 0.7f
#define SLACK_ACROSS 0.08 /* the share of the view that the player may stray from its middle */
#define SLACK_DOWN 0.2

void lens_start(lens *eye, const shell *host, point middle, float widest, float tallest) {
    const options *chosen = host->options;
    const float zoom = chosen->zoom > 0 ? chosen->zoom / (float)host->scale : TILE;
    if (chosen->player.given) middle = (point){chosen->player.x, chosen->player.y};
    if (chosen->camera.given) middle = (point){chosen->camera.x, chosen->camera.y};
    *eye = (lens){middle, zoom, zoom, widest, tallest, !chosen->camera.given};
}

static float pixels_a_tile(const lens *eye, const shell *host) { return eye->zoom * (float)host->scale; }

camera lens_view(const lens *eye, const shell *host) {
    const double zoom = pixels_a_tile(eye, host);
    return (camera){floor(eye->middle.x * zoom - host->width / 2.0) / zoom,
                    floor(eye->middle.y * zoom - host->height / 2.0) / zoom, (float)(host->width / zoom),
                    (float)(host->height / zoom)};
}

point lens_point(const lens *eye, const shell *host, float x, float y) {
    const camera view = lens_view(eye, host);
    const float zoom = pixels_a_tile(eye, host);
    return (point){view.x + x / zoom, view.y + y / zoom};
}

static void zoom(lens *eye, shell *host) {
    const input *in = &host->input;
    shell_key(host, 0, "Wheel", "zoom");
    const float notches = in->wheel + (float)(in->keys[GLFW_KEY_EQUAL].pressed - in->keys[GLFW_KEY_MINUS].pressed);
    const float scale = (float)host->scale, width = (float)host->width / scale, height = (float)host->height / scale;
    const float least = fmaxf(width / eye->widest, height / eye->tallest), most = fmaxf(least, fmaxf(width, height));
    eye->wanted_zoom = fminf(fmaxf(eye->wanted_zoom * exp2f(notches / 2), least), most);

    /* It comes to rest where each pixel of art is a whole number of the screen's. */
    const float art_pixel = eye->wanted_zoom * scale / TILE;
    const float rest = fmaxf(least, art_pixel < 0.9f ? eye->wanted_zoom : roundf(art_pixel) * TILE / scale);
    const point before = lens_point(eye, host, in->mouse_x, in->mouse_y);
    eye->zoom = fmaxf(least, eye->zoom * powf(rest / eye->zoom, fminf(1, 18 * host->real_seconds)));
    if (fabsf(eye->zoom / rest - 1) < 0.004f || host->options->screenshot) eye->zoom = rest;
    if (eye->follows || !in->has_mouse) return;
    const point after = lens_point(eye, host, in->mouse_x, in->mouse_y);
    eye->middle.x += before.x - after.x, eye->middle.y += before.y - after.y;
}

static void pan(lens *eye, shell *host) {
    const input *in = &host->input;
    shell_key(host, 0, "Arrows", "pan");
    const float step = PAN_SCREENS_A_SECOND * (input_shift(in) ? 4.0f : 1.0f) * (float)host->width * host->real_seconds;
    float dx = step * (float)(in->keys[GLFW_KEY_RIGHT].held - in->keys[GLFW_KEY_LEFT].held);
    float dy = step * (float)(in->keys[GLFW_KEY_DOWN].held - in->keys[GLFW_KEY_UP].held);
    const button drag = in->mouse[GLFW_MOUSE_BUTTON_MIDDLE];
    if (drag.held && !drag.pressed) dx -= in->mouse_dx, dy -= in->mouse_dy;
    if (dx != 0 || dy != 0) eye->follows = false;
    eye->middle.x += dx / pixels_a_tile(eye, host), eye->middle.y += dy / pixels_a_tile(eye, host);
}

static double chase(double middle, double target, double slack, float seconds) {
    const double gap = target - middle, excess = gap - fmin(fmax(gap, -slack), slack);
    return middle + excess * fmin(1, 7 * seconds);
}

void lens_update(lens *eye, shell *host, point player) {
    pan(eye, host);
    zoom(eye, host);
    if (!eye->follows) return;
    const camera view = lens_view(eye, host);
    eye->middle.x = chase(eye->middle.x, player.x, view.width * SLACK_ACROSS, host->real_seconds);
    eye->middle.y = chase(eye->middle.y, player.y, view.height * SLACK_DOWN, host->real_seconds);
}

static double confine(double middle, double shown, int start, int length) {
    return shown >= length ? start + length / 2.0 : fmin(fmax(middle, start + shown / 2), start + length - shown / 2);
}

void lens_confine(lens *eye, const shell *host, tl_rect area) {
    const camera view = lens_view(eye, host);
    eye->middle.x = confine(eye->middle.x, view.width, area.x, area.width);
    eye->middle.y = confine(eye->middle.y, view.height, area.y, area.height);
}
