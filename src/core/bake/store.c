/* Stored bakes. docs/baking.md gives the format. */
#include "bake/baker.h"
#include "bake/bits.h"
#include "base/check.h"

enum { VERSION = 1, LEAD_BYTES = 16, CHECKSUM_BYTES = 4, EMITTER_BYTES = 32 };
enum { WRAPS = 1, TWELVE_BIT = 2, HAS_MOVED = 4, KNOWN_FLAGS = 7 };
static const char MAGIC[4] = {'T', 'L', 'B', 'K'};

_Static_assert(TL_CHUNK_SIDE == 64, "the format's chunks are the layer's");

/* Adler-32, as zlib has it. */
static uint32_t checksum_of(const uint8_t *bytes, size_t size) {
    enum { MODULUS = 65521, LONGEST_SAFE_RUN = 5552 };
    uint32_t low = 1, high = 0;
    for (size_t at = 0; at < size; low %= MODULUS, high %= MODULUS)
        for (const size_t start = at; at < size && at - start < LONGEST_SAFE_RUN; at++) high += low += bytes[at];
    return high << 16 | low;
}

/* Light is smooth, so a level is stored as its difference from the plane through three earlier neighbours. */
static int predicted(const uint8_t *level, int column, int row) {
    if (row == 0) return column == 0 ? 0 : level[-1];
    const int above = level[-TL_CHUNK_SIDE];
    if (column == 0) return above;
    const int left = level[-1];
    return tl_clamp(left + above - level[-TL_CHUNK_SIDE - 1], tl_min(left, above), tl_max(left, above));
}

/* ---- Saving ---- */

static void put_wide(tl_bit_writer *writer, uint64_t value) {
    tl_put_bits(writer, (uint32_t)value, 32);
    tl_put_bits(writer, (uint32_t)(value >> 32), 32);
}

static void put_float(tl_bit_writer *writer, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    tl_put_bits(writer, bits, 32);
}

static void put_rect(tl_bit_writer *writer, tl_rect rect) {
    const int fields[] = {rect.x, rect.y, rect.width, rect.height};
    for (int i = 0; i < 4; i++) tl_put_bits(writer, (uint32_t)fields[i], 32);
}

static void put_row(tl_bit_writer *writer, const uint8_t *levels, int width, int row) {
    uint8_t misses[TL_CHUNK_SIDE], any = 0;
    for (int x = 0; x < width; x++) any |= misses[x] = (uint8_t)(levels[x] - predicted(levels + x, x, row));
    tl_put_bits(writer, any != 0, 1);
    for (int x = 0; any && x < width; x++)
        tl_put_gamma(writer, misses[x] < 128 ? 2U * misses[x] + 1 : 2 * (256U - misses[x]));
}

static void put_site(tl_bit_writer *writer, const tl_world *world, tl_chunk *site, tl_rect cells) {
    const tl_baker *baker = tl_baker_of(world);
    const tl_chunk *chunk = tl_latest_chunk(baker, site->x, site->y);
    const bool is_lit = chunk && !tl_chunk_is_dark(&baker->shown, chunk);
    tl_put_bits(writer, (uint32_t)site->x, 32);
    tl_put_bits(writer, (uint32_t)site->y, 32);
    put_wide(writer, tl_site_of(site)->fingerprint);
    tl_put_bits(writer, is_lit, 1);
    for (int channel = 0; is_lit && channel < baker->shown.channels; channel++)
        for (int row = 0; row < cells.height; row++)
            put_row(writer, chunk->levels + tl_chunk_offset(channel, cells.x, cells.y + row), cells.width, row);
}

/* All but the checksum. */
static void put_bake(tl_bit_writer *writer, const tl_world *world, size_t size) {
    const tl_basis *basis = &tl_baker_of(world)->basis;
    const tl_bake_desc *desc = &basis->desc;
    const tl_rect bounds = world->grid.bounds;
    for (size_t i = 0; i < sizeof MAGIC; i++) tl_put_bits(writer, (uint32_t)MAGIC[i], 8);
    tl_put_bits(writer, VERSION, 32);
    put_wide(writer, size);

    put_rect(writer, bounds);
    tl_put_bits(writer, (uint32_t)tl_baked_channels(world), 8);
    tl_put_bits(writer, (uint32_t)world->desc.layers[TL_BAKED].max_level, 8);
    const bool has_moved = !tl_contains(basis->kept, bounds);
    tl_put_bits(writer, (uint32_t)(WRAPS * world->desc.wrap_x | TWELVE_BIT * desc->twelve_bit | HAS_MOVED * has_moved),
                8);
    tl_put_bits(writer, (uint32_t)desc->decay, 8);
    tl_put_bits(writer, (uint32_t)desc->penumbra, 32);
    put_float(writer, desc->reflectivity);
    put_float(writer, desc->bounce_reach);
    tl_put_bits(writer, (uint32_t)desc->emitter_count, 32);
    for (size_t i = 0; i < desc->emitter_count; i++) {
        const tl_emitter *emitter = &desc->emitters[i];
        put_rect(writer, emitter->area);
        put_float(writer, emitter->color.r);
        put_float(writer, emitter->color.g);
        put_float(writer, emitter->color.b);
        put_float(writer, emitter->reach);
    }

    for (size_t i = 0; i < basis->sites.count; i++) {
        const tl_rect cells = tl_intersect(tl_chunk_rect(basis->sites.all[i]), bounds);
        if (tl_is_empty(cells)) continue;
        tl_put_bits(writer, 1, 1);
        put_site(writer, world, basis->sites.all[i], cells);
    }
    tl_put_bits(writer, 0, 8 - writer->held_count);
}

