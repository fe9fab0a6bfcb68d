# `cpack` makes an archive, and on Debian and Ubuntu a .deb too.
set(CPACK_PACKAGE_VENDOR "the tilelight authors")
set(CPACK_PACKAGE_CONTACT "the tilelight authors")
set(CPACK_PACKAGE_DESCRIPTION "Libraries that keep a tile world's light exact and draw it with OpenGL,
with their headers, a tool that lights LDtk levels, and a demo.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_PACKAGE_FILE_NAME tilelight-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "^${PROJECT_SOURCE_DIR}/build/")

set(CPACK_GENERATOR TGZ)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
elseif(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(TILELIGHT_PROGRAMS)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libgl1") # opened at run time, so no scan finds them
endif()
include(CPack)
