#include "game/view/framing.h"

/* In units. */
#define VIEW_HEIGHT 17.0
#define LEAST_VIEW_HEIGHT 11.0
#define LEAD 1.5
#define LOOK_UP 2.0

enum { MOST_ZOOM = 32 };

static double zoom_for(framing *eye, const shell *host, const journey *game) {
    const level *place = journey_level(game);
    const double unit = game->player.unit, usual = host->height / (VIEW_HEIGHT * unit);
    const double across = (double)host->width / place->width, down = (double)host->height / place->height;
    const double closest = host->height / (LEAST_VIEW_HEIGHT * unit), whole_level = fmin(across, down);
    double zoom = fmax(round(usual), floor(fmin(whole_level, closest)));
    /* A level that must scroll anyway may as well fill the window. */
    const double filling = ceil(fmax(across, down));
    if (zoom > whole_level && filling <= closest) zoom = fmax(zoom, filling);
    if (zoom < 1) zoom = exp2(round(log2(usual)));
    if (host->options->zoom > 0) zoom = host->options->zoom / (double)game->land.plan.cell_size;
    eye->closer = (int)fmax(fmin(eye->closer, MOST_ZOOM), fmin(0, 1 - floor(zoom)));
    return zoom + eye->closer;
}

/* A level that is smaller than the view lies in its middle. */
static double corner(double middle, double view, int length, double zoom) {
    const double start = view >= length ? (length - view) / 2 : fmax(0, fmin(middle - view / 2, length - view));
    return round(start * zoom) / zoom;
}

camera framing_update(framing *eye, const shell *host, const journey *game) {
    const body *player = &game->player;
    const bool side = !game->land.top_down;
    const double seconds = eye->settled ? host->seconds : INFINITY;
    eye->lead += ((side ? player->faces_left ? -LEAD : LEAD : 0) - eye->lead) * (1 - exp(-2 * seconds));
    eye->x += (player->x + eye->lead * player->unit - eye->x) * (1 - exp(-8 * seconds));
    eye->y += (player->y - (side ? LOOK_UP : 0.5) * player->unit - eye->y) * (1 - exp(-6 * seconds));
    eye->settled = true;

    const level *place = journey_level(game);
    const double zoom = zoom_for(eye, host, game), width = host->width / zoom, height = host->height / zoom;
    return (camera){corner(eye->x, width, place->width, zoom), corner(eye->y, height, place->height, zoom),
                    (float)width, (float)height};
}
