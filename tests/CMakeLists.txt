find_package(Threads REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
tilelight_configure(test_support)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC _POSIX_C_SOURCE=200809L)
target_link_libraries(test_support PUBLIC tilelight::core Threads::Threads $<$<BOOL:${UNIX}>:m>)

include(${PROJECT_SOURCE_DIR}/src/cmake/Testing.cmake)

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER folders EXCLUDE REGEX "/(bench|fuzz)/CMakeLists.txt$")
file(GLOB last CONFIGURE_DEPENDS bench/*/CMakeLists.txt fuzz/*/CMakeLists.txt)
foreach(list_file IN LISTS folders last)
    cmake_path(GET list_file PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
