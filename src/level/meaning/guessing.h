/* The steps of meaning_guess. None changes what a rule has set. */
#ifndef LEVEL_MEANING_GUESSING_H
#define LEVEL_MEANING_GUESSING_H

#include "level/io/json.h"
#include "level/meaning/meaning.h"

/* Words that both cells and entities are known by. */
#define FLAME_WORDS "*torch torche antorcha fackel candle fire campfire bonfire fireplace brazier flame sconce"
#define LAMP_WORDS "*lamp lampe *lantern chandelier bulb lightbulb neon spotlight streetlight pointlight"
#define WATER_WORDS "water waterfall river lake sea ocean pond pool swamp liquid eau agua wasser"
#define LAVA_WORDS "lava magma acid lave"
#define GLASS_WORDS "*glass window pane"

static inline void suggest(guess *about, role what, const char *reason) {
    if (about->ruled & RULED_ROLE) return;
    about->role = what;
    about->reason = reason;
}

/* Gives a subject the colour, radius and intensity that suit its role and name. */
void guess_looks(guess *about, const color24 *editor_color);

void guess_entities(meaning *sense);

/* For the view as it stands. */
tl_result guess_cells(meaning *sense);

/* From names, and from the cells as guessed for a side view. */
tl_result guess_view(meaning *sense);

void apply_rules(json *doc, meaning *sense);

#endif
