#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <tilelight/tilelight.h>

#include "base/compiler.h"

static TL_THREAD_LOCAL char last_error[512];

const char *tl_last_error(void) { return last_error; }

tl_result tl_fail(tl_result result, const char *format, ...) {
    /* An argument may be the last error itself. */
    char text[sizeof last_error] = "";
    va_list arguments;
    va_start(arguments, format);
    if (format) (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(last_error, text, sizeof text);
    return result;
}
