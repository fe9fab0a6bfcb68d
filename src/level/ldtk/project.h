/* An LDtk project, as its files describe it. Places and sizes are in a level's own pixels, with y down. */
#ifndef LEVEL_LDTK_PROJECT_H
#define LEVEL_LDTK_PROJECT_H

#include "level/io/color.h"
#include "level/io/image.h"
#include "level/io/memory.h"

enum {
    MAX_LEVELS = 1 << 14,
    MAX_LEVEL_SIDE = MAX_IMAGE_SIDE, /* pixels; a level has at most MAX_IMAGE_PIXELS */
    MAX_LAYER_CELLS = 1 << 24,
    MAX_GRID = 4096,        /* pixels along a cell or a tile */
    MAX_DEFINITIONS = 4096, /* of layers, of entities, of tilesets, and of one layer's values */
    MAX_POSITION = 1 << 28
};

typedef struct project project;
typedef struct level level;
typedef struct entity entity;

/* ---- Definitions ---- */

typedef struct {
    const char *path;
    image pixels; /* see project_image */
    bool tried;
} image_file;

/* An enum tag, or custom data that is a short phrase. */
typedef struct {
    const char *name;
    int *tiles, tile_count;
} tile_tag;

typedef struct {
    const char *name;
    int uid, grid, padding, spacing, columns;
    image_file *file; /* null if it has none */
    tile_tag *tags;
    int tag_count;
} tileset;

typedef enum { LAYER_INT_GRID, LAYER_ENTITIES, LAYER_TILES, LAYER_AUTO } layer_type;

typedef struct {
    int value;
    const char *name, *group; /* "" for none */
    color24 color;
    bool used;
} grid_value;

typedef struct {
    const char *name;
    int uid, index;
    int tileset_uid;
    layer_type type;
    float tile_pivot_x, tile_pivot_y;
    grid_value *values;
    int value_count;
} layer_def;

typedef enum {
    FIELD_OTHER,
    FIELD_NUMBER,
    FIELD_BOOL,
    FIELD_TEXT,
    FIELD_COLOR,
    FIELD_POINT,
    FIELD_REFERENCE
} field_type;
typedef enum { UNIT_UNKNOWN, UNIT_PIXELS, UNIT_CELLS } field_unit;

typedef struct {
    double number;    /* also a bool */
    const char *text; /* also an enum's value, and the id that a reference names */
    color24 color;
    int cell_x, cell_y;   /* a point, on its entity's grid */
    const entity *target; /* a reference; null if it dangles */
} field_value;

typedef struct {
    const char *name;
    field_type type;
    field_unit unit;     /* in a definition, if the editor shows the field as a radius */
    field_value *values; /* one, or an array's; nulls are left out */
    int count;
} field;

typedef struct {
    field *items;
    int count;
} field_list;

typedef enum { FIT_INSIDE, FIT_COVER, FIT_STRETCH, FIT_REPEAT, FIT_CROPPED, FIT_UNCROPPED, FIT_NINE_SLICE } tile_fit;

typedef struct {
    const char *name;
    int uid, index;
    const char **tags;
    int tag_count;
    int width, height;
    float pivot_x, pivot_y;
    bool resizable;
    color24 color;
    tile_fit fit;
    int borders[4]; /* of nine slices: top, right, bottom, left */
    field_list fields;
    int instance_count;
} entity_def;

/* ---- Levels ---- */

typedef struct {
    int x, y, source_x, source_y, id;
    uint8_t flip; /* 1 mirrors x and 2 y */
    uint8_t alpha;
} tile;

typedef struct {
    const layer_def *def;
    int grid, columns, rows;
    int offset_x, offset_y; /* of the cells; tiles and entities include it already */
    float opacity;
    bool visible;
    const tileset *tileset; /* may be null */
    tile *tiles;
    int tile_count;
    uint16_t *cells; /* null but in an IntGrid: 0 for empty, else 1 + an index into def->values */
} layer;

static inline tl_rect layer_cell_area(const layer *on, int i) {
    return (tl_rect){on->offset_x + i % on->columns * on->grid, on->offset_y + i / on->columns * on->grid, on->grid,
                     on->grid};
}

/* What an IntGrid holds at a pixel; 0 outside it. */
static inline int layer_cell_at(const layer *on, int x, int y) {
    const int64_t u = (int64_t)x - on->offset_x, v = (int64_t)y - on->offset_y;
    const bool inside = u >= 0 && v >= 0 && u / on->grid < on->columns && v / on->grid < on->rows;
    return inside ? on->cells[v / on->grid * on->columns + u / on->grid] : 0;
}

struct entity {
    const entity_def *def;
    const level *level;
    const layer *layer;
    const char *id;
    tl_rect area;
    float pivot_x, pivot_y;
    const tileset *tileset; /* null if it shows no tile */
    tl_rect source;
    field_list fields;
};

typedef struct {
    image_file *file; /* null for none */
    bool placed;      /* false: as large as it is, at the top left */
    float crop[4], scale[2], corner[2];
    bool repeats;
    float pivot_x, pivot_y;
} background;

struct level {
    const char *name, *id, *world_name;
    int uid, index, world, depth;
    int width, height;
    int world_x, world_y; /* the levels of a linear world lie edge to edge */
    bool linear;
    color24 color;
    background background;
    layer *layers; /* bottom first */
    int layer_count;
    entity *entities;
    int entity_count;
    field_list fields;
};

typedef struct {
    const char *path;
    uint64_t stamp;
} source_file;

struct project {
    const char *path, *version;
    int grid;
    level *levels; /* in file order, over all worlds */
    int level_count;
    tileset *tilesets;
    layer_def **layer_defs;
    entity_def **entity_defs;
    image_file **images;
    int tileset_count, layer_def_count, entity_def_count, image_count;
    source_file *sources; /* every file that it depends on, missing ones too */
    int source_count;
    const char **warnings;
    int warning_count, warnings_taken;
    arena pool;
};

/* Reads a project and its level files. tl_last_error names the file, the place and the cause of a failure. */
tl_result project_load(const char *path, project **out);

/* The same, for the contents of the file at `path`; with null `bytes` it reads them. */
tl_result project_parse(const char *path, const uint8_t *bytes, size_t size, project **out);
void project_destroy(project *game);

/* Decodes an image on first use. One that is missing has no pixels, and adds a warning. */
tl_result project_image(project *game, image_file *file, const image **pixels);

/* Warns of every missing image, without decoding any. */
tl_result project_check_images(project *game);

/* Gives each warning once, then null. */
const char *project_take_warning(project *game);

/* Adds a file to the sources, and gives a lasting copy of its path or null. */
const char *project_depend_on(project *game, const char *path);

/* Says whether any source was saved since the project was read or this was last asked. */
bool project_changed(project *game);

/* Finds a level by its name, by WORLD/NAME or by its id, in any letter case; or gives null. */
const level *project_level(const project *game, const char *name);

/* The neighbour that holds a pixel outside `from`, given in `from`'s own pixels; or null. */
const level *project_neighbour(const project *game, const level *from, int x, int y);

/* Null if there is no such field. */
const field *field_named(field_list fields, const char *name);

/* Whether there is a Bool field of this name, and it is true. */
static inline bool field_is_on(field_list fields, const char *name) {
    const field *found = field_named(fields, name);
    return found && found->type == FIELD_BOOL && found->count && found->values->number != 0;
}

/* Such a level's background is sky, which no lamp lights. In play, the demo's moving sky takes its place. */
static inline bool level_has_live_sky(const level *place) { return field_is_on(place->fields, "live_sky"); }

#endif
