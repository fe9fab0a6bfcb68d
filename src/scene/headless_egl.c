/* EGL is loaded at run time, so that a program which draws nothing needs no GL library. */
#define EGL_EGL_PROTOTYPES 0
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "scene/headless.h"

enum { MAX_DEVICES = 16 };

struct headless {
    EGLDisplay display;
    EGLContext context;
    EGLenum api;
};

static PFNEGLGETPROCADDRESSPROC get_proc_address;

headless_proc headless_load(const char *name) { return get_proc_address ? get_proc_address(name) : NULL; }

#define EGL(type, name) ((PFNEGL##type##PROC)headless_load("egl" #name))

static bool open_library(void) {
    if (get_proc_address) return true;
    void *library = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, "eglGetProcAddress") : NULL;
    memcpy(&get_proc_address, &symbol, sizeof symbol);
    return symbol != NULL;
}

static bool make_current(const headless *context) {
    return EGL(BINDAPI, BindAPI)(context->api) &&
           EGL(MAKECURRENT, MakeCurrent)(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->context);
}

static bool start_on(EGLenum platform, void *device, headless *context) {
    static const EGLint core[] = {
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    static const EGLint embedded[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    const bool desktop = context->api == EGL_OPENGL_API;
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             desktop ? EGL_OPENGL_BIT : EGL_OPENGL_ES3_BIT, EGL_NONE};
    EGLDisplay display = context->display = EGL(GETPLATFORMDISPLAYEXT, GetPlatformDisplayEXT)(platform, device, NULL);
    EGLConfig config;
    EGLint config_count;
    if (display == EGL_NO_DISPLAY || !EGL(INITIALIZE, Initialize)(display, NULL, NULL) ||
        !EGL(BINDAPI, BindAPI)(context->api) ||
        !EGL(CHOOSECONFIG, ChooseConfig)(display, wanted, &config, 1, &config_count) || config_count < 1)
        return false;
    context->context = EGL(CREATECONTEXT, CreateContext)(display, config, EGL_NO_CONTEXT, desktop ? core : embedded);
    if (context->context == EGL_NO_CONTEXT) return false;
    if (make_current(context)) return true;
    EGL(DESTROYCONTEXT, DestroyContext)(display, context->context);
    return false;
}

/* Some NVIDIA drivers lack the surfaceless platform and offer devices instead. */
static bool start(headless *context) {
    if (!EGL(GETPLATFORMDISPLAYEXT, GetPlatformDisplayEXT)) return false;
    if (start_on(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, context)) return true;
    const PFNEGLQUERYDEVICESEXTPROC query_devices = EGL(QUERYDEVICESEXT, QueryDevicesEXT);
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count;
    if (!query_devices || !query_devices(MAX_DEVICES, devices, &count)) return false;
    for (EGLint i = 0; i < count; i++)
        if (start_on(EGL_PLATFORM_DEVICE_EXT, devices[i], context)) return true;
    return false;
}

tl_result headless_create(headless_api api, headless **context) {
    *context = NULL;
    if (!open_library())
        return tl_fail(TL_ERROR_GL, "drawing needs libEGL.so.1 (on Debian and Ubuntu: libegl1 and libgl1-mesa-dri)");
    headless *made = malloc(sizeof *made);
    if (!made) return tl_fail(TL_ERROR_MEMORY, "out of memory");
    made->api = api == HEADLESS_GL_3_3 ? EGL_OPENGL_API : EGL_OPENGL_ES_API;
    if (!start(made)) {
        free(made);
        return tl_fail(TL_ERROR_GL, "no EGL driver offers %s (on Debian and Ubuntu: libegl-mesa0 and libgl1-mesa-dri)",
                       api == HEADLESS_GL_3_3 ? "OpenGL 3.3" : "OpenGL ES 3.0");
    }
    *context = made;
    return TL_OK;
}

tl_result headless_make_current(headless *context) {
    return make_current(context) ? TL_OK : tl_fail(TL_ERROR_GL, "cannot make the EGL context current");
}

/* The display stays open, since every context in the process shares it. */
void headless_destroy(headless *context) {
    if (!context) return;
    if (EGL(GETCURRENTCONTEXT, GetCurrentContext)() == context->context)
        EGL(MAKECURRENT, MakeCurrent)(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    EGL(DESTROYCONTEXT, DestroyContext)(context->display, context->context);
    free(context);
}
