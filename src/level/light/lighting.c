/* Each layer has one job. Sky: straight daylight, which soaks into walls. Block: lava, and a dim fill in every open
 * cell. Baked: lights, lava and daylight from openings, with shadows and a bounce. In mono, the fill is the
 * ambient instead, so that the block layer can take the lava's tint. */
#include "level/light/lighting.h"

#include "level/art/art.h"

/* Brighter than a real night, since art is often dark already; and more so with nothing else to see by. */
static const tl_rgb MOONLIGHT = {0.34F, 0.40F, 0.60F}, LONE_MOONLIGHT = {0.47F, 0.53F, 0.75F};

/* Eyes open at night, so the fill is then a larger share of the sky. */
static const float NIGHT_FILL_GAIN = 0.25F;

/* The share of the fill that reaches the heart of a wall. */
static const float DEEP_SHARE = 0.55F;

lighting_options lighting_default(void) {
    return (lighting_options){.preset = TL_PRESET_COLOR, .hour = 12, .bake = tl_bake_default()};
}

static tl_result furnish(lighting *light, const image *terrain, bool *sunny) {
    layout *plan = &light->layout;
    TRY(daylight_guess(plan, &light->daylight));
    TRY(daylight_cells(plan, &light->daylight, terrain, sunny));
    TRY(emitters_find(plan, &light->daylight, sunny, &light->emitters));
    TRY(materials_place(plan, terrain, light->world, &light->kinds));
    bool *covered = sunny;
    for (int i = 0; i < plan->columns * plan->rows; i++) covered[i] = !sunny[i];
    return tl_set_backdrops(light->world, (tl_rect){0, 0, plan->columns, plan->rows}, covered, (size_t)plan->columns);
}

static tl_result build(lighting *light, const lighting_options *options) {
    const layout *plan = &light->layout;
    tl_world_desc desc = tl_world_preset(options->preset, plan->columns, plan->rows);
    desc.allocator = options->allocator;
    desc.sky_source = TL_SKY_FROM_BEHIND;
    light->mono = desc.layers[TL_SKY].channels == 1;
    if (desc.layers[TL_BAKED].channels == 0) desc.layers[TL_BAKED] = desc.layers[TL_DYNAMIC];
    TRY(tl_world_create(&desc, &light->world));

    image terrain;
    TRY(art_paint(plan->meaning, plan->level, ART_TERRAIN, &terrain));
    bool *sunny = memory_zeroed((size_t)plan->columns * (size_t)plan->rows, sizeof *sunny);
    const tl_result result = sunny ? furnish(light, &terrain, sunny) : TL_ERROR_MEMORY;
    memory_free(sunny);
    image_free(&terrain);
    return result == TL_OK ? lighting_set_hour(light, options->hour) : result;
}

tl_result lighting_create(const meaning *sense, const level *place, const lighting_options *options, lighting *out) {
    *out = (lighting){.bake = options->bake, .lava_tint = {1, 1, 1}};
    TRY(layout_create(sense, place, &out->layout));
    const tl_result result = build(out, options);
    if (result != TL_OK) lighting_free(out);
    out->bake.progress = (tl_progress){0};
    return result;
}

void lighting_free(lighting *light) {
    tl_world_destroy(light->world);
    layout_free(&light->layout);
    *light = (lighting){0};
}

static tl_rgb sky_of(tl_mix mix) { return rgb_scale(mix.tint[TL_SKY], 1 - mix.sky_darkness); }

/* Raises the hour's sky towards moonlight as night falls, which leaves a sunset red. */
static color24 sky_for(const daylight *day, tl_mix mix, float *night) {
    const tl_rgb sky = sky_of(mix), darkest = sky_of(tl_mix_for_hour(0));
    const tl_rgb moon = day->own_light ? MOONLIGHT : LONE_MOONLIGHT;
    *night = roundf(255 * fminf((1 - rgb_brightness(sky)) / (1 - rgb_brightness(darkest)), 1)) / 255;
    return color_from_rgb((tl_rgb){sky.r + (moon.r - darkest.r) * *night, sky.g + (moon.g - darkest.g) * *night,
                                   sky.b + (moon.b - darkest.b) * *night});
}

/* A fill as blue as the night would turn a flame's light pink. */
static tl_rgb paler(tl_rgb color) {
    const float grey = (color.r + color.g + color.b) / 3;
    return (tl_rgb){(color.r + grey) / 2, (color.g + grey) / 2, (color.b + grey) / 2};
}

/* A mono layer would keep a colour's largest channel and wash out the hue that another layer's tint gives. */
static tl_rgb weakest_channel(tl_rgb color) {
    const float grey = fminf(color.r, fminf(color.g, color.b));
    return (tl_rgb){grey, grey, grey};
}

static tl_result bake(lighting *light, tl_rgb sky) {
    emitter_list *list = &light->emitters;
    const bool first = light->sky_color == 0;
    if (!first && list->sky_count == 0) return TL_OK;
    for (int i = 0; i < list->sky_count; i++) list->items[i].color = light->mono ? weakest_channel(sky) : sky;
    for (int i = list->sky_count; first && light->mono && i < list->sky_count + list->lava_count; i++) {
        light->lava_tint = rgb_hue(list->items[i].color);
        list->items[i].color = weakest_channel(list->items[i].color);
    }
    light->bake.emitters = list->items;
    light->bake.emitter_count = (size_t)list->count;
    return tl_bake(light->world, &light->bake);
}

tl_result lighting_set_hour(lighting *light, float hour) {
    tl_mix mix = tl_mix_for_hour(hour);
    TRY(tl_mix_check(&mix));
    float night;
    const color24 sky_color = sky_for(&light->daylight, mix, &night);
    if (sky_color == light->sky_color) return TL_OK;
    const tl_rgb sky = color_to_rgb(sky_color), black = {0, 0, 0};
    const tl_rgb fill = rgb_scale(paler(sky), fminf(light->daylight.guess.fill * (1 + NIGHT_FILL_GAIN * night), 1));
    TRY(materials_set(&light->layout, light->kinds, light->mono ? black : fill, light->world));
    TRY(bake(light, sky));
    TRY(tl_update(light->world));
    mix.tint[TL_SKY] = sky;
    mix.tint[TL_BLOCK] = light->lava_tint;
    mix.sky_darkness = 0;
    mix.ambient = light->mono ? fill : rgb_scale(fill, DEEP_SHARE);
    light->mix = mix;
    light->sky_color = sky_color;
    return TL_OK;
}

tl_result lighting_baked_image(const lighting *light, image *out) {
    const tl_rect all = {0, 0, light->layout.columns, light->layout.rows};
    const size_t count = (size_t)all.width * (size_t)all.height;
    TRY(image_create(all.width, all.height, out));
    memset(out->pixels, 255, 4 * count);
    uint8_t *levels = memory_resize(NULL, count);
    tl_result result = levels ? TL_OK : TL_ERROR_MEMORY;
    for (int channel = 0; result == TL_OK && channel < 3; channel++) {
        result = tl_read_levels(light->world, TL_BAKED, light->mono ? 0 : channel, all, levels, (size_t)all.width);
        for (size_t i = 0; result == TL_OK && i < count; i++) out->pixels[4 * i + (size_t)channel] = levels[i];
    }
    memory_free(levels);
    if (result != TL_OK) image_free(out);
    return result;
}
