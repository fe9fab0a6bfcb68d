#include "art/sky.h"

#include "art/sky_art.h"
#include "level/io/memory.h"

enum { BANDS = 64, GRADIENT_HEIGHT = 192, STAR_COUNT = 480, STAR_FIELD = 1024, CLOUD_COUNT = 11, CLOUD_LOOP = 1300 };

typedef enum { ZENITH, MIDDLE, HORIZON, CLOUDS, PEAKS, WOODS, SUN, PART_COUNT } sky_part;

typedef struct {
    float hours_from_midnight;
    pixel colors[PART_COUNT];
} sky_key;

#define KEY(hours, a, b, c, d, e, f, g)                                   \
    {                                                                     \
        hours, { HEX(a), HEX(b), HEX(c), HEX(d), HEX(e), HEX(f), HEX(g) } \
    }

/* Evening mirrors morning. */
static const sky_key keys[] = {
    KEY(0.0f, 0x060920, 0x0E1638, 0x20305C, 0x2C3860, 0x2C3C68, 0x0E1830, 0xFF7040),
    KEY(4.4f, 0x080C28, 0x141C44, 0x2C3866, 0x303A64, 0x324070, 0x101A34, 0xFF7040),
    KEY(5.3f, 0x181C50, 0x4C3474, 0xD8626A, 0x96587E, 0x6C4C86, 0x281E46, 0xFF7844),
    KEY(6.0f, 0x34408C, 0xC0648A, 0xFFAC54, 0xFFA48C, 0xB87498, 0x4C305C, 0xFFC070),
    KEY(6.9f, 0x4474C4, 0xA4A4CC, 0xFFD894, 0xFFE0C0, 0xC4A8C4, 0x4C6478, 0xFFE8B0),
    KEY(8.2f, 0x3C82E0, 0x7CB8F2, 0xD4ECF8, 0xFFFFFF, 0xB4CCF4, 0x4C9088, 0xFFFFFF),
    KEY(12.f, 0x3880E8, 0x70B6F8, 0xC4E8FC, 0xFFFFFF, 0xB0CEF8, 0x4C9888, 0xFFFFFF),
};

typedef struct {
    const sky *art;
    sprite_batch *sprites;
    sky_view view;
    sky_key now;
} sky_job;

static sky_key key_for(float hour) {
    sky_key now = {12 - fabsf(hour - 12)};
    const sky_key *next = &keys[1];
    while (next < keys + COUNT_OF(keys) - 1 && next->hours_from_midnight < now.hours_from_midnight) next++;
    const float share = ease(next[-1].hours_from_midnight, next->hours_from_midnight, now.hours_from_midnight);
    for (int i = 0; i < PART_COUNT; i++)
        now.colors[i] = pixel_mix(next[-1].colors[i], next->colors[i], (int)(share * 256));
    return now;
}

static void put(const sky_job *job, sprite quad) {
    quad.blend = BLEND_BEHIND;

    if (quad.y < job->view.bottom && quad.height > 0) sprites_draw(job->sprites, &quad);
}

static void draw_ranges(const sky_job *job) {
    /* The woods are drawn twice, the nearer time for when the land dips. */
    static const struct {
        int picture;
        float height, below_horizon, parallax;
    } ranges[] = {{0, 56, 44, 0.45f}, {0, 56, 0, 0.3f}, {1, 76, 0, 0.16f}, {2, RANGE_HEIGHT - 1, 0, 0.06f}};
    const sky_view view = job->view;
    for (int i = 0; i < COUNT_OF(ranges); i++) {
        const pixel woods = job->now.colors[WOODS];
        const pixel color = i ? pixel_mix(woods, job->now.colors[PEAKS], (i - 1) * 128) : pixel_darken(woods, 56);
        const float height = ranges[i].height, foot = view.horizon + ranges[i].below_horizon;
        const texture_area source = {0, (float)(RANGE_HEIGHT * (ranges[i].picture + 1)) - height, RANGE_WIDTH, height};
        const double shift = view.scroll * ranges[i].parallax + 200 * i;
        for (int copy = 0; (float)((copy - 1) * RANGE_WIDTH) < view.width; copy++)
            put(job, (sprite){RANGE_WIDTH * (copy + floor(shift / RANGE_WIDTH)) - shift, foot - height, RANGE_WIDTH,
                              height, job->art->ranges, source, pixel_tint(color, 1)});
        const pixel plain = pixel_mix(COLOR(0), color, RANGE_FOOT_GREY);
        if (ranges[i].picture == 0)
            put(job, (sprite){0, foot - 1, view.width, view.bottom - foot + 1, .tint = pixel_tint(plain, 1)});
    }
}

static void draw_clouds(const sky_job *job) {
    for (int i = 0; i < CLOUD_COUNT; i++) {
        const int kind = i * CLOUD_KINDS / CLOUD_COUNT;
        const double nearness = 1 - 0.2 * kind, moved = (job->view.time * 2.5 - job->view.scroll * 0.05) * nearness;
        const double along = (i * 0.382 + 0.12) * CLOUD_LOOP + moved;
        const double x = along - CLOUD_LOOP * floor(along / CLOUD_LOOP) - CLOUD_WIDTH;
        const float y = job->view.horizon - 160 + 13 * (float)kind + floorf(26 * chance_at(i, 0, 71));
        put(job, (sprite){x,
                          y,
                          CLOUD_WIDTH,
                          CLOUD_HEIGHT,
                          job->art->clouds,
                          {0, (float)(kind * CLOUD_HEIGHT), CLOUD_WIDTH, CLOUD_HEIGHT},
                          pixel_tint(job->now.colors[CLOUDS], 0.95f - 0.12f * (float)kind)});
    }
}

