/* Tile ids, their materials, and their classes. Materials that light alike share a class: a small number
 * that the grid stores per cell and that the kernels look up a vector at a time. */
#ifndef TL_WORLD_MATERIALS_H
#define TL_WORLD_MATERIALS_H

#include "base/compiler.h"
#include "base/simde.h"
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

/* What a material does to light. It has no padding, so equal traits have equal bytes, and all but `absorb`
 * can be compared as one vector. */
typedef struct {
    uint8_t cost[TL_FLOOD_PLANES], flags, unused;
    uint8_t source[TL_FLOOD_PLANES], spare[2]; /* the sky's: what an uncovered cell gets from behind */
    tl_rgb absorb;                             /* of a filter; 0 for any other */
} tl_traits;

/* What differs between traits: a bit for each plane, and for each flag. */
typedef struct {
    unsigned costs, sources, flags;
} tl_difference;

/* Under a backdrop, the sky has no sources to differ. */
static inline tl_difference tl_difference_between(const tl_traits *a, const tl_traits *b, bool covered) {
    enum { PLANES = TL_SKY_PLANES | TL_BLOCK_PLANES };
    const simde__m128i equal = simde_mm_cmpeq_epi8(simde_mm_loadu_si128(a), simde_mm_loadu_si128(b));
    const unsigned bytes = ~(unsigned)simde_mm_movemask_epi8(equal);
    return (tl_difference){bytes & PLANES, bytes >> offsetof(tl_traits, source) & (covered ? TL_BLOCK_PLANES : PLANES),
                           a->flags ^ b->flags};
}

static inline void tl_difference_add(tl_difference *sum, tl_difference more) {
    sum->costs |= more.costs, sum->sources |= more.sources, sum->flags |= more.flags;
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
    int class_count;    /* no cell has this class or a higher one */
    unsigned all_flags; /* of the classes; with TL_CLASS_OTHER, TL_FILTER too */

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
    return TL_RARELY(tile >= materials->id_count) ? 0 : materials->class_of[tile];
}

static inline const tl_traits *tl_traits_of(const tl_materials *materials, int class, tl_tile tile) {
    return TL_RARELY(class == TL_CLASS_OTHER) ? &tl_kind_of(materials, tile)->traits : &materials->traits[class];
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
