#include "level/meaning/words.h"

#include <string.h>

enum { MAX_WORDS = 12, MAX_LETTERS = 128 };

/* Word i is letters[starts[i]] up to letters[starts[i + 1]]. */
typedef struct {
    char letters[MAX_LETTERS];
    int starts[MAX_WORDS + 1];
    int count;
} words;

static bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_lower(char c) { return (c >= 'a' && c <= 'z') || (c & 0x80); }

static words split(const char *name) {
    words out = {0};
    int length = 0;
    for (char before = 0; *name && length < MAX_LETTERS; before = *name++) {
        const char c = *name;
        if (!is_upper(c) && !is_lower(c)) continue;
        const bool continues = is_lower(before) ? is_lower(c) : is_upper(before) && (is_lower(c) || !is_lower(name[1]));
        if (!continues && out.count == MAX_WORDS) break;
        out.count += !continues;
        out.letters[length++] = (char)(is_upper(c) ? c - 'A' + 'a' : c);
        out.starts[out.count] = length;
    }
    return out;
}

static bool listed(const char *word, size_t length, const char *list) {
    while (*list) {
        const bool any_start = *list == '*';
        list += any_start;
        const size_t size = strcspn(list, " ");
        if ((any_start ? length >= size : length == size) && memcmp(word + length - size, list, size) == 0) return true;
        list += size + (list[size] == ' ');
    }
    return false;
}

static bool span_listed(const words *name, int first, int count, const char *list) {
    if (first < 0 || first + count > name->count) return false;
    const char *word = name->letters + name->starts[first];
    const size_t length = (size_t)(name->starts[first + count] - name->starts[first]);
    if (listed(word, length, list)) return true;
    if (length < 3 || word[length - 1] != 's') return false;
    const bool hisses = word[length - 2] == 'e' && strchr("hsx", word[length - 3]);
    return listed(word, length - 1, list) || (hisses && listed(word, length - 2, list));
}

bool has_word(const char *name, const char *list) {
    const words all = split(name);
    for (int i = 0; i < all.count; i++)
        if (span_listed(&all, i, 1, list) || span_listed(&all, i, 2, list)) return true;
    return false;
}

bool ends_in_word(const char *name, const char *list) {
    const words all = split(name);
    return span_listed(&all, all.count - 1, 1, list);
}

bool only_words(const char *name, const char *list) {
    const words all = split(name);
    for (int i = 0; i < all.count; i++)
        if (!span_listed(&all, i, 1, list)) return false;
    return all.count > 0;
}

bool color_word(const char *name, color24 *color) {
    static const struct {
        const char *list;
        color24 color;
    } colors[] = {{"red crimson ruby", 0xFF3028},
                  {"orange amber", 0xFF9020},
                  {"yellow gold golden", 0xFFE040},
                  {"green emerald acid toxic poison", 0x50FF50},
                  {"cyan teal turquoise aqua", 0x40F0F0},
                  {"blue sapphire", 0x4070FF},
                  {"purple violet amethyst", 0xA858FF},
                  {"pink magenta", 0xFF58C8},
                  {"white clear", 0xFFFFFF}};
    for (size_t i = 0; i < sizeof colors / sizeof *colors; i++) {
        if (!has_word(name, colors[i].list)) continue;
        *color = colors[i].color;
        return true;
    }
    return false;
}
