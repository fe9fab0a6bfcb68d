#include "level/io/json.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "level/io/files.h"

static arena *parsing;
static bool starved;

static void *allocate_node(size_t size) {
    void *memory = arena_zeroed(parsing, size, 1);
    starved |= !memory;
    return memory;
}

static void keep_node(void *memory) { (void)memory; }

static tl_result fail_at(const char *path, const char *text, const char *at, tl_result result, const char *cause) {
    size_t line = 1, column = 1;
    for (; text < at; text++) {
        if (*text == '\n') line++, column = 1;
        else column += (*text & 0xC0) != 0x80;
    }
    return tl_fail(result, "%s:%zu:%zu: %s", path, line, column, cause);
}

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n')) at++;
    return at;
}

/* Steps to the last byte of a character of several, if it is one. */
static bool skip_character(const char **at, const char *end) {
    const uint8_t lead = (uint8_t) * *at;
    if (lead < 0xC2 || lead > 0xF4) return false;
    for (int rest = 1 + (lead >= 0xE0) + (lead >= 0xF0); rest > 0 && *at + 1 < end; rest--)
        if ((*++*at & 0xC0) != 0x80) return false;
    return true;
}

/* Refuses what is past a limit before anything is built, and says whether the text ends with something open. */
static tl_result check_limits(const char *path, const char *text, const char *end, bool *cut_off) {
    int depth = 0, values = 0;
    bool quoted = false;
    for (const char *at = text; at < end; at++) {
        if (*at & 0x80) {
            const char *start = at;
            if (!skip_character(&at, end))
                return fail_at(path, text, start, TL_ERROR_ARGUMENT, "this is not UTF-8; save the file as UTF-8");
        } else if (quoted) {
            if (*at == '\\' && at + 1 < end) at++;
            else quoted = *at != '"';
        } else if (*at == '"') {
            quoted = true;
        } else if (*at == ']' || *at == '}') {
            depth--;
        } else if (*at == ',' || *at == '[' || *at == '{') {
            depth += *at != ',';
            if (depth <= MAX_JSON_DEPTH && ++values <= MAX_JSON_VALUES) continue;
            const bool deep = depth > MAX_JSON_DEPTH;
            char cause[80];
            (void)snprintf(cause, sizeof cause, "past the limit of %d %s", deep ? MAX_JSON_DEPTH : MAX_JSON_VALUES,
                           deep ? "levels of nesting" : "values in a file");
            return fail_at(path, text, at, TL_ERROR_LIMIT, cause);
        }
    }
    const char *last = end;
    while (last > text && skip_blanks(last - 1, last) == last) last--;
    /* A stray quote or bracket also leaves something open, but such a file still ends as a whole one does. */
    const bool closes = last - text >= 2 && last[-1] == '}' && last[-2] == '\n';
    *cut_off = (quoted || depth > 0) && !closes;
    return TL_OK;
}

static tl_result parse(json *doc, const char *text, const char *end) {
    const char *path = doc->path, *stop = skip_blanks(text, end);
    if (stop == end) return tl_fail(TL_ERROR_ARGUMENT, "%s: the file is empty", path);
    if (*stop != '{' || (end - stop > 1 && stop[1] == 0))
        return fail_at(path, text, stop, TL_ERROR_ARGUMENT, "not a JSON object in UTF-8, which starts with {");
    bool cut_off = false;
    TRY(check_limits(path, text, end, &cut_off));

    parsing = &doc->nodes;
    starved = false;
    cJSON_InitHooks(&(cJSON_Hooks){allocate_node, keep_node});
    doc->root = cJSON_ParseWithLengthOpts(text, (size_t)(end - text), &stop, false);
    cJSON_InitHooks(NULL);
    parsing = NULL;

    if (starved) return TL_ERROR_MEMORY;
    if (!doc->root && cut_off) return fail_at(path, text, end, TL_ERROR_ARGUMENT, "the file is cut off here");
    if (!doc->root)
        return fail_at(path, text, stop, TL_ERROR_ARGUMENT, "not valid JSON: check the commas, quotes and brackets");
    stop = skip_blanks(stop, end);
    return stop == end ? TL_OK : fail_at(path, text, stop, TL_ERROR_ARGUMENT, "text after the end of the JSON");
}

tl_result json_parse(json *doc, const char *path, const uint8_t *bytes, size_t size, arena *keep) {
    *doc = (json){.path = path, .keep = keep};
    const char *text = (const char *)bytes;
    const size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return doc->result = parse(doc, text + mark, text + size);
}

tl_result json_open(json *doc, const char *path, arena *keep) {
    uint8_t *bytes;
    size_t size;
    *doc = (json){.result = file_read(path, &bytes, &size)};
    if (doc->result == TL_OK) json_parse(doc, path, bytes, size, keep);
    memory_free(bytes);
    return doc->result;
}

tl_result json_close(json *doc) {
    arena_free(&doc->nodes);
    return doc->result;
}

