/* The game's own GL loader, as a LOADER_ macro picks it: load_gl(), then GL(Clear)(...). */
#ifndef GAME_LOADER_H
#define GAME_LOADER_H

#if defined(LOADER_glad1)
#include <glad/glad.h>
#define load_gl() gladLoadGLLoader(SDL_GL_GetProcAddress)
#elif defined(LOADER_glad2)
#include <glad/gl.h>
#define load_gl() gladLoadGL(find_function)
#elif defined(LOADER_glad2_mx)
#include <glad/gl.h>
static GladGLContext functions;
#define load_gl() gladLoadGLContext(&functions, find_function)
#define GL(name) functions.name
#elif defined(LOADER_glew)
#include <GL/glew.h>
#define load_gl() (glewInit() == GLEW_OK)
#elif defined(LOADER_epoxy)
#include <epoxy/gl.h>
#define load_gl() (epoxy_gl_version() >= 33)
#else
#include <GL/glcorearb.h>
typedef PFNGLCLEARCOLORPROC ClearColor_function;
typedef PFNGLCLEARPROC Clear_function;
typedef PFNGLREADPIXELSPROC ReadPixels_function;
typedef PFNGLGETERRORPROC GetError_function;
typedef PFNGLGETINTEGER64VPROC GetInteger64v_function;
#define load_gl() true
#define GL(name) ((name##_function)find_function("gl" #name))
#endif

#ifndef GL
#define GL(name) gl##name
#endif

#endif
