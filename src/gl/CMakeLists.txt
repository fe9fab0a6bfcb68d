include(EmbedShaders.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(tilelight_gl ${sources})
tilelight_configure(tilelight_gl)
tilelight_install_library(tilelight_gl tilelight-gl)
target_link_libraries(tilelight_gl PUBLIC tilelight::core
    PRIVATE $<BUILD_INTERFACE:deps::cglm> $<BUILD_INTERFACE:deps::glad>)
target_include_directories(tilelight_gl PRIVATE ../core) # for the inline helpers in base/
tilelight_embed_shaders(tilelight_gl shaders.h tilelight.glsl cover.vert mix.frag corners.frag apply.vert apply.frag)
if(UNIX)
    target_link_libraries(tilelight_gl PRIVATE m)
endif()