tl_result tl_bake_save(const tl_world *world, uint8_t *bytes, size_t capacity, size_t *size) {
    TL_REQUIRE(world);
    TL_REQUIRE(size);
    TL_TRY(tl_check_has_bake(world));
    tl_bit_writer writer = {0};
    put_bake(&writer, world, 0);
    *size = writer.size + CHECKSUM_BYTES;
    if (!bytes) return TL_OK;
    if (capacity < *size)
        return tl_fail(TL_ERROR_ARGUMENT, "capacity is %.0f; the bake needs %.0f bytes", (double)capacity,
                       (double)*size);

    writer = (tl_bit_writer){0};
    writer.bytes = bytes;
    put_bake(&writer, world, *size);
    tl_put_bits(&writer, checksum_of(bytes, writer.size), 32);
    return TL_OK;
}

/* ---- Loading ---- */

static tl_result damaged(const char *cause) {
    return tl_fail(TL_ERROR_ARGUMENT, "the stored bake is damaged: %s", cause);
}

static uint64_t take_wide(tl_bit_reader *reader) {
    const uint64_t low = tl_take_bits(reader, 32);
    return low | (uint64_t)tl_take_bits(reader, 32) << 32;
}

static int take_int(tl_bit_reader *reader) { return (int32_t)tl_take_bits(reader, 32); }