/* Both cross from right to left, clearing the hills at 6 and meeting them at 18. */
static void draw_body(const sky_job *job, float hour, bool is_moon) {
    const float angle = (hour - 12) / 24 * TAU, height = cosf(angle);
    if (height < -0.6f) return;
    const float x = job->view.width * (0.5f - 0.27f * sinf(angle)),
                y = job->view.horizon - 84 - (height > 0 ? 48.0f : 150.0f) * height;
    const pixel color = is_moon ? COLOR(0xFFFFFF) : job->now.colors[SUN];
    put(job, (sprite){x - BODY_SIDE / 2.0f,
                      y - BODY_SIDE / 2.0f,
                      BODY_SIDE,
                      BODY_SIDE,
                      job->art->bodies,
                      {is_moon ? BODY_SIDE : 0, 0, BODY_SIDE, BODY_SIDE},
                      pixel_tint(is_moon ? color : pixel_lighten(color, 90), 1)});
    const float side = is_moon ? 110 : 200;
    put(job, (sprite){x - side / 2, y - side / 2, side, side, job->art->halo,
                      .tint = pixel_tint(is_moon ? COLOR(0x9CB4FF) : color,
                                         (is_moon ? 0.45f : 0.9f) * ease(-0.6f, 0, height))});
}

static void draw_stars(const sky_job *job) {
    const float night = 1 - ease(4.6f, 6, job->now.hours_from_midnight);
    for (int i = 0; i < STAR_COUNT && night > 0; i++) {
        const uint32_t roll = hash_at(i, 0, 90);
        const int x = (int)(roll % STAR_FIELD),
                  y = floor_mod((int)job->view.horizon + (int)(roll >> 16), STAR_FIELD / 2);
        const float strength = chance_at(i, 2, 90), twinkle = 0.8f + 0.2f * noise_line(job->view.time * 2 + i * 7, 91);
        rgba tint = {0.85f + 0.15f * strength, 0.9f, 1, night * twinkle * (0.3f + 0.7f * strength)};
        put(job, (sprite){x, y, 1, 1, .tint = tint});
        tint.a *= 0.4f;
        if (strength > 0.88f)
            put(job, (sprite){x - 1, y, 3, 1, .tint = tint}), put(job, (sprite){x, y - 1, 1, 3, .tint = tint});
    }
}

static tl_result draw_gradient(const sky_job *job, texture *gradient) {
    const pixel *colors = job->now.colors;
    pixel bands[BANDS];
    for (int i = 0; i < BANDS; i++) {
        const int share = min_int(512, i * 512 / (BANDS * 3 / 4));
        bands[i] = share < 256 ? pixel_mix(colors[ZENITH], colors[MIDDLE], share)
                               : pixel_mix(colors[MIDDLE], colors[HORIZON], share - 256);
    }
    TRY(canvas_to_texture(job->sprites, &(canvas){1, BANDS, bands}, 0, gradient));
    const float top = job->view.horizon - GRADIENT_HEIGHT;
    put(job, (sprite){0, top, job->view.width, GRADIENT_HEIGHT, *gradient, .tint = WHITE});
    put(job, (sprite){0, 0, job->view.width, top + 1, .tint = pixel_tint(colors[ZENITH], 1)});
    return TL_OK;
}

tl_result sky_create(sky *art, sprite_batch *sprites) {
    TRY(paint_texture(sprites, RANGE_WIDTH, RANGE_COUNT * RANGE_HEIGHT, paint_ranges, 0, &art->ranges));
    TRY(paint_texture(sprites, CLOUD_WIDTH, CLOUD_KINDS * CLOUD_HEIGHT, paint_clouds, 0, &art->clouds));
    TRY(paint_texture(sprites, 2 * BODY_SIDE, BODY_SIDE, paint_bodies, 0, &art->bodies));
    return paint_texture(sprites, HALO_SIDE, HALO_SIDE, paint_halo, 0, &art->halo);
}

void sky_free(sky *art, sprite_batch *sprites) {
    texture *const textures[] = {&art->ranges, &art->clouds, &art->bodies, &art->halo, &art->gradient};
    for (size_t i = 0; i < sizeof textures / sizeof(texture *); i++) texture_destroy(sprites, textures[i]);
}

/* Each layer goes behind the last, so the nearest is first. */
tl_result sky_draw(sky *art, sprite_batch *sprites, sky_view view) {
    if (view.bottom <= 0) return TL_OK;
    const sky_job job = {art, sprites, view, key_for(view.hour)};
    sprites_set_camera(sprites, (camera){0, 0, view.width, view.height});
    draw_ranges(&job);
    draw_clouds(&job);
    draw_body(&job, view.hour, false);
    if (job.now.hours_from_midnight < 5.8f) draw_body(&job, view.hour + 12, true);
    draw_stars(&job);
    return draw_gradient(&job, &art->gradient);
}
