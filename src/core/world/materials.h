/* Tile ids, their materials, and their classes. Materials that light alike share a class: a small number
 * that the grid stores per cell and that the kernels look up a vector at a time. */
#ifndef TL_WORLD_MATERIALS_H
#define TL_WORLD_MATERIALS_H

#include "world/grid.h"

enum {
    TL_CLASSES = 128,
    TL_CLASS_OTHER = TL_CLASSES - 1 /* shared once the classes run out: look the cell's tile up instead */
};

enum {
    TL_SHADES = 1,
    TL_OPAQUE = 2,
    TL_BLOCKS = 4,
    TL_FILTER = 8,
    TL_OWN_ABSORB = 16 /* of a class: its filters differ in `absorb`, so look the cell's tile up for that */
};

/* What a material does to light. It has no padding, so equal traits have equal bytes, and its first two sets of
 * eight can each be compared as one number. */
typedef struct {
    uint8_t cost[TL_FLOOD_PLANES], flags, unused;
    uint8_t source[TL_FLOOD_PLANES], spare[2]; /* the sky's: what an uncovered cell gets from behind */
    tl_rgb absorb;                             /* of a filter; 0 for any other */
} tl_traits;

/* The first two sets of eight in tl_traits, with bits set for each thing that differs. Byte n is plane n's. */
typedef struct {
    uint64_t costs_and_flags, sources;
} tl_difference;

enum { TL_FLAGS_SHIFT = 8 * TL_FLOOD_PLANES };
#define TL_PLANE_BYTES UINT64_C(0xFFFFFFFFFFFF)
#define TL_SKY_BYTES UINT64_C(0xFFFFFF)

/* Under a backdrop, the sky has no sources to differ. */
static inline tl_difference tl_difference_between(const tl_traits *a, const tl_traits *b, bool covered) {
    uint64_t first[2], second[2];
    memcpy(first, a, sizeof first), memcpy(second, b, sizeof second);
    return (tl_difference){first[0] ^ second[0], (first[1] ^ second[1]) & ~(covered ? TL_SKY_BYTES : 0)};
}

static inline void tl_difference_add(tl_difference *sum, tl_difference more) {
    sum->costs_and_flags |= more.costs_and_flags, sum->sources |= more.sources;
}

static inline int tl_differing_flags(tl_difference difference) {
    return (int)(difference.costs_and_flags >> TL_FLAGS_SHIFT);
}

/* One bit for each plane whose byte is not 0. */
static inline unsigned tl_planes_in(uint64_t bytes) {
    const uint64_t low = UINT64_C(0x7F7F7F7F7F7F), tops = (((bytes & low) + low) | bytes) & (TL_PLANE_BYTES ^ low);
    return (unsigned)(tops * UINT64_C(0x0002040810204081) >> 56);
}

typedef struct {
    tl_material material;
    tl_traits traits;
    tl_tile tile;
    bool is_new; /* cells that hold it may still have its old class */
} tl_kind;

typedef struct {
    /* By class, for vector look-ups. */
    uint8_t cost[TL_FLOOD_PLANES][TL_CLASSES], source[TL_FLOOD_PLANES][TL_CLASSES], flags[TL_CLASSES];
    tl_traits traits[TL_CLASSES];
    bool class_taken[TL_CLASSES];
    int class_count;     /* no cell has this class or a higher one */
    bool has_own_absorb; /* some class may */

    /* By tile id, below id_count; higher ids are air. */
    uint8_t *class_of;
    uint32_t *kind_of;
    size_t id_count;
    int small_id_count; /* from here up to TL_CLASSES, every id has class 0 */

    tl_kind *kinds; /* the first is air */
    size_t kind_count, kind_capacity;
} tl_materials;

static inline const tl_kind *tl_kind_of(const tl_materials *materials, tl_tile tile) {
    return &materials->kinds[tile < materials->id_count ? materials->kind_of[tile] : 0];
}

static inline uint8_t tl_class_of(const tl_materials *materials, tl_tile tile) {
    return tile < materials->id_count ? materials->class_of[tile] : 0;
}

static inline const tl_traits *tl_traits_of(const tl_materials *materials, int class, tl_tile tile) {
    return class == TL_CLASS_OTHER ? &tl_kind_of(materials, tile)->traits : &materials->traits[class];
}

static inline const tl_traits *tl_traits_at(const tl_materials *materials, const tl_grid *grid, size_t cell) {
    return tl_traits_of(materials, grid->classes[cell] & TL_CLASS_MASK, grid->tiles[cell]);
}

static inline int tl_flags_at(const tl_materials *materials, const tl_grid *grid, size_t cell) {
    const int class = grid->classes[cell] & TL_CLASS_MASK;
    return class == TL_CLASS_OTHER ? tl_traits_at(materials, grid, cell)->flags : materials->flags[class];
}

bool tl_materials_create(tl_materials *materials, tl_heap *heap, const tl_world_desc *desc);
void tl_materials_destroy(tl_materials *materials, tl_heap *heap);

/* Gives the tile id its material and a class. On failure nothing has changed. */
bool tl_materials_set(tl_materials *materials, tl_heap *heap, const tl_world_desc *desc, tl_tile tile,
                      const tl_material *material);

/* To be called once every cell has its tile's class: frees the classes that no tile id has. */
void tl_materials_tidy(tl_materials *materials);

#endif