/* Appends the way from `node` down to `place`, as in levels[2].pxWid. */
static bool find_way(const cJSON *node, const cJSON *place, char *way, size_t room) {
    if (node == place) return true;
    const size_t start = strlen(way);
    int index = 0;
    for (const cJSON *child = node->child; child; child = child->next, index++) {
        if (!child->child && child != place) continue;
        if (child->string) (void)snprintf(way + start, room - start, "%s%s", start ? "." : "", child->string);
        else (void)snprintf(way + start, room - start, "[%d]", index);
        if (find_way(child, place, way, room)) return true;
    }
    way[start] = 0;
    return false;
}

void json_fail(json *doc, const cJSON *place, tl_result result, const char *format, ...) {
    if (doc->result != TL_OK) return;
    char way[160] = "", cause[300];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    find_way(doc->root, place, way, sizeof way);
    doc->result = tl_fail(result, "%s: %s%s%s", doc->path, way, *way ? ": " : "", cause);
}

static bool expect(json *doc, const cJSON *value, int types, const char *wanted) {
    if (!value || value->type & cJSON_NULL) return false;
    if (value->type & types) return true;
    if (cJSON_IsString(value)) {
        json_fail(doc, value, TL_ERROR_ARGUMENT, "expected %s, found the text \"%.40s\"", wanted, value->valuestring);
    } else {
        const char *found = cJSON_IsNumber(value) ? "a number" : cJSON_IsBool(value) ? "true or false" : "a list";
        json_fail(doc, value, TL_ERROR_ARGUMENT, "expected %s, found %s", wanted,
                  cJSON_IsObject(value) ? "an object" : found);
    }
    return false;
}

const cJSON *json_member(json *doc, const cJSON *object, const char *key) {
    if (!expect(doc, object, cJSON_Object, "an object")) return NULL;
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(value) ? NULL : value;
}

const cJSON *json_needed(json *doc, const cJSON *object, const char *key) {
    const cJSON *value = json_member(doc, object, key);
    if (!value) json_fail(doc, object, TL_ERROR_ARGUMENT, "\"%s\" is missing", key);
    return value;
}

const cJSON *json_list(json *doc, const cJSON *value, int limit, int *count) {
    if (!expect(doc, value, cJSON_Array, "a list")) value = NULL;
    const int size = cJSON_GetArraySize(value);
    if (size > limit) json_fail(doc, value, TL_ERROR_LIMIT, "%d items are past the limit of %d", size, limit);
    if (count) *count = size > limit ? 0 : size;
    return size > limit ? NULL : value;
}

double json_number(json *doc, const cJSON *value, double low, double high, double fallback) {
    if (!expect(doc, value, cJSON_Number, "a number")) return fallback;
    const double number = value->valuedouble;
    if (number >= low && number <= high) return number;
    json_fail(doc, value, number > high ? TL_ERROR_LIMIT : TL_ERROR_ARGUMENT,
              "%.10g is outside the limits of %.10g to %.10g", number, low, high);
    return fallback;
}

int json_int(json *doc, const cJSON *value, int low, int high, int fallback) {
    return (int)floor(json_number(doc, value, low, high, fallback));
}

bool json_bool(json *doc, const cJSON *value, bool fallback) {
    return expect(doc, value, cJSON_True | cJSON_False, "true or false") ? cJSON_IsTrue(value) != 0 : fallback;
}

color24 json_color(json *doc, const cJSON *value, color24 fallback) {
    if (!expect(doc, value, cJSON_String, "a colour such as \"#ffb060\"")) return fallback;
    const char *text = value->valuestring;
    if (text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 6 && text[7] == 0)
        return (color24)strtoul(text + 1, NULL, 16);
    json_fail(doc, value, TL_ERROR_ARGUMENT, "expected a colour such as \"#ffb060\", found \"%.40s\"", text);
    return fallback;
}

const char *json_text(json *doc, const cJSON *value, const char *fallback) {
    return expect(doc, value, cJSON_String, "text") ? value->valuestring : fallback;
}

const char *json_keep(json *doc, const cJSON *value, const char *fallback) {
    const char *text = json_text(doc, value, NULL);
    const char *copy = text ? json_checked(doc, arena_text(doc->keep, text)) : NULL;
    return copy ? copy : fallback;
}

void json_numbers(json *doc, const cJSON *value, double limit, double *out, int count) {
    if (!expect(doc, value, cJSON_Array, "a list of numbers")) return;
    const int found = cJSON_GetArraySize(value);
    if (found != count) json_fail(doc, value, TL_ERROR_ARGUMENT, "expected %d numbers, found %d", count, found);
    JSON_EACH(doc, item, value) *out++ = json_number(doc, item, -limit, limit, 0);
}

void *json_checked(json *doc, void *memory) {
    if (!memory && doc->result == TL_OK) doc->result = TL_ERROR_MEMORY;
    return memory;
}
