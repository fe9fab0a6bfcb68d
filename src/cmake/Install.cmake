# What `cmake --install` gives: libraries, headers, programs, assets, a CMake package and pkg-config files.

# Sets `variable` to the way from one installed folder to another, so that an installation can be moved.
function(_tilelight_way_between variable from to)
    cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(RELATIVE_PATH to BASE_DIRECTORY ${from} OUTPUT_VARIABLE way)
    set(${variable} ${way} PARENT_SCOPE)
endfunction()

# Lets a target that is installed in `folder` find our shared libraries.
function(_tilelight_set_search_path target folder)
    if(BUILD_SHARED_LIBS)
        _tilelight_way_between(way ${folder} ${CMAKE_INSTALL_LIBDIR})
        set(own_folder "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
        set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${own_folder}/${way})
    endif()
endfunction()

function(_tilelight_install_pkg_config file_name)
    set(folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    _tilelight_way_between(to_headers ${folder} ${CMAKE_INSTALL_INCLUDEDIR})
    # A static library's own needs go in Libs, so that users need not say --static.
    if(UNIX AND NOT BUILD_SHARED_LIBS)
        set(needs " -lm")
    endif()
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/package/${file_name}.pc.in ${file_name}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file_name}.pc DESTINATION ${folder})
endfunction()

# Makes target tilelight_NAME the public library tilelight::NAME, in a file called `file_name`.
function(tilelight_install_library target file_name)
    string(REPLACE tilelight_ "" name ${target})
    string(TOUPPER ${name} upper)
    add_library(tilelight::${name} ALIAS ${target})
    # Releases are compatible in source only, so the whole version is in the shared library's name.
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} PREFIX lib IMPORT_PREFIX lib
        EXPORT_NAME ${name} VERSION ${PROJECT_VERSION} DEFINE_SYMBOL TL_BUILDING_SHARED_${upper})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>)
    if(TILELIGHT_INSTALL)
        _tilelight_set_search_path(${target} ${CMAKE_INSTALL_LIBDIR})
        install(TARGETS ${target} EXPORT tilelight INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        _tilelight_install_pkg_config(${file_name})
    endif()
endfunction()

function(tilelight_install_program target)
    if(TILELIGHT_INSTALL)
        _tilelight_set_search_path(${target} ${CMAKE_INSTALL_BINDIR})
        install(TARGETS ${target})
    endif()
endfunction()

# The programs look for ../share/tilelight/assets from their own folder, built or installed.
if(TILELIGHT_PROGRAMS)
    set(share ${PROJECT_BINARY_DIR}/share/tilelight)
    file(MAKE_DIRECTORY ${share})
    if(CMAKE_HOST_WIN32)
        file(COPY ${PROJECT_SOURCE_DIR}/assets DESTINATION ${share})
    else()
        file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${share}/assets SYMBOLIC)
    endif()
endif()

if(NOT TILELIGHT_INSTALL)
    return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(headers src/include/tilelight/tilelight.h)
if(TILELIGHT_GL)
    list(APPEND headers src/include/tilelight/gl.h)
endif()
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tilelight)
install(FILES LICENSE NOTICE.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/tilelight)

if(TILELIGHT_PROGRAMS)
    cmake_path(SET share NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/tilelight)
    install(DIRECTORY assets DESTINATION ${share})
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/tilelight)
install(EXPORT tilelight NAMESPACE tilelight:: FILE tilelight-targets.cmake DESTINATION ${package})
write_basic_package_version_file(tilelight-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES src/cmake/package/tilelight-config.cmake ${PROJECT_BINARY_DIR}/tilelight-config-version.cmake
    DESTINATION ${package})
