if(NOT TARGET tilelight_headless)
    return()
endif()

add_library(gl_canvas STATIC canvas.c spy.c)
tilelight_configure(gl_canvas)
target_link_libraries(gl_canvas PUBLIC test_support tilelight::gl tilelight_headless deps::glad)

tilelight_add_test(test_gl LIBRARIES gl_canvas
    SOURCES main.c picture.c snapshot.c styles.c cameras.c targets.c uploads.c state.c failures.c)

# Mesa gives its newest version unless it is pinned. Other drivers ignore these settings.
set_tests_properties(test_gl PROPERTIES ENVIRONMENT "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330")
function(add_gl_variant name environment)
    add_test(NAME test_gl_${name} COMMAND test_gl ${ARGN})
    set_tests_properties(test_gl_${name} PROPERTIES LABELS gl ENVIRONMENT "${environment}")
endfunction()
add_gl_variant(compatibility "MESA_GL_VERSION_OVERRIDE=4.5COMPAT" gl state)
add_gl_variant(newest_es "" es state)
# Without the extensions that WebGL 2 lacks.
set(hidden "-GL_EXT_sRGB_write_control -GL_OES_draw_buffers_indexed -GL_OES_viewport_array -GL_EXT_clip_control")
add_gl_variant(es_3_0 "MESA_GLES_VERSION_OVERRIDE=3.0;MESA_EXTENSION_OVERRIDE=${hidden}" es)

add_executable(write_shaders write_shaders.c)
tilelight_configure(write_shaders)
target_link_libraries(write_shaders PRIVATE gl_canvas)
add_dependencies(test_gl write_shaders)
find_program(TILELIGHT_GLSLANG glslangValidator)
add_test(NAME test_shaders COMMAND ${CMAKE_COMMAND} -DWRITER=$<TARGET_FILE:write_shaders> -DGLSLANG=${TILELIGHT_GLSLANG}
    -DSCENE_SHADERS=${PROJECT_SOURCE_DIR}/shaders/scene -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/shaders
    -P ${CMAKE_CURRENT_SOURCE_DIR}/validate_shaders.cmake)
set_tests_properties(test_shaders PROPERTIES LABELS gl)
