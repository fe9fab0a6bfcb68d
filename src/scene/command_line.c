#include "scene/command_line.h"

#include <string.h>

static tl_result read_option(command_line *line, const char *text, int *which, argument *given) {
    const size_t length = text[1] == '-' ? strcspn(text, "=") : 2;
    const char *value = text[length] ? text + length + (text[length] == '=') : NULL;
    for (int i = 0; i < line->option_count; i++) {
        const option_spec *spec = &line->table[i];
        const char *spelling = text[1] == '-' ? spec->name : spec->letter;
        if (strlen(spelling) != length || strncmp(spelling, text, length) != 0) continue;
        if (value && !spec->value) return tl_fail(TL_ERROR_ARGUMENT, "%s takes no value", spelling);
        if (!value && spec->value && *line->next && strncmp(*line->next, "--", 2) != 0) value = *line->next++;
        if (spec->value && (!value || !*value))
            return tl_fail(TL_ERROR_ARGUMENT, "%s needs a value: %s %s", spelling, spelling, spec->value);
        *which = i;
        *given = (argument){spec->name, value ? value : ""};
        return TL_OK;
    }
    return tl_fail(TL_ERROR_ARGUMENT, "unknown option '%s'", text);
}

tl_result command_line_next(command_line *line, int *which, argument *given) {
    if (!line->only_words && *line->next && strcmp(*line->next, "--") == 0) line->only_words = true, line->next++;
    const char *text = *line->next;
    *which = text ? PLAIN_WORD : END_OF_LINE;
    *given = (argument){"", text};
    if (!text) return TL_OK;
    line->next++;
    return line->only_words || text[0] != '-' || !text[1] ? TL_OK : read_option(line, text, which, given);
}

void command_line_help(const option_spec *table, int option_count, unsigned groups, FILE *to) {
    for (const option_spec *spec = table; spec < table + option_count; spec++) {
        if (!(spec->groups & groups)) continue;
        char left[48];
        (void)snprintf(left, sizeof left, "%2s%c %s %s", spec->letter, *spec->letter ? ',' : ' ', spec->name,
                       spec->value ? spec->value : "");
        (void)fprintf(to, "  %-24s%s\n", left, spec->help);
    }
}
