# Makes the demo a static page: the folder `site` holds all that a web server needs.
set(site ${PROJECT_BINARY_DIR}/site)
set_target_properties(tilelight-demo PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${site}>)
target_link_options(tilelight-demo PRIVATE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sENVIRONMENT=web
    -sALLOW_MEMORY_GROWTH -sEXPORTED_RUNTIME_METHODS=FS)
if(EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 3.1.27) # which cut the stack from 5 MB to 64 KB
    target_link_options(tilelight-demo PRIVATE -sSTACK_SIZE=5MB)
endif()

file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/*)
if(assets)
    target_link_options(tilelight-demo PRIVATE --preload-file=${PROJECT_SOURCE_DIR}/assets@/share/tilelight/assets)
    set_property(TARGET tilelight-demo APPEND PROPERTY LINK_DEPENDS ${assets})
endif()

configure_file(${CMAKE_CURRENT_LIST_DIR}/index.html ${site}/index.html COPYONLY)
