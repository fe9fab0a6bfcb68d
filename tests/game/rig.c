#include "rig.h"

#include <stdio.h>
#include <stdlib.h>

game_rig rig;

static const char cell_letters[] = "#-H~!G";

static void write_entities(FILE *out, const sketch *place, int columns) {
    const char *comma = "";
    for (int i = 0; place->rows[i]; i++) {
        const char letter = place->rows[i];
        if (!strchr("PQE", letter)) continue;
        fprintf(out, "%s{'__identifier':'%s','iid':'%c%s','px':[%d,%d],'width':16,'height':16,'fieldInstances':[",
                comma, letter == 'E' ? "LEVEL_EXIT" : "PLAYER_SPAWN", letter, place->name, i % (columns + 1) * 16,
                i / (columns + 1) * 16);
        if (letter == 'E' && place->link) fprintf(out, "{'__identifier':'destination',%s}", place->link);
        fputs("]}", out);
        comma = ",";
    }
}

static void write_level(FILE *out, const sketch *place) {
    const int columns = (int)strcspn(place->rows, " "), rows = (int)strlen(place->rows) / (columns + 1);
    fprintf(out, "{'identifier':'%s','iid':'level-%s','worldX':%d,'worldY':%d,'pxWid':%d,'pxHei':%d,", place->name,
            place->name, 16 * place->x, 16 * place->y, 16 * columns, 16 * rows);
    fputs("'layerInstances':[{'__identifier':'Things','__type':'Entities','entityInstances':[", out);
    write_entities(out, place, columns);
    fputs("]},{'__identifier':'Terrain','intGridCsv':[", out);
    for (const char *letter = place->rows; *letter; letter++) {
        const char *known = strchr(cell_letters, *letter);
        if (*letter != ' ')
            fprintf(out, "%s%d", letter == place->rows ? "" : ",", known ? (int)(known - cell_letters) + 1 : 0);
    }
    fputs("]}]}", out);
}

void save_world(const char *arrangement, const sketch *levels) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    for (const sketch *place = levels; place->name; place++) {
        if (place != levels) fputc(',', out);
        write_level(out, place);
    }
    fclose(out);
    write_text(PROJECT, json_of("{'worldLayout':'%s','defs':{'layers':[{'__type':'IntGrid','identifier':'Terrain',"
                                "'intGridValues':[{'value':1,'identifier':'wall'},{'value':2,'identifier':'one_way'},"
                                "{'value':3,'identifier':'ladder'},{'value':4,'identifier':'water'},"
                                "{'value':5,'identifier':'lava'},{'value':6,'identifier':'glass'}]}]},'levels':[%s]}",
                                arrangement, text));
    free(text);
}

static tl_result show(void *user, const meaning *sense, const level *place) {
    (void)user, (void)sense;
    if (rig.refuses_to_show) return tl_fail(TL_ERROR_LIMIT, "%s is too large to show", place->name);
    rig.shown++;
    return TL_OK;
}

static void report(void *user, const char *message) {
    (void)user;
    snprintf(rig.report, sizeof rig.report, "%s", message);
    rig.reports++;
}

void open_project(const char *path) {
    journey_close(&rig.game);
    rig = (game_rig){0};
    assert_ok(journey_open(&rig.game, path, NULL, NULL, (journey_hooks){show, report}));
}

void open_saved(const char *view) {
    write_text("world.rules.json", json_of("{'view':'%s'}", view));
    open_project(PROJECT);
}

void play(intent wish, double seconds) {
    for (long frames = lround(seconds / FRAME); frames > 0; frames--, wish.jump_pressed = false) {
        journey_watch(&rig.game, FRAME);
        journey_update(&rig.game, wish, FRAME);
    }
}

void play_until_trip(intent wish) {
    for (int frames = 0; rig.game.change.phase != PHASE_FADING_OUT; frames++, wish.jump_pressed = false) {
        assert_true(frames < 600);
        play(wish, FRAME);
    }
}

int finish_trip(void) {
    int frames = 0;
    for (; rig.game.change.phase != PHASE_PLAYING; frames++) {
        assert_true(frames < 600);
        play(STILL, FRAME);
    }
    return frames;
}

int close_rig(void **state) {
    journey_close(&rig.game);
    return leave_scratch(state);
}
