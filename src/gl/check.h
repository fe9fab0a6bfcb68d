/* The renderer's argument checks. The core's own are not exported from its library. */
#ifndef TL_GL_CHECK_H
#define TL_GL_CHECK_H

#include <tilelight/gl.h>

#include "base/check.h"

#define TL_GL_REQUIRE(pointer)                                                           \
    do {                                                                                 \
        if (!(pointer)) {                                                                \
            tl_fail(TL_ERROR_ARGUMENT, #pointer " is null; it must point to something"); \
            return TL_ERROR_ARGUMENT;                                                    \
        }                                                                                \
    } while (0)

enum { TL_DEFAULT_SHADES = 5 };

tl_result tl_frame_check(const tl_frame *frame);

#endif
