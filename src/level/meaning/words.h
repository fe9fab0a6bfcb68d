/* Matches the words in a name, such as Dark_walls2 or oneWay, against a list such as "wall oneway *torch".
 * Letter case and a plural s do not count, two neighbouring words also match as one, and * stands for any start. */
#ifndef LEVEL_MEANING_WORDS_H
#define LEVEL_MEANING_WORDS_H

#include "level/io/color.h"

bool has_word(const char *name, const char *list);
bool ends_in_word(const char *name, const char *list);

/* Says whether the name has words, and all are in the list. */
bool only_words(const char *name, const char *list);

/* Leaves `color` alone unless the name holds a word such as red. */
bool color_word(const char *name, color24 *color);

#endif
