include(GNUInstallDirs)

# Makes target tilelight_NAME the public library tilelight::NAME, in a file called `file_name`.
function(tilelight_install_library target file_name)
    string(REPLACE tilelight_ "" name ${target})
    string(TOUPPER ${name} upper)
    add_library(tilelight::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} EXPORT_NAME ${name}
        DEFINE_SYMBOL TL_BUILDING_SHARED_${upper})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>)
endfunction()

# Installs a program. It finds the assets at TILELIGHT_ASSETS from its own folder, built or installed.
function(tilelight_install_program target)
endfunction()

if(TILELIGHT_PROGRAMS)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/tilelight)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/share/tilelight/assets SYMBOLIC)
endif()