static float take_float(tl_bit_reader *reader) {
    const uint32_t bits = tl_take_bits(reader, 32);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static tl_rect take_rect(tl_bit_reader *reader) {
    const int x = take_int(reader), y = take_int(reader), width = take_int(reader), height = take_int(reader);
    return (tl_rect){x, y, width, height};
}

static uint64_t bits_in(const tl_bit_reader *reader) { return 8 * (uint64_t)reader->size; }

/* Checks the bytes as a whole, and leaves the reader on those between the lead and the checksum. */
static tl_result open_bake(tl_bit_reader *reader) {
    const size_t size = reader->size;
    if (memcmp(reader->bytes, MAGIC, size < sizeof MAGIC ? size : sizeof MAGIC) != 0)
        return tl_fail(TL_ERROR_ARGUMENT, "the bytes are not a stored bake: they do not start with \"TLBK\"");
    if (size < LEAD_BYTES + CHECKSUM_BYTES)
        return tl_fail(TL_ERROR_ARGUMENT, "the stored bake is cut off: it has only %d bytes", (int)size);
    reader->at = 8 * sizeof MAGIC;
    const uint32_t version = tl_take_bits(reader, 32);
    if (version != VERSION)
        return tl_fail(TL_ERROR_ARGUMENT, "the stored bake has format version %.0f; tilelight %s reads version %d",
                       (double)version, TL_VERSION, VERSION);
    const uint64_t whole = take_wide(reader);
    if (size != whole)
        return tl_fail(TL_ERROR_ARGUMENT, "the stored bake is %s: it has %.0f bytes, and should have %.0f",
                       size < whole ? "cut off" : "too long", (double)size, (double)whole);
    reader->size -= CHECKSUM_BYTES;
    const tl_bit_reader tail = {reader->bytes + reader->size, CHECKSUM_BYTES, 0};
    return tl_peek_bits(&tail) == checksum_of(reader->bytes, reader->size) ? TL_OK : damaged("its checksum is wrong");
}

static tl_result take_world(tl_bit_reader *reader, const tl_world *world, uint32_t *flags) {
    const tl_rect stored = take_rect(reader), bounds = world->grid.bounds;
    if (memcmp(&stored, &bounds, sizeof bounds) != 0)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "the stored bake is for another world: %d x %d at (%d, %d), where this is %d x %d at (%d, %d)",
                       stored.width, stored.height, stored.x, stored.y, bounds.width, bounds.height, bounds.x,
                       bounds.y);
    const int channels = (int)tl_take_bits(reader, 8), max_level = (int)tl_take_bits(reader, 8);
    *flags = tl_take_bits(reader, 8);
    const struct {
        const char *name;
        int stored, here;
    } fields[] = {{"channels", channels, tl_baked_channels(world)},
                  {"max_level", max_level, world->desc.layers[TL_BAKED].max_level},
                  {"wrap_x", (*flags & WRAPS) != 0, world->desc.wrap_x}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (fields[i].stored != fields[i].here)
            return tl_fail(TL_ERROR_ARGUMENT, "the stored bake is for another world: %s is %d there and %d here",
                           fields[i].name, fields[i].stored, fields[i].here);
    return *flags > KNOWN_FLAGS ? damaged("it has unknown flags") : TL_OK;
}

static tl_result take_basis(tl_bit_reader *reader, tl_world *world, tl_basis *basis) {
    uint32_t flags = 0;
    TL_TRY(take_world(reader, world, &flags));
    tl_bake_desc desc = {.twelve_bit = flags & TWELVE_BIT};
    desc.decay = (tl_curve)tl_take_bits(reader, 8);
    desc.penumbra = take_int(reader);
    desc.reflectivity = take_float(reader);
    desc.bounce_reach = take_float(reader);
    desc.emitter_count = tl_take_bits(reader, 32);
    if (tl_check_bake_settings(&desc) != TL_OK) return damaged(tl_last_error());
    if (reader->at + 8 * EMITTER_BYTES * (uint64_t)desc.emitter_count > bits_in(reader))
        return damaged("its emitters run past its end");

    TL_TRY(tl_basis_create(basis, world, &desc));
    if (!(flags & HAS_MOVED)) basis->kept = basis->bounds;
    for (size_t i = 0; i < desc.emitter_count; i++) {
        tl_emitter *emitter = &basis->emitters[i];
        emitter->area = take_rect(reader);
        emitter->color.r = take_float(reader);
        emitter->color.g = take_float(reader);
        emitter->color.b = take_float(reader);
        emitter->reach = take_float(reader);
        if (tl_check_emitter(emitter, i) != TL_OK) return damaged(tl_last_error());
    }
    tl_basis_sort_emitters(basis);
    return TL_OK;
}

/* Gives the row's highest level. */
static int take_row(tl_bit_reader *reader, uint8_t *levels, int width, int row) {
    const bool has_misses = tl_take_bits(reader, 1);
    int highest = 0;
    for (int x = 0; x < width; x++) {
        const int code = has_misses ? (int)tl_take_gamma(reader) : 1;
        levels[x] = (uint8_t)(predicted(levels + x, x, row) + (code % 2 ? code / 2 : -code / 2));
        highest = tl_max(highest, levels[x]);
    }
    return highest;
}

static tl_result take_site(tl_bit_reader *reader, tl_world *world, tl_basis *basis, tl_chunks *levels) {
    const int x = take_int(reader), y = take_int(reader);
    const tl_rect bounds = world->grid.bounds;
    const tl_rect starts =
        tl_between(tl_chunk_start(bounds.x), tl_chunk_start(bounds.y), tl_right(bounds), tl_bottom(bounds));
    if (!tl_has_cell(starts, x, y) || (x | y) % TL_CHUNK_SIDE != 0 || tl_chunks_find(&basis->sites, x, y))
        return damaged("a chunk is out of place");
    tl_chunk *site = tl_chunks_obtain(&basis->sites, &world->heap, x, y);
    if (!site) return TL_ERROR_MEMORY;
    const tl_rect cells = tl_intersect(tl_chunk_rect(site), bounds);
    tl_site *notes = tl_site_of(site);
    notes->lacks_direct = true;
    notes->fingerprint = take_wide(reader);
    if (notes->fingerprint != tl_fingerprint(world, site)) tl_list_site(basis, site, cells);
    if (!tl_take_bits(reader, 1)) return TL_OK;

    tl_chunk *chunk = tl_chunks_obtain(levels, &world->heap, x, y);
    if (!chunk) return TL_ERROR_MEMORY;
    for (int channel = 0; channel < levels->channels; channel++)
        for (int row = 0; row < cells.height; row++)
            if (take_row(reader, chunk->levels + tl_chunk_offset(channel, cells.x, cells.y + row), cells.width, row) >
                world->desc.layers[TL_BAKED].max_level)
                return damaged("a level is above max_level");
    return TL_OK;
}

static tl_result take_bake(tl_bit_reader *reader, tl_world *world, tl_basis *basis, tl_chunks *levels) {
    TL_TRY(open_bake(reader));
    TL_TRY(take_basis(reader, world, basis));
    tl_settle_materials(world);
    while (tl_take_bits(reader, 1)) TL_TRY(take_site(reader, world, basis, levels));
    if ((reader->at + 7) / 8 != reader->size) return damaged("its chunks do not end where it does");
    return tl_publish(world, basis, levels);
}

tl_result tl_bake_load(tl_world *world, const uint8_t *bytes, size_t size) {
    TL_REQUIRE(world);
    TL_REQUIRE(bytes);
    TL_TRY(tl_check_channel(world, TL_BAKED, 0));
    tl_bit_reader reader = {bytes, size, 0};
    tl_basis basis = {0};
    tl_chunks levels = {.channels = tl_baked_channels(world)};
    const tl_result result = take_bake(&reader, world, &basis, &levels);
    tl_basis_destroy(&basis, &world->heap);
    tl_chunks_clear(&levels, &world->heap);
    return result;
}
