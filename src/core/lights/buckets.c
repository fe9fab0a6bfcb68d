#include "lights/buckets.h"

static tl_bucket bucket_for(const tl_lamp *lamp) {
    if (tl_is_empty(lamp->reach)) return (tl_bucket){0, 0, -1};
    int tier = 0;
    while (lamp->light.radius > (float)(TL_FIRST_TIER_REACH << tier)) tier++;
    return (tl_bucket){tl_bucket_line(tl_floor(lamp->light.x), tier), tl_bucket_line(tl_floor(lamp->light.y), tier),
                       tier};
}

static void link_lamp(tl_lights *lights, uint32_t number) {
    tl_lamp *lamp = &lights->lamps[number];
    uint32_t *first = tl_chain_of(lights, lamp->bucket);
    lamp->previous = TL_NO_LAMP, lamp->next = *first;
    lights->lamps[*first].previous = number;
    *first = number;
}

void tl_file_lamp(tl_lights *lights, uint32_t number) {
    tl_lamp *lamp = &lights->lamps[number];
    const tl_bucket bucket = bucket_for(lamp);
    if (tl_same_bucket(bucket, lamp->bucket)) return;
    if (lamp->bucket.tier >= 0) {
        *(lamp->previous ? &lights->lamps[lamp->previous].next : tl_chain_of(lights, lamp->bucket)) = lamp->next;
        lights->lamps[lamp->next].previous = lamp->previous;
        lights->tier_counts[lamp->bucket.tier]--;
    }
    lamp->bucket = bucket;
    if (bucket.tier < 0) return;
    link_lamp(lights, number);
    lights->tier_counts[bucket.tier]++;
}

void tl_refile_lamps(tl_lights *lights) {
    for (uint32_t number = 1; number <= lights->last_lamp; number++)
        if (lights->lamps[number].bucket.tier >= 0) link_lamp(lights, number);
}
