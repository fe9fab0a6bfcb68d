/* Prints the report, for people or as JSON. */
#include "cli/report.h"
#include "level/io/files.h"

static const cJSON *part(const cJSON *of, const char *key) { return cJSON_GetObjectItemCaseSensitive(of, key); }
static const char *text(const cJSON *of, const char *key) { return cJSON_GetStringValue(part(of, key)); }
static double number(const cJSON *of, const char *key) { return cJSON_GetNumberValue(part(of, key)); }

enum { LINE_BYTES = 1024 };

/* Appends "key value", with the field that an entity's own value comes from. */
static void append_detail(char line[LINE_BYTES], const cJSON *item, const char *key, const char *field_key) {
    const cJSON *value = part(item, key);
    const char *from = text(item, field_key);
    char *end = line + strlen(line);
    const size_t room = LINE_BYTES - (size_t)(end - line);
    if (from) (void)snprintf(end, room, ", %s from %s", key, from);
    else if (cJSON_IsString(value)) (void)snprintf(end, room, ", %s %s", key, value->valuestring);
    else if (value) (void)snprintf(end, room, ", %s %g", key, value->valuedouble);
}

static void describe(char line[LINE_BYTES], const char *start, const cJSON *item) {
    (void)snprintf(line, LINE_BYTES, "%s", start);
    append_detail(line, item, "color", "color_field");
    append_detail(line, item, "radius", "radius_field");
    append_detail(line, item, "intensity", "intensity_field");
}

static void print_guesses(const cJSON *guesses) {
    static const char *const titles[SUBJECT_COUNT] = {"IntGrid values", "Tile layers", "Tile tags", "Entities"};
    for (int kind = 0; kind < SUBJECT_COUNT; kind++) {
        const cJSON *section = part(guesses, subject_names[kind]), *item;
        if (section->child) printf("\n%s\n", titles[kind]);
        cJSON_ArrayForEach(item, section) {
            char line[LINE_BYTES];
            describe(line, text(item, "role"), item);
            print_line(stdout, "  %-28s %-8s (%s)", item->string, line, text(item, "reason"));
        }
    }
}

static void print_place(const char *label, const cJSON *item, const char *more, const char *last) {
    print_line(stdout, "  %-6s %s at %.0f,%.0f%s%s", label, text(item, "name"), number(item, "x"), number(item, "y"),
               more, last);
}

static void print_level(const cJSON *place) {
    const cJSON *grid = part(place, "grid"), *item;
    const char *world = text(place, "world");
    char line[LINE_BYTES] = "";
    putchar('\n');
    print_line(stdout, "Level %s%s%s: %.0f x %.0f px, %.0f entities, %s view", text(place, "name"), world ? " of " : "",
               world ? world : "", number(place, "width"), number(place, "height"), number(place, "entities"),
               text(place, "view"));
    cJSON_ArrayForEach(item, part(place, "cells")) append_detail(line, part(place, "cells"), item->string, "");
    printf("  cells  %.0f x %.0f of %.0f px%s\n", number(grid, "columns"), number(grid, "rows"),
           number(grid, "cell_size"), line);
    printf("  sky    %s, fill %g (%s)\n", text(place, "sky"), number(place, "fill"), text(place, "sky_reason"));
    if (part(place, "spawn")) print_place("spawn", part(place, "spawn"), "", "");
    cJSON_ArrayForEach(item, part(place, "lights")) {
        describe(line, "", item);
        print_place("light", item, line, "");
    }
    cJSON_ArrayForEach(item, part(place, "exits")) {
        if (text(item, "to")) print_place("exit", item, " leads to ", text(item, "to"));
        else if (text(item, "dangling")) print_place("exit", item, " has a dangling link ", text(item, "dangling"));
        else print_place("exit", item, " leads nowhere", "");
    }
}

static void print_report(const project *game, const cJSON *report) {
    print_line(stdout, "%s: %d level%s, %s view (%s)", game->path, game->level_count, game->level_count == 1 ? "" : "s",
               text(report, "view"), text(report, "view_reason"));
    if (text(report, "rules")) print_line(stdout, "Rules from %s", text(report, "rules"));
    print_guesses(part(report, "guesses"));
    const cJSON *place;
    cJSON_ArrayForEach(place, part(report, "levels")) print_level(place);
}

/* Takes the report. */
static tl_result write_json(const char *path, cJSON *report) {
    char *json = report ? cJSON_Print(report) : NULL;
    cJSON_Delete(report);
    if (!json) return TL_ERROR_MEMORY;
    const size_t length = strlen(json);
    json[length] = '\n';
    const tl_result result = file_write(path, json, length + 1);
    cJSON_free(json);
    return result;
}

tl_result run_info(const job *work) {
    const char *new_rules = work->options->new_rules;
    TRY(project_check_images(work->meaning->project));
    if (new_rules) {
        if (strcmp(new_rules, "-") == 0) return write_json(new_rules, report_rules(work));
        if (file_stamp(new_rules) && !file_is_special(new_rules))
            return tl_fail(TL_ERROR_ARGUMENT, "%s: the file exists and may hold edits; remove it or name another",
                           new_rules);
        TRY(write_json(new_rules, report_rules(work)));
    }
    cJSON *report = report_project(work);
    if (!report || work->options->json) return write_json("-", report);
    print_report(work->meaning->project, report);
    cJSON_Delete(report);
    return TL_OK;
}
