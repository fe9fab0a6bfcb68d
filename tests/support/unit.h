/* cmocka, with the headers that it needs first. */
#ifndef SUPPORT_UNIT_H
#define SUPPORT_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <tilelight/tilelight.h>
/* Last. */
#include <cmocka.h>

#define TEST(name)                                                 \
    static void name##_body(void);                                 \
    static void name(void **state) { (void)state, name##_body(); } \
    static void name##_body(void)

#define assert_ok(call) assert_result(call, TL_OK, "")

/* The call gives this result, and the error text holds `words`. */
#define assert_result(call, wanted, words) assert_result_at(call, wanted, words, __FILE__, __LINE__)

static inline void assert_result_at(tl_result got, tl_result wanted, const char *words, const char *file, int line) {
    if (got == wanted && strstr(tl_last_error(), words)) return;
    print_error("result %d, wanted %d with \"%s\"; the last error is \"%s\"\n", got, wanted, words, tl_last_error());
    _fail(file, line);
}

#endif
